// The views that answer "what does my agent know about me, and why did it say that?"
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launch, PHONE, settled, shoot, withPage } from './browser.js';
import { DEMO, Server } from './server.js';

const MARKUP = '<img src=x onerror="window.ran = true">';
const said = (id, time, text) => ({ id, time, text, speaker: 'user', session: id });
const ADA = [
  said('acme', '2022-02-01T09:00:00Z', 'I work as a designer at Acme.'),
  said('globex', '2023-05-01T09:00:00Z', 'I work as a designer at Globex.'),
  said('initech', '2024-03-08T23:30:00Z', 'I work as a designer at Initech.'),
  said('nuts', '2024-04-02T10:00:00Z', 'I am allergic to peanuts.'),
  said('again', '2024-05-02T10:00:00Z', 'I am allergic to peanuts.'),
  said('metric', '2024-05-03T10:00:00Z', 'From now on, always use metric units.'),
  said('dog', '2024-05-04T10:00:00Z', 'My dog is called Pixel.'),
  said('jazz', '2024-05-05T10:00:00Z', 'I love jazz.'),
];

const server = new Server();
let browser;

before(async () => ([browser] = await Promise.all([launch(), server.startWithDemo()])));
after(() => Promise.all([browser.close(), server.remove()]));

const onPage = (name, { memories, ...options }, use) => test(name, async () => {
  const call = (route, body) => server.call(`${route}${route.includes('?') ? '&' : '?'}space=${options.space}`, body);
  if (memories) await call('rememberAll', { memories });
  await withPage(browser, server, options, page => use(page, call));
});
const named = (within, name) => within.getByRole('button', { name, exact: true });
const details = page => page.locator('#details');
const entry = (page, text) => page.locator('.entry').filter({ has: page.locator('.said', { hasText: text }) });

async function ask(page, query) {
  await page.locator('#counts dd').first().waitFor();
  await page.getByRole('searchbox').fill(query);
  await page.keyboard.press('Enter');
  await page.locator('#tree-hits .hit-card').first().waitFor({ state: 'attached' });
}

async function tabTo(page, control) {
  await control.waitFor();
  for (let tabs = 0; !(await control.evaluate(element => element === document.activeElement)); tabs++) {
    assert.ok(tabs < 60, 'Tab does not reach it');
    await page.keyboard.press('Tab');
  }
}

const drop = (page, name, content) => page.evaluate(file => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([file.content], file.name));
  document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
}, { name, content });

onPage('a space opens with its profile, whose entries are traced, pinned, corrected and dismissed', { space: 'ada', view: '', memories: ADA }, async (page, call) => {
  const texts = async () => (await call('profile')).entries.map(found => found.text);
  await entry(page, 'Initech').getByText('Before: I work as a designer at Globex.').waitFor();
  assert.deepEqual((await page.locator('.said').allTextContents()).sort(), (await texts()).sort());
  await named(entry(page, 'peanuts'), '2 sources').click();
  await details(page).getByRole('button', { name: /2 Apr 2024/ }).waitFor();

  await tabTo(page, named(entry(page, 'peanuts'), 'Pin'));
  await page.keyboard.press('Enter');
  await entry(page, 'peanuts').getByText('in every prompt').waitFor();
  assert.equal(await page.evaluate(() => document.activeElement.textContent), 'Unpin');
  await named(entry(page, 'Initech'), '1 source').click();
  await details(page).getByRole('heading', { name: 'How it changed' }).waitFor();
  await shoot(page, 'profile');

  await named(entry(page, 'peanuts'), 'Dismiss').dblclick({ delay: 60 });
  await entry(page, 'peanuts').waitFor({ state: 'detached' });
  await named(page, 'Undo').click();
  await entry(page, 'peanuts').getByText('in every prompt').waitFor();

  await named(entry(page, 'jazz'), 'Correct').click();
  await page.locator('#entry-dialog').getByLabel('Text').fill('I love bossa nova.');
  await page.keyboard.press('Tab');
  await named(page, 'Save').click();
  await entry(page, 'bossa nova').waitFor();
  assert.ok(!(await texts()).includes('I love jazz.'));
  await named(page, 'Undo').click();
  await entry(page, 'jazz').waitFor();
  assert.equal(await entry(page, 'bossa nova').count(), 0);

  await call('profile/dismiss', { id: (await call('profile')).entries.find(found => found.text.includes('Pixel')).id });
  await entry(page, 'Pixel').waitFor({ state: 'detached' });
  await page.locator('.dismissed summary').click();
  await named(page.locator('.dismissed p', { hasText: 'Pixel' }), 'Bring back').click();
  await entry(page, 'Pixel').waitFor();
});

