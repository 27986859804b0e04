import { describeCheck, saying } from '../support/check-table';
import { ago, event, pod, snapshot, solo } from '../support/snapshots';
import { blocked, webPaste } from '../support/troubles';

const LOW = 'The node was low on resource: ephemeral-storage.';
const FULL = '0/1 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/disk-pressure: }.';
const evicted = (name, message = LOW, minutes = 600) =>
  pod(name, {
    application: 'web',
    unit: undefined,
    ownerKind: 'ReplicaSet',
    phase: 'Failed',
    reason: 'Evicted',
    message,
    node: 'n2',
    conditions: [],
    createdAt: ago(minutes),
  });
const web = (pods, events = undefined) => snapshot([solo('web/0', {}, { scale: 1 })], { pods, events });

describeCheck('pod-evicted', {
  fires: [
    ['an eviction that leaves no pod', web([evicted('web-a')]), { cause: saying('Node n2 ran low on disk space') }],
    [
      'a pod over its own limit',
      web([evicted('web-a', 'Pod ephemeral local storage usage exceeds the total limit')]),
      { cause: saying('its own limit') },
    ],
    [
      'evictions that recur beside a pod that serves',
      web([pod('web-0')], [event('web-0', 'Evicted', 'The node was low on resource: memory.', { count: 4 })]),
      { severity: 'warning', cause: saying('memory') },
    ],
    [
      'a pod that the full node refuses as its effect',
      snapshot([solo('web/0', blocked(LOW)), solo('api/0', blocked(FULL))], { type: 'caas' }),
      { cause: saying(LOW), effects: [{ check: 'unschedulable' }] },
    ],
    ['a paste', webPaste(blocked(LOW)), { units: ['web/0'] }],
  ],
  silent: [
    ['an old eviction that a new pod has got over', web([pod('web-0'), evicted('web-a')])],
    ['one recent eviction that a new pod has got over', web([pod('web-0')], [event('web-0', 'Evicted', LOW)])],
  ],
});
