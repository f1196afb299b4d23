// Buttons that write at one click. What they write moves the page, so a second click would land on something else.
import { button } from './dom.js';

const DOUBLE_CLICK_MILLIS = 500;
const SAME_PLACE = 8;
let last;

export function writeButton(text, write) {
  let writing = false;
  return button('.small', text, async event => {
    if (writing) return;
    writing = true;
    last = event;
    await write().finally(() => (writing = false));
  });
}

addEventListener('click', event => {
  if (!last) return;
  const there = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < SAME_PLACE;
  if (event.detail > 1 || (event.detail && there && event.timeStamp - last.timeStamp < DOUBLE_CLICK_MILLIS)) {
    event.stopPropagation();
    event.preventDefault();
  } else {
    last = undefined;
  }
}, { capture: true });

addEventListener('keydown', event => {
  if (event.repeat && event.key === 'Enter' && event.target.closest('button')) event.preventDefault();
}, { capture: true });
