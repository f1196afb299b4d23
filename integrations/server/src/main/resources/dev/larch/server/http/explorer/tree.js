// The tree on the canvas: which one is shown, what a recall lights up in it, and the mouse and keys that unfold it.
import { turns } from './api.js';
import { Branches } from './branches.js';
import { $ } from './dom.js';
import { Drawing } from './drawing.js';

/** Below this scale labels cannot be read, so only the Fit button goes there. */
const READABLE = 0.7;

export class Tree {
  name = 'topic';
  #drawing = new Drawing($('#tree'), item => this.#click(item));
  #turn = turns();
  #branches;
  #recall;
  #chosen;
  #selected;

  constructor(onOpen, onSwitch) {
    this.onOpen = onOpen;
    this.onSwitch = onSwitch;
    $('#tree').addEventListener('keydown', event => this.#press(event));
    $('#tree').addEventListener('keyup', ({ key }) => key === 'Tab' && this.#select(this.#item(this.#selected)));
    $('#zoom-in').addEventListener('click', () => this.#drawing.zoomBy(1.4));
    $('#zoom-out').addEventListener('click', () => this.#drawing.zoomBy(1 / 1.4));
    $('#zoom-fit').addEventListener('click', () => this.#drawing.fit());
  }

  clear() {
    this.#turn();
    this.#branches = this.#recall = this.#chosen = undefined;
    $('#tree').toggleAttribute('hidden', true);
  }

  /** Starts again from the root, with the paths of a recall if there is one. Out of sight, it waits for its next refresh. */
  async show(recall, chosen = recall?.hits[0]) {
    const holds = this.#turn();
    [this.#branches, this.#recall, this.#chosen] = [undefined, recall, chosen];
    if ($('#trees-view').hidden) return;
    const branches = await Branches.load(this.name);
    await branches.reveal([...(recall?.hits ?? []), chosen].filter(Boolean).map(hit => hit.path[branches.tree]));
    if (!branches.isOpen(branches.root.id)) await branches.overview();
    if (!holds()) return;
    this.#branches = branches;
    this.#selected = chosen?.path[this.name].at(-1) ?? branches.root.id;
    this.#draw(true);
    this.#drawing.fit(READABLE, 0);
  }

  switchTo(name, chosen = this.#chosen) {
    this.name = name;
    this.onSwitch();
    return this.show(this.#recall, chosen);
  }

  /** Stresses the path to one hit, which need not be of the recall that is shown. */
  async choose(hit) {
    if (!hit.path[this.name].length && hit.tree) return this.switchTo(hit.tree, hit);
    if (!this.#branches || $('#trees-view').hidden) return this.show(this.#recall, hit);
    const path = hit.path[this.name];
    this.#chosen = hit;
    await this.#branches.reveal([path]);
    this.#draw();
    this.#select(this.#item(path.at(-1)));
  }

  async refresh() {
    if (!this.#branches?.root.size) return this.show(this.#recall, this.#chosen);
    await this.#branches.refresh();
    this.#draw();
  }

  #draw(fresh) {
    if (!this.#branches) return;
    const pathOf = hit => hit?.path[this.#branches.tree] ?? [];
    const hits = this.#recall?.hits ?? [];
    const marks = {
      visited: new Set(this.#recall?.visited),
      hit: new Set(hits.flatMap(pathOf)),
      chosen: new Set(pathOf(this.#chosen)),
      ranks: new Map(hits.map((hit, i) => [pathOf(hit).at(-1), i + 1])),
    };
    $('#tree').toggleAttribute('hidden', this.#branches.root.size === 0);
    this.#drawing.draw(this.#branches.outline(), marks, fresh);
    if (!this.#item(this.#selected)) this.#selected = this.#branches.root.id;
    this.#drawing.select(this.#selected);
  }

  #item(id) {
    return this.#drawing.items.find(item => item.data.id === id);
  }

  #select(item) {
    if (!item) return;
    this.#selected = item.data.id;
    this.#drawing.select(this.#selected);
    this.#drawing.scrollTo([item]);
  }

  async #unfold(item) {
    if (!this.#branches) return;
    const { id } = item.data.folded ? item.parent.data : item.data;
    if (item.data.folded) this.#branches.showMore(id);
    else await this.#branches.open(id);
    this.#selected = id;
    this.#draw();
    const opened = this.#item(id);
    if (opened?.children) this.#drawing.scrollTo([opened, ...opened.children]);
  }

  #fold(item) {
    this.#branches?.close(item.data.id);
    this.#draw();
    this.#select(this.#item(item.data.id));
  }

  /** The first click on an open node only shows its details, so that reading a summary folds nothing away. */
  #click(item) {
    const again = this.#selected === item.data.id;
    this.#select(item);
    if (item.data.node) this.onOpen(item.data.node);
    if (item.children && again) this.#fold(item);
    else if (!item.children && item.data.node?.childCount !== 0) return this.#unfold(item);
  }

  #press(event) {
    const item = this.#item(this.#selected);
    if (!item || event.ctrlKey || event.metaKey || event.altKey) return;
    const { items } = this.#drawing;
    const closed = !item.children && item.data.node?.childCount !== 0;
    const action = {
      ArrowDown: () => this.#select(items[items.indexOf(item) + 1]),
      ArrowUp: () => this.#select(items[items.indexOf(item) - 1]),
      ArrowRight: () => (closed ? this.#unfold(item) : this.#select(item.children?.[0])),
      ArrowLeft: () => (item.children ? this.#fold(item) : this.#select(item.parent)),
      Home: () => this.#select(items[0]),
      End: () => this.#select(items.at(-1)),
      Enter: () => (item.data.node ? this.onOpen(item.data.node) : this.#unfold(item)),
      '+': () => this.#drawing.zoomBy(1.4),
      '=': () => this.#drawing.zoomBy(1.4),
      '-': () => this.#drawing.zoomBy(1 / 1.4),
      0: () => this.#drawing.fit(),
    }[event.key];
    if (action) event.preventDefault();
    action?.();
  }
}
