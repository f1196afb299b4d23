import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { ask, launch, shoot, withPage } from './browser.js';
import { DEMO, Server } from './server.js';

const QUESTION = "What is the name of Tomas's dog?";

const server = new Server();
let browser;

before(async () => ([browser] = await Promise.all([launch(), server.startWithDemo()])));
after(() => Promise.all([browser.close(), server.remove()]));

const onPage = (name, options, use) => test(name, () => withPage(browser, server, options, use));
const press = (page, name) => page.getByRole('button', { name, exact: true }).last().click();
const selected = page => page.locator('.node[aria-selected="true"]');
const details = page => page.locator('#details');

onPage('the link opens the only space, and the token leaves the address', {}, async page => {
  await page.locator('#counts', { hasText: String(DEMO.length) }).waitFor();
  await page.locator('.node.closed').first().waitFor();
  assert.equal(page.url(), `${server.origin}/#space=demo&view=trees`);
  await shoot(page, 'start');
});

onPage('a query lights its paths in both trees and sets flat recall beside it', { space: 'demo', deviceScaleFactor: 1.5 }, async page => {
  await ask(page, QUESTION);
  for (const [mode, column] of [['tree', '#tree-hits'], ['flat', '#flat-hits']]) {
    const { hits } = await server.call('recall?space=demo', { query: QUESTION, mode });
    assert.deepEqual(await page.locator(`${column} .excerpt`).allTextContents(), hits.map(hit => hit.text));
  }
  const shares = await page.locator('.hit-card.chosen .breakdown td:last-child').allTextContents();
  const score = await page.locator('.hit-card.chosen .score').textContent();
  assert.ok(Math.abs(shares.reduce((sum, share) => sum + Number(share.replace('−', '-')), 0) - score) < 0.08, `${shares} ${score}`);
  assert.equal(await page.locator('.node.ranked').count(), 10);
  assert.ok(await page.locator('#tree .visited').count() > 0);
  await shoot(page, 'topic');

  await press(page, 'Time tree');
  await page.locator('.node.hit', { hasText: /202[45]/ }).first().waitFor();
  const { hits } = await server.call('recall?space=demo', { query: QUESTION, explain: true });
  await page.waitForFunction(n => document.querySelectorAll('.node.chosen').length === n, hits[0].path.time.length);
  await shoot(page, 'time');
});

onPage('a summary hit opens to its sources', { space: 'demo' }, async page => {
  await page.getByLabel('What the hits are').selectOption('summaries');
  await ask(page, 'marathon training');
  await press(page, 'Sources');
  await details(page).getByRole('heading', { name: 'Sources' }).waitFor();
  await shoot(page, 'summary');
  await details(page).locator('.row').last().click();
  await details(page).getByRole('button', { name: 'Forget' }).waitFor();
});

onPage('the keyboard opens, walks, zooms and reads the tree', { space: 'demo' }, async page => {
  await page.locator('.node.closed').first().waitFor();
  await page.keyboard.press('/');
  for (let tabs = 0; !(await page.evaluate(() => document.activeElement.id === 'tree')); tabs++) {
    assert.ok(tabs < 18, 'Tab does not reach the tree');
    await page.keyboard.press('Tab');
  }
  while (await selected(page).getAttribute('aria-expanded')) {
    if (await selected(page).getAttribute('aria-expanded') === 'false') await page.keyboard.press('ArrowRight');
    await selected(page).and(page.locator('[aria-expanded="true"]')).waitFor();
    await page.keyboard.press('ArrowRight');
  }
  await page.keyboard.press('Enter');
  await details(page).getByRole('heading', { name: 'Related' }).waitFor();
  await shoot(page, 'keyboard');

  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowLeft');
  assert.equal(await page.locator('.node').count(), 1);
  await page.keyboard.press('0');
  await page.waitForFunction(() => d3.zoomTransform(document.querySelector('#tree')).k > 1);
  await page.keyboard.press('-');
  await page.waitForFunction(() => d3.zoomTransform(document.querySelector('#tree')).k < 0.8);
});

onPage('markup in a memory, a speaker or a space shows as text', { space: '<b>space</b>' }, async page => {
  const text = '<script>window.ran = true</script><img src=x onerror="window.ran = true">';
  await page.getByRole('heading', { name: 'Nothing grows here yet' }).waitFor();
  await shoot(page, 'empty');
  await press(page, 'Add the first memory');
  await page.locator('#add-dialog').getByLabel('Text').fill(text);
  await page.locator('#add-dialog').getByLabel('Speaker').fill('<i>Eve</i>');
  await press(page, 'Remember');
  assert.equal(await details(page).locator('.text').textContent(), text);
  await ask(page, 'script');
  assert.equal(await page.locator('#tree-hits .excerpt').textContent(), text);
  assert.match(await page.locator('.node.leaf .label').textContent(), /^<i>Eve<\/i>: <script>/);
  assert.equal(await page.locator('#space option:checked').textContent(), '<b>space</b>');
  assert.equal(await page.evaluate(() => window.ran), undefined);
});

