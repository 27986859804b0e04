// States in which a fix must be refused, or not be called Fixed.
import { describe, expect, it } from 'vitest';
import { model, staleUnit } from '../../../src/sandbox/simulation';
import { ingest } from '../../../src/sandbox/simulation/models/ingest';
import { search } from '../../../src/sandbox/simulation/models/search';
import { streams } from '../../../src/sandbox/simulation/models/streams';
import { MINUTE, SECOND, startBot } from '../../support/bot';
import { fleetOf, only, proposed } from '../../support/plans';
import { labelsOf } from '../../support/slack';

const running = (unit, name) => ({ id: '90', unit, name, status: 'running', enqueuedAt: -20 * MINUTE });
const peersOf = ({ applications: [{ units }] }) => [units[0], units[2]];

async function confirmed(made, label, change, options = {}) {
  const bot = await proposed(made.name, label, { ...fleetOf('3.6.28', made), ...options });
  change(made, bot);
  await bot.operator.click('Confirm');
  return bot;
}

describe('Restart pod', () => {
  const asInProduction = { proxy: { limits: { lostAgentMs: 5 * MINUTE } }, config: { timing: { lookSeconds: 30 } } };

  it('waits until the proxy has itself seen the agent lost for five minutes', async () => {
    const { pass, plan, calls } = await confirmed(ingest(), 'Restart pod', () => {}, asInProduction);
    await pass(4 * MINUTE);
    expect([calls(), plan()]).toEqual([[], expect.stringContaining('more to come back by itself')]);
    await pass(3 * MINUTE);
    expect([calls(), plan()]).toEqual([['DeletePod'], expect.stringMatching(/\*Fixed\*$/)]);
  });

  it('is outdated when the agent comes back meanwhile', async () => {
    const { pass, plan, calls, simulation } = await confirmed(ingest(), 'Restart pod', () => {}, asInProduction);
    await pass(MINUTE);
    simulation.unit('ingest', 'collector/1').agent.value = 'idle';
    await pass(10 * MINUTE);
    expect([calls(), plan()]).toEqual([[], expect.stringContaining('Outdated')]);
  });

  it('does not count a sighting from before a long gap', async () => {
    const { operator, pass, calls } = await proposed('ingest', 'Restart pod', asInProduction);
    await pass(10 * MINUTE);
    await operator.click('Confirm');
    await pass(4 * MINUTE);
    expect(calls()).toEqual([]);
  });

  it.each([
    ['running the action create-backup', (made) => made.actions.push(running('collector/1', 'create-backup'))],
    [
      'running config-changed hook when it last reported',
      ({ applications: [{ units }] }) =>
        units[1].history.push({
          of: 'agent',
          value: 'executing',
          message: 'running config-changed hook',
          since: -MINUTE,
        }),
    ],
    ['is not well', (made) => peersOf(made).forEach((unit) => (unit.workload.message = 'Cluster is degraded'))],
    ['Every node is cordoned', (_, { simulation }) => simulation.nodes.forEach((node) => (node.cordoned = true))],
    ['migrating', (made) => (made.migration = { startedAt: -MINUTE, step: 'exporting model', since: -MINUTE })],
    ['disabled (change freeze)', (made) => (made.blocked = 'change freeze')],
  ])('is refused with "%s"', async (words, change) => {
    const { pass, plan, calls } = await confirmed(ingest(), 'Restart pod', change);
    await pass(MINUTE);
    expect([calls(), plan()]).toEqual([[], expect.stringContaining(words)]);
  });

  it("is refused on Juju 4 while a node that may hold the unit's last status is down", async () => {
    const made = ingest();
    const addDeadNode = (_, { simulation }) => simulation.controller('east').addresses.push('127.0.0.1:1');
    const { pass, plan, calls } = await confirmed(made, 'Restart pod', addDeadNode, fleetOf('4.0.15', made));
    await pass(MINUTE);
    expect([calls(), plan()]).toEqual([[], expect.stringMatching(/last doing is not known.*did not answer/)]);
  });

  it('is not Fixed when its peers turn waiting', async () => {
    const made = ingest();
    const { pass, plan, calls, simulation } = await confirmed(made, 'Restart pod', () => {});
    while (calls().length === 0) await pass(SECOND);
    for (const unit of peersOf(made)) unit.workload = { value: 'waiting', message: '', since: simulation.now() };
    await pass(MINUTE);
    expect(plan()).toMatch(/a fault remains.*No longer in working order: collector\/0 and collector\/2/);
  });
});