onPage('a fact shows how it changed, by later words, by its key and by its versions', { space: 'changes', view: 'search', memories: [
  ...ADA.slice(0, 3),
  { id: 'first', key: 'desk', time: '2021-01-01T12:00:00Z', text: 'Desk 4, by the window.' },
  { id: 'second', key: 'desk', time: '2022-01-01T12:00:00Z', text: 'In the annexe.' },
  { id: 'second', key: 'desk', time: '2023-01-01T12:00:00Z', text: 'Top flor.' },
  { id: 'second', key: 'desk', time: '2023-01-01T12:00:00Z', text: 'Top floor.' },
] }, async page => {
  for (const [text, steps] of [['Globex', ADA.slice(0, 3).map(memory => memory.text)], ['Top floor', ['Desk 4, by the window.', 'In the annexe.', 'Top floor.']]]) {
    await page.locator('#found .row', { hasText: text }).click();
    await page.locator('.changes', { hasText: text }).waitFor();
    assert.deepEqual(await page.locator('.changes .excerpt').allTextContents(), steps);
    assert.deepEqual(await page.locator('.changes .current .excerpt').allTextContents(), steps.slice(-1));
  }
});

onPage("the map's areas are its subjects' sizes, and it shows where the hits are", { space: 'demo', view: 'subjects' }, async (page, call) => {
  await page.locator('.tile').first().waitFor();
  const { children } = await call(`tree/children?id=${(await call('tree/root?tree=topic')).id}&memoryCount=true`);
  const tiles = await page.locator('.tile').evaluateAll(all => all.map(tile =>
    ({ name: tile.querySelector('strong').textContent, size: parseInt(tile.querySelector('.size').textContent), area: tile.offsetWidth * tile.offsetHeight })));
  assert.equal(tiles.reduce((sum, tile) => sum + tile.size, 0) + children.filter(child => child.memory).length, DEMO.length);
  assert.equal(tiles[0].name, children[0].label);
  assert.ok(Math.abs(tiles[0].area / tiles[0].size / (tiles[4].area / tiles[4].size) - 1) < 0.1, JSON.stringify(tiles));

  await ask(page, 'How is the marathon training going?');
  await page.locator('.tile .hit-mark').first().waitFor();
  await tabTo(page, page.locator('.tile').first());
  await page.keyboard.press('Enter');
  await details(page).getByRole('heading', { name: children[0].label, exact: true }).waitFor();
});

onPage('on a phone the smaller subjects share a tile, which opens to them', { space: 'demo', view: 'subjects', ...PHONE }, async page => {
  const rest = page.locator('.tile.rest').first();
  const [name, memories] = [await rest.locator('strong').textContent(), parseInt(await rest.locator('.size').textContent())];
  await rest.tap();
  await page.getByRole('heading', { name }).waitFor();
  assert.equal((await page.locator('.tile .size').allTextContents()).reduce((sum, size) => sum + parseInt(size), 0), memories);
  await named(page, 'All subjects').tap();
  await page.getByRole('heading', { name: 'All subjects' }).waitFor();
});

onPage('the calendar leads from a year to a month, a week and a day, each with its summary', { space: 'demo', view: 'calendar' }, async (page, call) => {
  await page.locator('.year').waitFor();
  while (await named(page, 'Earlier year').isEnabled()) {
    await named(page, 'Earlier year').click();
    await settled(page);
  }
  await page.getByRole('button', { name: /^January/ }).press('Enter');
  await page.getByRole('heading', { name: 'January', exact: true }).waitFor();
  const [january] = (await call('tree/periods?unit=months')).periods;
  assert.equal(await page.locator('.period-summary .quote').first().textContent(), january.summary.split('\n')[0].replace(/[[\]]/g, ''));
  const sunday = page.getByRole('button', { name: /^7 January 2024/ });
  assert.equal(await sunday.evaluate(day => day.style.gridColumnStart), '7');
  assert.equal(await sunday.locator('.size').textContent(), `${DEMO.filter(memory => memory.time.startsWith('2024-01-07')).length} memories`);

  await sunday.click();
  await details(page).getByText(DEMO[0].text, { exact: true }).waitFor();
  await page.locator('.week-summary').first().click();
  await details(page).getByRole('heading', { name: /^Week of 1 January 2024/ }).waitFor();
  await named(page, 'Later month').click();
  await page.getByRole('heading', { name: 'February', exact: true }).waitFor();
});

