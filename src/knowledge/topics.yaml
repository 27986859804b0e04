# yaml-language-server: $schema=../../schemas/charm-topics.schema.json
#
# What a status message speaks of, beside what it means. A message has every topic for which one of the conditions holds.
# Checks ask for topics by name, and match no text themselves.
topics:
  pod:
    when: [{ message: '\b(?:container|pebble|pod|image|service|workload)s?\b' }]
    examples: [{ status: blocked, message: Cannot connect to Pebble }]
  peers:
    when: [{ message: '\b(?:leader|leadership|peers?|quorum|members?|primary)\b' }]
    examples: [{ status: waiting, message: Waiting for the leader }]
  storage:
    when: [{ message: '\b(?:storage|volume|disk|mount)' }]
    examples: [{ status: blocked, message: Data volume is not mounted }]
  certificates:
    when: [{ message: 'certificat|\btls\b' }]
    examples: [{ status: blocked, message: Missing TLS relation }]
  configuration:
    when: [{ message: '\bconfig|\boption|\b(?:specify|set|invalid|parameters?)\b' }]
    examples: [{ status: blocked, message: site_url is not set }]
  action:
    when: [{ message: '\bactions?\b' }]
    examples: [{ status: blocked, message: Manual action required }]
  refresh:
    when: [{ message: upgrad|refresh }]
    examples: [{ status: blocked, message: Cannot scale during a refresh }]
  rollback:
    when: [{ message: 'roll ?back|downgrad|version' }]
    examples: [{ status: blocked, message: 'Wrong version, please roll back' }]
  # A blocked charm can name a neighbour for other reasons than that it needs it.
  dependency:
    when:
      - message: 'wait|incomplete|not (?:yet )?(?:ready|available|present)|unavailable|connect|reach|missing|relation|integration|sealed|required|\bdown\b|unhealthy'
    examples: [{ status: blocked, message: Database is not yet available }]
    lookAlikes: [{ status: blocked, message: Invalid database name }]
  own-work:
    when: [{ message: leader|peer|upgrad|refresh|install }]
    examples: [{ status: maintenance, message: Installing packages }]
  wait:
    when: [{ message: wait }]
    examples: [{ status: blocked, message: Cannot start. Waiting for the broker }]
  only-a-wait:
    when: [{ message: '^a?waiting' }]
    examples: [{ status: blocked, message: Awaiting the broker }]
  shortage:
    when: [{ message: insufficient|not enough|quorum|lost|unreachable }]
    examples: [{ status: blocked, message: Not enough members }]
  refresh-under-way:
    when: [{ message: '\b(?:refresh|upgrad)ing\b' }]
    examples: [{ status: maintenance, message: Upgrading packages }]
  setting-up:
    when: [{ message: '^(?:install|configur|initiali[sz]|bootstrap|start|sett|deploy|prepar)\w{0,3}ing\b' }]
    examples: [{ status: maintenance, message: installing charm software }]

  wants-relation:
    when:
      - message: '\b(?:relate|integrate)\b|\b(?:missing|add|needs?|requires?|no)\b(?: [\w''`-]{1,40}){0,3} (?:relation|integration)s?\b(?! data)|\b(?:relation|integration) (?:is )?(?:missing|required|needed)'
    examples: [{ status: blocked, message: Please relate the data-integrator with the desired product }]
    lookAlikes: [{ status: blocked, message: Missing relation data }]
  wants-trust:
    when:
      - message: '\bjuju trust\b|--trust\b|\b(?:app\w{0,8}|charm) (?:is )?(?:not |un)trusted\b|\b(?:needs?|requires?|missing|grant) trust\b'
    examples: [{ status: blocked, message: Deploy it with --trust }]
    lookAlikes: [{ status: blocked, message: The certificate is not trusted }]
  gives-command:
    when: [{ message: '(?:[`''"]|\b(?:run|use|using|try|with):? )(?:juju|kubectl|sudo) [a-z]' }]
    examples: [{ status: blocked, message: 'Conflict: remove this charm using `juju remove-application ntp`' }]
    lookAlikes: [{ status: blocked, message: This charm needs a newer Juju version }]
  forbids-action:
    when:
      - message: '(?:\b(?:do|must|should|may) not|\b(?:don|mustn|shouldn).t|\bnever|\bavoid) (?:\w{1,20} )?(?:run|us|execut|call)'
    examples: [{ status: blocked, message: Do not run the rotate-keys action yet }]
    lookAlikes: [{ status: blocked, message: Not initialised. Run the init action }]
  forbids-change:
    when:
      - message: '(?:\b(?:do|must|should|may) not|\b(?:don|mustn|shouldn).t|\bnever|\bno need to) (?:\w{1,20} )?(?:relate|integrate|add|trust|grant)'
    examples: [{ status: blocked, message: Do not relate it to an ingress }]
    lookAlikes: [{ status: blocked, message: Database not related }]
  option-instead-of-relation:
    when: [{ message: '\bconfigured? or\b|\bor (?:set|configure)\b' }]
    examples: [{ status: blocked, message: Nagios server not configured or related }]
  no-certificate:
    when: [{ status: [blocked, waiting, maintenance, error, unknown], message: certificate }]
    examples: [{ status: waiting, message: Waiting for certificates }]
  no-certificate-authority:
    when:
      - { status: [waiting], message: ^waiting for certificate authority }
      - { status: [blocked], message: '\b(?:missing|waiting|needs?|requires?|no)\b.{0,40}certificate authority' }
      - { status: [blocked], message: '[''"(]certificates[''")] (?:relation |integration )?missing' }
      - { status: [blocked], message: 'missing (?:required )?''?certificates\b|requires tls to be enabled' }
      - status: [blocked]
        message: '\b(?:missing|without|requires?|needs?|waiting for):? (?:an? |the )?(?:tls|certificates?|tls-certificates) (?:relation|integration)'
      - status: [blocked]
        message: '\b(?:tls|certificates?)(?:-pki|-access)? (?:relation|integration) (?:is )?(?:missing|required|needed|not found)'
      - status: [blocked]
        message: '\bmissing (?:required )?(?:relation|integration)s?:? (?:to |with |for )?(?:an? |the )?''?(?:tls|certificates)\b'
    examples:
      - { status: blocked, message: Missing relation to certificate authority. }
      - { status: waiting, message: Waiting for certificate authority }
    # Charmed Kubernetes says this, with the plural, while it has one.
    lookAlikes: [{ status: waiting, message: Waiting for certificates authority }]
  # Charmed Kubernetes up to 1.20 says this for want of certificates, and for other reasons too.
  kubernetes-not-started:
    when:
      - status: [blocked, waiting, maintenance]
        message: '^waiting for (?:master components|kube[\w, -]{1,80}) to start'
    examples: [{ status: waiting, message: 'Waiting for kubelet,kube-proxy to start.' }]

  # The rest are Juju's own words. It leaves the first on an application long after its units have started.
  not-started:
    when: [{ message: '^(?:installing agent|agent initiali[sz]ing|waiting for (?:units to settle|machine|container))' }]
    examples: [{ status: waiting, message: installing agent }]
  no-container:
    when: [{ status: [waiting], message: ^waiting for container$ }]
    examples: [{ status: waiting, message: waiting for container }]
  container-error:
    when: [{ status: [error], message: container reason }]
    examples: [{ status: error, message: 'unknown container reason "Unknown"' }]

