import { describe, expect, it } from 'vitest';
import {
  certified,
  easyrsa,
  failed,
  kubernetes,
  NO_AUTHORITY,
  running,
  sealedVault,
  vaultOnEtcd,
  withoutRelations,
} from '../support/fixable';
import { remedyFor } from '../support/remedy';
import { solo, state } from '../support/snapshots';

const request = { remedy: 'relate-certificates', application: 'workers', provider: 'vault' };
const { propose, planOn, precheck, verify } = remedyFor(request);
const ALL = ['etcd', 'lb', 'masters', 'workers'];
const plan = planOn(kubernetes());
const after = (names, says = {}, others = undefined) => kubernetes(others, certified('vault', ...names), says);
const noCa = [solo('vault/0', { workload: state('blocked', 'Missing CA cert') })];
const starting = { workload: state('waiting', 'Waiting for master components to start') };

describe('relate-certificates', () => {
  it('relates the whole cluster in the documented order, naming both endpoints', () => {
    expect(plan.steps.map(({ write }) => write)).toEqual(
      ALL.map((application) => ({
        operation: 'relate-certificates',
        requirer: { application, endpoint: 'certificates' },
        provider: { application: 'vault', endpoint: 'certificates' },
      })),
    );
    expect(plan.steps[0].command).toBe('juju relate -m prod etcd:certificates vault:certificates');
  });

  it('leaves out the etcd that vault stands on, and says so', () => {
    expect(planOn(kubernetes(undefined, [vaultOnEtcd]))).toMatchObject({
      applications: ['lb', 'masters', 'workers'],
      target: expect.stringContaining('etcd cannot use vault'),
    });
  });

  it.each([
    ['a sealed vault', kubernetes([sealedVault]), /Unit is sealed/],
    ['a second provider', kubernetes(undefined, certified('easyrsa', 'lb')), /uses easyrsa/],
    ['a provider that is not there', kubernetes([easyrsa]), /not an authority/],
    ['a related cluster', after(ALL), /have a certificate authority now/],
    ['unknown relations', withoutRelations(kubernetes()), /could not be read/],
  ])('proposes nothing for %s', (_, model, reason) => {
    expect(propose(model)).toEqual({ kind: 'none', reason: expect.stringMatching(reason) });
  });

  it.each([
    [0, 'go', 'nothing has changed', kubernetes()],
    [0, 'skip', 'someone has made the same relation', after(['etcd'])],
    [0, 'moved', 'a later application got another provider', kubernetes(undefined, certified('easyrsa', 'workers'))],
    [0, 'moved', 'vault has been sealed', kubernetes([sealedVault])],
    [0, 'moved', 'vault now stands on etcd', kubernetes(undefined, [vaultOnEtcd])],
    [0, 'wait', 'the relations are unknown', withoutRelations(kubernetes())],
    [1, 'wait', "etcd's relation is not listed yet", kubernetes()],
    [1, 'wait', 'etcd still asks', after(['etcd'], { etcd: { workload: NO_AUTHORITY } })],
    [1, 'wait', 'etcd is not active', after(['etcd'], { etcd: { workload: state('waiting', 'Waiting for peers') } })],
    [1, 'wait', 'etcd is taking its certificate', after(['etcd'], { etcd: running('certificates-relation-changed') })],
    [1, 'wait', 'vault turns out to have no CA', after(['etcd'], {}, noCa)],
    [1, 'go', 'etcd has settled', after(['etcd'])],
    [3, 'wait', 'the masters failed a hook', after(ALL.slice(0, 3), { masters: failed('config-changed') })],
    [3, 'go', 'the masters wait for something else', after(ALL.slice(0, 3), { masters: starting })],
  ])('gates step %i with %s when %s', (step, kind, _, model) => {
    expect(precheck(plan, step, model).kind).toBe(kind);
  });

  it.each([
    ['fixed', 'all have settled', after(ALL)],
    ['not-yet', 'a relation is missing', after(ALL.slice(1))],
    ['not-yet', 'the masters have not started', after(ALL, { masters: starting })],
    ['not-yet', 'a unit waits', after(ALL, { lb: { workload: state('waiting', 'Waiting for certificates') } })],
    ['not-yet', 'vault has no CA', after(ALL, {}, noCa)],
    [
      'not-yet',
      'there are two providers',
      kubernetes(undefined, [...certified('vault', ...ALL), ...certified('easyrsa', 'lb')]),
    ],
    [
      'not-yet',
      'the relations are still joining',
      kubernetes(
        undefined,
        certified('vault', ...ALL).map((each) => ({ ...each, status: state('joining') })),
      ),
    ],
    ['unknown', 'the relations are unknown', withoutRelations(after(ALL))],
  ])('judges %s when %s', (kind, _, model) => {
    expect(verify(plan, model).kind).toBe(kind);
  });
});
