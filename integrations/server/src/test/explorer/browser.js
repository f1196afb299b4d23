// Headless Chromium, and pages that fail their test on a script error or a request to another host.
import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';

export const launch = (...flags) => chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ['--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking',
    '--disable-component-update', '--disable-sync', ...flags],
});

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

/** With the empty string for a view, the page chooses one. */
export async function withPage(browser, server, { space, view = 'trees', token = server.token, ...options }, use) {
  const page = await browser.newPage({ viewport: { width: 1500, height: 900 }, reducedMotion: 'reduce', ...options });
  const faults = [];
  page.on('pageerror', error => faults.push(error.stack));
  page.on('console', message => message.text().includes('Content Security Policy') && faults.push(message.text()));
  page.on('request', request => new URL(request.url()).origin !== server.origin && faults.push(request.url()));
  try {
    await page.goto(`${server.origin}/#${new URLSearchParams({ token, ...(space && { space }), ...(view && { view }) })}`);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

export const settled = page => page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'));

export const shoot = (page, name) => page.screenshot({ path: new URL(`${name}.png`, import.meta.url).pathname });

export async function ask(page, query) {
  await page.locator('#counts dd').first().waitFor();
  await page.getByRole('searchbox').fill(query);
  await page.keyboard.press('Enter');
  await page.locator('.node.ranked').first().waitFor();
}
