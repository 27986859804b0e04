import { describe, expect, it, onTestFinished } from 'vitest';
import { connectSources } from '../../../src/app/sources';
import { defaultThresholds } from '../../../src/diagnosis/thresholds';
import { search, unreadSentences } from '../../../src/operations/questions/placements';
import { model } from '../../../src/sandbox/simulation';
import { startBot } from '../../support/bot';
import { fleet, site } from '../../support/fleet';
import { billing } from '../../support/questions';
import { labelsOf, OPERATOR, OPS } from '../../support/slack';

const start = (options = {}) =>
  startBot({ ...fleet(['east', billing(), site('wiki')], ['west', billing('stg-billing')]), ...options });

/** With Slack's dates as their time of day. */
const answerTo = async (someone, command) => {
  await someone.type(command);
  return someone.last().replace(/<!date[^|]*\|\S+ (\S+) UTC>/g, '$1');
};

describe('show', () => {
  it('describes an application, a unit and a machine to the channel', async () => {
    const { operator, viewer } = await start();
    const application = await answerTo(operator, 'show billing DB');
    expect(application).toMatch(/^(🔴|🟠) \*db\* in east:admin\/billing\n/);
    expect(application).toContain('*Charm:* ledger-db, 14/stable, revision 553\n*Leader:* db/0\n');
    expect(application).toContain('• db/0 · active for 10 minutes: “Ready” · machine 0\n');
    expect(application).toMatch(/\*Relations:\* database ↔ api:store\n.*db\/1.*upgrade-charm/);
    expect(viewer.texts()).toHaveLength(1);

    await operator.click('Show db/1');
    expect(operator.last()).toMatch(
      /\*Workload:\* error for 29 minutes: “hook failed[^]*\*Machine:\* 1, started for 29 days/,
    );
    expect(await answerTo(operator, 'show billing db/leader')).toMatch(
      /^🟢 \*db\/0\*[^]*this unit[^]*Elsewhere:\* 🟠 db: /,
    );
    expect(await answerTo(operator, 'show billing machine-3')).toMatch(
      /^🟢 \*machine 3\*[^]*\*Units:\* api\/0 · active/,
    );
  });

  it("gives a unit's pod, and is not green when the pods cannot be read", async () => {
    const { operator, simulation } = await startBot();
    expect(await answerTo(operator, 'show cos grafana-0')).toMatch(
      /^🟢 \*grafana\/0\*[^]*\*Pod:\* grafana-0, ready, 29 days old/,
    );
    await simulation.cluster.stop();
    expect(await answerTo(operator, 'show cos grafana')).toMatch(/^⚪ [^]*Not checked:/);
  });

  it('keeps the units in trouble when it cannot list them all', async () => {
    const units = [...Array.from({ length: 40 }, () => ({})), { failedHook: 'start' }];
    const { operator } = await startBot(
      fleet(['east', model('big', { type: 'iaas', applications: { web: { units } } })]),
    );
    expect(await answerTo(operator, 'show big web')).toMatch(/Units:\*\n• web\/40 · error[^]*and 29 more/);
  });
});

