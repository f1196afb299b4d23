// Imports a file that is dropped or chosen. It shows the dry run's report first, and stores only what that showed.
import { post, turns, zoneOfDays } from './api.js';
import { ask } from './dialog.js';
import { $, byline, count, el, excerpt, number, textOf } from './dom.js';

/** As Base64, a larger file would be near the longest string that the server reads. */
const LARGEST = 16 << 20;

const dialog = $('#import-dialog');
const form = dialog.querySelector('form');
const report = $('#import-report');
const start = form.querySelector('.primary');
const turn = turns();
let file;
let previewed;

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split('base64,')[1] ?? '');
    reader.onerror = () => reject(new Error('This cannot be read. Drop one file, or a folder as a zip.'));
    reader.readAsDataURL(blob);
  });
}

function options() {
  const given = name => form.elements[name].value.trim() || undefined;
  return {
    ...Object.fromEntries(['format', 'encoding', 'dateOrder', 'zone', 'speaker', 'session'].map(name => [name, given(name)])),
    // A refusal's advice is quoted for a shell.
    columns: given('columns')?.replace(/^'(.*)'$/, '$1').split(/\s*,\s*(?=\w+=)/),
    skipInvalid: form.elements.skipInvalid.checked,
  };
}

function outcome({ read, stored, replaced }, [would, was]) {
  return [`${count(stored, 'memory', 'memories')} ${stored === 1 ? would[0] : would[1]} stored.`,
    read > stored && `${number(read - stored)} ${read - stored === 1 ? was[0] : was[1]} there already.`,
    replaced > 0 && `${number(replaced)} ${replaced === 1 ? 'is a new version' : 'are new versions'} of what had the same id.`].filter(Boolean).join(' ');
}

const drawReport = found => [
  el('p.outcome', el('strong', `${count(found.read, 'memory', 'memories')}${found.read ? ` from ${found.formats.join(', ')}` : ''}.`), ' ',
    outcome(found, [['would be', 'would be'], ['is', 'are']])),
  ...found.remarks.map(remark => el('p.warning', remark)),
  el('div.rows', { tabindex: 0, 'aria-label': 'The first memories' }, found.memories.map(memory =>
    el('div.row', el('span.soft', memory.time ? byline(memory) : memory.speaker), excerpt(textOf(memory))))),
];

function withdraw() {
  previewed = undefined;
  [start.disabled, start.textContent] = [true, 'Import'];
  form.querySelector('.error').textContent = '';
  return turn();
}

async function preview() {
  const holds = withdraw();
  $('#import-name').textContent = file?.name ?? 'Drop a file here, or choose one';
  report.replaceChildren(...file ? [el('p', 'Reading it. Nothing is stored yet.')] : []);
  if (!file) return;
  try {
    if (file.size > LARGEST) throw new Error(`It is over ${LARGEST >> 20} MiB, the most that this page sends. Zip it, or use larch import.`);
    const request = { name: file.name, content: await base64(file), ...options() };
    const found = await post('import', { ...request, dryRun: true });
    if (!holds()) return;
    report.replaceChildren(...drawReport(found));
    previewed = request;
    [start.disabled, start.textContent] = [!found.stored, `Import ${count(found.stored, 'memory', 'memories')}`];
  } catch (problem) {
    if (!holds()) return;
    report.replaceChildren();
    form.querySelector('.error').textContent = problem.message;
    if (problem.status === 400) form.querySelector('details').open = true;
  }
}

async function store() {
  const [request, label] = [previewed, start.textContent];
  start.textContent = 'Importing…';
  form.inert = true;
  return post('import', request).finally(() => ([form.inert, start.textContent] = [false, label]));
}

async function open(page, dropped) {
  form.reset();
  form.querySelector('details').open = false;
  file = dropped;
  const done = ask('import', store, { zone: zoneOfDays() });
  preview();
  const stored = await done;
  withdraw();
  if (stored) await page.changed(outcome(stored, [['is', 'are'], ['was', 'were']]));
}

export function offerImport(page) {
  for (const opener of ['#import', '#import-first']) $(opener).addEventListener('click', () => open(page));
  form.addEventListener('input', withdraw);
  form.addEventListener('focusout', () => file && !previewed && report.querySelector('.outcome') && preview());
  form.addEventListener('change', ({ target }) => {
    file = target.files?.[0] ?? file;
    preview();
  });
  const hasFiles = event => event.dataTransfer.types.includes('Files');
  addEventListener('dragover', event => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add('dropping');
  });
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || document.body.classList.remove('dropping'));
  addEventListener('drop', event => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.remove('dropping');
    const { files } = event.dataTransfer;
    if (files.length > 1) return page.refuse(`These are ${files.length} files. Drop one at a time, or all as one zip.`);
    if (!$('dialog[open]')) return open(page, files[0]);
    if (!dialog.open || form.inert) return;
    [file] = files;
    return preview();
  });
}
