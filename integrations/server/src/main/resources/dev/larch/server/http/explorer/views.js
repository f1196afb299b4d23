// Which view fills the canvas. Only that one is loaded.
import { session } from './api.js';
import { $ } from './dom.js';

const choices = [...document.querySelectorAll('nav [data-view]')];

export class Views {
  #views;
  #empty = false;
  /** Undefined until the reader or the address chooses one. */
  #chosen;
  name;

  /** Each view has clear() and refresh(). */
  constructor(views) {
    this.#views = views;
    const named = new URLSearchParams(location.hash.slice(1)).get('view');
    this.#chosen = Object.hasOwn(views, named) ? named : undefined;
    for (const choice of choices) choice.addEventListener('click', () => this.show(choice.dataset.view));
  }

  /** Lets go of the last space. */
  clear() {
    this.name = undefined;
    this.#empty = false;
    Object.values(this.#views).forEach(view => view.clear());
    this.#arrange();
  }

  show(name) {
    this.name = this.#chosen = name;
    this.#arrange();
    return this.#views[name].refresh();
  }

  /** A space opens with its profile, or with its subjects if nothing is known of its user. */
  async refresh(stats) {
    if (stats) this.#empty = stats.memories === 0;
    if (!this.name && !this.#empty) {
      const first = this.#chosen ?? (await this.#views.profile.isEmpty() ? 'subjects' : 'profile');
      this.name ??= first;
    }
    this.#arrange();
    await this.#views[this.name]?.refresh();
  }

  #arrange() {
    for (const choice of choices) {
      choice.setAttribute('aria-current', choice.dataset.view === this.name);
      $(`#${choice.dataset.view}-view`).hidden = this.#empty || choice.dataset.view !== this.name;
    }
    $('#empty').hidden = !this.#empty;
    const address = { space: session.space, ...(this.#chosen && { view: this.#chosen }) };
    if (session.space !== undefined) history.replaceState(null, '', `#${new URLSearchParams(address)}`);
  }
}
