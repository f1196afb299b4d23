// How a fact changed: the memories and versions that came before and after one memory, in time order.
import { get, unlessGone } from './api.js';
import { badge, byline, el, excerpt, textOf } from './dom.js';

/** The most notes that are read in each direction. */
const STEPS = 10;

const against = (note, own, other) => note.conflicts.filter(conflict => conflict[own].id === note.memory.id).map(conflict => conflict[other]);
const earlier = note => [...note.replaces ?? [], ...against(note, 'newer', 'older')];
const later = note => [...note.replacedBy ? [note.replacedBy] : [], ...against(note, 'older', 'newer')];

/** It never turns round, since a memory that states two facts would lead on to the other's history. */
async function follow(start, next) {
  const notes = new Map([[start.memory.id, start]]);
  let more = false;
  for (const note of notes.values()) {
    for (const { id } of next(note).toSorted((a, b) => distance(a, start) - distance(b, start))) {
      if (notes.has(id) || (more = notes.size > STEPS)) continue;
      const found = await unlessGone(get('note', { id }));
      if (found) notes.set(id, found);
    }
  }
  return { notes: [...notes.values()], more };
}

const distance = ({ time }, note) => Math.abs(Date.parse(time) - Date.parse(note.memory.time));

/** A correction has the time of the version that it mends, and is no change of the fact. */
function stepsOf(note) {
  const versions = [...note.memory.history ?? [], note.memory];
  const state = note.status === 'current' && later(note).length ? 'outdated' : note.status;
  return versions.filter((version, i) => version.time !== versions[i + 1]?.time).map(version =>
    ({ id: note.memory.id, text: textOf(version), speaker: version.speaker, time: version.time, state: version === note.memory ? state : 'replaced' }));
}

export async function loadChanges(note) {
  const ways = await Promise.all([follow(note, earlier), follow(note, later)]);
  const notes = new Map(ways.flatMap(way => way.notes).map(found => [found.memory.id, found]));
  const steps = [...notes.values()].flatMap(stepsOf).sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
  return { steps: steps.slice(-3 * STEPS), more: steps.length > 3 * STEPS || ways.some(way => way.more) };
}

const STATES = { current: ['holds now', 'good'], outdated: ['probably outdated'], replaced: ['replaced'], expired: ['expired'] };

export const drawChanges = ({ steps, more }, openMemory) => steps.length > 1 && el('section', el('h3', 'How it changed'),
  el('ol.changes', steps.map(step => el(`li.${step.state}`,
    el('button.row', { type: 'button', click: () => openMemory(step.id) },
      el('span.soft', byline(step), ' ', badge(...STATES[step.state])), excerpt(step.text))))),
  more && el('p.soft', 'There are more changes. Choose the first or the last to go on from there.'));