onPage('the context is what a model would get at the chosen budget, with the plan and what was left out', { space: 'demo', view: 'trees', timezoneId: 'UTC' }, async (page, call) => {
  const query = 'What is the name of the dog?';
  await ask(page, query);
  await page.getByRole('tab', { name: 'Context' }).click();
  await page.locator('pre.context').waitFor();
  await page.getByLabel('Budget in tokens').fill('120');
  await page.keyboard.press('Enter');
  await page.getByText(/of 120 tokens/).waitFor();
  const expected = await call('recall', { query, budget: 120, profile: true, zone: 'UTC' });
  assert.equal(await page.locator('pre.context').textContent(), expected.context);
  assert.ok(expected.leftOut.length > 0);
  assert.equal(await page.locator('.left-out .row').count(), expected.leftOut.length);
  assert.equal(await page.locator('.left-out .excerpt').first().textContent(), (await call(`get?id=${expected.leftOut[0]}`)).text);

  await page.getByLabel('Smaller or larger budget').press('End');
  await page.getByText('The budget has room for every hit.').waitFor();
  await ask(page, 'Summarize the marathon training.');
  await page.locator('#context').getByText('Plan: overview').waitFor();
  await page.locator('#context').getByLabel('Plan').selectOption('lookup');
  await page.locator('#context').getByText('Plan: lookup').waitFor();
});

onPage('what is coming is listed by the day that it speaks of', { space: 'plans', view: 'agenda', timezoneId: 'UTC', memories: [
  { speaker: 'user', text: 'My flight to Oslo leaves in 20 days.' },
  { speaker: 'user', text: 'I have a dentist appointment tomorrow.' },
  { speaker: 'user', text: 'I went to the opera yesterday.' },
] }, async page => {
  await page.locator('#agenda-view .row', { hasText: 'Oslo' }).waitFor();
  assert.deepEqual(await page.locator('#agenda-view .excerpt').allTextContents(), ['I have a dentist appointment tomorrow.', 'My flight to Oslo leaves in 20 days.']);
  assert.match(await page.locator('#agenda-view .when').first().textContent(), /Tomorrow/);
  await shoot(page, 'agenda');
  await named(page, '7 days').click();
  await page.locator('#agenda-view .row', { hasText: 'Oslo' }).waitFor({ state: 'detached' });
});

onPage('a phrase and filters find memories, a page at a time', { space: 'demo', view: 'search' }, async page => {
  const rows = page.locator('#found .excerpt');
  await page.getByText(`${DEMO.length} memories, oldest first`).waitFor();
  await named(page, 'Later').click();
  await page.getByText('page 2').waitFor();
  assert.deepEqual(await rows.allTextContents(), DEMO.slice(50, 100).map(memory => memory.text));

  await page.getByLabel('Phrase', { exact: true }).fill('MARATHON');
  await page.locator('#search').getByLabel('Speaker').fill('Ines');
  await page.keyboard.press('Enter');
  await page.locator('#found mark').first().waitFor();
  assert.equal(await page.locator('#found mark').count(), DEMO.filter(({ speaker, text }) => speaker === 'Ines' && /\bmarathon\b/i.test(text)).length);
  await page.getByLabel('Phrase', { exact: true }).fill('?');
  await page.keyboard.press('Enter');
  await page.locator('#found .warning', { hasText: 'no word' }).waitFor();
});

onPage("times, a filter's days and a context's days are in the reader's zone, unless the space has its own",
  { space: 'tokyo', view: 'search', timezoneId: 'Asia/Tokyo', memories: ADA }, async (page, call) => {
    await page.getByLabel('From', { exact: true }).fill('2024-03-09');
    await page.getByLabel('To', { exact: true }).fill('2024-03-09');
    await named(page, 'Find').click();
    await page.getByText('1 memory, oldest first').waitFor();
    await page.locator('#found').getByRole('button', { name: /9 Mar 2024.*Initech/ }).click();
    await details(page).getByText('9 Mar 2024, 08:30 GMT+9').waitFor();

    await page.getByRole('tab', { name: 'Context' }).click();
    await ask(page, 'Initech');
    await page.getByLabel('With the profile').uncheck();
    await page.locator('pre.context', { hasText: '2024-03-09' }).waitFor();
    await named(page, 'Calendar').click();
    await page.getByRole('button', { name: /^March/ }).click();
    await page.getByRole('button', { name: /^8 March 2024/ }).waitFor();
    await named(page, 'Use Asia/Tokyo').click();
    await page.getByRole('button', { name: /^9 March 2024/ }).waitFor();
    await named(page, 'Profile').click();
    await named(page, 'User and zone…').click();
    await page.getByLabel('Zone', { exact: true }).fill('America/Lima');
    await page.keyboard.press('Enter');
    await page.locator('pre.context', { hasText: '2024-03-08' }).waitFor();
    assert.equal((await call('profile')).zone, 'America/Lima');
  });

