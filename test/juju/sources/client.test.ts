import { describe, expect, it } from 'vitest';
import { examine } from '../../../src/collect/examine';
import { defaultThresholds } from '../../../src/diagnosis/thresholds';
import { CliModels, COMMANDS_AT_ONCE } from '../../../src/juju/cli-models';
import { HopError } from '../../../src/ports/hop-error';
import { systemClock } from '../../../src/ports/runtime';
import { call } from '../../support/proxy';

const model = { uuid: 'u', controller: 'east', owner: 'admin', name: 'mail', type: 'iaas' } as const;
const SECRET = 'g81t7fcec3funmeb4as0';

function documentWith(workload) {
  const state = { ...workload, since: '2024-01-01 00:00:00Z' };
  const application = (name, status, other) => ({
    charm: name,
    'application-status': status,
    relations: { smtp: [{ 'related-application': other, interface: 'smtp', scope: 'global' }] },
    units: {
      [`${name}/0`]: {
        'workload-status': status,
        'juju-status': { ...state, current: 'idle', message: '' },
        leader: true,
        machine: '0',
      },
    },
  });
  return {
    model: { name: 'mail', type: 'iaas', version: '3.6.4' },
    machines: { 0: { 'juju-status': { current: 'started' } } },
    applications: {
      relay: application('relay', state, 'web'),
      web: application('web', { ...state, current: 'active', message: '' }, 'relay'),
    },
  };
}

const tableWith = (relation) => `Model  Controller  Cloud/Region  Version  SLA          Timestamp
mail   east        manual        3.6.4    unsupported  12:00:00Z

App    Version  Status  Scale  Charm  Channel  Rev  Exposed  Message
relay           active      1  relay             0  no
web             active      1  web               0  no

Unit      Workload  Agent  Machine  Public address  Ports  Message
relay/0*  active    idle   0        10.0.0.1
web/0*    active    idle   0        10.0.0.1

Machine  State    Address   Inst id  Base          AZ  Message
0        started  10.0.0.1  manual   ubuntu@24.04

Integration provider  Requirer  Interface  Type     Message
relay:smtp            web:smtp  smtp       regular  ${relation}
`;

/** What Juju 3.6.28 prints for each command, by its first word. */
const usual = {
  status: documentWith({ current: 'active' }),
  table: tableWith(''),
  'debug-log': '',
  'show-status-log': [],
  'show-unit': {},
  actions: { 'send-test': { type: 'object', properties: { to: { type: 'string' } }, required: ['to'] } },
  config: { application: 'relay', settings: { login: { type: 'secret', source: 'user', value: `secret:${SECRET}` } } },
  secrets: { [SECRET]: { owner: '<model>', name: 'relay-login', revision: 1 } },
  'show-secret': { [SECRET]: { owner: '<model>', access: [{ target: 'application-web', role: 'view' }] } },
};

function examineWith(answers) {
  const models = new CliModels(async (words) => {
    const answer = { ...usual, ...answers }[words.includes('--format=tabular') ? 'table' : words[0]];
    if (answer instanceof HopError) throw answer;
    return typeof answer === 'string' ? answer : JSON.stringify(answer);
  });
  return examine({ models, clock: systemClock, thresholds: defaultThresholds, mayQuoteLog: () => true }, model, call);
}

describe('a model that is read through the juju client', () => {
  it('is healthy with relations that are joined', async () => {
    expect((await examineWith({})).diagnosis.verdict).toBe('healthy');
  });

  it('has its suspended relation found', async () => {
    const { diagnosis } = await examineWith({ table: tableWith('suspended') });
    expect(diagnosis.findings).toMatchObject([{ check: 'relation-broken' }]);
  });

  it('is only partly checked if the table cannot be had', async () => {
    const table = new HopError({ hop: 'controller', fault: 'timeout', problem: 'Too slow.', next: 'Wait.' });
    expect((await examineWith({ table })).diagnosis.verdict).toBe('partial');
  });

  it('has a secret followed from its option to its grants', async () => {
    const { diagnosis } = await examineWith({ status: documentWith({ current: 'blocked', message: 'Cannot log in' }) });
    expect(diagnosis.findings[0].cause).toContain('(relay-login), which is not granted to relay');
  });

  it("has an unwell application's actions read, and says what the client cannot reach", async () => {
    const { snapshot } = await examineWith({
      status: documentWith({ current: 'blocked', message: 'Run the send-test action' }),
    });
    expect(snapshot.actions.get('relay')).toEqual({ 'send-test': [{ name: 'to', required: true }] });
    expect(snapshot.unread.messageSources).toContain("does not give a deployed charm's source");
  });

  it('shares with other models a limit on the commands at its controller', async () => {
    let [running, most] = [0, 0];
    const models = new CliModels(async () => {
      most = Math.max(most, ++running);
      await new Promise((resolve) => setImmediate(resolve));
      running--;
      return JSON.stringify(usual.status);
    });
    await Promise.all(Array.from({ length: 20 }, () => models.status(model, call)));
    expect(most).toBe(COMMANDS_AT_ONCE);
  });
});
