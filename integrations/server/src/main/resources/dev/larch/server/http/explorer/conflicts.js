// Pairs of memories that differ in one short span, and the buttons that settle them.
import { get, post, turns } from './api.js';
import { $, button, byline, clip, count, el, memoryRow, notice, textOf } from './dom.js';
import { writeButton } from './writes.js';

const SHOWN = 100;
/** Finding conflicts reads every memory's neighbours, so a larger space is only searched on request. */
const LARGEST_WATCHED = 1000;
const turn = turns();
let drawn;
let offered;

export function conflictCard({ older, newer, was, now }, page) {
  const pair = JSON.stringify([older.id, newer.id]);
  const settle = (holds, other, keepOther) => async () => {
    await post('settle', { id: holds.id, otherId: other.id, keepOther });
    for (const card of document.querySelectorAll('.conflict')) if (card.dataset.pair === pair) card.remove();
    drawn = undefined;
    const undo = async () => {
      await post('unlink', { id: holds.id, type: keepOther ? 'coexists' : 'replaces', targetId: other.id });
      offered = undefined;
    };
    await page.changed(keepOther ? 'Both memories hold.' : `“${clip(textOf(other), 60)}” is retired.`, { undo });
  };
  return el('div.row.conflict', { 'data-pair': pair },
    el('p', { dir: 'auto' }, was && el('del', was), was && now && ' → ', now && el('ins', now)),
    memoryRow(older, page.openMemory, `Older · ${byline(older)}`),
    memoryRow(newer, page.openMemory, `Newer · ${byline(newer)}`),
    el('div.actions',
      writeButton('Newer holds', settle(newer, older, false)),
      writeButton('Older holds', settle(older, newer, false)),
      writeButton('Both hold', settle(newer, older, true))));
}

export function clearConflicts() {
  turn();
  offered = drawn = undefined;
  $('#conflicts-tab').replaceChildren('Conflicts');
  $('#conflicts').replaceChildren();
}

/** What a search on request has found stays on show until the space is another one, or something is forgotten. */
export async function showConflicts(page, { space, memories }, forgets) {
  if (memories <= LARGEST_WATCHED) return search(page);
  const offer = JSON.stringify([space, forgets]);
  if (offer === offered) return;
  clearConflicts();
  offered = offer;
  const start = button('.primary', 'Search for conflicts', async () => {
    [start.disabled, start.textContent] = [true, 'Searching…'];
    await search(page, true).finally(() => ([start.disabled, start.textContent] = [false, 'Search for conflicts']));
  });
  $('#conflicts').replaceChildren(notice('Conflicts are found on request',
    el('p', `This reads all ${count(memories, 'memory', 'memories')}, which can take minutes. A memory's details always show its own conflicts.`),
    start));
}

async function search(page, onRequest) {
  const holds = turn();
  if (!onRequest) offered = undefined;
  const { conflicts, next } = await get('conflicts', { limit: SHOWN });
  const json = JSON.stringify(conflicts);
  if (!holds() || json === drawn) return;
  drawn = json;
  const total = !onRequest && conflicts.length ? el('span.badge.bad', `${conflicts.length}${next ? '+' : ''}`) : '';
  $('#conflicts-tab').replaceChildren('Conflicts', total);
  $('#conflicts').replaceChildren(conflicts.length
    ? el('div.rows',
      el('p.soft', 'These pairs say nearly the same. Until you settle one, both stay and the newer ranks first.'),
      conflicts.map(conflict => conflictCard(conflict, page)),
      next && el('p.soft', `These are the first ${SHOWN}.`))
    : notice('No conflicts', el('p', 'Two memories that say nearly the same, but differ in a few words, appear here.')));
}
