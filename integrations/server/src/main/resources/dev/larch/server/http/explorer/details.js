// The details panel: a node's summary and sources, or a memory's versions, conflicts and links.
import { get, post, turns, unlessGone } from './api.js';
import { conflictCard } from './conflicts.js';
import { ask } from './dialog.js';
import { $, badge, button, byline, count, el, excerpt, memoryRow, moment, notice, textOf } from './dom.js';

const SOURCES = 20;
/** A browser takes seconds to lay out the longest memories. */
const LONGEST = 50_000;

const section = (title, rows) => rows.length > 0 && el('section', el('h3', title), el('div.rows', rows));

const fullText = text => [
  el('p.text', { dir: 'auto' }, text.slice(0, LONGEST)),
  text.length > LONGEST && el('p.soft', `This is the start of ${count(text.length, 'character')}.`),
];

function facts(memory) {
  const metadata = Object.entries(memory.metadata ?? {})
    .map(([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)]);
  const all = [['Id', memory.id], ['Time', moment(memory.time)], ['Session', memory.session], ['Key', memory.key],
    ['Expires', memory.expires && moment(memory.expires)], ['Attachment', memory.attachment],
    ['Tags', memory.tags?.join(', ')], ...metadata];
  return el('dl.facts', all.filter(([, value]) => value).map(([name, value]) => [el('dt', name), el('dd', value)]));
}

export class DetailsPanel {
  #panel = $('#details');
  #turn = turns();
  #load;
  #drawn;

  /** The page has openMemory(id), locate(memory) and changed(message, stored). */
  constructor(page) {
    this.page = page;
  }

  clear() {
    this.#turn();
    this.#load = this.#drawn = undefined;
    this.#panel.replaceChildren(notice('Nothing is selected',
      el('p', 'Choose a node to read its summary and sources, or a leaf for its versions, conflicts and links.')));
  }

  showMemory(id) {
    return this.#show(() => get('note', { id }), note => this.#memory(note));
  }

  showNode(id) {
    const load = () => Promise.all([get('tree/node', { id }), get('tree/sources', { id, limit: SOURCES })]);
    return this.#show(load, ([node, sources]) => this.#node(node, sources));
  }

  async #show(load, draw) {
    this.#load = { load, draw };
    await this.refresh();
    this.#panel.scrollTop = 0;
  }

  /** Draws only what has changed, since drawing loses the reader's focus and place. */
  async refresh() {
    if (!this.#load) return;
    const { load, draw } = this.#load;
    const holds = this.#turn();
    const answer = await unlessGone(load());
    const json = JSON.stringify(answer ?? null);
    if (!holds() || json === this.#drawn) return;
    this.#drawn = json;
    this.#panel.replaceChildren(answer
      ? el('div.details', draw(answer))
      : notice('This is no longer here', el('p', 'It was forgotten, or a write has regrouped the tree.')));
  }

  #node(node, sources) {
    const lines = node.summary.split('\n');
    const quotes = node.quoted?.length === lines.length
      && lines.map((line, i) => button('.row.quote', el('span', { dir: 'auto' }, line), () => this.page.openMemory(node.quoted[i])));
    return [
      el('h2', { dir: 'auto' }, node.label || 'Summary'),
      el('p.badges', badge(`${node.tree} tree`), node.isSession && badge('session'), badge(count(node.size, 'leaf', 'leaves')),
        badge(count(node.childCount, 'child', 'children')), node.stale && badge('summary is being refreshed', 'bad')),
      section('Summary', quotes || (node.summary ? fullText(node.summary) : [])),
      section('Sources', this.#sources(node.id, sources)),
    ];
  }

  #sources(id, { memories, next }) {
    const more = next && button('.small', 'More sources', async () => {
      const rows = this.#sources(id, await get('tree/sources', { id, limit: SOURCES, cursor: next }));
      more.replaceWith(...rows);
      rows[0]?.focus();
    });
    return [...memories.map(memory => memoryRow(memory, this.page.openMemory)), more].filter(Boolean);
  }

  #memory({ memory, status, keywords, related, conflicts, changedPrerequisites }) {
    const { page } = this;
    return [
      el('h2', { dir: 'auto' }, byline(memory)),
      el('p.badges', badge(status, status === 'current' ? 'good' : 'bad'), badge(`version ${memory.version ?? 1}`),
        memory.kind && badge(memory.kind), memory.pinned && badge('pinned'), memory.searchable === false && badge('not searchable')),
      fullText(textOf(memory)),
      el('div.actions',
        button('', 'Correct', () => this.#correct(memory)),
        button('', 'Forget', () => this.#forget(memory)),
        status === 'current' && memory.text && memory.searchable !== false && button('', 'Show in the tree', () => page.locate(memory))),
      changedPrerequisites && el('p.warning', `It depends on steps that have changed since: ${changedPrerequisites.join(', ')}.`),
      facts(memory),
      keywords.length > 0 && el('p.badges', { 'aria-label': 'Keywords' }, keywords.map(word => badge(word))),
      section('Conflicts', conflicts.map(conflict => conflictCard(conflict, page))),
      section('Earlier versions', (memory.history ?? []).toReversed().map(earlier => this.#version(memory.id, earlier))),
      section('Links', (memory.links ?? []).map(({ type, target }) =>
        button('.row', [el('span.soft', type), excerpt(target)], () => page.openMemory(target)))),
      section('Related', related.map(other => memoryRow(other, page.openMemory))),
    ];
  }

  #version(id, earlier) {
    const version = earlier.version ?? 1;
    return el('div.row.version', el('span.soft', `Version ${version} · ${moment(earlier.time)}`), fullText(textOf(earlier)),
      button('.small', 'Restore', async () => {
        await this.page.changed(`Version ${version} is restored.`, await post('restore', { id, version }));
      }));
  }

  async #correct({ id, text = '' }) {
    const corrected = await ask('correct', fields => post('update', { id, text: fields.text }), { text });
    if (corrected) await this.page.changed('The correction is saved.', corrected);
  }

  async #forget({ id }) {
    if (await ask('forget', () => post('forget', { ids: [id] }))) {
      this.clear();
      await this.page.changed('The memory is forgotten.');
    }
  }
}
