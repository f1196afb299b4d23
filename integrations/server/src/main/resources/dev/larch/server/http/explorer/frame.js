// What surrounds the views and the panels: counts, tabs, messages and the theme.
import { $, button, count, el, number } from './dom.js';
import { writeButton } from './writes.js';

const tabs = [...document.querySelectorAll('[role="tab"]')];
const narrow = matchMedia('(max-width: 900px)');
let fading;
let place = 0;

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

/** On a narrow screen the panels are below the view, and one of the two is out of sight. Back returns to where the reader was. */
export function scrollTo(part) {
  if (!narrow.matches) return;
  if ($('aside').getBoundingClientRect().top > 1) place = scrollY;
  $(part).scrollIntoView({ block: 'start' });
}

export function showCounts(stats, tree) {
  const counts = [[stats.memories, 'memory', 'memories']];
  if (stats.outsideTrees > 0) counts.push([stats.outsideTrees, 'of them retired or unsearchable', 'of them retired or unsearchable']);
  counts.push([stats.sessions, 'session', 'sessions']);
  if (stats.staleSummaries) counts.push([stats.staleSummaries, 'summary due', 'summaries due']);
  $('#counts').replaceChildren(...counts.map(([n, one, many]) => el('div', el('dt', n === 1 ? one : many), el('dd', number(n)))));
  const { depth, maxChildren } = stats[`${tree}Tree`];
  $('#shape').textContent = stats.leaves ? `${count(depth, 'level')} deep · up to ${count(maxChildren, 'child', 'children')}` : '';
  for (const choice of document.querySelectorAll('[data-tree]')) choice.setAttribute('aria-pressed', choice.dataset.tree === tree);
}

/** A message that offers an undo stays until the next one, so that there is time to reach it. */
export function say(message, undo) {
  const offer = undo ? [writeButton('Undo', undo), button('.small', 'Close', () => say())] : [];
  $('#status').replaceChildren(...(message ? [el('span', message), ...offer] : []));
  clearTimeout(fading);
  if (message && !undo) fading = setTimeout(say, 4000);
}

/** The command for this very store and space, as a POSIX shell reads it. Only the operator's token is told the store. */
export function showImportHint(store, space) {
  const quoted = word => (/^[\w./@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  const command = `larch import FILE --store=${store ? quoted(store) : 'STORE'} --space=${quoted(space)}`;
  if ($('#import-command').textContent !== command) $('#import-command').textContent = command;
  $('#import-store').hidden = Boolean(store);
}

/** Without a problem, takes the last one away. */
export function showProblem(problem) {
  $('#problem').hidden = !problem;
  $('#problem span').textContent = problem?.message ?? '';
}

tabs.forEach((tab, i) => {
  tab.addEventListener('click', () => {
    showTab(tab.getAttribute('aria-controls'));
    scrollTo('aside');
  });
  tab.addEventListener('keydown', ({ key }) => {
    const next = tabs[(i + { ArrowRight: 1, ArrowLeft: tabs.length - 1 }[key]) % tabs.length];
    next?.focus();
    next?.click();
  });
});

$('#back').addEventListener('click', () => scroll(0, place));
$('#problem button').addEventListener('click', () => showProblem());

const { dataset } = document.documentElement;
dataset.theme = localStorage.getItem('theme') ?? 'system';
$('#theme').addEventListener('click', () => {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  dataset.theme = [system, 'system'].includes(dataset.theme) ? { dark: 'light', light: 'dark' }[system] : 'system';
  localStorage.setItem('theme', dataset.theme);
});