# Ways to list missing relations. The first group of each holds the names.
relationLists:
  - '\b(?:missing|required)\b[^:;]{0,40}\b(?:relation|integration)(?:s|\(s\))?: ?([^;.]+)'
  - '\bwaiting for (?:relation|integration)(?:s|\(s\))?(?: to be created)?: ?([^;.]+)'
  # charms.openstack
  - "'([\\w-]+)' missing"
  # ops-sunbeam
  - '\(([\w-]+)\) integration missing'
  # Grafana Agent and the collectors made from it
  - '^(?:missing )?(\[''[\w''|, [\]-]+\]) for '
  - '(?:^|, )([\w-]+): off\b'

# Charms name a service in their messages by words that are not their endpoint's name. `charms` gives that service.
services:
  - words: [database, db]
    endpoints: [database, db, shared-db, db-router, mysql, pgsql, postgresql, mongodb]
    charms:
      [
        mysql,
        mysql-k8s,
        mysql-innodb-cluster,
        mariadb,
        mariadb-k8s,
        percona-cluster,
        postgresql,
        postgresql-k8s,
        mongodb,
        mongodb-k8s,
      ]
  - words: [certificate, certificates, cert, certs, tls, ca]
    endpoints: [certificates, tls-certificates]
    charms: [vault, vault-k8s, easyrsa, self-signed-certificates]
  - { words: [messaging, amqp], endpoints: [amqp], charms: [rabbitmq, rabbitmq-server, rabbitmq-k8s] }
  - { words: [identity], endpoints: [identity-service, identity-credentials], charms: [keystone, keystone-k8s] }
  - { words: [image], endpoints: [image-service], charms: [] }
  - { words: [compute], endpoints: [cloud-compute], charms: [nova-compute] }
  - { words: [storage-backend], endpoints: [ceph], charms: [ceph-mon] }
  - { words: [monitor], endpoints: [mon], charms: [ceph-mon] }
  - words: [object-storage, s3]
    endpoints: [object-storage, s3, s3-credentials, s3-parameters]
    charms: [minio, s3-integrator]
  - words: [ingress]
    endpoints: [ingress, traefik-route]
    charms: [traefik-k8s, istio-pilot, nginx-ingress-integrator]
  - { words: [opensearch], endpoints: [opensearch, opensearch-client], charms: [opensearch] }
  - { words: [kafka], endpoints: [kafka, kafka-client], charms: [kafka, kafka-k8s] }
  - { words: [zookeeper], endpoints: [zookeeper], charms: [zookeeper, zookeeper-k8s] }
  - { words: [redis], endpoints: [redis], charms: [redis, redis-k8s] }
  - words: [cos-agent]
    endpoints: [cos-agent]
    charms: [grafana-agent, opentelemetry-collector]
