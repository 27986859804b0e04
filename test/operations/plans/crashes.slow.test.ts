import fc from 'fast-check';
import { expect, it } from 'vitest';
import { model, staleUnit } from '../../../src/sandbox/simulation';
import { kubernetes } from '../../../src/sandbox/simulation/models/kubernetes';
import { HOUR, MINUTE, SECOND, startBot } from '../../support/bot';
import { labelsOf, textOf } from '../../support/slack';

const stale = (name) => model(name, { applications: { web: { stuck: 'until-restart', units: [{}, staleUnit(1)] } } });
const on = (...models) => ({ controllers: [{ name: 'east', version: '2.9.60', models }] });
const plansIn = (someone) => someone.messages().filter((message) => textOf(message).includes('Target:'));

it('ends truthfully, with at most one write, wherever the worker is killed', async () => {
  const bot = await startBot({ simulation: on(), config: { requestsPerMinute: 1000 } });
  const { operator, simulation, writes } = bot;
  const endings = new Set();
  for (let moment = 0; ; moment++) {
    const name = `app${moment}`;
    simulation.controller('east').models = [stale(name)];
    await operator.type(name);
    await operator.click('Remove stale units');
    bot.killAt(moment);
    await operator.click('Confirm');
    await bot.live(20 * MINUTE);

    const sent = writes.filter((write) => write.model === name).length;
    const ending = /\*(Fixed|Outcome unknown)\.?\*/.exec(textOf(plansIn(operator).at(-1)))?.[1];
    expect({ moment, sent, ending }).toEqual({ moment, sent, ending: ['Outcome unknown', 'Fixed'][sent] });
    endings.add(ending);
    bot.slack.workspace.messages = [];
    if (!bot.hasKilled()) break;
  }
  expect([...endings].sort()).toEqual(['Fixed', 'Outcome unknown']);
}, 600_000);

it('repeats no write when every job is delivered twice', async () => {
  const { operator, live, writes } = await startBot({ simulation: on(kubernetes()), repeat: () => true });
  await operator.type('kubernetes');
  await operator.click('Relate to vault');
  await operator.click('Confirm');
  await live(20 * MINUTE);
  expect(writes).toHaveLength(4);
  expect(operator.texts().filter((text) => text.endsWith('*Fixed*'))).toHaveLength(1);
});

it('is ended by the schedule as unknown when its jobs are lost for hours', async () => {
  const { operator, queue, pass, live, writes } = await startBot({ simulation: on(stale('app')) });
  await operator.type('app');
  await operator.click('Remove stale units');
  const { send } = queue;
  queue.send = async (jobs, options) => (writes.length === 0 ? send(jobs, options) : undefined);
  await operator.click('Confirm');
  await pass(3 * HOUR);
  queue.send = send;
  await live(5 * MINUTE);
  expect(operator.last()).toContain('Outcome unknown');
  expect(writes).toHaveLength(1);
});

const someone = fc.constantFrom('operator', 'approver', 'viewer');
const labels = [
  'Relate to vault',
  'Relate to easyrsa',
  'Remove stale units',
  'Confirm',
  'Confirm',
  'Approve',
  'Approve',
  'Cancel',
];
const events = fc.oneof(
  {
    weight: 8,
    arbitrary: fc.record({ who: someone, press: fc.constantFrom(...labels), which: fc.nat(9), wait: fc.boolean() }),
  },
  { weight: 2, arbitrary: fc.record({ killAt: fc.nat(40) }) },
  { weight: 2, arbitrary: fc.record({ pass: fc.constantFrom(SECOND, 3 * SECOND, 3 * MINUTE) }) },
  { weight: 1, arbitrary: fc.record({ repeat: fc.boolean() }) },
  { weight: 1, arbitrary: fc.record({ change: fc.constantFrom('replace the operator', 'freeze', 'thaw') }) },
);

it('keeps its promises through any mix of clicks, redeliveries, crashes and changes', async () => {
  let repeating = false;
  const access = [
    { models: ['*'], look: { everyone: true }, fix: { users: ['U0OPERATOR', 'U0APPROVER'] } },
    { models: ['app'], approval: true },
  ];
  const bot = await startBot({
    simulation: on(),
    repeat: () => repeating,
    config: { access, requestsPerMinute: 1000 },
  });
  const { operator, simulation, writes, slack } = bot;
  const seen = new Set();

  const scenario = async (script) => {
    const [cluster, app] = [kubernetes(), stale('app')];
    simulation.controller('east').models = [cluster, app];
    slack.workspace.messages = [];
    writes.length = 0;
    for (const { uuid } of [cluster, app]) await operator.type(uuid);
    for (const label of labels.slice(0, 3)) await operator.click(label);
    await operator.click('Confirm');
    // People also press buttons on screens that have not caught up.
    const screens = new Set();
    const operators = new Set([simulation.pod('app', 'web-operator-0').uid]);

    for (const event of script) {
      for (const message of operator.messages()) screens.add(message);
      const holders = [...screens].filter((message) => labelsOf(message).includes(event.press));
      if (holders.length > 0) await bot[event.who].raw.click(event.press, holders[event.which % holders.length]);
      if (event.wait) await bot.drain();
      if (event.pass) await bot.pass(event.pass);
      if ('killAt' in event) bot.killAt(event.killAt);
      repeating = event.repeat ?? repeating;
      if (event.change === 'replace the operator') operators.add(simulation.replacePod('app', 'web-operator-0').uid);
      else if (event.change) cluster.blocked = event.change === 'freeze' ? 'freeze' : undefined;
    }
    await bot.drain();
    bot.killAt(Infinity);
    repeating = false;
    await bot.live(90 * MINUTE, 10 * MINUTE);

    const plans = plansIn(operator).map(textOf);
    const deletes = writes.filter(({ call }) => call === 'DeletePod').map(({ params }) => params.preconditions.uid);
    const relations = cluster.relations.filter(({ ends }) =>
      ends.some(({ endpoint }) => endpoint.interface === 'tls-certificates'),
    );
    const providers = relations.map(
      ({ ends }) => ends.find(({ endpoint }) => endpoint.role === 'provider').application,
    );
    const approved = plans.filter((plan) =>
      /confirmed by <@(U0OPERATOR|U0APPROVER)>.*approved by <@(?!\1|U0VIEWER)/.test(plan),
    );
    const begun = plans.join().match(/juju relate[^\n]*\((done|refused|perhaps sent)\)/g) ?? [];

    expect(writes.filter(({ call }) => !['DeletePod', 'Application.AddRelation'].includes(call))).toEqual([]);
    expect(new Set(deletes).size).toBe(deletes.length);
    expect(deletes.length).toBeLessThanOrEqual(approved.length);
    expect(writes.length - deletes.length).toBeLessThanOrEqual(begun.length);
    expect(new Set(providers).size).toBeLessThanOrEqual(1);
    expect(plans.join()).not.toMatch(/(confirmed|approved|cancelled) by <@U0VIEWER>|\*(Running|Verifying)/);
    for (const plan of plans.filter((each) => each.endsWith('*Fixed*'))) {
      if (plan.includes('juju relate')) expect(relations).toHaveLength(4);
      else expect(app.applications[0].units).toHaveLength(1);
    }
    for (const { call } of writes) seen.add(call);
  };

  await fc.assert(fc.asyncProperty(fc.array(events, { minLength: 12, maxLength: 30 }), scenario), {
    seed: 3,
    numRuns: 20,
    endOnFailure: true,
  });
  expect([...seen].sort()).toEqual(['Application.AddRelation', 'DeletePod']);
}, 600_000);
