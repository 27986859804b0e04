import { afterAll, beforeAll, expect, it } from 'vitest';
import { startSandbox } from '../../src/sandbox/index';
import { person } from '../support/slack';

let sandbox;

const post = (body: unknown, headers = {}) =>
  fetch(`${sandbox.url}/sandbox/faults`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
const grafana = { model: 'cos', unit: 'grafana/0' };

beforeAll(async () => {
  sandbox = await startSandbox();
});
afterAll(() => sandbox.close());

it('fails a hook, with its line in the log, and mends the unit, and neither is a write', async () => {
  const operator = person(sandbox.slack);
  expect((await post({ ...grafana, hook: 'install' })).status).toBe(200);
  await operator.type('cos');
  await operator.click('Evidence');
  await operator.sees('hook "install" (via hook dispatching script: dispatch) failed');
  expect((await post({ ...grafana, hook: null })).status).toBe(200);
  await operator.click('Check again');
  await operator.sees('*healthy*');
  expect(sandbox.simulation.writes).toEqual([]);
});

it('sets a status whose time moves at every look, and mends it', async () => {
  const operator = person(sandbox.slack);
  expect((await post({ ...grafana, status: 'blocked', message: 'Disk is full' })).status).toBe(200);
  await operator.type('cos');
  await operator.sees('Disk is full');
  const { history } = sandbox.simulation.unit('cos', 'grafana/0');
  expect(history.slice(-2).map(({ value }) => value)).toEqual(['blocked', 'maintenance']);
  await post({ ...grafana, hook: null });
  await operator.click('Check again');
  await operator.sees('*healthy*');
});

it.each([
  [{ ...grafana, status: 'error' }, /A charm can set active/],
  [{ model: 'nope', unit: 'grafana/0', hook: 'install' }, /no model "nope"\. It has .*cos/],
  [{ ...grafana, unit: 'grafana/7', hook: null }, /no unit "grafana\/7"\. It has .*grafana\/0/],
  [grafana, /Give a hook to fail, or null/],
  [{ ...grafana, hook: '<!channel>' }, /A hook has a name/],
])('says what is wrong with %j', async (body, reason) => {
  const response = await post(body);
  expect([response.status, (await response.json()).message]).toEqual([400, expect.stringMatching(reason)]);
});

it("takes no fault from another site's page", async () => {
  expect((await post({ ...grafana, hook: 'start' }, { origin: 'http://other.example' })).status).toBe(403);
  expect(sandbox.simulation.unit('cos', 'grafana/0').failure).toBeUndefined();
});
