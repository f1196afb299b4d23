// The recall panel: tree recall beside another mode, with each score taken apart.
import { post, turns, zoneOfDays } from './api.js';
import { drawPlan } from './context.js';
import { $, badge, button, byline, count, el, notice } from './dom.js';
import { excerptOf } from './passage.js';

const BASELINES = { flat: 'Flat recall', 'flat-hybrid': 'Flat hybrid', collapsed: 'Collapsed' };
const REASONS = {
  cosine: "Its meaning is near the query's",
  terms: "It has the query's words",
  neighbours: 'The turns around it match',
  session: 'Its session matches',
  topic: 'Its parent in the topic tree matches',
  links: 'It is linked to memories that match',
  speaker: 'The query names its speaker',
  date: 'The query names or implies its date',
  salience: 'It says something, unlike a greeting',
  repeats: 'It was said more than once',
  conflict: 'It outdates another hit, or is outdated by one',
  'recent-turns': 'It matches the turns just before the query',
  feedback: 'It had feedback on a similar query',
  decay: 'It has not been used for a long time',
  reranker: 'The reranker moved it',
};
const KEYS = [['/', 'Ask a question'], ['↑ ↓', 'Move in the tree'], ['→ ←', 'Open and close'], ['Enter', 'Show details'],
  ['+ − 0', 'Zoom and fit']];

const sharesOf = hit => Object.entries(hit.signals).filter(([, share]) => Math.abs(share) >= 0.005);
const gain = hit => d3.sum(sharesOf(hit), ([, share]) => Math.max(0, share));
const width = fraction => ({ width: `${100 * fraction}%` });

const stack = (hit, most) => el('span.stack', sharesOf(hit).filter(([, share]) => share > 0).map(([signal, share]) =>
  el('i', { 'data-signal': signal, title: `${signal} ${share.toFixed(2)}`, style: width(share / most) })));

function breakdown(hit) {
  const shares = sharesOf(hit).sort((a, b) => b[1] - a[1]);
  const most = d3.max(shares, ([, share]) => Math.abs(share));
  return el('table.breakdown', { 'aria-label': 'Shares of the score' }, shares.map(([signal, share]) =>
    el(share < 0 ? 'tr.negative' : 'tr', { 'data-signal': signal, title: REASONS[signal] ?? '' },
      el('th', { scope: 'row' }, signal),
      el('td', el('i', { style: width(Math.abs(share) / most) })),
      el('td', d3.format('+.2f')(share)))));
}

export class RecallPanel {
  #panel = $('#recall');
  #turn = turns();
  #baseline = 'flat';
  #asked;

  /** The page has recalled(asked, recall), choose(hit) and openHit(hit). */
  constructor(page) {
    this.page = page;
  }

  get active() {
    return Boolean(this.#asked);
  }

  clear() {
    this.#turn();
    this.#asked = undefined;
    this.#panel.setAttribute('aria-busy', false);
    this.#panel.replaceChildren(notice('Ask a question',
      el('p', 'See what an agent would recall, why each memory was chosen, and the exact context that its model would get.'),
      el('dl.keys', KEYS.map(([keys, does]) => [el('dt', keys.split(' ').map(key => [el('kbd', key), ' '])), el('dd', does)]))));
    return this.page.recalled();
  }

  /** Without an argument, asks the last one again. */
  async ask(asked = this.#asked) {
    const holds = this.#turn();
    this.#asked = asked;
    this.#panel.setAttribute('aria-busy', true);
    const [ours, theirs] = await Promise.all(['tree', this.#baseline].map(mode =>
      this.#recall(asked, mode).catch(problem => ({ problem, hits: [] }))));
    if (!holds()) return;
    this.#panel.setAttribute('aria-busy', false);
    if (ours.problem) {
      this.#panel.replaceChildren(notice('The recall failed', el('p', { role: 'alert' }, ours.problem.message)));
      return;
    }
    this.#panel.replaceChildren(drawPlan(ours.intent), ...this.#warnings(ours), el('div.columns',
      this.#column('tree-hits', el('h2', 'Tree recall'), ours, theirs),
      this.#column('flat-hits', this.#baselines(), theirs, ours)));
    this.#mark(this.#panel.querySelector('.hit-card'));
    await this.page.recalled(asked, ours);
  }

  async #recall(asked, mode) {
    const recall = await post('recall', { ...asked, mode, zone: zoneOfDays(), explain: true });
    await Promise.all(recall.hits.map(async hit => (hit.excerpt = await excerptOf(hit, asked.query))));
    return recall;
  }

  #warnings({ hits, nothingRelevant, unknownNames }) {
    return [
      hits.length > 0 && nothingRelevant && 'Even the best hit is probably beside the point.',
      unknownNames && `No memory mentions ${unknownNames.join(', ')}.`,
    ].filter(Boolean).map(text => el('p.warning', text));
  }

  #baselines() {
    const change = async ({ target }) => {
      this.#baseline = target.value;
      await this.ask();
      $('#flat-hits select')?.focus();
    };
    const select = el('select', { 'aria-label': 'The mode to compare with', change },
      Object.entries(BASELINES).map(([mode, name]) => el('option', { value: mode }, name)));
    select.value = this.#baseline;
    return select;
  }

  #column(id, heading, recall, other) {
    const most = d3.max(recall.hits, gain);
    const work = recall.problem?.message ?? `${count(recall.hits.length, 'hit')} · ${count(recall.comparisons, 'comparison')}`;
    const missed = hit => id === 'tree-hits' && other.hits.length > 0 && !other.hits.some(found => found.id === hit.id);
    return el('section.column', { id }, heading, el('p.soft', work),
      el('ol', recall.hits.map((hit, i) => this.#card(hit, i + 1, most, missed(hit)))));
  }

  #card(hit, rank, most, missed) {
    const isMemory = hit.type === 'memory';
    const card = el('li.hit-card',
      button('', [
        el('span.hit-head',
          el('span.rank', String(rank)),
          el('span.soft', isMemory ? byline(hit) : `Summary by ${hit.tree} · ${hit.label}`),
          el('span.score', hit.score.toFixed(2))),
        hit.excerpt,
        stack(hit, most),
        el('span.badges',
          missed && badge(`not in ${BASELINES[this.#baseline].toLowerCase()}`, 'good'),
          hit.outdated && badge('possibly outdated', 'bad'),
          hit.repeats && badge(`said ${hit.repeats.length + 1} times`)),
      ], () => {
        this.#mark(card);
        return this.page.choose(hit);
      }),
      el('div.why', breakdown(hit), button('.small', isMemory ? 'Details' : 'Sources', () => this.page.openHit(hit))));
    return card;
  }

  #mark(chosen) {
    for (const card of this.#panel.querySelectorAll('.hit-card')) {
      card.classList.toggle('chosen', card === chosen);
      card.firstChild.setAttribute('aria-expanded', card === chosen);
    }
  }
}
