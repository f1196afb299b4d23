// What the space knows of its user, and the buttons that pin, correct and dismiss an entry.
import { get, post, unlessGone } from './api.js';
import { ask } from './dialog.js';
import { $, badge, button, clip, count, day, el, notice, READERS_ZONE } from './dom.js';
import { Pane } from './pane.js';
import { writeButton } from './writes.js';

const KINDS = {
  instruction: 'How to answer',
  constraint: 'Constraints',
  identity: 'Life and work',
  relation: 'People, animals and things',
  preference: 'Likes and dislikes',
};
/** Looking for what an entry replaced takes a request, so only this many of those with a key are looked up. */
const LOOKED_UP = 16;
const FIRST_SHOWN = 5;

const sentenceWith = (words, text) => new Intl.Segmenter(undefined, { granularity: 'sentence' }).segment(text)
  .containing(Math.max(0, text.indexOf(words))).segment;

async function before(entry) {
  const note = await unlessGone(get('note', { id: entry.sources[0] }));
  const changed = note?.conflicts.filter(({ newer, now }) => newer.id === note.memory.id && entry.text.includes(now)) ?? [];
  const older = [...note?.replaces ?? [], ...changed.map(({ older, was }) => ({ ...older, text: sentenceWith(was, older.text) })), ...note?.memory.history ?? []];
  const last = d3.greatest(older.filter(memory => memory.text && memory.time !== note.memory.time), memory => Date.parse(memory.time));
  return last && clip(last.text, 90);
}

async function withEarlierValues(profile) {
  const keyed = profile.entries.filter(entry => entry.keys).slice(0, LOOKED_UP);
  await Promise.all(keyed.map(async entry => (entry.before = await before(entry))));
  return profile;
}

export const entryBadges = entry => el('span.badges',
  entry.pinned && badge('in every prompt', 'good'),
  entry.keys?.map(key => badge(key)),
  entry.outdatedKeys?.map(key => badge(`${key} has changed since`, 'bad')),
  entry.expires && badge(`until ${day(entry.expires)}`));

export class ProfileView {
  #pane = new Pane($('#profile-view'));
  #unfolded = new Set();
  #speaker;
  #loaded;

  constructor(page) {
    this.page = page;
  }

  async isEmpty() {
    return !(await get('profile')).entries.length;
  }

  /** Another client's pin or dismissal changes none of the space's counts. */
  async isBehind() {
    return JSON.stringify(await get('profile')) !== this.#loaded;
  }

  clear() {
    this.#speaker = undefined;
    this.#unfolded.clear();
    this.#pane.clear();
  }

  refresh() {
    const load = async () => {
      const profile = await get('profile');
      this.#loaded = JSON.stringify(profile);
      return withEarlierValues(profile);
    };
    return this.#pane.show(load, profile => this.#draw(profile));
  }

