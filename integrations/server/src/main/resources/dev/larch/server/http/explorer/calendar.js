// The time tree as a calendar: a year of months, or a month of weeks and days, each with its summary.
import { get, post, session } from './api.js';
import { $, button, count, el, notice, number, READERS_ZONE } from './dom.js';
import { Pane } from './pane.js';
import { drawSummary, gistOf, hitMark, hitsUnder, sizeOf, subjectOf } from './summary.js';
import { writeButton } from './writes.js';

const SUMMARY_LINES = 3;

// A period's first day is a date and no moment, so no zone may shift it.
const dateOf = first => new Date(first);
const keyOf = date => date.toISOString().split('T')[0];
const named = (date, parts) => date.toLocaleDateString('en-GB', { ...parts, timeZone: 'UTC' });
const daysOf = month => d3.utcDays(month, d3.utcMonth.offset(month));
const column = date => ({ gridColumnStart: (date.getUTCDay() + 6) % 7 + 1 });
const byFirst = nodes => new Map(nodes.map(node => [node.period.first, node]));
const memories = node => count(node.memoryCount, 'memory', 'memories');

async function periods(unit, under, brief) {
  const answer = await get('tree/periods', { unit, id: under?.id, brief, memoryCount: true, limit: 1000 });
  return answer.periods.filter(node => node.memoryCount > 0);
}

/** Tints a day by its share of the busiest one's memories. */
function heat(days) {
  const scale = d3.scaleSqrt([0, d3.max(days, node => node.memoryCount)], [15, 100]);
  return (cell, node) => (node && cell.style.setProperty('--heat', `${scale(node.memoryCount)}%`), cell);
}

export class CalendarView {
  #pane = new Pane($('#calendar-view'));
  /** The first days of the open year and month. Writes change a node's id, but not these. */
  #place = {};

  constructor(page) {
    this.page = page;
  }

  clear() {
    this.#place = {};
    this.#pane.clear();
  }

  refresh() {
    return this.#pane.show(() => this.#load(this.#place), calendar => this.#draw(calendar));
  }

  async #load(place) {
    const years = await periods('years');
    const year = byFirst(years).get(place.year) ?? years.at(-1);
    if (!year) return {};
    const months = await periods('months', year);
    const month = byFirst(months).get(place.month);
    const [days, weeks] = await Promise.all([periods('days', month ?? year, true), month && periods('weeks', month)]);
    return { years, year, months, month, weeks, days, zone: session.zone, paths: this.page.paths('time') };
  }

  #go(year, month) {
    this.#place = { year: year.period.first, month: month?.period.first };
    return this.refresh();
  }

  #draw(calendar) {
    const { years, year, months, month, zone } = calendar;
    if (!year) return notice('The calendar is empty', el('p', 'Every memory here is retired or unsearchable.'));
    const [open, all, unit] = month ? [month, months, 'month'] : [year, years, 'year'];
    const step = (by, sign, name) => {
      const next = all[all.indexOf(open) + by];
      return el('button.icon', { type: 'button', 'data-key': name, 'aria-label': `${name} ${unit}`, 'aria-disabled': !next,
        click: () => next && (month ? this.#go(year, next) : this.#go(next)) }, sign);
    };
    const summary = most => el('div.rows.period-summary', drawSummary(open, this.page.openMemory, most));
    const yearName = named(dateOf(year.period.first), { year: 'numeric' });
    return [
      el('div.view-head',
        el('div',
          el('div.crumbs', month && el('button.crumb', { type: 'button', click: () => this.#go(year) }, yearName),
            el('h2', month ? named(dateOf(month.period.first), { month: 'long' }) : yearName)),
          el('p.soft', { dir: 'auto' }, [memories(open), subjectOf(open)].filter(Boolean).join(' · '))),
        button('.small', 'Summary and sources', () => this.page.openNode(open.id, true)),
        el('div.zoom', step(-1, '‹', 'Earlier'), step(1, '›', 'Later'))),
      month ? [this.#month(calendar), el('section.group', el('h3', 'The month in summary'), summary())] : [summary(SUMMARY_LINES), this.#year(calendar)],
      this.#footnote(zone),
    ];
  }

  /** The tree's days are the space's, so the reader's zone has to become its own. */
  #footnote(zone) {
    const adopt = async () => {
      await post('profile/zone', { zone: READERS_ZONE });
      await this.page.changed(`This space now counts its days in ${READERS_ZONE}.`, { undo: () => post('profile/zone', { zone: '' }) });
    };
    return el('p.soft.footnote', `A session counts on the day that it starts, in ${zone ?? 'UTC'}. `,
      !zone && READERS_ZONE !== 'UTC' && writeButton(`Use ${READERS_ZONE}`, adopt));
  }

  #year({ year, months, days, paths }) {
    const [monthAt, dayAt, tint] = [byFirst(months), byFirst(days), heat(days)];
    const start = dateOf(year.period.first);
    return el('div.year', d3.utcMonths(start, d3.utcYear.offset(start)).map(first => {
      const node = monthAt.get(keyOf(first));
      const face = [
        el('span.month-head', el('strong', named(first, { month: 'long' })),
          node && [hitMark(hitsUnder(paths, node)), el('span.soft', number(node.memoryCount))]),
        el('span.days', { 'aria-hidden': true }, daysOf(first).map(date => tint(el('i', { style: column(date) }), dayAt.get(keyOf(date))))),
      ];
      return node
        ? el('button.month', { type: 'button', 'data-key': keyOf(first), click: () => this.#go(year, node) }, face,
          el('span.subject', { dir: 'auto' }, subjectOf(node)), el('span.gist', { dir: 'auto' }, gistOf(node)))
        : el('div.month.blank', face);
    }));
  }

  #month({ month, weeks, days, paths }) {
    const [weekAt, dayAt, tint] = [byFirst(weeks), byFirst(days), heat(days)];
    const open = node => ({ type: 'button', 'data-key': node.id, click: () => this.page.openNode(node.id, true) });
    const cell = date => {
      const node = dayAt.get(keyOf(date));
      if (!node) return el('div.day.blank', { style: column(date) }, el('strong', String(date.getUTCDate())));
      return tint(el('button.day', { ...open(node), style: column(date), 'aria-label': `${node.label}, ${memories(node)}` },
        el('strong', String(date.getUTCDate())), el('span.subject', { dir: 'auto' }, subjectOf(node)),
        el('span.size', sizeOf(node.memoryCount), hitMark(hitsUnder(paths, node)))), node);
    };
    const monday = d3.utcMonday(dateOf(month.period.first));
    return [
      el('div.week.weekdays', { 'aria-hidden': true }, d3.range(7).map(i => el('span', named(d3.utcDay.offset(monday, i), { weekday: 'short' })))),
      d3.groups(daysOf(dateOf(month.period.first)), date => +d3.utcMonday(date)).map(([, dates]) => {
        const node = weekAt.get(keyOf(dates[0]));
        return el('div.week', dates.map(cell), node && el('button.week-summary', open(node),
          el('strong', { dir: 'auto' }, subjectOf(node) || 'This week'), ' ', el('span', { dir: 'auto' }, gistOf(node))));
      }),
    ];
  }
}
