// Pairs of memories that differ in one short span, and the buttons that settle them.
import { get, post, turns } from './api.js';
import { $, button, byline, el, memoryRow, notice } from './dom.js';

const SHOWN = 100;
const turn = turns();
let drawn;

export function conflictCard({ older, newer, was, now }, page) {
  const settle = (holds, other, keepOther) => async () => {
    await post('settle', { id: holds.id, otherId: other.id, keepOther });
    await page.changed(keepOther ? 'Both memories hold.' : 'The other memory is retired.');
  };
  return el('div.row.conflict',
    el('p', { dir: 'auto' }, was && el('del', was), was && now && ' → ', now && el('ins', now)),
    memoryRow(older, page.openMemory, `Older · ${byline(older)}`),
    memoryRow(newer, page.openMemory, `Newer · ${byline(newer)}`),
    el('div.actions',
      button('.small', 'Newer holds', settle(newer, older, false)),
      button('.small', 'Older holds', settle(older, newer, false)),
      button('.small', 'Both hold', settle(newer, older, true))));
}

export async function showConflicts(page) {
  const holds = turn();
  const { conflicts, next } = await get('conflicts', { limit: SHOWN });
  const json = JSON.stringify(conflicts);
  if (!holds() || json === drawn) return;
  drawn = json;
  $('#conflicts-tab').replaceChildren('Conflicts', conflicts.length ? el('span.badge.bad', `${conflicts.length}${next ? '+' : ''}`) : '');
  $('#conflicts').replaceChildren(conflicts.length
    ? el('div.rows',
      el('p.soft', 'These pairs say nearly the same. Until you settle one, both stay and the newer ranks first.'),
      conflicts.map(conflict => conflictCard(conflict, page)),
      next && el('p.soft', 'More appear as you settle these.'))
    : notice('No conflicts', el('p', 'Two memories that say nearly the same, but differ in a few words, appear here.')));
}
