// What surrounds the tree and the panels: counts, tabs, messages and the theme.
import { $, count, el, number } from './dom.js';

const tabs = [...document.querySelectorAll('[role="tab"]')];
let fading;

export function showTab(name) {
  for (const tab of tabs) {
    const panel = $(`#${tab.getAttribute('aria-controls')}`);
    const hadFocus = panel.contains(document.activeElement);
    panel.hidden = panel.id !== name;
    tab.setAttribute('aria-selected', !panel.hidden);
    tab.tabIndex = panel.hidden ? -1 : 0;
    if (hadFocus) queueMicrotask(() => $(`#${name}`).focus());
  }
}

export function showCounts(stats, tree) {
  const counts = [[stats.memories, 'memory', 'memories'], [stats.sessions, 'session', 'sessions']];
  if (stats.staleSummaries) counts.push([stats.staleSummaries, 'summary due', 'summaries due']);
  $('#counts').replaceChildren(...counts.map(([n, one, many]) => el('div', el('dt', n === 1 ? one : many), el('dd', number(n)))));
  const { depth, maxChildren } = stats[`${tree}Tree`];
  $('#shape').textContent = stats.leaves ? `${count(depth, 'level')} deep · up to ${count(maxChildren, 'child', 'children')}` : '';
  for (const choice of document.querySelectorAll('[data-tree]')) choice.setAttribute('aria-pressed', choice.dataset.tree === tree);
}

export function say(message) {
  $('#status').textContent = message;
  clearTimeout(fading);
  fading = setTimeout(() => ($('#status').textContent = ''), 4000);
}

/** Without a problem, takes the last one away. */
export function showProblem(problem) {
  $('#problem').hidden = !problem;
  $('#problem span').textContent = problem?.message ?? '';
}

tabs.forEach((tab, i) => {
  tab.addEventListener('click', () => showTab(tab.getAttribute('aria-controls')));
  tab.addEventListener('keydown', ({ key }) => {
    const next = tabs[(i + { ArrowRight: 1, ArrowLeft: tabs.length - 1 }[key]) % tabs.length];
    next?.focus();
    next?.click();
  });
});

$('#problem button').addEventListener('click', () => showProblem());

const { dataset } = document.documentElement;
dataset.theme = localStorage.getItem('theme') ?? 'system';
$('#theme').addEventListener('click', () => {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  dataset.theme = [system, 'system'].includes(dataset.theme) ? { dark: 'light', light: 'dark' }[system] : 'system';
  localStorage.setItem('theme', dataset.theme);
});
