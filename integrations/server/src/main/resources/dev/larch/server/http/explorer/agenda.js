// What is coming: memories by the days that they speak of.
import { post, zoneOfDays } from './api.js';
import { $, badge, byline, clip, el, notice, textOf } from './dom.js';
import { Pane } from './pane.js';

const SPANS = [7, 30, 60];
const MOST = 50;

const named = date => new Date(date).toLocaleDateString('en-GB', { weekday: 'short', day: 'numeric', month: 'short', timeZone: 'UTC' });

function distance(today, { first, last }) {
  const days = d3.utcDay.count(new Date(today), new Date(first));
  if (first !== last && days <= 0) return 'Under way';
  return ['Today', 'Tomorrow'][days] ?? `In ${days} days`;
}

async function load(days) {
  const zone = zoneOfDays();
  const today = new Date().toLocaleDateString('sv', { timeZone: zone });
  const { hits } = await post('recall', { query: `What is coming in the next ${days} days?`, intent: 'agenda', k: MOST, zone });
  const ahead = span => span.last >= today && d3.utcDay.count(new Date(today), new Date(span.first)) <= days;
  const plans = hits.flatMap(({ id, speaker, time, outdated, speaksOf = [], ...hit }) =>
    speaksOf.filter(ahead).map(span => ({ ...span, id, speaker, time, text: clip(textOf(hit), 600), since: outdated && clip(textOf(outdated.newer), 200) })));
  return { days, zone, today, full: hits.length === MOST && hits.at(-1).speaksOf?.some(ahead), plans: d3.sort(plans, plan => plan.first, plan => plan.last) };
}

export class AgendaView {
  #pane = new Pane($('#agenda-view'));
  #days = 30;

  constructor(page) {
    this.page = page;
  }

  clear() {
    this.#pane.clear();
  }

  refresh() {
    return this.#pane.show(() => load(this.#days), agenda => this.#draw(agenda));
  }

  #draw({ days, zone, today, full, plans }) {
    const choose = span => () => {
      this.#days = span;
      return this.refresh();
    };
    const row = plan => el('button.row', { type: 'button', click: () => this.page.openMemory(plan.id) },
      el('span.excerpt', { dir: 'auto' }, plan.text),
      plan.since && el('span.soft', { dir: 'auto' }, badge('changed since', 'bad'), ` ${plan.since}`),
      el('span.soft', byline(plan)));
    return [
      el('div.view-head',
        el('div', el('h2', 'What is coming'), el('p.soft', `Memories that speak of the days ahead, in ${zone}.`)),
        el('div.switch', { role: 'group', 'aria-label': 'How far ahead' }, SPANS.map(span =>
          el('button', { type: 'button', 'data-key': span, 'aria-pressed': span === days, click: choose(span) }, `${span} days`)))),
      plans.length
        ? el('ol.agenda', d3.groups(plans, plan => plan.first + plan.last).map(([, same]) => el('li',
          el('p.when', el('strong', [...new Set([same[0].first, same[0].last])].map(named).join(' – ')), el('span.soft', distance(today, same[0]))),
          el('div.rows', same.map(row)))))
        : notice(`Nothing in the next ${days} days`, el('p', 'A memory such as “I see the dentist next Tuesday” appears here until that day.')),
      full && el('p.soft', `There may be more than these ${MOST}. Choose fewer days.`),
    ];
  }
}
