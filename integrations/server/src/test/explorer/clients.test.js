// The server as other programs meet it: under load, and when it is stopped.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, test } from 'node:test';
import { LARCH, Server } from './server.js';

const CLIENTS = 16;
const MILLIS = 60_000;
const THINGS = ['bees', 'bicycle', 'garden', 'violin', 'kitchen', 'passport', 'telescope'];

const server = new Server();
before(() => server.start());
after(() => server.remove());

const exported = async space => new Map((await server.call(`export?space=${space}`)).map(({ id, text }) => [id, text]));

test('sixteen clients write and read for a minute without an error or a loss', async t => {
  const spaces = [new Map(), new Map()];
  const end = Date.now() + MILLIS;
  let requests = 0;

  await Promise.all(Array.from({ length: CLIENTS }, async (_, client) => {
    const expected = spaces[client % 2];
    const call = (route, body) => (requests++, server.call(`${route}${route.includes('?') ? '&' : '?'}space=${client % 2}`, body));
    for (let n = 0; Date.now() < end; n++) {
      const id = `${client}-${n}`;
      const thing = THINGS[n % THINGS.length];
      expected.set(id, `Client ${client} looked after the ${thing} on day ${n}.`);
      await call('remember', { id, text: expected.get(id), speaker: `Client ${client}`, session: `${client}-${n >> 5}` });
      assert.equal((await call(`get?id=${id}`)).text, expected.get(id));
      const { hits } = await call('recall', { query: `Who looked after the ${thing}?`, view: n % 4 ? 'memories' : 'mixed' });
      assert.ok(hits.length > 0);
      if (n % 5 === 1) {
        expected.set(id, `Client ${client} lent out the ${thing} on day ${n}.`);
        await call('update', { id, text: expected.get(id) });
      } else if (n % 5 === 2) {
        await call('forget', { ids: [id] });
        expected.delete(id);
      } else {
        await call(['list?limit=20', 'stats', 'tree/root?tree=topic', `note?id=${id}`][n % 4]);
      }
    }
  }));

  t.diagnostic(`${requests} requests, ${spaces[0].size + spaces[1].size} memories`);
  assert.equal(await server.stop(), 0);
  await server.start();
  for (const [space, expected] of spaces.entries()) {
    assert.deepEqual(await exported(space), expected);
    assert.deepEqual(await server.call(`check?space=${space}`), { faults: [] });
  }
});

test('SIGTERM amid writes keeps each one that was acknowledged', async () => {
  const acknowledged = [];
  let status;
  await Promise.all(Array.from({ length: CLIENTS }, async (_, client) => {
    try {
      for (let n = 0; ; n++) {
        acknowledged.push((await server.call('remember?space=stop', { text: `Note ${n} of client ${client}.` })).id);
        if (acknowledged.length === 100) status = server.stop();
      }
    } catch (error) {
      assert.ok(status && [undefined, 503].includes(error.status), error);
    }
  }));

  assert.equal(await status, 0);
  execFileSync(LARCH, ['check', '--store', server.store]);
  await server.start();
  const kept = await exported('stop');
  assert.deepEqual(acknowledged.filter(id => !kept.has(id)), []);
  assert.doesNotMatch(server.errors, /Exception|Client \d|client \d/);
});
