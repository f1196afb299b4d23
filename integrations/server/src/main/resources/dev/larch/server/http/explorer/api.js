// The calls to the HTTP API, with this tab's token and space.
import { READERS_ZONE } from './dom.js';

/** A refusal by the server, or with status 0 a failure to reach it. */
class Problem extends Error {
  constructor(status, detail, reason) {
    super(detail);
    this.status = status;
    this.reason = reason;
  }
}

/** Without a space, the server uses its own default. The zone is the space's own. */
export const session = { space: undefined, zone: undefined, onLocked() {} };

/** Takes a token, or the link that has one. What a header cannot carry is replaced, so that the server gets to refuse it. */
export function setToken(given) {
  const [, fragment] = given.trim().match(/^https?:\/\/[^#]*#(\S*)/) ?? [];
  sessionStorage.setItem('token', (new URLSearchParams(fragment).get('token') ?? given.trim()).replace(/[^ -~]/g, '?'));
}

async function call(route, parameters, options) {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  const headers = { Authorization: `Bearer ${sessionStorage.getItem('token') ?? ''}` };
  let response;
  let json;
  try {
    response = await fetch(`api/${route}?${new URLSearchParams(given)}`, { ...options, headers });
    json = response.status === 204 ? undefined : await response.json();
  } catch {
    throw new Problem(0, 'The server does not answer. Start larch serve again, and this page will carry on.');
  }
  if (response.status === 401) session.onLocked();
  if (!response.ok) throw new Problem(response.status, json.detail, json.reason);
  return json;
}

export const getOfStore = (route, parameters = {}) => call(route, parameters);
export const get = (route, parameters = {}) => call(route, { space: session.space, ...parameters });
export const post = (route, body) => call(route, { space: session.space }, { method: 'POST', body: JSON.stringify(body) });

/** Where "yesterday" is read and a context's days are written: in the space's own zone, or else in the reader's. */
export const zoneOfDays = () => session.zone ?? READERS_ZONE;

/** Resolves to undefined for what has been forgotten or regrouped away. */
export const unlessGone = answer => answer.catch(problem => {
  if (problem.status !== 404) throw problem;
});

/** Of overlapping loads, lets only the last one draw: each takes a turn, and asks it whether it still holds. */
export function turns() {
  let last = 0;
  return () => {
    const mine = ++last;
    return () => mine === last;
  };
}
