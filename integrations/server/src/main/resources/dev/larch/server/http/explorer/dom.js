// Builds elements. Text only ever enters the page as text nodes and attribute values, never as markup.

export const $ = selector => document.querySelector(selector);

/** An element from "tag.class.class", optional attributes, and children. A function is a listener; false is left out. */
export function el(name, ...rest) {
  const [tag, ...classes] = name.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(key, value);
    else if (key === 'style') Object.assign(element.style, value);
    else element.setAttribute(key, value);
  }
  element.append(...rest.flat(Infinity).filter(Boolean));
  return element;
}

export const button = (kind, text, click) => el(`button${kind}`, { type: 'button', click }, text);
export const badge = (text, tone = 'plain') => el(`span.badge.${tone}`, text);
export const notice = (title, ...body) => el('div.notice', el('h2', title), body);

export const number = value => value.toLocaleString('en');
export const count = (value, one, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;

export const READERS_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;
export const day = time => new Date(time).toLocaleDateString('en-GB', { dateStyle: 'medium' });
export const moment = time => `${day(time)}, ${new Date(time).toLocaleTimeString('en-GB', { hour: '2-digit', minute: '2-digit', timeZoneName: 'short' })}`;
export const byline = memory => [memory.speaker, day(memory.time)].filter(Boolean).join(' · ');
export const textOf = memory => memory.text || memory.attachment || '(no text)';

/** The start of a text on one line, cut between characters. */
export function clip(text, length) {
  const characters = [...text.slice(0, length * 4).replace(/\s+/g, ' ').trim()];
  return characters.length > length ? `${characters.slice(0, length - 1).join('').trimEnd()}…` : characters.join('');
}

export const excerpt = text => el('span.excerpt', { dir: 'auto' }, clip(text, 600));

export const memoryRow = (memory, open, heading = byline(memory)) =>
  button('.row', [el('span.soft', heading), excerpt(textOf(memory))], () => open(memory.id));
