// What a user would stumble over: corrections, double clicks, counts, hints, a new token, a phone and long replies.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, test } from 'node:test';
import { ask, launch, PHONE, shoot, withPage } from './browser.js';
import { Server } from './server.js';

const FILLER = Array.from({ length: 40 }, (_, i) => `Step ${i} of the move concerns packing the boxes of room ${i}.`).join(' ');
const REPLY = `Here is the whole plan. ${FILLER}\n\nThe spare key is under the blue flowerpot. Do not tell the neighbours.\n
\`\`\`python
def total(invoices):
    for invoice in invoices:
        yield invoice.amount * exchange_rate(invoice.currency, invoice.date, fallback=LAST_KNOWN_RATE)  # <b>not bold</b>
\`\`\`

| Carrier | Price | Days |
|---|--:|---|
| Tortoise Freight | 120 | 9 |
| Hare Express | 480 | 2 |

${FILLER}`;

const server = new Server();
let browser;

before(async () => ([browser] = await Promise.all([launch(), server.start()])));
after(() => Promise.all([browser.close(), server.remove()]));

const onPage = (name, space, memories, options, use) => test(name, async () => {
  await server.call(`rememberAll?space=${encodeURIComponent(space)}`, { memories });
  await withPage(browser, server, { space, ...options }, page => use(page, route => server.call(`${route}&space=${space}`)));
});
const named = (within, name) => within.getByRole('button', { name, exact: true });
const details = page => page.locator('#details');
const openLeaf = (page, text) => page.locator('.node.leaf', { hasText: text }).first().click();
const openRoot = async page => (await page.locator('.node').first().waitFor(), await page.locator('#tree').press('Home'), page.keyboard.press('Enter'));
const pair = (name, was, now, more) => [
  { id: `old-${name}`, text: was, time: '2023-01-05T09:00:00Z', ...more },
  { id: `new-${name}`, text: now, time: '2024-01-05T09:00:00Z', ...more },
];
const JOBS = pair('job', 'I work as a designer at Acme.', 'I work as a designer at Globex.');

async function correct(page, text) {
  await named(page, 'Correct').click();
  await page.locator('#correct-dialog').getByLabel('Text').fill(text);
  await named(page, 'Save').click();
}

onPage('a correction keeps its time, as does taking it back', 'times', JOBS, {}, async (page, call) => {
  await openLeaf(page, 'Acme');
  await correct(page, 'I work as a designer at ACME.');
  await details(page).getByText('version 2', { exact: true }).waitFor();
  assert.equal((await call('get?id=old-job')).time, JOBS[0].time);

  await named(page, 'Restore').dblclick({ delay: 60 });
  await details(page).getByText('version 3', { exact: true }).waitFor();
  await ask(page, 'Where do I work?');
  assert.match(await page.locator('#tree-hits .excerpt').first().textContent(), /Globex/);
  const { version, time, text } = await call('get?id=old-job');
  assert.deepEqual([version, time, text], [3, JOBS[0].time, JOBS[0].text]);

  await named(page, 'Undo').click();
  await page.getByText('That is undone.').waitFor();
  assert.match((await call('get?id=old-job')).text, /ACME/);
});

for (const by of ['a settled conflict', 'a key']) {
  onPage(`correcting a memory that ${by} has retired does not bring it back`, by, by === 'a key' ? JOBS.map(job => ({ ...job, key: 'job' })) : JOBS, {}, async (page, call) => {
    if (by !== 'a key') {
      await page.getByRole('tab', { name: 'Conflicts' }).click();
      await named(page, 'Newer holds').click();
      await page.locator('.node.leaf', { hasText: 'Acme' }).waitFor({ state: 'detached' });
    }
    await openLeaf(page, 'Globex');
    await page.locator('.changes .row', { hasText: 'Acme' }).click();
    await details(page).getByRole('heading', { name: 'Replaced by' }).waitFor();
    await correct(page, 'I work as a designer at ACME.');
    await details(page).getByText('version 2', { exact: true }).waitFor();
    assert.deepEqual((await call('list?limit=9')).memories.map(memory => memory.id), ['new-job']);
  });
}

onPage("a correction does not silently overwrite another client's", 'race', JOBS, {}, async (page, call) => {
  await openLeaf(page, 'Acme');
  await named(page, 'Correct').click();
  await server.call('update?space=race', { id: 'old-job', text: 'I worked at Initech.', time: JOBS[0].time });
  await page.locator('#correct-dialog').getByLabel('Text').fill('Mine.');
  await named(page, 'Save').click();
  await page.locator('#correct-dialog .error', { hasText: 'Initech' }).waitFor();
  await named(page, 'Save').click();
  await page.getByText('The correction is saved.').waitFor();
  assert.equal((await call('get?id=old-job')).text, 'Mine.');
});

