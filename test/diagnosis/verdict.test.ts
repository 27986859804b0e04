import { describe, expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { machine, members, snapshot, solo, state } from '../support/snapshots';
import { agentLost, blocked, downMachine, waiting } from '../support/troubles';

const db = (ofUnit = {}, parts = {}) => snapshot([solo('db/0', { agent: state('idle', '', 60), ...ofUnit })], parts);

it.each([
  ['healthy', 'an active unit', db()],
  ['healthy', 'a charm that sets no status', db({ workload: state('unknown') })],
  ['problems', 'a blocked unit', db(blocked('Bad disk', 60))],
  ['unsettled', 'a short wait', db(waiting('Waiting for a sign', 2))],
  ['unsettled', 'a state that no check knows', db({ agent: state('hibernating', '', 60) })],
  ['unsettled', 'a hook that runs', db({ agent: state('executing', 'running config-changed hook', 1) })],
  ['healthy', 'update-status, which runs for ever', db({ agent: state('executing', 'running update-status hook', 1) })],
  ['unsettled', 'a machine on its way', db({}, { machines: [machine('0', { agent: state('pending', '', 1) })] })],
  ['unsettled', 'a busy model', db({}, { modelStatus: state('busy', 'upgrade in progress', 1) })],
  ['partial', 'a cut input', db({}, { gaps: ['The input looks cut.'] })],
  ['partial', 'an unread cluster', db({}, { type: 'caas', clusterFailure: 'It timed out.' })],
])('is %s for %s', (verdict, _, model) => {
  expect(diagnose(model).verdict).toBe(verdict);
});

describe("a finding's identity", () => {
  const idsOf = (model) => diagnose(model).findings.map(({ id }) => id);
  const losing = (units, name = 'prod') => idsOf(snapshot([members('db', units)], { name }));

  it('outlasts its units, and differs between models', () => {
    expect(losing([agentLost, {}, {}])).toEqual(losing([{}, agentLost, agentLost]));
    expect(losing([agentLost, {}], 'staging')).not.toEqual(losing([agentLost, {}]));
  });

  it('differs between machines that hold no unit', () => {
    expect(new Set(idsOf(snapshot([], { machines: [downMachine('0'), downMachine('1'), machine('2')] }))).size).toBe(2);
  });
});
