import { expect, it } from 'vitest';
import { standingRisksOf } from '../../src/conditions/standing-risks';
import { members, pod, snapshot } from '../support/snapshots';

const on = (...machines) => machines.map((machine) => ({ machine }));
const textsOf = (model) => standingRisksOf(model).map(({ text }) => text);
const cluster = (charm, units, parts = {}) =>
  snapshot([members('db', units, { charm })], { version: '3.6.9', ...parts });

function versions(version, controllerVersion) {
  const model = snapshot([], { version });
  return { ...model, status: { ...model.status, model: { version, controllerVersion } } };
}

it.each([
  [
    cluster('etcd', on('0/lxd/1', '0/lxd/2', '1')),
    'db has 2 of its 3 members on machine 0, whose loss costs it its majority',
  ],
  [cluster('etcd', on('0', '0/lxd/2', '1', '2', '3')), 'db has 2 of its 5 members on machine 0, whose loss leaves 3'],
  [
    cluster('postgresql-k8s', [{}, {}], { pods: [pod('db-0', { node: 'n1' }), pod('db-1', { node: 'n1' })] }),
    'db has 2 of its 2 members on node n1, whose loss stops it',
  ],
  [cluster('mysql', on('0', '1', '2', '3')), 'db has 4 voters, and survives no more failures than 3 would'],
  [versions('3.6.9', '3.6.12'), "Juju 3.6.9 is behind its controller's 3.6.12"],
  [versions('3.6.2', '3.6.2'), 'Juju 3.6.2 lacks the fix for 1 known bug: LP 2093129'],
])('finds a risk (%#)', (model, text) => {
  expect(textsOf(model)).toEqual([text]);
});

it.each([
  ['members on hosts of their own', cluster('etcd', on('0/lxd/1', '1/lxd/1', '2'))],
  ['an application that is no cluster', cluster('ledger', on('0', '0'))],
  ['a member that is leaving', cluster('etcd', [...on('0', '1', '2'), { machine: '0', life: 'dying' }])],
  ['pods that were not read', cluster('mysql-k8s', [{}, {}, {}], { type: 'caas' })],
  ['a workload that keeps its own voters odd', cluster('opensearch', on('0', '1', '2', '3'))],
  ['the last release of a series, beside bugs of the next major version', versions('2.9.60', '2.9.60')],
])('finds none in %s', (_, model) => {
  expect(textsOf(model)).toEqual([]);
});
