// A plan's buttons, under a real pointer.
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from 'vitest';
import { startSandbox } from '../../src/sandbox/index';
import { launchBrowser, visit } from '../support/browser';

let browser;
let sandbox;
let visitor;

beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

beforeEach(async () => {
  // Slow enough that a plan is still running when the test comes to it.
  sandbox = await startSandbox({ simulation: { healMs: 6000 }, config: { timing: { patienceSeconds: 60 } } });
  visitor = await visit(browser, sandbox.url);
});
afterEach(async () => {
  await visitor.page.close();
  await sandbox.close();
  expect(visitor.problems).toEqual([]);
});

async function planFor(model, label) {
  const { channel } = visitor;
  await channel.type(`/juju-check model ${model}`);
  await channel.click(label);
  return (await channel.sees('Nothing runs before you confirm')).getByRole('button', { name: 'Confirm' });
}

const isOnScreen = (locator) =>
  locator.evaluate((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

it.each([60, 250])('takes a double click on Confirm, %i ms apart, as one', async (gap) => {
  const { page, channel } = visitor;
  const { x, y, width, height } = await (await planFor('search', 'Run resume-upgrade')).boundingBox();
  await page.mouse.click(x + width - 2, y + height / 2);
  await page.waitForTimeout(gap);
  await page.mouse.click(x + width - 2, y + height / 2);

  const stop = await (await channel.sees('Show progress')).getByRole('button', { name: 'Stop' }).boundingBox();
  expect(stop.x).toBeGreaterThan(x + width);
  expect(await (await channel.sees(/\bFixed/)).innerText()).not.toContain('stopped');
});

it('removes 62 units: Confirm is in sight, the plan is linked, Stop counts them, and a new plan goes on', async () => {
  const { page, channel, screenshot } = visitor;
  const confirm = await planFor('stg-wordpress-k8s', 'Remove stale units');
  await screenshot('wordpress-plan');
  expect(await isOnScreen(confirm)).toBe(true);
  await confirm.click();

  await channel.type('/juju-check stop');
  await page.getByRole('link', { name: 'Open the plan' }).click();
  const plan = await channel.sees('20 of 62 are gone');
  expect(page.url()).toContain(`#${await plan.getAttribute('id')}`);
  await channel.click('Stop');
  const stopped = await channel.sees('Stopped');
  await screenshot('wordpress-stopped');
  expect(await stopped.innerText()).toMatch(/\(taken back\)[^]*Stopped\. 20 of 62 are gone/);

  await channel.click('New plan');
  await channel.sees('Remove 42 stale units');
  await channel.click('Confirm');
  await channel.sees(/\bFixed/);
});

it('cancels an action that is stopped at once', async () => {
  const { channel } = visitor;
  await (await planFor('search', 'Run resume-upgrade')).click();
  await channel.sees('(sent)');
  await channel.click('Stop');
  await channel.sees('Cancelled before it started');
});

it('warns of a useless retry, and repeats the cause when it has failed', async () => {
  const { page, channel, screenshot } = visitor;
  const confirm = await planFor('shop', 'Retry hook');
  expect(await page.getByRole('button', { name: 'Retry hook' }).getAttribute('class')).not.toContain('primary');
  await channel.sees('A retry is useless until the cause is mended');
  await confirm.click();
  expect(await (await channel.sees('Did not work')).innerText()).toContain('trust');
  await screenshot('shop-retry');
});