it.each([
  [
    'Remove stale units',
    () => model('old', { version: '2.9.18', applications: { web: { units: [{}, staleUnit(1)] } } }),
  ],
  ['Run resume-upgrade', search],
])('%s is refused after juju disable-command all', async (label, make) => {
  const { plan, calls } = await confirmed(make(), label, (made) => (made.blocked = 'change freeze'));
  expect([calls(), plan()]).toEqual([[], expect.stringMatching(/Failed.*change freeze.*enable-command/)]);
});

it('a plan is outdated once its charm has been refreshed', async () => {
  const refresh = ({ applications: [first] }) => (first.charm = first.charm.replace(/\d+$/, '999'));
  const { plan, calls } = await confirmed(search(), 'Run resume-upgrade', refresh);
  expect([calls(), plan()]).toEqual([[], expect.stringMatching(/Outdated.*opensearch has been refreshed/)]);
});

describe('Retry hook', () => {
  const failing = (retry, more = {}) => ({ ...only({ web: { units: [{ failedHook: 'install', retry }] } }), ...more });

  it('is not Fixed while a command hides the error', async () => {
    const { operator, pass, plan, simulation } = await proposed('app', 'Retry hook', failing('fails'));
    await operator.click('Confirm');
    const { actions } = simulation.model('app');
    actions.push(running('web/0', 'juju-exec'));
    await pass(4 * SECOND);
    expect(plan()).toMatch(/Verifying.*would hide a failed hook/);
    actions[0].status = 'completed';
    await pass(MINUTE);
    expect(plan()).toContain('Did not work');
  });

  it('does not take a hidden error for one that has passed', async () => {
    const { operator, pass, plan, calls, simulation } = await proposed('app', 'Retry hook', failing('passes'));
    const { actions } = simulation.model('app');
    actions.push(running('web/0', 'juju-exec'));
    await operator.click('Confirm');
    actions[0].status = 'completed';
    await pass(MINUTE);
    expect([calls(), plan()]).toEqual([['Application.ResolveUnitErrors'], expect.stringMatching(/\*Fixed\*$/)]);
  });

  it("is not Fixed when it brings on an alarm of the user's own rules", async () => {
    const rules = [{ id: 'trial-licence', when: { message: 'trial licence' }, severity: 'warning', cause: 'It ends.' }];
    const { operator, pass, plan, simulation } = await proposed(
      'app',
      'Retry hook',
      failing('passes', { config: { rules: [{ rules }] } }),
    );
    simulation.unit('app', 'web/0').workload.message = 'Serving on a trial licence';
    await operator.click('Confirm');
    await pass(MINUTE);
    expect(plan()).toMatch(/a fault remains.*New or worse: web: trial-licence/);
  });
});

describe('Relate', () => {
  const kill = (index) => (made) => made.applications[index].units.forEach((unit) => (unit.life = 'dying'));

  it.each([0, 1])("is refused when all of side %i's units are dying", async (index) => {
    const { plan, calls } = await confirmed(streams(), 'Relate to zookeeper', kill(index));
    expect([calls(), plan()]).toEqual([[], expect.stringContaining('Outdated')]);
  });

  it("is not Fixed when one side's units start to leave", async () => {
    const made = streams();
    const { pass, plan } = await confirmed(made, 'Relate to zookeeper', () => {});
    kill(0)(made);
    await pass(MINUTE);
    expect(plan()).toMatch(/a fault remains.*units of kafka are being removed/);
  });

  it.each([
    ['missing metrics consumer', false],
    ['missing metrics consumer (relate to prometheus?)', false],
    ['missing relation: configurable-scrape-jobs', true],
    ['Please relate to prometheus-scrape-target', true],
  ])('for "%s", to the one application that fits, is offered: %s', async (message, offered) => {
    const scrape = 'prometheus_scrape';
    const applications = {
      config: {
        kind: 'sidecar',
        charm: 'ch:amd64/jammy/prometheus-scrape-config-k8s-1',
        provides: { 'metrics-endpoint': scrape },
        requires: { 'configurable-scrape-jobs': scrape },
        units: [{ workload: ['blocked', message] }],
      },
      prometheus: {
        kind: 'sidecar',
        charm: 'ch:amd64/jammy/prometheus-scrape-target-k8s-1',
        provides: { 'metrics-endpoint': scrape },
      },
    };
    const { operator } = await startBot(fleetOf('3.6.28', model('cos', { applications })));
    await operator.type('model cos');
    expect(labelsOf(operator.messages().at(-1)).includes('Relate to prometheus')).toBe(offered);
  });
});
