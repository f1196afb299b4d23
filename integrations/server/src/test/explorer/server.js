// A real `larch serve` on a store of its own. The tests run from the repository's root.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

export const LARCH = process.env.LARCH ?? './larch';

export class Server {
  store = mkdtempSync(join(tmpdir(), 'larch-'));
  port = 0;
  errors = '';

  constructor({ args = [] } = {}) {
    this.args = args;
  }

  /** Started again, it has the same port and token. */
  async start(variables) {
    const env = { ...process.env, LARCH_TOKEN: this.token ?? '', LARCH_TOKENS: '', LARCH_SPACE: '', ...variables };
    this.process = spawn(LARCH, ['serve', '--store', this.store, '--port', this.port, ...this.args], { env });
    this.process.stderr.on('data', text => (this.errors += text));
    this.exited = once(this.process, 'exit');
    const [line] = await Promise.race([once(createInterface(this.process.stdout), 'line'), this.exited]);
    assert.equal(typeof line, 'string', this.errors);
    const link = new URL(line);
    this.token ??= link.hash.slice('#token='.length);
    this.port = link.port;
    this.origin = link.origin;
    this.link = link;
    return this;
  }

  async startWithDemo() {
    await this.start();
    await this.call('importAll?space=demo', { memories: DEMO });
    await this.call('awaitSummaries?space=demo', {});
  }

  /** A GET, or a POST if there is a body. */
  async call(route, body) {
    const response = await fetch(new URL(`api/${route}`, this.link), {
      method: body ? 'POST' : 'GET',
      headers: { Authorization: `Bearer ${this.token}` },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw Object.assign(new Error(`${route}: ${text}`), { status: response.status });
    return route.startsWith('export') ? jsonLines(text) : text && JSON.parse(text);
  }

  /** Sends SIGTERM, and returns the exit status. */
  async stop() {
    this.process.kill('SIGTERM');
    return (await this.exited)[0];
  }

  async remove() {
    await this.stop();
    rmSync(this.store, { recursive: true });
  }
}

export const jsonLines = text => text.split('\n').filter(Boolean).map(line => JSON.parse(line));
export const DEMO = jsonLines(readFileSync('examples/src/main/resources/demo/conversation.jsonl', 'utf8'));
