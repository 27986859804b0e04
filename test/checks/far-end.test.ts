import { describe, expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { including, saying } from '../support/check-table';
import { relation, snapshot, solo, state } from '../support/snapshots';
import { blocked, inError } from '../support/troubles';

const UNNAMED = 'Please relate the integrator with the desired product';

function findingsFor(message, { ofDb = {}, keys, inScope = true, charm } = {}) {
  const model = snapshot([solo('web/0', blocked(message, 60), { charm }), solo('store/0', ofDb)], {
    relations: [relation('store:database', 'web:backend-database', { interface: 'mysql_client' })],
  });
  const sent = {
    from: { application: 'store', endpoint: 'database' },
    to: { application: 'web', endpoint: 'backend-database' },
    keys,
    units: [{ name: 'store/0', inScope, keys: [] }],
    secrets: [],
    certificates: [],
  };
  return diagnose({ ...model, relationData: keys && [sent] }).findings;
}

describe('a charm that asks for a relation that it has', () => {
  it.each([
    [UNNAMED, undefined],
    ['Missing relation: backend-database', undefined],
    ['Missing relation: backend-database', 'mysql-router-k8s'],
    ['Missing mysql_client relation', undefined],
    ['Please add a database relation', undefined],
  ])('is explained by the far end that has sent nothing, for "%s" (%s)', (message, charm) => {
    expect(findingsFor(message, { keys: [], charm })).toMatchObject([
      {
        check: 'workload-status',
        cause: saying(/already related on its backend-database endpoint to store, .* store has sent nothing\.$/),
        certainty: 'likely',
        trail: including({ subject: 'store', fact: 'store has sent nothing', source: 'relation-data' }),
      },
    ]);
  });

  it('quotes what an active far end says', () => {
    const ofDb = { workload: state('active', '1 outstanding requests') };
    const [{ cause }] = findingsFor('Missing relation: backend-database', { ofDb });
    expect(cause).toContain('store, which reads active (“1 outstanding requests”)');
  });

  it('names the keys that have come, and asks for them where they were not read', () => {
    const message = 'Missing relation: backend-database';
    expect(findingsFor(message, { keys: ['database', 'version'] })[0].cause).toContain('has sent database and version');
    expect(findingsFor(message)[0].lookups).toContainEqual({ kind: 'relation-data', application: 'web' });
  });

  it('says when no unit has joined', () => {
    expect(findingsFor(UNNAMED, { keys: [], inScope: false })[0].cause).toContain('No unit of store has joined');
  });

  it('folds under a far end that has failed', () => {
    expect(findingsFor(UNNAMED, { ofDb: inError('hook failed: "install"') })).toMatchObject([
      { check: 'hook-failed', effects: [{ applications: ['web'] }] },
    ]);
  });

  it('is not told that it has none where it may mean another', () => {
    expect(findingsFor(UNNAMED)).toMatchObject([
      { check: 'missing-relation', cause: saying('It is related to store, so it wants another'), certainty: 'likely' },
    ]);
  });
});
