import fc from 'fast-check';
import { expect, it } from 'vitest';
import { snapshotOfTexts } from '../../support/saved';
import { savedSnapshot } from '../../../src/app/saved/snapshot';
import { diagnose } from '../../../src/checks/diagnose';
import { readLog } from '../../../src/juju/log/read';
import { readStatus } from '../../../src/juju/status/read';
import { readKubectl } from '../../support/kubectl';
import { namespaceSchema, underlyingSchema } from '../../../src/snapshot/cluster';
import { logRecordsSchema } from '../../../src/snapshot/log';
import { damaged, settings, swapped, unlessRefused } from '../../support/damage';
import { fixture } from '../../support/statuses';

const READ_AT = Date.parse('2024-05-02T09:30:00Z');
const [table, all, described, nodes] = ['status', 'get-all', 'describe', 'nodes'].map((name) =>
  fixture(`kubectl/${name}.txt`),
);
const log = fixture('logs/debug-log.txt');
const datedLog = log.replaceAll(': 09:', ': 2024-05-02 09:');
const status = readStatus(table);

const times = { creationTimestamp: '2024-05-02T08:00:00Z' };
const objects = JSON.stringify({
  items: [
    {
      kind: 'Service',
      metadata: { name: 'lb', ...times },
      spec: { type: 'LoadBalancer' },
      status: { loadBalancer: {} },
    },
    { kind: 'PersistentVolumeClaim', metadata: { name: 'data', ...times }, status: { phase: 'Lost' } },
    { kind: 'Node', metadata: { name: 'rack-1' }, status: { conditions: [{ type: 'Ready', status: 'False' }] } },
  ],
});

const asKubectl = (kind) => (text) => savedSnapshot({ status, kubectl: [readKubectl(text, kind)], logs: [] }, READ_AT);
const asLog = (text) => savedSnapshot({ status, kubectl: [], logs: [readLog(text)] }, READ_AT);

it.each([
  ['table of kubectl', damaged(all), asKubectl('pods')],
  ['description', damaged(described), asKubectl('pods')],
  ['table of nodes', damaged(nodes), asKubectl('nodes')],
  ['list of Services, claims and nodes', fc.oneof(damaged(objects), swapped(objects)), asKubectl('pods')],
  ['log', damaged(datedLog), asLog],
  ['paste of them all', damaged(table + all + log + described + nodes), (text) => snapshotOfTexts([text], READ_AT)],
])('reads a damaged %s into a valid snapshot, or refuses it in one line', (_, texts, read) => {
  const check = (text) => {
    const snapshot = unlessRefused(() => read(text));
    if (!snapshot) return;
    namespaceSchema.optional().parse(snapshot.namespace);
    underlyingSchema.parse({ nodes: snapshot.nodes });
    logRecordsSchema.optional().parse(snapshot.log);
    diagnose(snapshot);
  };
  fc.assert(fc.property(texts, check), settings);
});

it('never passes over a pod of a table that is cut anywhere after its count of containers', () => {
  const last = all.indexOf('pod/queue-0');
  for (let end = all.indexOf('0/2', last) + 2; end < all.indexOf('\n', last); end++) {
    const pods = unlessRefused(() => asKubectl('pods')(all.slice(0, end)))?.namespace.pods;
    expect(pods?.at(-1).name ?? 'queue-0', all.slice(last, end)).toBe('queue-0');
  }
});
