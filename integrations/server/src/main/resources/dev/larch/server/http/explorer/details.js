// The details panel: the sources of a summary or a profile's entry, or a memory's changes, conflicts and links.
import { get, post, unlessGone } from './api.js';
import { drawText } from './blocks.js';
import { drawChanges, loadChanges } from './changes.js';
import { conflictCard } from './conflicts.js';
import { ask } from './dialog.js';
import { $, badge, button, byline, clip, count, el, memoryRow, moment, notice, textOf } from './dom.js';
import { Pane } from './pane.js';
import { entryBadges } from './profile.js';
import { drawSummary } from './summary.js';
import { writeButton } from './writes.js';

const SOURCES = 20;
const LINKS = 50;
const LINK_NAMES = { 'depends-on': 'Depends on', replaces: 'Replaces', coexists: 'Holds beside', 'forgotten-with': 'Forgotten with' };
/** A browser takes seconds to lay out the longest memories. */
const LONGEST = 50_000;

const section = (title, rows) => rows.length > 0 && el('section', el('h3', title), el('div.rows', rows));

const fullText = text => [
  drawText(text.slice(0, LONGEST)),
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

/** Whether two versions are the same but for some fields. */
function differOnlyIn(fields, ...versions) {
  const ignored = [...fields, 'version', 'history', 'links', 'feedback', 'tags'];
  const [one, other] = versions.map(version => JSON.stringify(Object.entries(version).filter(([name]) => !ignored.includes(name))));
  return one === other;
}

/** A note with the memories that it names by id, since an id tells a reader nothing. */
async function loadNote(id) {
  const note = await get('note', { id });
  const ids = [...(note.changedPrerequisites ?? []), ...(note.memory.links ?? []).map(link => link.target)].slice(0, LINKS);
  const named = await Promise.all(ids.map(other => unlessGone(get('get', { id: other }))));
  return { ...note, named: named.filter(Boolean), changes: await loadChanges(note) };
}

async function loadEntry(id) {
  const entry = (await get('profile')).entries.find(found => found.id === id);
  if (!entry) return undefined;
  const sources = await Promise.all(entry.sources.slice(-SOURCES).map(source => get('get', { id: source })));
  return { entry, sources, changes: await loadChanges(await get('note', { id: entry.sources[0] })) };
}

/** Read from the start each time, so that the rows are of one moment. A memory that changes between pages comes twice. */
async function loadSources(id, wanted) {
  const memories = new Map();
  let next;
  do {
    const page = await get('tree/sources', { id, limit: Math.min(1000, wanted - memories.size), cursor: next });
    page.memories.forEach(memory => memories.set(memory.id, memory));
    ({ next } = page);
  } while (next && memories.size < wanted);
  return { memories: [...memories.values()], more: Boolean(next) };
}

export class DetailsPanel {
  #pane = new Pane($('#details'));

  /** The page has openMemory(id), locate(memory) and changed(message, { stored, undo }). */
  constructor(page) {
    this.page = page;
  }

  clear() {
    this.#pane.clear(notice('Nothing is selected',
      el('p', 'Choose a subject or a day to read its summary and sources, or a memory to see how it changed.')));
  }

  showMemory(id) {
    return this.#show(() => loadNote(id), note => this.#memory(note));
  }

  showNode(id) {
    let wanted = SOURCES;
    const showMore = async shown => {
      wanted = shown + SOURCES;
      await this.refresh();
      this.#pane.element.querySelectorAll('section:last-child .row')[shown]?.focus();
    };
    const load = () => Promise.all([get('tree/node', { id, memoryCount: true }), loadSources(id, wanted)]);
    return this.#show(load, ([node, sources]) => this.#node(node, sources, showMore));
  }

  showEntry(id) {
    return this.#show(() => loadEntry(id), ({ entry, sources, changes }) => [
      el('h2', { dir: 'auto' }, entry.text),
      el('p.badges', badge(`profile: ${entry.kind}`), entryBadges(entry)),
      section(sources.length < entry.sources.length ? `The latest ${sources.length} sources` : 'Sources',
        sources.map(memory => memoryRow(memory, this.page.openMemory))),
      drawChanges(changes, this.page.openMemory),
    ]);
  }

  async #show(load, draw) {
    await this.#pane.show(() => unlessGone(load()), answer => (answer
      ? el('div.details', draw(answer))
      : notice('This is no longer here', el('p', 'It was forgotten or replaced, or a write has regrouped the tree.'))));
    this.#pane.element.scrollTop = 0;
  }

  refresh() {
    return this.#pane.refresh();
  }

  #node(node, { memories, more }, showMore) {
    return [
      el('h2', { dir: 'auto' }, node.label || 'Summary'),
      el('p.badges', badge(`${node.tree} tree`), node.isSession && badge('session'), badge(count(node.memoryCount, 'memory', 'memories')),
        node.stale && badge('summary is being refreshed', 'bad')),
      section('Summary', drawSummary(node, this.page.openMemory)),
      section('Sources', [
        ...memories.map(memory => memoryRow(memory, this.page.openMemory)),
        more && button('.small', 'More sources', () => showMore(memories.length)),
      ].filter(Boolean)),
    ];
  }

  #memory({ memory, status, keywords, related, conflicts, replacedBy, changedPrerequisites = [], named, changes }) {
    const { page } = this;
    const row = (id, relation) => {
      const other = named.find(found => found.id === id);
      return other
        ? memoryRow(other, page.openMemory, `${relation} · ${byline(other)}`)
        : button('.row', [el('span.soft', relation), `The memory with the id ${id}`], () => page.openMemory(id));
    };
    return [
      el('h2', { dir: 'auto' }, byline(memory)),
      el('p.badges', badge(status, status === 'current' ? 'good' : 'bad'), badge(`version ${memory.version ?? 1}`),
        memory.kind && badge(memory.kind), memory.pinned && badge('pinned'), memory.searchable === false && badge('not searchable')),
      fullText(textOf(memory)),
      el('div.actions',
        button('', 'Correct', () => this.#correct(memory)),
        button('', 'Forget', () => this.#forget(memory)),
        status === 'current' && memory.text && memory.searchable !== false && button('', 'Show in the tree', () => page.locate(memory))),
      section('Replaced by', replacedBy ? [memoryRow(replacedBy, page.openMemory)] : []),
      drawChanges(changes, page.openMemory),
      changedPrerequisites.length > 0 && el('p.warning', 'It depends on steps that have changed since.'),
      section('Changed steps', changedPrerequisites.map(id => row(id, 'Changed'))),
      facts(memory),
      keywords.length > 0 && el('p.badges', { 'aria-label': 'Keywords' }, keywords.map(word => badge(word))),
      section('Conflicts', conflicts.map(conflict => conflictCard(conflict, page))),
      section('Earlier versions', (memory.history ?? []).toReversed().map(earlier => this.#version(memory, earlier))),
      section('Links', (memory.links ?? []).map(({ type, target }) => row(target, Object.hasOwn(LINK_NAMES, type) ? LINK_NAMES[type] : type))),
      section('Related', related.map(other => memoryRow(other, page.openMemory))),
    ];
  }

  /** To take back a correction keeps the memory's time. Any other version is restored as of now, so that it holds again. */
  #version(memory, earlier) {
    const version = earlier.version ?? 1;
    return el('div.row.version', el('span.soft', `Version ${version} · ${moment(earlier.time)}`), fullText(textOf(earlier)),
      writeButton('Restore', async () => {
        const stored = await this.#putBack(earlier, memory, ['text']);
        await this.#changed(`Version ${version} is restored.`, memory, stored);
      }));
  }

  #putBack(earlier, latest, updatable) {
    const { id, version: ifVersion = 1 } = latest;
    return earlier.text && differOnlyIn(updatable, earlier, latest)
      ? post('update', { id, text: earlier.text, time: earlier.time, ifVersion })
      : post('restore', { id, version: earlier.version ?? 1 });
  }

  #changed(message, before, stored) {
    return this.page.changed(message, { stored, undo: () => this.#putBack(before, stored, ['text', 'time']) });
  }

  /** After a refusal the form still has what was typed, and saving it again replaces the newer text knowingly. */
  async #correct(memory) {
    let before = memory;
    const save = async ({ text }) => {
      try {
        return await post('update', { id: memory.id, text, time: before.time, ifVersion: before.version ?? 1 });
      } catch (problem) {
        if (problem.reason !== 'other-version') throw problem;
        before = await get('get', { id: memory.id });
        throw new Error(`Meanwhile it was changed to “${clip(textOf(before), 300)}”. Save again to replace that.`);
      }
    };
    const stored = await ask('correct', save, { text: memory.text ?? '' });
    if (stored) await this.#changed('The correction is saved.', before, stored);
  }

  async #forget({ id }) {
    if (await ask('forget', () => post('forget', { ids: [id] }))) {
      this.clear();
      await this.page.changed('The memory is forgotten.');
    }
  }
}
