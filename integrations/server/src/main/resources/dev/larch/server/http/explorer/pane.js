// A part of the page that is loaded from the store, and drawn again when what it shows has changed.
import { turns } from './api.js';

export class Pane {
  #turn = turns();
  #source;
  #answer;
  #drawn;

  constructor(element) {
    this.element = element;
  }

  clear(...placeholder) {
    this.#turn();
    this.#source = this.#drawn = undefined;
    this.element.setAttribute('aria-busy', false);
    this.element.replaceChildren(...placeholder);
  }

  /** Draws only what has changed, since drawing loses the reader's place and what they have selected. */
  async show(load, draw) {
    const holds = this.#turn();
    this.#source = { load, draw };
    this.element.setAttribute('aria-busy', true);
    const answer = await load().finally(() => holds() && this.element.setAttribute('aria-busy', false));
    const json = JSON.stringify(answer ?? null);
    if (!holds() || json === this.#drawn) return;
    [this.#answer, this.#drawn] = [answer, json];
    this.redraw();
  }

  async refresh() {
    if (this.#source) await this.show(this.#source.load, this.#source.draw);
  }

  /** The focus goes to the control with the same data-key, or else stays in the pane. */
  redraw() {
    if (this.#drawn === undefined) return;
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    this.element.replaceChildren(...[this.#source.draw(this.#answer)].flat(Infinity).filter(Boolean));
    if (!focused) return;
    const same = [...this.element.querySelectorAll('[data-key]')].find(control => control.dataset.key === focused.dataset.key);
    (same ?? this.element).focus({ preventScroll: true });
  }
}
