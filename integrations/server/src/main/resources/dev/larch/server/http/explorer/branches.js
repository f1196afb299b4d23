// The part of one tree that has been loaded, and which of it is unfolded. Nothing is loaded before it is opened.
import { get, unlessGone } from './api.js';

/** How many more children each step unfolds. */
const STEP = 32;
/** A tree starts with about this many rows, so that it is readable without zooming. */
const FIRST_ROWS = 24;

export async function loadChildren(id) {
  const children = [];
  let cursor;
  do {
    const page = await get('tree/children', { id, limit: 1000, cursor, memoryCount: true });
    children.push(...page.children);
    cursor = page.next;
  } while (cursor);
  return children;
}

export class Branches {
  /** For each open node: its children, and how many of them show beside those on a path. */
  #open = new Map();
  #onPath = new Set();

  static async load(tree) {
    const branches = new Branches();
    branches.tree = tree;
    branches.root = await get('tree/root', { tree, memoryCount: true });
    return branches;
  }

  isOpen(id) {
    return this.#open.has(id);
  }

  async open(id, shown = STEP) {
    const children = await unlessGone(loadChildren(id));
    if (children?.length) this.#open.set(id, { children, shown });
  }

  close(id) {
    this.#open.get(id)?.children.forEach(child => this.close(child.id));
    this.#open.delete(id);
  }

  showMore(id) {
    this.#open.get(id).shown += STEP;
  }

  /** Opens the root, and as many of its children as fit on the first screen. */
  async overview() {
    await this.open(this.root.id, FIRST_ROWS);
    const children = this.#open.get(this.root.id)?.children ?? [];
    let rows = children.length;
    const fitting = children.filter(child => child.childCount > 0 && (rows += child.childCount - 1) <= FIRST_ROWS);
    await Promise.all(fitting.map(child => this.open(child.id)));
  }

  /** Opens the nodes along some paths from the root, with everything beside them folded. */
  async reveal(paths) {
    paths.flat().forEach(id => this.#onPath.add(id));
    const parents = new Set(paths.flatMap(path => path.slice(0, -1)));
    await Promise.all([...parents].filter(id => !this.isOpen(id)).map(id => this.open(id, 0)));
  }

  /** Loads again what is open, and lets go of what a write has regrouped away. */
  async refresh() {
    const open = [...this.#open];
    const [root, ...lists] = await Promise.all([
      get('tree/root', { tree: this.tree, memoryCount: true }),
      ...open.map(([id]) => unlessGone(loadChildren(id))),
    ]);
    open.forEach(([id, state], i) => (lists[i]?.length ? (state.children = lists[i]) : this.#open.delete(id)));
    const replaced = root.id !== this.root.id;
    this.root = root;
    if (replaced) await this.overview();
  }

  /** What is to be drawn: a node with its shown children, and one item that stands for its folded ones. */
  outline(node = this.root) {
    const open = this.#open.get(node.id);
    if (!open) return { id: node.id, node };
    const { children, shown } = open;
    const shows = (child, i) => i < shown || this.#onPath.has(child.id);
    const items = children.filter(shows).map(child => this.outline(child));
    const folded = children.filter((child, i) => !shows(child, i));
    if (folded.length) items.push({ id: `more:${node.id}`, folded });
    return { id: node.id, node, children: items };
  }
}
