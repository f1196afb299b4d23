// The topic tree as a map, one level at a time: a subject's area is its number of memories.
import { get, unlessGone } from './api.js';
import { loadChildren } from './branches.js';
import { $, clip, count, el, memoryRow, notice } from './dom.js';
import { Pane } from './pane.js';
import { gistOf, hitMark, hitsUnder, sizeOf } from './summary.js';

/** A smaller tile has no room for a label, so such subjects share one that opens to them. */
const LEAST_AREA = 6000;
const LEAST_HEIGHT = 560;
/** The map is laid out taller than it is drawn, since text wants tiles that are wider than they are high. */
const SQUASH = 0.6;
const HUES = [155, 250, 75, 25, 200, 310, 120, 50];
const LOOSE_SHOWN = 20;

const isSubject = node => !node.memory && node.memoryCount > 0;
const memoriesIn = nodes => d3.sum(nodes, node => node.memoryCount);

export class SubjectsView {
  #pane = new Pane($('#subjects-view'));
  /** The way from the root: each step has a name, a node's id, and how many of its largest subjects are passed over. */
  #trail = [];
  #selected;

  constructor(page) {
    this.page = page;
    new ResizeObserver(() => this.#pane.element.hidden || this.#pane.redraw()).observe($('header'));
  }

  clear() {
    this.#trail = [];
    this.#selected = undefined;
    this.#pane.clear();
  }

  refresh() {
    return this.#pane.show(() => this.#load(), level => this.#draw(level));
  }

  /** If a write has regrouped the open subject away, the map starts again from the top. */
  async #load() {
    const step = this.#trail.at(-1);
    const children = await unlessGone(loadChildren(step?.id ?? (await get('tree/root', { tree: 'topic' })).id));
    const subjects = children?.filter(isSubject).sort((a, b) => b.memoryCount - a.memoryCount).slice(step?.skip);
    if (step && !subjects?.length) {
      this.#trail = [];
      return this.#load();
    }
    const loose = new Map(step?.skip ? [] : children.filter(node => node.memory).map(({ memory }) => [memory.id, memory]));
    return { trail: this.#trail, subjects, loose: [...loose.values()], paths: this.page.paths('topic'), width: innerWidth };
  }

  #go(trail) {
    this.#trail = trail;
    return this.refresh();
  }

  #draw({ trail, subjects, loose, paths }) {
    if (!subjects.length && !loose.length) return notice('No subjects', el('p', 'Every memory here is retired or unsearchable.'));
    const crumbs = [{ name: 'All subjects' }, ...trail].map(({ name }, i) => (i === trail.length
      ? el('h2', { dir: 'auto' }, name)
      : el('button.crumb', { type: 'button', dir: 'auto', click: () => this.#go(trail.slice(0, i)) }, clip(name, 30))));
    return [
      el('div.view-head', el('div', el('div.crumbs', crumbs), el('p.soft', subjects.length
        ? `${count(subjects.length, 'subject')}, each as large as its number of memories.`
        : 'Subjects form once several memories are about the same thing.'))),
      subjects.length > 0 && this.#map(subjects, paths),
      loose.length > 0 && el('section.group', el('h3', `${count(loose.length, 'memory', 'memories')} in no ${trail.length ? 'narrower ' : ''}subject`),
        el('div.rows', loose.slice(0, LOOSE_SHOWN).map(memory => memoryRow(memory, this.page.openMemory))),
        loose.length > LOOSE_SHOWN && el('p.soft', `These are the first ${LOOSE_SHOWN}. The trees show all.`)),
    ];
  }

  #map(subjects, paths) {
    const { clientWidth, clientHeight } = this.#pane.element;
    const width = clientWidth - 40;
    const height = Math.max(LEAST_HEIGHT, Math.min(clientHeight, innerHeight - 160) - 100);
    const least = LEAST_AREA * memoriesIn(subjects) / (width * height);
    const large = subjects.filter((subject, i) => i === 0 || subject.memoryCount >= least);
    const tiles = large.length + 1 < subjects.length ? [...large.map(subject => [subject]), subjects.slice(large.length)] : subjects.map(subject => [subject]);
    const root = d3.hierarchy({ children: tiles }).sum(tile => (tile.length ? Math.max(least, memoriesIn(tile)) : 0));
    d3.treemap().tile(d3.treemapSquarify.ratio(1)).size([width, height / SQUASH])(root);
    const [across, down] = [x => `${100 * x / root.x1}%`, y => `${100 * y / root.y1}%`];
    return el('div.map', { style: { height: `${height}px` } }, root.children.map(({ data, x0, x1, y0, y1 }, i) => {
      const tile = data.length > 1 ? this.#rest(data, i, paths) : this.#tile(data[0], paths);
      Object.assign(tile.style, { left: across(x0), width: across(x1 - x0), top: down(y0), height: down(y1 - y0) });
      tile.style.setProperty('--hue', HUES[i % HUES.length]);
      return tile;
    }));
  }

  #tile(node, paths) {
    const name = node.label || 'Unnamed';
    const size = count(node.memoryCount, 'memory', 'memories');
    const attributes = { type: 'button', 'data-key': node.id, title: `${name}: ${size}`, 'aria-current': node.id === this.#selected };
    return el('button.tile', { ...attributes, click: () => this.#open(node, name) }, el('span.face',
      el('strong', { dir: 'auto' }, name),
      el('span.size', sizeOf(node.memoryCount), hitMark(hitsUnder(paths, node))),
      el('span.gist', { dir: 'auto' }, gistOf(node))));
  }

  #rest(nodes, larger, paths) {
    const name = `${nodes.length} smaller subjects`;
    const { id, skip = 0 } = this.#trail.at(-1) ?? {};
    return el('button.tile.rest', { type: 'button', click: () => this.#go([...this.#trail, { name, id, skip: skip + larger }]) }, el('span.face',
      el('strong', name),
      el('span.size', sizeOf(memoriesIn(nodes)), hitMark(hitsUnder(paths, ...nodes))),
      el('span.gist', { dir: 'auto' }, clip(nodes.map(node => node.label).join(' · '), 240))));
  }

  async #open({ id }, name) {
    const trail = this.#trail;
    const divides = (await unlessGone(loadChildren(id)))?.filter(isSubject).length > 1;
    if (trail !== this.#trail) return;
    this.#selected = id;
    await Promise.all([divides ? this.#go([...trail, { name, id }]) : this.#pane.redraw(), this.page.openNode(id, !divides)]);
  }
}
