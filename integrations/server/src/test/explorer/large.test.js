// The page on a large space. What is checked is counts; the times are only reported.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { ask, launch, settled, shoot, withPage } from './browser.js';
import { Server } from './server.js';

const MEMORIES = Number(process.env.MEMORIES ?? 10_000);
const BATCH = 1000;
const WORDS = [
  'garden kitchen harbour library market station forest museum river school theatre workshop',
  'apples bicycles candles drums engines ferns gloves hats kites lamps maps nets oars pens quilts ropes sails tents',
  'bought painted mended lost found sold counted carried borrowed washed sketched packed weighed hid',
  'Monday Tuesday Wednesday Thursday Friday Saturday Sunday',
].map(words => words.split(' '));

let seed = 1;
const random = below => (seed = (seed * 48271) % 2147483647) % below;
const noise = spread => Array.from({ length: 384 }, () => random(2 * spread + 1) - spread);
const DIRECTIONS = new Map(WORDS.flatMap((words, level) => words.map(word => [word, noise(12 - 2 * level)])));

/** The vector is the sum of its words' directions, so that the topics nest. */
function memory(i) {
  const words = WORDS.map(choices => choices[random(choices.length)]);
  const [place, things, did, day] = words;
  const directions = words.map(word => DIRECTIONS.get(word));
  return {
    text: `At the ${place} I ${did} ${2 + random(900)} ${things} on ${day}.`,
    speaker: i % 2 ? 'Ada' : 'Bo',
    session: String(Math.floor(i / 40)),
    time: new Date(Date.UTC(2020, 0) + Math.floor(i / 40) * 21_600_000 + (i % 40) * 30_000).toISOString(),
    vector: noise(9).map((value, d) => directions.reduce((sum, direction) => sum + direction[d], value)),
  };
}

const server = new Server();
let browser;

before(async () => {
  await server.start();
  for (let start = 0; start < MEMORIES; start += BATCH) {
    await server.call('importAll', { memories: Array.from({ length: Math.min(BATCH, MEMORIES - start) }, (_, i) => memory(start + i)) });
  }
  await server.call('awaitSummaries', {});
  await server.call('recall', { query: 'This loads the embedder.' });
  browser = await launch();
});
after(() => Promise.all([browser?.close(), server.remove()]));

test(`${MEMORIES} memories are loaded on demand`, t => withPage(browser, server, {}, async page => {
  const timed = async (what, action) => {
    const start = performance.now();
    await action();
    t.diagnostic(`${what}: ${Math.round(performance.now() - start)} ms`);
    assert.ok(await page.locator('.node').count() < 500, `${what} draws too much`);
  };
  await timed('first drawing', () => page.locator('.node.closed').first().waitFor());
  await shoot(page, 'large-start');
  for (const tree of ['Topic tree', 'Time tree']) {
    if (tree === 'Time tree') {
      await page.getByRole('button', { name: tree }).click();
      await page.locator('.node.leaf').first().waitFor({ state: 'detached' });
    }
    await page.locator('#tree').press('Home');
    const selected = page.locator('.node[aria-selected="true"]');
    while (await selected.getAttribute('aria-expanded')) {
      if (await selected.getAttribute('aria-expanded') === 'false') {
        await timed(`opening a node of the ${tree.toLowerCase()}`, async () => {
          await page.keyboard.press('Enter');
          await page.keyboard.press('ArrowRight');
          await selected.and(page.locator('[aria-expanded="true"]')).waitFor();
        });
      }
      await page.keyboard.press('ArrowRight');
    }
    await shoot(page, `large-${tree.split(' ')[0].toLowerCase()}`);
  }
  t.diagnostic(`zooming: ${await page.evaluate(framesPerSecond)} frames a second`);
  await page.getByRole('button', { name: 'Topic tree' }).click();
  await timed('a recall beside flat recall', () => ask(page, 'Who mended sails at the harbour?'));
  await shoot(page, 'large-recall');

  await page.getByRole('tab', { name: 'Conflicts' }).click();
  await page.getByRole('button', { name: 'Search for conflicts' }).waitFor();
  const bytes = await page.evaluate(() => d3.sum(performance.getEntriesByType('resource'), entry => entry.transferSize));
  t.diagnostic(`transferred: ${Math.round(bytes / 1000)} kB`);
  assert.ok(bytes < 5_000_000);
}));

test(`each view of ${MEMORIES} memories is light`, t => withPage(browser, server, { view: 'profile' }, async page => {
  const cost = async (what, action) => {
    await page.evaluate(() => performance.clearResourceTimings());
    const start = performance.now();
    await action();
    await settled(page);
    const [requests, bytes, elements] = await page.evaluate(() => {
      const made = performance.getEntriesByType('resource').filter(({ name }) => !/api\/(stats|metrics|spaces)/.test(name));
      return [made.length, d3.sum(made, entry => entry.transferSize), document.querySelectorAll('.view:not([hidden]) *, [role="tabpanel"]:not([hidden]) *').length];
    });
    t.diagnostic(`${what}: ${requests} requests, ${Math.round(bytes / 1000)} kB, ${elements} elements, ${Math.round(performance.now() - start)} ms`);
    assert.ok(requests <= 40 && bytes < 500_000 && elements < 1000, what);
    await shoot(page, `large-${what.replaceAll(' ', '-')}`);
  };
  await page.locator('#profile-view h2').waitFor();
  await settled(page);
  for (const view of ['Subjects', 'Coming', 'Search', 'Profile', 'Calendar']) {
    await cost(view.toLowerCase(), () => page.locator('nav').getByText(view).click());
  }
  await cost('month', () => page.locator('button.month').first().click());
  await page.locator('nav').getByText('Search').click();
  await page.getByLabel('Phrase', { exact: true }).fill('at the harbour');
  await cost('phrase', () => page.keyboard.press('Enter'));
  await cost('memory', () => page.locator('#found .row').first().click());
  await page.locator('nav').getByText('Subjects').click();
  await page.getByRole('tab', { name: 'Context' }).click();
  await page.getByRole('searchbox').fill('Who mended sails at the harbour?');
  await cost('context', () => page.keyboard.press('Enter').then(() => page.locator('pre.context').waitFor()));
}));

async function framesPerSecond() {
  const start = performance.now();
  for (let frame = 0; frame < 120; frame++) {
    const wheel = new WheelEvent('wheel', { deltaY: frame < 60 ? 8 : -8, clientX: 400, clientY: 400, view: window });
    document.querySelector('#tree').dispatchEvent(wheel);
    await new Promise(requestAnimationFrame);
  }
  return Math.round(120_000 / (performance.now() - start));
}
