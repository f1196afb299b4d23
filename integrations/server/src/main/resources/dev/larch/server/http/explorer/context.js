// For the last query: the plan that ran, the exact text that a model would get within a budget, and what was left out.
import { get, post, unlessGone, zoneOfDays } from './api.js';
import { $, badge, button, count, el, excerpt, memoryRow, notice, number } from './dom.js';
import { say } from './frame.js';
import { Pane } from './pane.js';

const PLANS = {
  lookup: 'One thing was asked for, so these are the best matches.',
  period: 'A period or a session was named, so that span of the time tree was read.',
  overview: 'A summary was asked for, so these sentences cover the subject, in time order.',
  list: 'All of a kind were asked for, so the memories around the best matches were gathered.',
  chain: 'It takes several facts, so the names in each led to the next.',
  agenda: 'What is on was asked for, so memories were found by the time that they speak of.',
};
const LEFT_OUT_SHOWN = 20;

export const drawPlan = plan => el('p.plan', badge(`Plan: ${plan}`, 'good'), ' ', PLANS[plan]);

async function load(asked, options) {
  try {
    const zone = zoneOfDays();
    const { intent, context, tokens, hits, profile = [], leftOut = [] } = await post('recall', { ...asked, ...options, zone });
    const named = await Promise.all(leftOut.slice(0, LEFT_OUT_SHOWN).map(id => unlessGone(get(/^(topic|time):/.test(id) ? 'tree/node' : 'get', { id }))));
    return { intent, context, tokens, zone, budget: options.budget, hits: hits.length, entries: profile.length, leftOut: leftOut.length, named: named.filter(Boolean) };
  } catch (problem) {
    if (problem.status !== 400) throw problem;
    return { refusal: problem.message };
  }
}

export class ContextPanel {
  #form = $('#context-options');
  #pane = new Pane($('#context-result'));
  #asked;

  constructor(page) {
    this.page = page;
    const { budget, slider } = this.#form.elements;
    slider.addEventListener('input', () => (budget.value = Math.round(50 * 2 ** slider.value / 10) * 10));
    budget.addEventListener('input', () => (slider.value = Math.log2(Math.max(50, budget.value) / 50)));
    this.#form.addEventListener('change', () => this.refresh());
    this.#form.addEventListener('submit', event => event.preventDefault());
    $('#context-tab').addEventListener('click', () => queueMicrotask(() => this.refresh()));
  }

  /** Without a query, it only says what it is for. */
  ask(asked) {
    this.#asked = asked;
    this.#form.hidden = !asked;
    if (!asked || $('#context').hidden) {
      this.#pane.clear(...asked ? [] : [notice('Ask a question', el('p', 'This shows the exact text that a model would get for it, and what the budget leaves out.'))]);
    }
    return this.refresh();
  }

  async refresh() {
    if (!this.#asked || $('#context').hidden || !this.#form.reportValidity()) return;
    const { budget, k, intent, profile } = this.#form.elements;
    const options = { budget: budget.valueAsNumber, k: k.valueAsNumber, intent: intent.value || undefined, profile: profile.checked };
    await this.#pane.show(() => load(this.#asked, options), result => this.#draw(result));
  }

  #draw({ refusal, intent, context, tokens, budget, zone, hits, entries, leftOut, named }) {
    if (refusal) return el('p.warning', { role: 'alert' }, refusal);
    const copy = () => navigator.clipboard.writeText(context).then(() => say('The context is copied.'));
    const row = found => (found.tree
      ? button('.row', [el('span.soft', `Summary · ${found.label}`), excerpt(found.summary)], () => this.page.openNode(found.id, true))
      : memoryRow(found, this.page.openMemory));
    return el('div.details',
      drawPlan(intent),
      el('div.usage',
        el('meter', { max: budget, value: tokens, 'aria-label': 'Tokens used' }),
        el('span.soft', [`${number(tokens)} of ${count(budget, 'token')}`, count(hits, 'hit'),
          entries && count(entries, 'profile entry', 'profile entries'), `days in ${zone}`].filter(Boolean).join(' · ')),
        context && navigator.clipboard && button('.small', 'Copy', copy)),
      context ? el('pre.context', { dir: 'auto', tabindex: 0, 'aria-label': 'The context' }, context) : el('p.warning', 'The model would get nothing.'),
      el('section.left-out', el('h3', leftOut ? `Left out: ${number(leftOut)}` : 'Left out'),
        el('div.rows', named.map(row), !leftOut && el('p.soft', 'The budget has room for every hit. A long one may be cut to the sentences that matter.'),
          leftOut > named.length && el('p.soft', `These are the best ${named.length}.`))));
  }
}
