// Joins the parts of the page, and keeps them in step with the store.
import { AgendaView } from './agenda.js';
import { get, getOfStore, post, session, setToken } from './api.js';
import { CalendarView } from './calendar.js';
import { clearConflicts, showConflicts } from './conflicts.js';
import { ContextPanel } from './context.js';
import { DetailsPanel } from './details.js';
import { ask } from './dialog.js';
import { $, clip, el } from './dom.js';
import { say, scrollTo, showCounts, showImportHint, showProblem, showTab } from './frame.js';
import { offerImport } from './import.js';
import { ProfileView } from './profile.js';
import { RecallPanel } from './recall.js';
import { SearchView } from './search.js';
import { SubjectsView } from './subjects.js';
import { Tree } from './tree.js';
import { Views } from './views.js';

const POLL_MILLIS = 2000;
/** No space has the empty name, so it can stand for the menu's last choice. */
const OTHER_SPACE = '';
/** The views that show where a query's hits lie. */
const SHOWING_HITS = ['subjects', 'calendar', 'trees'];

const page = {
  openMemory,
  openNode,
  openEntry: id => inDetails(() => details.showEntry(id), true),
  openHit: hit => (hit.type === 'memory' ? openMemory(hit.id) : openNode(hit.id, true)),
  choose: hit => tree.choose(hit),
  paths: name => hits.map(hit => hit.path[name]),
  locate: async memory => (await views.show('trees'), scrollTo('.canvas'), locate(memory)),
  refuse: message => showProblem({ message }),
  recalled,
  changed,
};
const details = new DetailsPanel(page);
const recall = new RecallPanel(page);
const context = new ContextPanel(page);
const tree = new Tree(node => (node.memory ? openMemory(node.memory.id) : openNode(node.id)), () => stats && showCounts(stats, tree.name));
const profile = new ProfileView(page);
const views = new Views({
  profile,
  subjects: new SubjectsView(page),
  calendar: new CalendarView(page),
  agenda: new AgendaView(page),
  search: new SearchView(page),
  trees: tree,
});
let hits = [];
let stats;
let drawnState;
let forgets;
let failure;
let listedSpaces;
let metricsRefused = false;

/** On a phone, a tap that also changes the view leaves the reader there. */
async function inDetails(show, goThere) {
  showTab('details');
  await show();
  if (goThere) scrollTo('aside');
}

function openMemory(id) {
  return inDetails(() => details.showMemory(id), true);
}

function openNode(id, goThere) {
  return inDetails(() => details.showNode(id), goThere);
}

/** Without arguments, takes the last query's marks away. */
function recalled(asked, answer) {
  hits = answer?.hits ?? [];
  return Promise.all([tree.show(answer), context.ask(asked), views.name && views.name !== 'trees' && views.refresh()]);
}

/** A hit carries its paths, so a recall that is narrowed to the memory's own moment finds its place. */
async function locate({ id, text, time }) {
  const filter = { from: time, until: new Date(Date.parse(time) + 1).toISOString() };
  const { hits } = await post('recall', { query: clip(text, 500), mode: 'flat', k: 20, filter, explain: true });
  const hit = hits.find(found => found.id === id);
  if (hit) await tree.choose(hit);
  else if (!$('#status button')) say('Its place in the tree could not be found.');
}

/** A scoped token may not read them. The space's own counts then stand in, and it does not ask again. */
async function readMetrics() {
  try {
    return metricsRefused ? {} : await getOfStore('metrics');
  } catch (problem) {
    if (problem.status !== 403) throw problem;
    metricsRefused = true;
    return {};
  }
}

/** Reads the counts, and returns whether anything was written since they were last read. */
async function readCounts(written) {
  const { space } = session;
  const [now, metrics] = await Promise.all([get('stats'), readMetrics(), listSpaces()]);
  // A new version of a memory may change none of the space's counts.
  const state = JSON.stringify([now, metrics['remember.count']]);
  const moved = state !== drawnState;
  const outsideTrees = moved || written || !stats
    ? now.memories - (await get('tree/root', { tree: 'time', memoryCount: true })).memoryCount
    : stats.outsideTrees;
  if (space !== session.space) return false;
  stats = { ...now, outsideTrees };
  session.zone = stats.zone;
  showCounts(stats, tree.name);
  drawnState = state;
  forgets = metrics['forget.count'] ?? stats.memories;
  return moved;
}

async function listSpaces() {
  const { spaces, store } = await getOfStore('spaces', { limit: 1000 });
  showImportHint(store, session.space);
  const names = spaces.includes(session.space) ? spaces : [session.space, ...spaces];
  if (JSON.stringify(names) === listedSpaces) return;
  listedSpaces = JSON.stringify(names);
  $('#space').replaceChildren(...names.map(name => el('option', { value: name }, clip(name, 60))),
    el('option', { value: OTHER_SPACE }, 'Another space…'));
  $('#space').value = session.space;
}

