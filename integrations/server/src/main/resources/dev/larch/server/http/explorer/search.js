// Finds memories by a phrase and by filters, a page at a time and in time order.
import { get } from './api.js';
import { $, badge, byline, clip, count, el, notice, textOf } from './dom.js';
import { Pane } from './pane.js';

const PAGE = 50;
const BEFORE_MATCH = 80;

/** The dates are days in the reader's zone, and the last one counts. */
function filterOf(form) {
  const { from, to, ...others } = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, value.trim() || undefined]));
  const start = date => new Date(`${date}T00:00`);
  return { ...others, from: from && start(from).toISOString(), until: to && d3.timeDay.offset(start(to)).toISOString() };
}

/** As the engine reads a phrase: its words in order, whatever their case and whatever is between them. */
function marked(text, phrase = '') {
  const words = phrase.match(/[\p{L}\p{N}\p{M}]+/gu)?.join('[^\\p{L}\\p{N}]+');
  const match = words && (text.match(new RegExp(`(?<![\\p{L}\\p{N}])${words}(?![\\p{L}\\p{N}])`, 'iu')) ?? text.match(new RegExp(words, 'iu')));
  if (!match) return clip(text, 600);
  const from = match.index > BEFORE_MATCH ? match.index - BEFORE_MATCH + text.slice(match.index - BEFORE_MATCH, match.index).indexOf(' ') + 1 : 0;
  const end = match.index + match[0].length;
  return [from > 0 && '… ', text.slice(from, match.index), el('mark', match[0]), text.slice(end, end + 400)];
}

export class SearchView {
  #form = $('#search');
  #pane = new Pane($('#found'));
  #filter = {};
  /** The cursor of each page up to the one that is shown. */
  #cursors = [undefined];

  constructor(page) {
    this.page = page;
    this.#form.addEventListener('submit', event => {
      event.preventDefault();
      this.#filter = filterOf(this.#form);
      return this.#go([undefined]);
    });
    this.#form.addEventListener('change', ({ target }) => target.matches('select') && this.#form.requestSubmit());
  }

  clear() {
    this.#form.reset();
    [this.#filter, this.#cursors] = [{}, [undefined]];
    this.#pane.clear();
  }

  refresh() {
    return this.#pane.show(() => this.#load(this.#filter, this.#cursors), found => this.#draw(found));
  }

  async #load(filter, cursors) {
    try {
      const [page, total] = await Promise.all([get('list', { ...filter, limit: PAGE, cursor: cursors.at(-1) }), get('count', filter)]);
      return { ...page, ...total, phrase: filter.phrase, cursors };
    } catch (problem) {
      if (problem.status !== 400) throw problem;
      return { refusal: problem.message };
    }
  }

  async #go(cursors) {
    this.#cursors = cursors;
    await this.refresh();
    $('#search-view').scrollTop = 0;
  }

  #draw({ refusal, memories, next, count: total, phrase, cursors }) {
    if (refusal) return el('p.warning', { role: 'alert' }, refusal);
    if (!total) return notice('No memory matches', el('p', 'A phrase is whole words in their order. To search by meaning, ask a question above.'));
    const turn = (name, to) => el('button.small', { type: 'button', 'data-key': name, 'aria-disabled': !to, click: () => to && this.#go(to) }, name);
    return [
      el('div.view-head',
        el('p.soft', { role: 'status' }, `${count(total, 'memory', 'memories')}, oldest first`, (next || cursors.length > 1) && ` · page ${cursors.length}`),
        (next || cursors.length > 1) && [turn('Earlier', cursors.length > 1 && cursors.slice(0, -1)), turn('Later', next && [...cursors, next])]),
      el('div.rows', memories.map(memory => el('button.row', { type: 'button', 'data-key': memory.id, click: () => this.page.openMemory(memory.id) },
        el('span.soft', byline(memory), memory.session && [' ', badge(`session ${clip(memory.session, 30)}`)]),
        el('span.excerpt', { dir: 'auto' }, marked(textOf(memory), phrase))))),
    ];
  }
}
