import { expect, it } from 'vitest';
import { snapshotOfTexts } from '../../support/saved';
import { diagnose } from '../../../src/checks/diagnose';
import { examine } from '../../../src/collect/examine';
import { eventObject, podObject } from '../../../src/sandbox/simulation/cluster/objects';
import {
  claimObject,
  claimsOf,
  nodeObject,
  serviceObject,
  servicesOf,
} from '../../../src/sandbox/simulation/cluster/underlying';
import { fullStatus } from '../../../src/sandbox/simulation/controller/full-status';
import { model } from '../../../src/sandbox/simulation/index';
import { orders } from '../../../src/sandbox/simulation/models/orders';
import { shop } from '../../../src/sandbox/simulation/models/shop';
import { World } from '../../../src/sandbox/simulation/world';
import { HOUR } from '../../../src/text/time';
import { liveSources } from '../../support/live-sources';
import { call } from '../../support/proxy';

/** What an operator would save of a simulated model: its status, everything from kubectl, and its debug log. */
function filesOf({ simulation, sources }) {
  const [controller] = simulation.controllers;
  const [made] = controller.models;
  const world = new World(sources.clock, 0);
  const scene = { world, controller, model: made };
  const ofKind = (kind, items, render) => items.map((item) => ({ kind, ...render(scene, item) }));
  const items = [
    ...ofKind(
      'Pod',
      made.pods.toSorted((a, b) => a.name.localeCompare(b.name)),
      podObject,
    ),
    ...ofKind('Event', made.events, eventObject),
    ...ofKind('Service', servicesOf(scene), serviceObject),
    ...ofKind('PersistentVolumeClaim', claimsOf(scene), claimObject),
    ...ofKind('Node', simulation.nodes, (_, node) => nodeObject(world, node)),
  ];
  const line = ({ entity, at, level, module, message }) =>
    `${entity}: ${world.iso(at).slice(0, 19).replace('T', ' ')} ${level} ${module} ${message}`;
  return [
    JSON.stringify(fullStatus(scene, { 'include-storage': true })),
    ...(made.type === 'caas' ? [JSON.stringify({ apiVersion: 'v1', items })] : []),
    ...(made.log.length > 0 ? [made.log.map(line).join('\n')] : []),
  ];
}

const web = (unit, more = {}) =>
  Object.assign(
    model('site', { applications: { web: { kind: 'sidecar', units: [{ since: -HOUR, ...unit }] } } }),
    more,
  );

function onDeadNode() {
  const made = web({ workload: ['unknown', 'agent lost'], agent: ['lost'] });
  Object.assign(made.pods.at(-1), { node: 'node-2', deletedAt: -HOUR });
  return made;
}

const waiting = { workload: ['waiting', 'Waiting to start'] };
const loadBalancers = [{ name: 'web-lb', application: 'web', createdAt: -HOUR }];
const storage = [
  { id: 'data/0', unit: 'web/0', status: { value: 'error', message: 'volume limit reached', since: -HOUR } },
];

it.each([
  ['a log', shop, /ApiError/],
  ['nodes', onDeadNode, /node-2/],
  ['Services', () => web(waiting, { loadBalancers }), /no external address/],
  ['claims', () => web(waiting, { claims: { 'data-web-0': { phase: 'Lost' } } }), /data-web-0/],
  ['storage', () => web(waiting, { storage }), /volume limit reached/],
  ['machines', orders, /no primary/],
])('finds the same in files as in a live model, where the cause is in %s', async (_, make, cause) => {
  const live = await liveSources(make());
  Object.assign(live.simulation.nodes[1], make === onDeadNode && { state: 'silent', since: -HOUR });

  const { snapshot, diagnosis } = await examine(live.sources, live.model, call);
  const saved = snapshotOfTexts(filesOf(live), 0);

  expect(`${diagnosis.findings[0].summary} ${diagnosis.findings[0].cause}`).toMatch(cause);
  // These files do not name the controller or the owner, and hold no history.
  expect(diagnose({ ...saved, model: snapshot.model, histories: snapshot.histories }).findings).toEqual(
    diagnosis.findings,
  );
});