const redraw = askAgain =>
  Promise.all([views.refresh(stats).then(() => askAgain && recall.active && recall.ask()), details.refresh(), showConflicts(page, stats, forgets)]);

/** After a write from this page. A memory that it stored is shown where it landed. */
async function changed(message, { stored, undo } = {}) {
  say(message, undo && (async () => changed('That is undone.', { stored: await undo() })));
  await readCounts(true);
  await redraw(true);
  if (views.name === 'trees' && stored?.text && stored.searchable !== false) await locate(stored);
  if (document.activeElement === document.body) $('[role="tabpanel"]:not([hidden])').focus();
}

async function openSpace(name) {
  session.space = name;
  say();
  showProblem();
  failure = undefined;
  $('#space').value = name;
  $('#query').value = '';
  // If this space cannot be read, nothing of the last one may pass for it.
  stats = session.zone = undefined;
  for (const part of ['#counts', '#shape']) $(part).replaceChildren();
  views.clear();
  details.clear();
  clearConflicts();
  showTab('recall');
  await Promise.all([recall.clear(), readCounts().then(() => name === stats?.space && redraw())]);
}

/** The space in the address, or else the server's default, unless only others exist. */
async function firstSpace() {
  const named = new URLSearchParams(location.hash.slice(1)).get('space');
  if (named) return named;
  const [{ spaces }, own] = await Promise.all([getOfStore('spaces', { limit: 1 }), get('stats').catch(() => {})]);
  return own?.memories ? own.space : (spaces[0] ?? own?.space ?? 'default');
}

/** Others' writes leave the hits as they are while they are being read, unless one of them may have been forgotten. */
async function poll() {
  const earlierForgets = forgets;
  try {
    if (session.space === undefined) await openSpace(await firstSpace());
    else if (await readCounts() || failure) await redraw(forgets !== earlierForgets);
    else if (views.name === 'profile' && await profile.isBehind()) await redraw();
    if (failure) showProblem();
    failure = undefined;
  } catch (problem) {
    if (problem.status !== 401 && problem.message !== failure?.message) showProblem(problem);
    failure = problem;
  }
}

async function add() {
  const memory = await ask('add', fields => post('remember', fields));
  if (memory) await Promise.all([openMemory(memory.id), changed('Remembered.', { stored: memory })]);
}

/** The token is taken out of the address, so that it shows in no screenshot or bookmark. */
function takeToken() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const token = fragment.get('token');
  if (!token) return;
  fragment.delete('token');
  history.replaceState(null, '', `#${fragment}`);
  setToken(token);
}

session.onLocked = async () => {
  // The server does answer, whatever the page said last.
  showProblem();
  if ($('#token-dialog').open) return;
  const unlocked = await ask('token', ({ token }) => {
    setToken(token);
    metricsRefused = false;
    return getOfStore('spaces', { limit: 1 });
  });
  if (unlocked) await poll();
};

addEventListener('unhandledrejection', event => {
  if (event.reason.status !== undefined) event.preventDefault();
  if (event.reason.status !== 401) showProblem(event.reason);
});
addEventListener('hashchange', () => location.reload());
addEventListener('keydown', event => {
  if (event.key !== '/' || event.target.closest('input, textarea, dialog')) return;
  event.preventDefault();
  $('#query').select();
});

$('#ask').addEventListener('submit', async event => {
  event.preventDefault();
  if ($('#context').hidden) showTab('recall');
  if (!$('#query').value.trim()) return recall.clear();
  const shown = SHOWING_HITS.includes(views.name) || views.show('trees');
  scrollTo('aside');
  await shown;
  await recall.ask({ query: $('#query').value, view: $('#view').value });
});
$('#query').addEventListener('input', ({ target }) => !target.value && recall.active && recall.clear());
$('#view').addEventListener('change', () => recall.active && $('#ask').requestSubmit());
$('#add').addEventListener('click', add);
$('#add-first').addEventListener('click', add);
$('#space').addEventListener('change', async ({ target }) => {
  const name = target.value === OTHER_SPACE ? await ask('space', fields => fields.space) : target.value;
  if (name) await openSpace(name);
  else target.value = session.space;
});
for (const choice of document.querySelectorAll('[data-tree]')) {
  choice.addEventListener('click', () => tree.switchTo(choice.dataset.tree));
}

offerImport(page);
takeToken();
for (;;) {
  if (!$('#token-dialog').open && (!document.hidden || !stats)) await poll();
  await new Promise(resolve => setTimeout(resolve, POLL_MILLIS));
}
