import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from 'vitest';
import { sandboxControllers } from '../../src/sandbox/simulation/models';
import { startSandbox, type Sandbox } from '../../src/sandbox/index';
import { launchBrowser, visit } from '../support/browser';

let browser: Awaited<ReturnType<typeof launchBrowser>>;
let sandbox: Sandbox;
let visitor: Awaited<ReturnType<typeof visit>>;

const FIXED = /\bFixed/;
const writes = () => sandbox.simulation.writes.map(({ model, call }) => `${model} ${call}`);

beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

beforeEach(async () => {
  // A busy machine may not read every model within the sandbox's own ten seconds.
  sandbox = await startSandbox({ config: { timing: { digestSeconds: 40 } } });
  visitor = await visit(browser, sandbox.url);
});
afterEach(async () => {
  await visitor.page.close();
  await sandbox.close();
  expect(visitor.problems).toEqual([]);
  expect(sandbox.slack.calls.filter(({ error }) => error)).toEqual([]);
});

it('diagnoses lma from the first suggestion', async () => {
  const { page, channel, screenshot } = visitor;
  await screenshot('welcome');
  const listed = await page.getByRole('navigation').getByRole('button').allInnerTexts();
  const names = sandboxControllers().flatMap(({ models }) => models.map(({ name }) => name));
  expect(listed.map((text) => text.split(/\s/)[0]).sort()).toEqual(names.sort());
  await page.getByRole('button', { name: '/juju-check model lma' }).click();
  const report = await channel.sees('Restart operator');
  await screenshot('lma');
  expect(await report.innerText()).toMatch(/lma · Juju 2\.8\.0.*prometheus\/0.*[Cc]ause/s);
  expect(await report.locator('pre').first().innerText()).toContain('delete pod prometheus-operator-0');
  expect(writes()).toEqual([]);
});

it('fixes blog in the message that held its plan', async () => {
  const { channel, screenshot } = visitor;
  await channel.type('/juju-check model blog');
  await channel.click('Remove stale units');
  await channel.sees('Cancel');
  await screenshot('blog-plan');
  expect(writes()).toEqual([]);
  await channel.click('Confirm');
  const plan = await channel.sees(FIXED);
  await screenshot('blog-fixed');
  expect(await plan.innerText()).toContain('(edited)');
  expect(writes()).toEqual(['blog DeletePod']);
  await channel.click('Check again');
  await channel.sees(/blog · Juju 2\.9\.60 · healthy/);
});

it('fixes prod-blog once a second person approves', async () => {
  const { channel, become, screenshot } = visitor;
  await channel.type('/juju-check model prod-blog');
  await channel.click('Remove stale units');
  await channel.click('Confirm');
  await channel.root.getByRole('button', { name: 'Approve', exact: true }).waitFor();
  await become('Approver');
  await screenshot('prod-blog-approval');
  expect(writes()).toEqual([]);
  await channel.click('Approve');
  expect(await (await channel.sees(FIXED)).innerText()).toMatch(/@Operator.*@Approver/s);
  expect(writes()).toEqual(['prod-blog DeletePod']);
});

it('lets the viewer look, and tells them whom to ask for a fix', async () => {
  const { channel, become, screenshot } = visitor;
  await become('Viewer');
  await channel.type('/juju-check model kubernetes');
  await channel.sees('Relate to easyrsa');
  await screenshot('kubernetes');
  await channel.click('Relate to vault');
  const refusal = await channel.sees(/Only visible to you.*@Operator/s);
  await screenshot('viewer-refused');
  await become('Operator');
  await refusal.waitFor({ state: 'detached' });
  expect(writes()).toEqual([]);
});

it('hands over a runbook, with no Confirm, where no call is safe', async () => {
  const { channel, screenshot } = visitor;
  await channel.type('/juju-check model stg-wordpress-k8s');
  await channel.sees('How to remove stale units');
  await screenshot('wordpress');
  await channel.click('How to remove stale units');
  const runbook = await channel.sees('A runbook');
  await screenshot('runbook');
  expect(await runbook.locator('.control').allInnerTexts()).toEqual(['Check again']);
  expect(writes()).toEqual([]);
});

it('answers a mention in its thread', async () => {
  const { channel, thread, screenshot } = visitor;
  await channel.type('Prometheus is not coming up. Anyone?');
  await channel.click('Reply in thread');
  await thread.type('@juju-check model lma');
  await thread.sees('Restart operator');
  await screenshot('thread');
  expect(await channel.root.getByRole('article').allInnerTexts()).toEqual([expect.stringContaining('2 replies')]);
});

it('diagnoses a pasted status, with commands and no fix buttons', async () => {
  const { page, channel, thread, screenshot } = visitor;
  await page.getByRole('button', { name: 'Paste a status' }).click();
  await expect.poll(() => channel.root.getByRole('textbox').inputValue(), { timeout: 30_000 }).toContain('postgresql');
  await page.keyboard.press('Enter');
  await channel.click('Check this status');
  const report = await thread.sees(/[Cc]ause/);
  await screenshot('paste');
  expect(await report.innerText()).toMatch(/config-changed.*juju resolved.*postgresql\/0/s);
  expect(await report.locator('.control').count()).toBe(0);
});

