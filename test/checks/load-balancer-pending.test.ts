import { describeCheck, saying } from '../support/check-table';
import { ago, event, relation, snapshot, solo } from '../support/snapshots';
import { waiting, webPaste } from '../support/troubles';

const balancer = (name, addresses = [], minutes = 90) => ({
  name,
  type: 'LoadBalancer',
  addresses,
  createdAt: ago(minutes),
});
const edge = (services, ofUnit = {}, parts = {}) =>
  snapshot([solo('edge/0', ofUnit)], { type: 'caas', services, ...parts });
const noAddress = (minutes?) => waiting('Waiting for an external IP', minutes);

describeCheck('load-balancer-pending', {
  fires: [
    [
      'a pending Service under an active unit',
      edge([balancer('edge-lb')]),
      { applications: ['edge'], cause: saying('no load balancer provider') },
    ],
    [
      'a pool that has run out',
      edge([balancer('edge-lb'), balancer('other', ['192.0.2.1'])]),
      { cause: saying('pool or quota') },
    ],
    [
      "the provider's own reason",
      edge(
        [balancer('edge-lb')],
        {},
        {
          events: [event('', 'AllocationFailed', 'no available IPs', { object: { kind: 'Service', name: 'edge-lb' } })],
        },
      ),
      { cause: saying('no available IPs') },
    ],
    [
      "no word of the provider's in a warning about the Service's endpoints",
      edge(
        [balancer('edge-lb')],
        {},
        {
          events: [
            event('', 'FailedToUpdateEndpointSlices', 'node not found', {
              object: { kind: 'Service', name: 'edge-lb' },
            }),
          ],
        },
      ),
      { cause: saying('no load balancer provider'), certainty: 'likely' },
    ],
    ['the message alone, and asks for the Services', webPaste(noAddress()), { lookups: [{ kind: 'services' }] }],
    [
      'the clients as its effects',
      snapshot([solo('edge/0', noAddress(90)), solo('web/0', waiting('Waiting for ingress', 80))], {
        type: 'caas',
        relations: [relation('edge:ingress', 'web:public-ingress')],
      }),
      { effects: [{ check: 'long-wait', applications: ['web'] }] },
    ],
  ],
  silent: [
    ['a Service of a minute', edge([balancer('edge-lb', [], 1)])],
    ['a message that its Service has outlived', edge([balancer('edge-lb', ['192.0.2.1'])], noAddress(90))],
    ['a Service inside the cluster', edge([{ ...balancer('edge'), type: 'ClusterIP' }])],
  ],
});
