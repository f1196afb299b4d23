// Finds the code and the tables in a text, as models write them. Their content stays text, and nothing else is read as markup.
import { el } from './dom.js';

const FENCE = /^ {0,8}(`{3,}|~{3,})/;
const isRow = line => line?.includes('|');
const isRule = line => isRow(line) && line.includes('-') && !/[^\s|:-]/.test(line);

export function cellsOf(line) {
  const cells = line.trim().split(/(?<!\\)\|/).map(cell => cell.trim().replaceAll('\\|', '|'));
  return cells.slice(cells[0] ? 0 : 1, cells.at(-1) ? undefined : -1);
}

/** The text's blocks: each is prose, code or a table, and has lines that know where they start. */
export function blocksOf(text) {
  let start = 0;
  const lines = text.split('\n').map(line => ({ text: line.replace(/\r$/, ''), start: (start += line.length + 1) - line.length - 1 }));
  const blocks = [];
  const until = (from, ends) => {
    let end = from;
    while (end < lines.length && !ends(lines[end].text)) end++;
    return end;
  };
  for (let i = 0; i < lines.length;) {
    const [whole, fence] = lines[i].text.match(FENCE) ?? [];
    if (fence && !lines[i].text.includes(fence, whole.length)) {
      const end = until(i + 1, line => line.trim().startsWith(fence));
      blocks.push({ kind: 'code', lines: lines.slice(i + 1, end) });
      i = end + 1;
    } else if (isRow(lines[i].text) && isRule(lines[i + 1]?.text)) {
      const end = until(i + 2, line => !isRow(line));
      blocks.push({ kind: 'table', head: cellsOf(lines[i].text), lines: lines.slice(i + 2, end) });
      i = end;
    } else {
      if (blocks.at(-1)?.kind !== 'prose') blocks.push({ kind: 'prose', lines: [] });
      blocks.at(-1).lines.push(lines[i++]);
    }
  }
  return blocks;
}

const joined = block => block.lines.map(line => line.text).join('\n');

/** What scrolls sideways can be reached with Tab. */
const DRAW = {
  prose: block => joined(block).trim() && el('p', { dir: 'auto' }, joined(block).replace(/^\n+/, '').trimEnd()),
  code: block => el('pre.wide', { tabindex: 0 }, joined(block)),
  table: block => el('div.wide', { tabindex: 0 }, el('table', { dir: 'auto' },
    el('tr', block.head.map(cell => el('th', cell))),
    block.lines.map(line => el('tr', cellsOf(line.text).map(cell => el('td', cell)))))),
};

export const drawText = text => el('div.text', blocksOf(text).map(block => DRAW[block.kind](block)));
