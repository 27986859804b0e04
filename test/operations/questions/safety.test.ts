import { expect, it } from 'vitest';
import { model } from '../../../src/sandbox/simulation';
import { MINUTE, startBot } from '../../support/bot';
import { fleet } from '../../support/fleet';
import { OPERATOR } from '../../support/slack';

const billing = () =>
  model('billing', {
    type: 'iaas',
    applications: {
      db: {
        charm: 'ch:amd64/jammy/mysql-7',
        provides: { database: 'sql' },
        units: [{ workload: ['active', 'Primary'] }, {}, {}],
      },
      api: { requires: { database: 'sql' } },
    },
    relations: ['api:database db:database'],
  });

/** Its units' pods are on node-1, node-2 and so on. */
function onNodes(name, charm, units) {
  const made = model(name, { applications: { svc: { charm: `ch:amd64/jammy/${charm}-7`, kind: 'sidecar', units } } });
  for (const pod of made.pods) pod.node = 'node-3';
  made.pods.filter(({ unit }) => unit).forEach((pod, index) => (pod.node = `node-${index + 1}`));
  return made;
}

async function botOn(config = {}) {
  const models = [billing(), onNodes('streams', 'zookeeper-k8s', 3), onNodes('cos', 'prometheus-k8s', 1)];
  const bot = await startBot({ ...fleet(['east', ...models]), config });
  return { ...bot, answer: async (text) => (await bot.operator.type(text), bot.operator.last()) };
}

it.each([
  ['safe billing reboot 1', /^🟢 \*Safe\*: reboot machine 1/],
  ['safe billing reboot db/0', /^🟠 \*Disrupts\*[^]*db\/0 is the primary.*Needed by api/],
  [
    'safe billing reboot 0 1 2',
    /^🔴 \*Unsafe\*.*all at once[^]*In this order[^]*1\. \*machine 1\*[^]*3\. \*machine 0\*/,
  ],
  ['safe billing upgrade', /^🟢/],
  ['safe streams drain node-2', /^🟢/],
  ['safe streams drain node-1', /^🟠[^]*svc in east:admin\/cos\*: svc\/0 is its only unit/],
  ['safe billing reboot 9', /no machine or unit “9”/],
  ['safe billing', /Say what you mean to do/],
  ['is it safe to reboot the node under svc in cos?', /^🟠 \*Disrupts\*: drain/],
  ['can I restart db/1 in billing', /^🟢 \*Safe\*: reboot db\/1/],
  ['safe to upgrade db in billing?', /Disrupts\*: refresh db/],
  ['can I reboot db/1 in billing while db/2 is down', /^(?!🟢)[^]*safe MODEL reboot/],
  ['is it safe to remove db/1 from billing', /^(?!🟢)[^]*safe MODEL reboot/],
])('answers "%s", and writes nothing', async (text, expected) => {
  const { answer, writes } = await botOn();
  expect(await answer(text)).toMatch(expected);
  expect(writes).toEqual([]);
});

it('does not call a drain safe, or name the model, where one that the asker may not look at is on the node', async () => {
  const { answer } = await botOn({ access: [{ models: ['streams'], look: { users: [OPERATOR] } }] });
  const text = await answer('safe streams drain node-1');
  expect(text).toMatch(/Unknown[^]*A model that you may not look at has pods/);
  expect(text).not.toContain('cos');
  expect(await answer('safe streams drain node-2')).toContain('*Safe*');
});

it("goes by the cluster's disruption budgets and volumes", async () => {
  const { answer, simulation } = await botOn();
  const budgets = [{ name: 'quorum', application: 'svc', minAvailable: 3 }];
  Object.assign(simulation.model('streams'), { budgets, localVolumes: true });
  expect(await answer('safe streams drain node-2')).toMatch(/Disrupts[^]*budget quorum allows 0.*cannot leave node-2/);
});

it('opens a window on each model that the change reaches, whose end is the check afterwards', async () => {
  const { answer, operator, viewer, live, simulation } = await botOn();
  await answer('safe streams drain node-1');
  await viewer.click('Start an hour of maintenance');
  expect(viewer.last()).toContain('may not silence');
  await operator.click('Start an hour of maintenance');
  await operator.click('Start an hour of maintenance');
  expect(operator.last()).toContain('in maintenance already');
  expect((await answer('maintenance list')).match(/drain node-1/g)).toHaveLength(2);

  simulation.failHook('cos', 'svc/0', 'start');
  await live(70 * MINUTE);
  await operator.sees(/Maintenance of `east:admin\/cos` is over[^]*svc\/0/);
});
