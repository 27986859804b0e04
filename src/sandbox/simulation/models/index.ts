import { model } from '../builders';
import type { ControllerSpec } from '../controller/server';
import type { SimModel } from '../state';
import { billing } from './billing';
import { edge } from './edge';
import { ingest } from './ingest';
import { kubernetes } from './kubernetes';
import { lma } from './lma';
import { orders } from './orders';
import { pki, portal } from './pki';
import { search } from './search';
import { shop } from './shop';
import { streams } from './streams';
import { blog, stagingWordpress } from './wordpress';

/** A healthy observability stack of sidecar charms. */
function cos(): SimModel {
  return model('cos', {
    applications: { alertmanager: { units: 2 }, grafana: {}, loki: {}, prometheus: {} },
    relations: [
      'prometheus:alertmanager alertmanager:alerting',
      'prometheus:metrics-endpoint alertmanager:self-metrics-endpoint',
      'prometheus:metrics-endpoint grafana:metrics-endpoint',
      'prometheus:metrics-endpoint loki:metrics-endpoint',
      'prometheus:grafana-source grafana:grafana-source',
      'loki:grafana-source grafana:grafana-source',
      'loki:alertmanager alertmanager:alerting',
    ],
  });
}

/** The sandbox's models, on controllers of several Juju versions. */
export function sandboxControllers(): ControllerSpec[] {
  return [
    { name: 'microk8s', version: '2.8.0', models: [lma()] },
    { name: 'openstack', version: '2.7.5', models: [kubernetes()] },
    { name: 'prodstack-is-2', version: '2.9.18', models: [stagingWordpress()] },
    { name: 'web', version: '2.9.60', models: [blog('blog'), blog('prod-blog')] },
    { name: 'observability', version: '3.6.28', models: [cos()] },
    { name: 'east', version: '3.6.9', models: [orders(), shop(), pki(), portal(), billing()] },
    { name: 'west', version: '3.6.28', models: [ingest(), streams(), search(), edge()] },
  ];
}
