// The server as a team runs it: behind nginx with TLS, under a prefix, with scoped tokens and the official MCP clients.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { promisify } from 'node:util';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as FirstClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as FirstTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { launch } from './browser.js';
import { HERE, startNginx } from './nginx.js';
import { LARCH, Server } from './server.js';

const TOKENS = `${HERE}tokens.jsonl`;
const ME = { name: 'test', version: '1' };
const REVISIONS = { legacy: '2025-11-25', auto: '2026-07-28' };

const run = async (command, args, env) =>
  (await promisify(execFile)(command, args, { env: { ...process.env, ...env } })).stdout.trim();
const token = (...args) => run(LARCH, ['token', ...args, '--tokens', TOKENS]);
const bearer = secret => ({ Authorization: `Bearer ${secret}` });
const server = new Server({ args: ['--host', '127.0.0.2', '--prefix', '/larch', '--allow-host', 'memory.example.com', '--tokens', TOKENS, '--log-requests'] });
let nginx;
let agent;

before(async () => {
  rmSync(TOKENS, { force: true });
  agent = await token('create', 'agent', '--write', 'ada', '--read', 'handbook');
  server.token = await token('create', 'admin', '--write-all');
  await server.start({ LARCH_TOKEN: '' });
  nginx = await startNginx(server);
  await server.call('remember?space=handbook', { text: 'Expenses are filed by the fifth of each month.' });
  await server.call('remember?space=quetzal', { text: 'The safe opens with 4711.' });
});
after(async () => {
  await nginx?.stop();
  await server.remove();
});

async function use(client, name) {
  assert.ok((await client.listTools()).tools.some(tool => tool.name === 'remember'));
  const text = `The parrot named ${name} lives in São Paulo.`;
  const stored = await client.callTool({ name: 'remember', arguments: { text } });
  const found = await client.callTool({ name: 'recall', arguments: { query: text, k: 1 } });
  assert.equal(found.structuredContent.hits[0].id, stored.structuredContent.id);
  assert.equal((await client.callTool({ name: 'recall', arguments: {} })).isError, true);
  await assert.rejects(client.callTool({ name: 'dream', arguments: {} }), { code: -32602 });
  await client.close();
}

test('the official TypeScript and Python clients of both eras share one space', async () => {
  const url = new URL('mcp', nginx.url);
  const options = { requestInit: { headers: bearer(agent) } };
  for (const [mode, revision] of Object.entries(REVISIONS)) {
    const client = new Client(ME, { versionNegotiation: { mode } });
    await client.connect(new StreamableHTTPClientTransport(url, options));
    assert.equal(client.getNegotiatedProtocolVersion(), revision);
    await use(client, mode);
  }
  const first = new FirstClient(ME);
  await first.connect(new FirstTransport(url, options));
  await first.ping();
  await use(first, 'first');
  const spoken = await run(process.env.PYTHON, [`${HERE}mcp_client.py`, url.href], { LARCH_TOKEN: agent });

  assert.deepEqual(spoken.split('\n'), Object.values(REVISIONS));
  assert.equal((await server.call('stats?space=ada')).memories, 5);
});

test('they work on standard input and output too', async () => {
  const args = ['mcp', '--store', server.store, '--space', 'piped'];
  for (const [mode, revision] of Object.entries(REVISIONS)) {
    const client = new Client(ME, { versionNegotiation: { mode } });
    await client.connect(new StdioClientTransport({ command: LARCH, args, env: process.env }));
    assert.equal(client.getNegotiatedProtocolVersion(), revision);
    await use(client, mode);
  }
  const spoken = await run(process.env.PYTHON, [`${HERE}mcp_client.py`, LARCH, ...args]);

  assert.deepEqual(spoken.split('\n'), Object.values(REVISIONS));
});

test('the explorer works under the public name with a scoped token, and shows no other space', async () => {
  const browser = await launch('--host-resolver-rules=MAP memory.example.com 127.0.0.1');
  try {
    const page = await browser.newPage({ ignoreHTTPSErrors: true });
    await page.goto(`https://memory.example.com:${nginx.port}/larch#token=${agent}`);
    await page.getByRole('button', { name: 'Add a memory' }).click();
    await page.locator('#add-dialog').getByLabel('Text').fill('I keep bees on the roof.');
    await page.getByRole('button', { name: 'Remember' }).click();
    await page.locator('#details').getByText('I keep bees on the roof.').first().waitFor();

    assert.deepEqual(await page.locator('#space option').allTextContents(), ['ada', 'handbook', 'Another space…']);
    assert.equal(await page.locator('#problem').isVisible(), false);
  } finally {
    await browser.close();
  }
});

test('the largest payload passes the proxy both ways', async () => {
  const payload = Buffer.alloc(16 << 20, 'larch').toString('base64');
  const body = JSON.stringify({ id: 'large', payload, searchable: false });
  const stored = await fetch(`${nginx.url}api/remember`, { method: 'POST', headers: bearer(agent), body });

  assert.equal(stored.status, 200);
  assert.ok((await stored.json()).payload === payload);
});

test('the server answers at the address that it was given, with a token only', async () => {
  const url = `http://127.0.0.2:${server.port}/larch/api/stats`;

  assert.equal((await fetch(url, { headers: bearer(agent) })).status, 200);
  assert.equal((await fetch(url)).status, 401);
});

test('a token works from its creation to its revocation, with no restart', async () => {
  const status = async secret => (await fetch(`${nginx.url}metrics`, { headers: bearer(secret) })).status;
  const scraper = await token('create', 'scraper', '--metrics');

  assert.deepEqual([await status(scraper), await status(agent)], [200, 403]);
  await token('revoke', 'scraper');
  assert.equal(await status(scraper), 401);
});

test('no log holds a text, an id or a token', async () => {
  await (await fetch(`${nginx.url}api/get?id=parrot`, { headers: bearer(agent) })).text();
  assert.equal(await server.stop(), 0);

  assert.match(server.errors, /"tool":"recall","token":"agent","space":"ada","status":200/);
  assert.match(nginx.log(), /GET \/larch\/api\/get 404/);
  assert.doesNotMatch(server.errors + nginx.log(), new RegExp(`parrot|Paulo|bees|Exception|${agent}`));
});
