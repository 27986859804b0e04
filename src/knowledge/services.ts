/** Charms name a service in their messages by words that are not their endpoint's name. */
export const services = [
  {
    words: ['database', 'db'],
    endpoints: ['database', 'db', 'shared-db', 'db-router', 'mysql', 'pgsql', 'postgresql', 'mongodb'],
    charms: /^(mysql|mariadb|postgresql|percona-cluster|mongodb)(-k8s|-innodb-cluster)?$/,
  },
  {
    words: ['certificate', 'certificates', 'cert', 'certs', 'tls', 'ca'],
    endpoints: ['certificates', 'tls-certificates'],
    charms: /^(vault|vault-k8s|easyrsa|self-signed-certificates)$/,
  },
  { words: ['messaging', 'amqp'], endpoints: ['amqp'], charms: /^rabbitmq/ },
  { words: ['identity'], endpoints: ['identity-service', 'identity-credentials'], charms: /^keystone(-k8s)?$/ },
  { words: ['image'], endpoints: ['image-service'], charms: /^$/ },
  { words: ['compute'], endpoints: ['cloud-compute'], charms: /^nova-compute$/ },
  { words: ['storage-backend'], endpoints: ['ceph'], charms: /^ceph-mon$/ },
  {
    words: ['object-storage', 's3'],
    endpoints: ['object-storage', 's3', 's3-credentials', 's3-parameters'],
    charms: /^(minio|s3-integrator)$/,
  },
  {
    words: ['ingress'],
    endpoints: ['ingress', 'traefik-route'],
    charms: /^(traefik-k8s|istio-pilot|nginx-ingress-integrator)$/,
  },
  { words: ['opensearch'], endpoints: ['opensearch', 'opensearch-client'], charms: /^opensearch$/ },
  { words: ['kafka'], endpoints: ['kafka', 'kafka-client'], charms: /^kafka(-k8s)?$/ },
  { words: ['zookeeper'], endpoints: ['zookeeper'], charms: /^zookeeper(-k8s)?$/ },
  { words: ['redis'], endpoints: ['redis'], charms: /^redis(-k8s)?$/ },
  { words: ['cos-agent'], endpoints: ['cos-agent'], charms: /^(grafana-agent|opentelemetry-collector)$/ },
  { words: ['monitor'], endpoints: ['mon'], charms: /^ceph-mon$/ },
];
