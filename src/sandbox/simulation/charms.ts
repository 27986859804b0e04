import type { SimApplication } from './state';

/** What a charm brings to an application. Endpoints map a name to an interface. */
export interface CharmSpec extends Partial<
  Pick<
    SimApplication,
    'charm' | 'channel' | 'kind' | 'stateful' | 'certificates' | 'ready' | 'workloadVersion' | 'image' | 'ports'
  >
> {
  provides?: Record<string, string>;
  requires?: Record<string, string>;
  peers?: Record<string, string>;
}

const certificates = 'tls-certificates';
const observability = { kind: 'sidecar', channel: 'latest/stable', certificates: 'signing-requests' } as const;

/** The defaults of an application with one of these names. */
export const knownCharms: Readonly<Record<string, CharmSpec>> = {
  'kubernetes-master': {
    charm: 'cs:~containers/kubernetes-master-808',
    ready: 'Kubernetes master running.',
    workloadVersion: '1.17.4',
    ports: ['6443/tcp'],
    provides: { 'kube-api-endpoint': 'http', 'kube-control': 'kube-control', cni: 'kubernetes-cni' },
    requires: { certificates, etcd: 'etcd', loadbalancer: 'public-address' },
    peers: { coordinator: 'coordinator' },
  },
  'kubernetes-worker': {
    charm: 'cs:~containers/kubernetes-worker-634',
    ready: 'Kubernetes worker running.',
    workloadVersion: '1.17.4',
    ports: ['80/tcp', '443/tcp'],
    provides: { cni: 'kubernetes-cni' },
    requires: { certificates, 'kube-api-endpoint': 'http', 'kube-control': 'kube-control' },
    peers: { coordinator: 'coordinator' },
  },
  etcd: {
    charm: 'cs:~containers/etcd-496',
    ready: 'Healthy with 3 known peers',
    workloadVersion: '3.3.15',
    ports: ['2379/tcp'],
    provides: { db: 'etcd' },
    requires: { certificates },
    peers: { cluster: 'etcd' },
  },
  'kubeapi-load-balancer': {
    charm: 'cs:~containers/kubeapi-load-balancer-704',
    ready: 'Loadbalancer ready.',
    workloadVersion: '1.14.0',
    ports: ['443/tcp'],
    provides: { website: 'http', loadbalancer: 'public-address' },
    requires: { certificates, apiserver: 'http' },
  },
  flannel: {
    charm: 'cs:~containers/flannel-468',
    kind: 'subordinate',
    ready: 'Flannel subnet 10.1.0.0/16',
    workloadVersion: '0.11.0',
    requires: { cni: 'kubernetes-cni', etcd: 'etcd' },
  },
  easyrsa: {
    charm: 'cs:~containers/easyrsa-296',
    ready: 'Certificate Authority ready.',
    workloadVersion: '3.0.1',
    provides: { client: certificates },
  },
  vault: {
    charm: 'cs:vault-37',
    ready: 'Unit is ready (active: true, mlock: enabled)',
    workloadVersion: '1.1.1',
    ports: ['8200/tcp'],
    provides: { certificates, secrets: 'vault-kv' },
    requires: { 'shared-db': 'mysql-shared', etcd: 'etcd' },
    peers: { cluster: 'vault-ha' },
  },
  'percona-cluster': {
    charm: 'cs:percona-cluster-286',
    ready: 'Unit is ready',
    workloadVersion: '5.7.20',
    ports: ['3306/tcp'],
    provides: { 'shared-db': 'mysql-shared' },
    peers: { cluster: 'percona-cluster' },
  },
  'self-signed-certificates': {
    charm: 'ch:amd64/jammy/self-signed-certificates-155',
    certificates: 'signing-requests',
    provides: { certificates },
  },
  prometheus: {
    ...observability,
    charm: 'ch:amd64/focal/prometheus-k8s-210',
    image: 'ubuntu/prometheus:2.52',
    workloadVersion: '2.52.0',
    provides: { 'grafana-source': 'grafana_datasource' },
    requires: { certificates, alertmanager: 'alertmanager_dispatch', 'metrics-endpoint': 'prometheus_scrape' },
    peers: { 'prometheus-peers': 'prometheus_peers' },
  },
  alertmanager: {
    ...observability,
    charm: 'ch:amd64/focal/alertmanager-k8s-128',
    image: 'ubuntu/alertmanager:0.27',
    workloadVersion: '0.27.0',
    provides: { alerting: 'alertmanager_dispatch', 'self-metrics-endpoint': 'prometheus_scrape' },
    requires: { certificates },
    peers: { replicas: 'alertmanager_replica' },
  },
  grafana: {
    ...observability,
    charm: 'ch:amd64/focal/grafana-k8s-117',
    image: 'ubuntu/grafana:9.5',
    workloadVersion: '9.5.3',
    provides: { 'metrics-endpoint': 'prometheus_scrape' },
    requires: { certificates, 'grafana-source': 'grafana_datasource' },
    peers: { grafana: 'grafana_peers' },
  },
  loki: {
    ...observability,
    charm: 'ch:amd64/focal/loki-k8s-161',
    image: 'ubuntu/loki:2.9',
    workloadVersion: '2.9.6',
    provides: { 'grafana-source': 'grafana_datasource', 'metrics-endpoint': 'prometheus_scrape' },
    requires: { certificates, alertmanager: 'alertmanager_dispatch' },
    peers: { replicas: 'loki_replica' },
  },
};
