// The largest requests, many at once, in a small heap.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { Server } from './server.js';

const CLIENTS = 8;

const server = new Server();
before(() => server.start({ JAVA_OPTS: '-Xmx512m -XX:MaxDirectMemorySize=32m' }));
after(() => server.remove());

test('eight clients store, read and export 16 MiB each at once in 512 MB', async t => {
  const payload = Buffer.alloc(16 << 20, 'larch').toString('base64');
  let refusals = 0;
  const patiently = (route, body) => server.call(route, body).catch(async problem => {
    assert.match(problem.message, /no room/, `${route}: ${problem.cause ?? problem}\n${server.errors}`);
    refusals++;
    await setTimeout(1000);
    return patiently(route, body);
  });
  const together = call => Promise.all(Array.from({ length: CLIENTS }, async (_, n) => assert.ok((await call(n)).payload === payload)));

  await together(n => patiently(`remember?space=${n}`, { id: 'large', text: 'A scan of the lease.', payload }));
  await together(n => patiently(`get?space=${n}&id=large`));
  await together(async n => (await patiently(`export?space=${n}`))[0]);

  t.diagnostic(`${refusals} answers of 503`);
  assert.doesNotMatch(server.errors, /OutOfMemory/);
});
