// What a hit's card shows of a long memory: the sentence, line of code or row of a table that matched.
import { get, unlessGone } from './api.js';
import { blocksOf, cellsOf } from './blocks.js';
import { clip, el, excerpt, textOf } from './dom.js';

/** A card has room for about this much, so a shorter text is shown as it is. */
const SHORT = 160;
const LONGEST_PART = 5_000;
/** Words count as the same if they start alike, which stands in for the engine's stemming. */
const STEM = 5;

const segments = (granularity, text) => [...new Intl.Segmenter(undefined, { granularity }).segment(text)];
const stems = text => new Set(segments('word', text.toLowerCase().replace(/[._]/g, ' '))
  .filter(word => word.isWordLike).map(word => word.segment.replace(/s$/, '').slice(0, STEM)));

/** A long memory has several leaves, and a hit's path ends at the one that matched. */
async function matchedPart(hit) {
  const id = hit.path.topic.at(-1);
  const leaf = id && await unlessGone(get('tree/node', { id }));
  const from = leaf ? hit.text.indexOf(leaf.summary) : -1;
  return from < 0 ? [0, LONGEST_PART] : [from, from + Math.min(leaf.summary.length, LONGEST_PART)];
}

function passagesIn(text, [from, to]) {
  return blocksOf(text).flatMap(block => block.lines.flatMap((line, index) => {
    if (line.start >= to || line.start + line.text.length <= from) return [];
    const offset = Math.max(0, from - line.start);
    const part = line.text.slice(offset, to - line.start);
    return block.kind === 'prose'
      ? segments('sentence', part).map(({ segment, index: at }) => ({ block, text: segment, start: line.start + offset + at }))
      : [{ block, index, text: line.text.slice(0, LONGEST_PART) }];
  })).filter(passage => passage.text.trim());
}

/** A word of the query counts the more, the fewer passages have it. */
function bestOf(passages, query) {
  const words = passages.map(passage => stems(passage.text));
  const weights = [...stems(query)].map(stem => [stem, Math.log(1 + words.length / d3.sum(words, set => set.has(stem)))]);
  const scores = words.map(set => d3.sum(weights, ([stem, weight]) => (set.has(stem) ? weight * Math.min(stem.length, 4) : 0)));
  return { ...passages[d3.maxIndex(scores)], matches: d3.max(scores) > 0 };
}

const DRAW = {
  prose: ({ block, start, text }, mark, whole) => {
    const last = block.lines.at(-1);
    const after = whole.slice(start + text.length, last.start + last.text.length);
    return el('span.excerpt', { dir: 'auto' }, start > 0 && '… ', mark(clip(text, 600)), after.trim() && ` ${clip(after, 400)}`);
  },
  code: ({ block, index }, mark) => el('span.excerpt.code', block.lines.slice(index, index + 6)
    .map((line, i) => (i ? `\n${line.text.slice(0, 200)}` : mark(line.text.slice(0, 200))))),
  table: ({ block, text }, mark) => el('span.excerpt', { dir: 'auto' },
    mark(clip(cellsOf(text).map((cell, i) => (block.head[i] ? `${block.head[i]}: ${cell}` : cell)).join(' · '), 600))),
};

export async function excerptOf(hit, query) {
  if (hit.type !== 'memory' || hit.text.length <= SHORT) return excerpt(textOf(hit));
  const passages = passagesIn(hit.text, await matchedPart(hit));
  if (!passages.length) return excerpt(hit.text);
  const best = bestOf(passages, query);
  return DRAW[best.block.kind](best, text => (best.matches ? el('mark', text) : text), hit.text);
}
