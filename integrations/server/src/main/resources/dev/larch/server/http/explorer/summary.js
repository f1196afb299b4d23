// A node's summary and subject, and the hits of the last query that lie under it.
import { drawText } from './blocks.js';
import { button, clip, el, number } from './dom.js';

/** A period's label starts with its date, which a calendar shows by itself. */
export const subjectOf = ({ label, period }) => (period ? label.split(': ').slice(1).join(': ') : label);

const DATE = /^\[([^\]]*)\] /;

/** Each line of a built-in summary leads to the memory that it quotes. Fewer lines are taken evenly from first to last. */
export function drawSummary({ summary, quoted }, openMemory, most = Infinity) {
  const lines = summary.split('\n');
  if (quoted?.length !== lines.length) return summary ? [drawText(summary)] : [];
  const taken = lines.length > most ? d3.quantize(d3.interpolateRound(0, lines.length - 1), most) : d3.range(lines.length);
  return taken.map(i => button('.row.quote',
    el('span', { dir: 'auto' }, DATE.test(lines[i]) && el('span.soft', `${lines[i].match(DATE)[1]} `), lines[i].replace(DATE, '')), () => openMemory(quoted[i])));
}

/** Of the sentences that a summary quotes, the one that has most of its label's words. */
export function gistOf(node) {
  const words = subjectOf(node).toLowerCase().split(/[: ]+/).filter(word => word !== 'and');
  const best = d3.greatest(node.summary.split('\n'), line => d3.sum(words, word => line.toLowerCase().includes(word)));
  return clip(best.replace(DATE, ''), 240);
}

/** Where there is no room, the number stands alone. */
export const sizeOf = memories => el('span', number(memories), el('span.unit', memories === 1 ? ' memory' : ' memories'));

export const hitsUnder = (paths, ...nodes) => paths.filter(path => nodes.some(node => path.includes(node.id))).length;

export const hitMark = hits => hits > 0 && el('span.hit-mark', hits === 1 ? '1 hit' : `${hits} hits`);