describe('logs', () => {
  it('shows the asker alone a whole traceback once, masked, with its repeats counted', async () => {
    const { operator, viewer } = await start();
    const answer = await answerTo(operator, 'logs billing db/1');
    expect(answer).toMatch(
      /disk is 80% full[^]*07:50 · ERROR .*\*3 times\* since 07:30\n```Uncaught[^]*ValueError: cannot reach/,
    );
    expect(answer.match(/in step_\d+/g)).toHaveLength(60);
    expect(answer).not.toMatch(/hunter2|another unit/);
    expect(viewer.texts()).toEqual([]);
    expect(await answerTo(operator, 'logs billing api')).toContain('No recent warning or error from *api/0*');
  });

  it('is refused, and has no button, where the configuration does not allow logs', async () => {
    const { operator } = await start({ config: { access: [{ models: ['*'], look: { everyone: true } }] } });
    expect(await answerTo(operator, 'logs billing db/1')).toContain('keeps the logs of this model out of Slack');
    for (const command of ['billing', 'show billing db/1'])
      expect(await answerTo(operator, command)).not.toContain('[Logs');
    expect(operator.texts().join()).not.toContain('cannot reach');
  });
});

describe('changes', () => {
  it('lists what changed in order, once for units that did it together, without update-status', async () => {
    const { operator } = await start();
    expect((await answerTo(operator, 'changes billing')).split('\n').slice(0, 3)).toEqual([
      '*2 changes* in east:admin/billing in the last 2 hours',
      '07:00  *db/0–2* ran config-changed',
      '07:30  *db/1* error: “hook failed: "upgrade-charm"” · 9 times, last at 07:55',
    ]);
    expect(await answerTo(operator, 'changes billing 3m')).toMatch(
      /^\*No change found\* .* 3 minutes\nA workload last changed 4 minutes ago/,
    );
    await operator.click('The last day');
    expect(operator.last()).toMatch(/3 changes[^]*\*db\/0–2\* active: “Ready”[^]*ran config-changed/);
  });

  it("has Kubernetes's side too, and says what it could not date or read", async () => {
    const lost = { agent: ['lost', 'agent is not communicating with the server'], since: -1000 };
    const units = [lost, ...Array.from({ length: 14 }, () => ({ workload: ['waiting', 'no config'], since: -60_000 }))];
    const crashing = model('app', { applications: { web: { kind: 'sidecar', units } } });
    const pod = crashing.pods.at(-1);
    const event = (reason, warning) => ({ name: reason, pod, warning, reason, message: 'of web', count: 4, at: -500 });
    crashing.events.push(event('BackOff', true), event('Pulled', false));
    const { operator } = await startBot(fleet(['east', crashing]));
    const answer = await answerTo(operator, 'changes app');
    expect(answer).toMatch(
      /\*pod web-\d+.* was created[^]*\*web\/1–14\* waiting: “no config”[^]*\*pod web-14\* BackOff: “of web” · 4 times/,
    );
    expect(answer).toMatch(/when it lost contact with web\/0\.\nOf 3 more units, only the latest state/);
    expect(answer).not.toMatch(/Pulled|not communicating/);
  });
});

describe('find', () => {
  it('lists where a charm or an application runs, worst first, and what it could not search', async () => {
    const { operator, simulation } = await start();
    simulation.mendUnit('billing', 'db/1');
    expect((await answerTo(operator, 'find ledger')).split('\n').slice(0, 3)).toEqual([
      '*"ledger" runs in 2 of 3 models*',
      expect.stringMatching(
        /^(🔴|🟠) \*stg-billing\* · db · ledger-db, 14\/stable, revision 553 · 3 units · .*upgrade-charm/,
      ),
      '🟢 *billing* · db · ledger-db, 14/stable, revision 553 · 3 units · healthy',
    ]);
    await operator.click('db in stg-billing');
    expect(operator.last()).toContain('*db* in west:admin/stg-billing');
    expect(await answerTo(operator, 'find api east:*')).toContain('runs in 1 of 2 models');
    expect(await answerTo(operator, 'find legder-db')).toMatch(/Did you mean ledger-db\?[^]*\[ledger-db\]/);
    await simulation.controller('west').stop();
    expect(await answerTo(operator, 'find db')).toMatch(/runs in 1 of 2 models[^]*⚠️ .*west/);
  });
});

it('holds each question to the rules of a report', async () => {
  const { operator, slack, as } = await start({
    config: { access: [{ models: ['east:*'], look: { channels: [OPS, 'C0SHARED'] }, logs: true }] },
  });
  slack.workspace.channels.set('C0SHARED', { name: 'shared', hasBot: true, externallyShared: true });
  for (const command of ['show MODEL db', 'logs MODEL db/1', 'changes MODEL', 'find db MODEL']) {
    expect(await answerTo(operator, command.replace('MODEL', 'stg-billing'))).toContain('You may not look');
    expect(await answerTo(as(OPERATOR, 'C0SHARED'), command.replace('MODEL', 'billing'))).toContain(
      'shared with another',
    );
  }
  expect(await answerTo(operator, 'find db')).not.toContain('stg-billing');
});

it('offers the nearest model or name, with a button that asks the same question of it', async () => {
  const { operator } = await start();
  await operator.type('logs biling db/1');
  await operator.click('east:admin/billing');
  expect(operator.last()).toContain('Last errors of *db/1*');
  expect(await answerTo(operator, 'show billing apu')).toMatch(/no application "apu"\. Did you mean api\?/);
  await operator.click('api');
  expect(operator.last()).toMatch(/^🟢 \*api\*/);
  expect(await answerTo(operator, 'show billing frontend')).toContain('It has db and api.');
  await operator.type('logs billing db');
  expect(labelsOf(await operator.sees('Name one unit'))).toEqual(['db/0', 'db/1', 'db/2']);
});

it("leads from a report's buttons to each answer", async () => {
  const { operator } = await start();
  await operator.type('billing');
  const report = await operator.sees('1 problem');
  for (const [label, answer] of [
    ['Logs', 'Last errors of *db/1*'],
    ['What changed', '*2 changes*'],
    ['Details', '*db* in east:admin/billing'],
  ]) {
    await operator.click(label, report);
    expect(operator.last()).toContain(answer);
  }
  await operator.click('Where else it runs');
  expect(operator.last()).toContain('runs in 2 of 3 models');
});

it('answers to the bare name of a model that is named like a question, and explains the question otherwise', async () => {
  const { operator } = await startBot(fleet(['east', site('logs')]));
  expect(await answerTo(operator, 'logs')).toContain('*east:admin/logs*');
  expect(await answerTo(operator, 'find')).toMatch(/find PATTERN[^]*For example/);
});

it('stops searching at its deadline, and names the models that it did not read', async () => {
  const { config, secrets, simulation, clock } = await start();
  const { close, ...ports } = connectSources(config, secrets);
  onTestFinished(close);
  const deadline = new AbortController();
  const models = ['billing', 'stg-billing', 'wiki'].map((name) => simulation.identity(name));
  const status = ports.models.status.bind(ports.models);
  ports.models.status = (each, call) => (each.name === 'stg-billing' && deadline.abort(), status(each, call));
  const sources = { ...ports, clock, thresholds: defaultThresholds, mayQuoteLog: () => true };
  const call = { requestId: 'r', lane: 'background' };
  const result = await search(sources, models, 'db', call, { atOnce: 1, deadline: deadline.signal });
  expect(result).toMatchObject({ searched: 1, placements: [{ model: { name: 'billing' } }] });
  expect(unreadSentences(result).join('\n')).toMatch(
    /west:admin\/stg-billing\. The time ran out.*\n.*east:admin\/wiki/,
  );
});