onPage('a double click or a held key settles one conflict, and that can be undone', 'pairs',
  [...JOBS, ...pair('home', 'My flat is in the centre of Porto.', 'My flat is in the centre of Lisbon.')], {}, async (page, call) => {
    const cards = page.locator('#conflicts .conflict');
    await page.getByRole('tab', { name: 'Conflicts' }).click();
    await cards.nth(1).waitFor();
    const { x, y } = await named(cards.first(), 'Newer holds').boundingBox();
    await page.mouse.click(x + 9, y + 9);
    await cards.nth(1).waitFor({ state: 'detached' });
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await named(page, 'Undo').waitFor();
    await shoot(page, 'undo');
    await named(page, 'Undo').click();
    await page.getByText('That is undone.').waitFor();
    assert.equal((await call('conflicts?limit=9')).conflicts.length, 2);

    await cards.nth(1).waitFor();
    await named(cards.first(), 'Both hold').focus();
    await page.keyboard.down('Enter');
    await named(page, 'Undo').focus();
    await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    await cards.nth(1).waitFor({ state: 'detached' });
    assert.equal((await call('conflicts?limit=9')).conflicts.length, 1);
  });

onPage('a replaced memory names its replacement, and a link shows its text', 'links',
  [JOBS[0], { ...JOBS[1], links: [{ type: 'replaces', target: 'old-job' }] }], { colorScheme: 'dark' }, async page => {
    await openLeaf(page, 'Globex');
    await details(page).getByRole('button', { name: /^Replaces.*Acme/ }).click();
    await details(page).locator('section', { hasText: 'Replaced by' }).getByText('Globex').waitFor();
    assert.match(await page.locator('#counts').innerText(), /retired or unsearchable\s+1/);
    await shoot(page, 'replaced');
  });

onPage('long memories and versions are counted once', 'counts',
  [...Array.from({ length: 30 }, (_, i) => ({ id: `m${i}`, text: `Move ${i}. ${FILLER}`.slice(0, 1100) })), { id: 'm0', text: 'Short now.' }], {}, async page => {
    await openRoot(page);
    await details(page).getByText('30 memories', { exact: true }).waitFor();
    assert.match(await page.locator('#counts').innerText(), /^memories\s+30\s+sessions?/);
    assert.match(await page.locator('.node').first().getAttribute('aria-label'), /\(30 memories\)$/);
    assert.doesNotMatch(await page.locator('main').innerText(), /\d (leaf|leaves)/);
    await shoot(page, 'counts');

    await page.route('**/api/stats*', () => {});
    await server.call('remember?space=counts', { text: 'From before all the others.', time: '2020-01-01T00:00:00Z' });
    await named(page, 'More sources').click();
    const rows = details(page).locator('section:last-child .row');
    await rows.nth(30).waitFor();
    assert.equal(new Set(await rows.allTextContents()).size, await rows.count());
  });

onPage('the hint on an empty space names this store and this space, as a shell reads them', "-Ada's $pace", [], {}, async page => {
  const command = await page.locator('#import-command', { hasText: 'Ada' }).textContent();
  await shoot(page, 'hint');
  const words = execFileSync('sh', ['-c', `larch() { printf '%s\\n' "$@"; }; ${command}`], { encoding: 'utf8' });
  assert.deepEqual(words.trim().split('\n'), ['import', 'FILE', `--store=${server.store}`, "--space=-Ada's $pace"]);
});

onPage("a long reply's card shows what matched, and its code and table can be read", 'reply',
  [{ speaker: 'assistant', text: REPLY }], {}, async page => {
    for (const [query, shown] of [
      ['Where is the spare key?', 'The spare key is under the blue flowerpot.'],
      ['Hare Express price', 'Carrier: Hare Express · Price: 480 · Days: 2'],
      ['exchange rate of an invoice', 'exchange_rate'],
    ]) {
      await ask(page, query);
      await page.locator('#tree-hits mark', { hasText: shown }).waitFor();
      await shoot(page, `match-${query.split(' ')[0]}`);
    }
    await named(page, 'Details').first().click();
    await details(page).locator('table').scrollIntoViewIfNeeded();
    assert.deepEqual(await details(page).locator('th').allTextContents(), ['Carrier', 'Price', 'Days']);
    assert.match(await details(page).locator('pre').innerText(), /^def total.*\n {4}for .*\n {8}yield .*<b>not bold<\/b>$/);
    await shoot(page, 'reply');
  });

onPage("on a phone a query's results come into view, and a button leads back", 'phone',
  [...JOBS, { speaker: 'assistant', text: REPLY }], PHONE, async page => {
    const isInView = locator => locator.evaluate(element => {
      const { top, bottom } = element.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight;
    });
    await page.locator('.node').first().waitFor();
    await shoot(page, 'phone-start');
    assert.ok(await isInView(page.getByRole('tablist')));
    await ask(page, 'Where is the spare key?');
    await shoot(page, 'phone-results');
    assert.ok(await isInView(page.locator('#tree-hits .excerpt').first()));

    await named(page, 'Details').first().tap();
    await details(page).locator('table').scrollIntoViewIfNeeded();
    await shoot(page, 'phone-details');
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    await page.locator('#back').tap();
    assert.ok(await isInView(page.getByRole('searchbox')));
  });

onPage('after a restart with a new token, the page stops saying that the server is gone and takes the new link', 'restart', JOBS, {}, async page => {
  await page.locator('.node').first().waitFor();
  await server.stop();
  await page.locator('#problem', { hasText: 'does not answer' }).waitFor();
  server.token = undefined;
  await server.start();
  await page.locator('#token-dialog').waitFor();
  assert.equal(await page.locator('#problem').isVisible(), false);
  await page.getByLabel('Token', { exact: true }).fill(` ${server.link} `);
  await named(page, 'Unlock').click();
  await page.locator('#token-dialog').waitFor({ state: 'hidden' });
  await ask(page, 'Where do I work?');
});