it('shows a digest with its thread, and counts a snoozed finding in the next', async () => {
  const { channel, thread, screenshot } = visitor;
  await channel.type('/juju-check digest now');
  const all = sandboxControllers().flatMap(({ models }) => models).length;
  // cos is healthy, and portal is counted under pki.
  const digest = await channel.sees(`${all - 2} of ${all} models need attention`);
  await digest.getByRole('button', { name: `${all - 2} replies` }).click();
  const report = await thread.sees('admin/prod-blog');
  await screenshot('digest');
  await report.getByRole('button', { name: 'Snooze' }).click();
  await thread.click('For a week');
  expect(await (await thread.sees('snoozed')).innerText()).toMatch(/@Operator snoozed stale-terminated-units/);
  await channel.type('/juju-check digest now');
  const next = await channel.sees(`${all - 3} of ${all} models need attention`);
  await screenshot('snooze');
  expect(await next.innerText()).toMatch(/1 finding snoozed.*Still open/s);
  expect(await next.innerText()).not.toContain('prod-blog');
});

it('shows an alert arrive, be acknowledged, worsen and clear', async () => {
  const { page, channel, thread, become, screenshot } = visitor;
  const faults = page.getByRole('form', { name: 'Break a unit' });
  async function press(unit, name) {
    await faults.getByLabel('Unit').selectOption(unit);
    await faults.getByRole('button', { name }).click();
    await faults.getByRole('status').getByText(unit).waitFor();
  }
  await faults.getByRole('button', { name: 'Watch it' }).click();
  await channel.sees('has me watching');
  await press('alertmanager/0', 'Fail the hook');
  const alert = await channel.sees(/observability:admin\/cos.*alertmanager/s);
  await screenshot('alert');
  await become('Approver');
  await channel.click('Acknowledge');
  await channel.sees('Acknowledged by @Approver');

  await press('alertmanager/1', 'Fail the hook');
  await alert.getByRole('button', { name: '1 reply' }).click();
  await thread.sees(/Worse.*alertmanager/s);
  await screenshot('alert-worse');

  await press('alertmanager/0', 'Mend the unit');
  await press('alertmanager/1', 'Mend the unit');
  await thread.sees(/Cleared.*Lasted/s);
  await channel.sees(/\(edited\).*Cleared/s);
  await screenshot('alert-cleared');
  expect(await channel.root.getByRole('article').filter({ hasText: 'alertmanager' }).count()).toBe(1);
  expect(writes()).toEqual([]);
});

it('leads from the report of orders to its application, its changes and where else it runs', async () => {
  const { channel, screenshot } = visitor;
  await channel.type('/juju-check orders');
  await channel.sees(/orders · Juju.*1 problem.*no primary.*[Cc]ause.*Fix/s);
  await screenshot('orders');
  await channel.click('Details');
  await channel.sees(/in east:ops\/orders.*Units/s);
  await screenshot('show');
  await channel.type('/juju-check changes orders 4h');
  await channel.sees(/changes? in east:ops\/orders/);
  await screenshot('changes');
  await channel.type('/juju-check find postgresql');
  await channel.sees(/runs in \d+ of \d+ models.*orders/s);
  await screenshot('find');
});

it("leads from the report of shop to its unit's traceback", async () => {
  const { channel, screenshot } = visitor;
  await channel.type('/juju-check shop');
  await channel.sees('1 problem');
  await screenshot('shop');
  await channel.click('Logs');
  const log = await channel.sees(/Only visible to you.*Last errors of/s);
  await screenshot('logs');
  expect(
    await log
      .locator('pre')
      .filter({ hasText: /Traceback.*is forbidden/s })
      .count(),
  ).toBe(1);
});

it('diagnoses a status that is pasted after its name, and explains a mistyped command', async () => {
  const { page, channel, thread, screenshot } = visitor;
  const sample = await (await page.request.get(`${sandbox.url}/page/sample-status.txt`)).text();
  await channel.type(`@juju-check what is wrong here? ${sample}`);
  await channel.click('1 reply');
  await thread.sees(/config-changed.*from the pasted text alone/s);
  await channel.type('/juju-check histroy');
  await channel.sees('Did you mean "history"?');
  await channel.type('/juju-check help');
  await channel.sees('show MODEL NAME');
  await screenshot('help');
});

it('shows the answer to Check this status on a reply', async () => {
  const { page, channel, thread } = visitor;
  await channel.type('the database is down');
  await (await channel.sees('the database is down')).hover();
  await channel.click('Reply in thread');
  await thread.type(await (await page.request.get(`${sandbox.url}/page/sample-status.txt`)).text());
  // The first message has this button too, and would get a click that came before the reply is drawn.
  await (await thread.sees('postgresql/0')).getByRole('button', { name: 'Check this status' }).click();
  await thread.sees(/config-changed.*from the pasted text alone/s);
  await thread.sees('the database is down');
});

it('counts a click whose message changes between the press and the release', async () => {
  const { page, channel } = visitor;
  await channel.type('/juju-check model cos');
  await (await channel.sees('healthy')).getByRole('button', { name: 'What changed' }).hover();
  await page.mouse.down();
  const other = await visit(browser, sandbox.url);
  await (await other.channel.sees('healthy')).hover();
  await other.channel.click('Reply in thread');
  await other.thread.type('good');
  await other.channel.sees('1 reply');
  await other.page.close();
  await page.mouse.up();
  await channel.sees(/changes? (found )?in observability:admin\/cos/);
  await channel.sees('1 reply');
});

it('fits a phone', async () => {
  const { page, channel, screenshot } = visitor;
  await page.setViewportSize({ width: 390, height: 800 });
  await channel.type('/juju-check model lma');
  const { x, width } = await (await channel.sees('Restart operator')).boundingBox();
  await screenshot('narrow');
  expect([x, width, await page.evaluate('document.documentElement.scrollWidth')]).toEqual([0, 390, 390]);
});
