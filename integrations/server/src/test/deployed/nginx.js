// Debian's nginx with the configuration that the manual gives, on a free port of loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';

export const HERE = new URL('.', import.meta.url).pathname;

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

export async function startNginx(server) {
  const port = await freePort();
  const site = readFileSync('integrations/server/deploy/nginx.conf', 'utf8')
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replace('127.0.0.1:5272', server.link.host)
    .replaceAll(/\/etc\/ssl\/larch\/|\/var\/log\/nginx\//g, HERE);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(kind => `${kind}_temp_path ${HERE}nginx-${kind};`);
  writeFileSync(`${HERE}larch.log`, '');
  writeFileSync(`${HERE}nginx.conf`,
    `daemon off; master_process off; pid ${HERE}nginx.pid; events {} http { access_log off; ${temporary.join(' ')}\n${site}}`);
  const nginx = spawn('nginx', ['-e', 'stderr', '-c', `${HERE}nginx.conf`], { stdio: 'inherit' });
  const exited = once(nginx, 'exit');
  const url = `https://localhost:${port}/larch/`;
  while (!(await fetch(`${url}health/ready`).catch(() => ({}))).ok) {
    if (nginx.exitCode !== null) throw new Error('nginx did not start.');
    await setTimeout(50);
  }
  return { url, port, log: () => readFileSync(`${HERE}larch.log`, 'utf8'), stop: () => (nginx.kill(), exited) };
}