  #draw(profile) {
    const settings = el('button.small', { type: 'button', 'data-key': 'settings', click: () => this.#settle(profile) }, 'User and zone…');
    if (!profile.entries.length) {
      return notice('Nothing is known of the user yet',
        el('p', 'What they say of themselves appears here: who they are, what they like and need, and how they want to be answered.'), settings, this.#dismissed(profile));
    }
    const bySpeaker = d3.group(profile.entries, entry => entry.speaker ?? '');
    if (!bySpeaker.has(this.#speaker)) this.#speaker = undefined;
    const entries = bySpeaker.get(this.#speaker) ?? profile.entries;
    return [
      el('div.view-head',
        el('div', el('h2', 'What the agent knows'),
          el('p.soft', `${count(entries.length, 'entry', 'entries')}. A prompt gets the instructions, what is pinned and what bears on its question.`)),
        bySpeaker.size > 1 && this.#speakers([...bySpeaker.keys()]),
        settings),
      el('div.kinds', Object.entries(KINDS).map(([kind, title]) => this.#group(kind, title, entries.filter(entry => entry.kind === kind)))),
      this.#dismissed(profile),
    ];
  }

  #dismissed({ dismissed }) {
    const bringBack = async ({ id, text }) => {
      await post('profile/reset', { id });
      await this.page.changed(`“${clip(text, 50)}” is no longer dismissed.`, { undo: () => post('profile/dismiss', { id }) });
    };
    return dismissed && el('details.dismissed', el('summary', `${dismissed.length} dismissed`),
      dismissed.map(entry => el('p', el('span', { dir: 'auto' }, entry.text), ' ', writeButton('Bring back', () => bringBack(entry)))));
  }

  #speakers(names) {
    const choose = name => () => {
      this.#speaker = name;
      this.#pane.redraw();
    };
    return el('div.switch', { role: 'group', 'aria-label': 'Whose entries' }, [undefined, ...names].map(name =>
      el('button', { type: 'button', 'data-key': `speaker ${name}`, 'aria-pressed': name === this.#speaker, click: choose(name) },
        name === undefined ? 'All' : clip(name || 'No speaker', 20))));
  }

  #group(kind, title, entries) {
    const shown = d3.sort(entries.toReversed(), entry => !entry.pinned, entry => !entry.keys).slice(0, this.#unfolded.has(kind) ? undefined : FIRST_SHOWN);
    const unfold = () => {
      this.#unfolded.add(kind);
      this.#pane.redraw();
      $(`#profile-view .${kind} .entry:nth-child(${FIRST_SHOWN + 1}) button`).focus();
    };
    return entries.length > 0 && el(`section.group.${kind}`, el('h3', title),
      el('ul.entries', shown.map(entry => this.#card(entry))),
      shown.length < entries.length && button('.small', `Show ${entries.length - shown.length} more`, unfold));
  }

  #card(entry) {
    const keyed = (name, control) => (control.dataset.key = `${name} ${entry.id}`, control);
    return el(entry.pinned ? 'li.entry.pinned' : 'li.entry',
      el('p.said', { dir: 'auto' }, entry.text),
      entry.before && el('p.soft.before', { dir: 'auto' }, `Before: ${entry.before}`),
      el('p.soft.about', [entry.speaker, day(entry.time)].filter(Boolean).join(' · '), entryBadges(entry)),
      el('div.actions',
        keyed('sources', button('.small', count(entry.sources.length, 'source'), () => this.page.openEntry(entry.id))),
        keyed('pin', writeButton(entry.pinned ? 'Unpin' : 'Pin', () => this.#mark(entry, entry.pinned ? 'reset' : 'pin'))),
        keyed('correct', button('.small', 'Correct', () => this.#correct(entry))),
        writeButton('Dismiss', () => this.#mark(entry, 'dismiss'))));
  }

  async #mark({ id, text, pinned }, action) {
    await post(`profile/${action}`, { id });
    const undo = async () => {
      await post('profile/reset', { id });
      if (pinned) await post('profile/pin', { id });
    };
    const done = { pin: 'is now in every prompt', reset: 'is no longer pinned', dismiss: 'is out of the profile. Its sources stay' }[action];
    await this.page.changed(`“${clip(text, 50)}” ${done}.`, { undo });
  }

  async #correct({ id, text }) {
    const entry = await ask('entry', fields => post('profile/correct', { id, text: fields.text }), { text });
    if (entry) await this.page.changed('The entry is corrected.', { undo: async () => void await post('profile/correct', { id: entry.id, text }) });
  }

  async #settle({ user = '', zone = '' }) {
    $('#settings-dialog [name="zone"]').placeholder = `Yours is ${READERS_ZONE}`;
    const save = async fields => {
      await post('profile/zone', { zone: fields.zone.trim() });
      await post('profile/user', { user: fields.user.trim() });
      return true;
    };
    if (await ask('settings', save, { user, zone })) await this.page.changed('Saved.');
  }
}
