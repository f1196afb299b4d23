// What a node is called in the drawing, cut to the room that it has.
import { clip, textOf } from './dom.js';

const canvas = document.createElement('canvas').getContext('2d');
const family = getComputedStyle(document.documentElement).fontFamily;

/** The sizes and weights of tree.css. */
export const FONTS = { name: '550 12.5px', text: '400 12.5px', small: '500 11px' };

export function widthOf(text, font) {
  canvas.font = `${font} ${family}`;
  return canvas.measureText(text).width;
}

export function fitted(text, font, room) {
  let length = Math.ceil(room / 4);
  for (let width; length > 2 && (width = widthOf(clip(text, length), font)) > room;) {
    length = Math.min(length - 1, Math.ceil(length * room / width));
  }
  return clip(text, length);
}

/** A leaf of a long memory is called by its own part of the text. */
export function nameOf({ memory, label, summary }) {
  if (!memory) return label || 'Summary';
  const text = textOf(memory).startsWith(summary) ? textOf(memory) : `… ${summary}`;
  return [memory.speaker, text].filter(Boolean).join(': ');
}

/** A label in two short lines of whole words. A date that the parent's label has already given is left out. */
export function twoLines(node, parent, room) {
  const [date] = node.label.match(/^[\d-]+: /) ?? [];
  const words = (date && parent.label.startsWith(date) ? node.label.slice(date.length) : nameOf(node)).split(' ');
  return [/:$/, /[,:]$/].map(trailing => {
    let line = words.shift() ?? '';
    while (words.length && !line.endsWith(':') && widthOf(`${line} ${words[0]}`, FONTS.small) <= room) line += ` ${words.shift()}`;
    return fitted(line.replace(trailing, ''), FONTS.small, room);
  });
}