onPage('a memory is corrected, restored and forgotten', { space: 'edits' }, async page => {
  await server.call('remember?space=edits', { id: 'flour', text: 'Buy flour at the mill.' });
  await server.call('remember?space=edits', { id: 'bread', text: 'Bake on Friday.', links: [{ type: 'depends-on', target: 'flour' }] });
  await page.getByRole('treeitem', { name: 'Bake on Friday.' }).and(page.locator('.leaf')).click();
  await details(page).getByRole('button', { name: /Depends on.*Buy flour/ }).waitFor();

  await press(page, 'Correct');
  await page.locator('#correct-dialog').getByLabel('Text').fill(' ');
  await press(page, 'Save');
  await page.locator('#correct-dialog .error', { hasText: 'blank' }).waitFor();
  await page.locator('#correct-dialog').getByLabel('Text').fill('Bake on Sunday.');
  await press(page, 'Save');
  await details(page).locator('.version', { hasText: 'Bake on Friday.' }).waitFor();
  await page.locator('.node.leaf', { hasText: 'Bake on Sunday.' }).waitFor();
  await shoot(page, 'versions');

  await press(page, 'Restore');
  await details(page).getByText('version 3', { exact: true }).waitFor();
  await press(page, 'Forget');
  await page.locator('#forget-dialog').getByRole('button', { name: 'Forget' }).click();
  await page.locator('.node.leaf', { hasText: 'Bake' }).waitFor({ state: 'detached' });
  await assert.rejects(server.call('get?space=edits&id=bread'), { status: 404 });
});

onPage("another client's writes show live, and a conflict is settled", { space: 'jobs' }, async page => {
  await page.getByRole('heading', { name: 'Nothing grows here yet' }).waitFor();
  await server.call('remember?space=jobs', { id: 'old', text: 'I work as a designer at Acme.', time: '2023-01-05T09:00:00Z' });
  await server.call('remember?space=jobs', { id: 'new', text: 'I work as a designer at Globex.' });
  await page.locator('#counts div', { hasText: 'memories2' }).waitFor();
  await page.getByRole('tab', { name: 'Conflicts' }).click();
  await page.locator('#conflicts ins', { hasText: 'Globex' }).waitFor();
  await shoot(page, 'conflict');
  await press(page, 'Newer holds');
  await page.getByRole('heading', { name: 'No conflicts' }).waitFor();
  assert.equal((await server.call('note?space=jobs&id=old')).status, 'replaced');

  await ask(page, 'Where do I work?');
  await server.call('forget?space=jobs', { ids: ['new'] });
  await page.locator('#tree-hits .hit-card', { hasText: 'Globex' }).waitFor({ state: 'detached' });
});

onPage('a larger space is searched for conflicts on request', { space: 'larger' }, async page => {
  const logs = Array.from({ length: 1000 }, (_, i) => ({ text: `Line ${i}`, searchable: false }));
  const jobs = ['Acme', 'Globex'].map(firm => ({ text: `I work as a designer at ${firm}.` }));
  await server.call('rememberAll?space=larger', { memories: [...logs, ...jobs] });
  await page.getByRole('tab', { name: 'Conflicts' }).click();
  await press(page, 'Search for conflicts');
  await press(page, 'Both hold');
  await page.locator('.conflict').waitFor({ state: 'detached' });
  assert.deepEqual((await server.call('conflicts?space=larger')).conflicts, []);
});

onPage('the theme follows the system until it is switched', { space: 'demo', colorScheme: 'dark' }, async page => {
  const brightness = () => page.evaluate(() => d3.lab(getComputedStyle(document.body).backgroundColor).l);
  await ask(page, 'Which hobbies has Ines tried?');
  assert.ok(await brightness() < 20);
  await shoot(page, 'dark');
  await page.getByLabel('Switch between light and dark').click();
  await page.reload();
  await page.locator('.node').first().waitFor();
  assert.ok(await brightness() > 80);
});

onPage('a narrow window needs no sideways scrolling', { space: 'demo', viewport: { width: 420, height: 860 } }, async page => {
  await ask(page, QUESTION);
  await shoot(page, 'narrow');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 420);
});

onPage('a space that cannot be read says why, and shows nothing of the last one', { space: 'demo' }, async page => {
  await page.route(url => url.searchParams.get('space') === 'held', route => route.fulfill({ status: 409, json: { detail: 'It is held.' } }));
  await page.locator('.node').first().waitFor();
  await page.locator('#space').selectOption({ label: 'Another space…' });
  await page.getByLabel('Name', { exact: true }).fill('held');
  await press(page, 'Open');
  await page.locator('#problem', { hasText: 'It is held.' }).waitFor();
  assert.equal(await page.locator('#tree').isVisible(), false);
  await page.locator('#space').selectOption('demo');
  await page.locator('.node').first().waitFor();
  await page.locator('#problem').waitFor({ state: 'hidden' });
});

onPage('a wrong token is asked for again', { token: 'wrong' }, async page => {
  await page.getByLabel('Token', { exact: true }).fill('still wrong');
  await press(page, 'Unlock');
  await page.getByText("not this server's token").waitFor();
  await shoot(page, 'token');
  await page.getByLabel('Token', { exact: true }).fill(server.token);
  await press(page, 'Unlock');
  await page.locator('.node').first().waitFor();
});

onPage('the page says that the server is gone, and carries on when it is back', { space: 'demo' }, async page => {
  await page.locator('.node').first().waitFor();
  assert.equal(await server.stop(), 0);
  await page.locator('#problem', { hasText: 'does not answer' }).waitFor();
  await shoot(page, 'offline');
  await server.start();
  await page.locator('#problem').waitFor({ state: 'hidden' });
  await ask(page, QUESTION);
});