onPage('a dropped file is reported first, stored on request, and not stored twice', { space: 'dropped', view: 'search' }, async (page, call) => {
  const chat = '13/03/2024, 10:00 - Ada: I keep bees.\n13/03/2024, 10:01 - Bo: <Media omitted>\n13/03/2024, 10:02 - Bo: Where?\n';
  await page.locator('#empty').waitFor();
  await drop(page, 'chat.txt', chat);
  await named(page, 'Import 2 memories').waitFor();
  assert.match(await page.locator('#import-report').innerText(), /WhatsApp[^]*Skipped 1 record[^]*I keep bees/);
  assert.equal((await call('stats')).memories, 0);
  await shoot(page, 'import');
  await named(page, 'Import 2 memories').click();
  await page.locator('#found .row', { hasText: 'I keep bees.' }).waitFor();

  await drop(page, 'chat.txt', chat);
  await page.getByText('2 are there already.').waitFor();
  assert.equal(await page.locator('#import-dialog .primary').isEnabled(), false);
  await page.getByLabel('File', { exact: true }).setInputFiles({ name: 'rows.jsonl', mimeType: 'text/plain', buffer: Buffer.from('{"text": "One."}\n{"text": \n{"text": "Three."}\n') });
  await page.locator('#import-dialog .error', { hasText: 'line 2' }).waitFor();
  await page.getByLabel('--skip-invalid').check();
  await named(page, 'Import 2 memories').click();
  await page.getByText('2 memories are stored.').waitFor();
  assert.equal((await call('stats')).memories, 4);
});

onPage('markup stays text in every view', { space: 'markup', view: 'profile', memories: [
  { speaker: 'user', session: MARKUP, text: `I love the tag ${MARKUP} and have a talk on it tomorrow.` },
  { speaker: 'user', session: MARKUP, text: 'My dog is called Pixel.' },
] }, async (page, call) => {
  await call('profile/correct', { id: (await call('profile')).entries[0].id, text: `My dog is called ${MARKUP}.` });
  for (const view of ['Profile', 'Subjects', 'Calendar', 'Coming', 'Search']) {
    await named(page.locator('nav'), view).click();
    await page.locator('.view:not([hidden])', { hasText: '<img src=x' }).waitFor();
  }
  await page.getByRole('tab', { name: 'Context' }).click();
  await ask(page, 'dog');
  await page.locator('pre.context', { hasText: 'img src=x' }).waitFor();
  await drop(page, `${MARKUP}.txt`, MARKUP);
  await page.locator('#import-report', { hasText: MARKUP }).waitFor();
  assert.deepEqual(await page.evaluate(() => [window.ran, document.querySelectorAll('img[src="x"]').length]), [undefined, 0]);
});

for (const [name, options] of Object.entries({ light: { deviceScaleFactor: 1.5 }, dark: { colorScheme: 'dark' }, phone: PHONE })) {
  onPage(`every view fits the page: ${name}`, { space: 'demo', view: 'profile', ...options }, async page => {
    const look = async view => {
      await settled(page);
      await shoot(page, `${name}-${view}`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width, view);
      assert.equal(await page.locator('#problem span').textContent(), '');
    };
    await page.locator('.entry').first().waitFor();
    for (const view of ['Profile', 'Subjects', 'Coming', 'Search', 'Calendar']) {
      await named(page.locator('nav'), view).click();
      await look(view.toLowerCase());
    }
    await page.locator('button.month').first().click();
    await look('month');
    const scrolled = await page.locator('button.day').last().evaluate(day => (day.scrollIntoView({ block: 'center' }), scrollY));
    await page.locator('button.day').last().click();
    await details(page).getByRole('heading', { name: 'Sources' }).waitFor();
    await look('day');
    if (options.isMobile) await page.locator('#back').tap();
    assert.equal(await page.evaluate(() => scrollY), scrolled);
    await named(page, 'Subjects').click();
    await ask(page, 'Where does Ines work now?');
    await page.getByRole('tab', { name: 'Context' }).click();
    await page.getByLabel('Budget in tokens').fill('260');
    await page.getByLabel('Budget in tokens').blur();
    await page.getByText(/of 260 tokens/).waitFor();
    await look('context');
  });
}
