# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: OpenSearch
repository: canonical/opensearch-operator
shared:
  - &charm-log
    title: Read the charm's log
    commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
  - &server-log
    title: Read OpenSearch's log
    commands: ['juju ssh -m {model} {unit} sudo snap logs -n 50 opensearch.daemon']
  - &explain
    title: Ask why a shard is not assigned
    commands: ['curl --cacert CA.pem -u admin https://{address}:9200/_cluster/allocation/explain']
  - &keep-nodes Removing or restarting nodes while shards lack copies.
charms:
  - name: opensearch
    needsCertificates:
      protocol: requests
      system: opensearch
      order: 1
      impact: OpenSearch does not start without TLS.
unitLoss:
  - bears: unseen
    majority: always
    why: An index stays up only if its shards have copies on other nodes, which no status shows.
    ask:
      - title: List where each shard's copies are
        commands:
          - 'curl --cacert CA_FILE -u admin https://{address}:9200/_cat/shards'
preChecks:
  - { action: pre-upgrade-check }
inspect: [*server-log]
partners:
  certificates: ['self-signed-certificates:certificates']
  peer-cluster: ['opensearch:peer-cluster-orchestrator']
  s3-credentials: ['s3-integrator:s3-credentials']
actions:
  list-backups: read
  resume-upgrade: rollout
  pre-upgrade-check: disruptive
  force-upgrade: dangerous
  restore: dangerous
  get-password: secret
rules:
  - id: upgrade-paused
    when: { status: [blocked], message: 'verify highest unit is healthy . run .?resume-upgrade' }
    means: refresh-paused
    cause: The highest unit has been refreshed, and the charm waits for a person before it refreshes the rest.
    impact: The nodes run different versions, and shards on the newer one cannot be copied to the older.
    avoid: Changing the scale before the refresh ends, or rolling back to an older OpenSearch, which cannot read the newer one's data.
    advice:
      - title: Check that {newest} is active and serving
        commands: ['juju status -m {model} {application}']
      - title: If it is, go on
        commands: ['juju run -m {model} {application}/leader resume-upgrade']
    action: { name: resume-upgrade, on: leader }
    examples:
      - status: blocked
        message: Upgrading. Verify highest unit is healthy & run `resume-upgrade` action. To rollback, `juju refresh` to last revision
    source: src/upgrade.py
  - id: primary-shards-lost
    when: { status: [blocked], message: "'primary' shards are not assigned" }
    means: fault
    severity: critical
    is: missing primary shards
    cause: The cluster's health is red, because no running node holds some shard.
    usually: a node is down, or its disk is full
    impact: Searches and writes fail on those indices. The others work.
    avoid: Removing the lost node or its storage, or allocating an empty primary. New units, which the message asks for, bring no data back.
    advice:
      - *explain
      - title: Bring back the node that held the shard
        commands: ['juju status -m {model} {application}']
    examples:
      - { status: blocked, message: "1 or more 'primary' shards are not assigned, please scale your application up." }
      - { status: blocked, message: 1 or more 'primary' shards are not assigned in the cluster. Fix unhealthy units }
    source: lib/charms/opensearch/v0/constants_charm.py
  - id: replica-shards-missing
    when: { status: [blocked], message: "'replica' shards are not assigned|horizontal scale up advised" }
    means: degraded
    is: short of replica shards
    cause: The cluster's health is yellow.
    usually: an index wants more copies than there are data nodes, or a node is down or nearly full
    impact: It serves, but losing one more node may lose data.
    avoid: *keep-nodes
    advice:
      - *explain
      - title: If all nodes are up and there are too few, add one
        commands: ['juju add-unit -m {model} {application}']
    examples:
      - { status: blocked, message: "1 or more 'replica' shards are not assigned, please scale your application up." }
    source: lib/charms/opensearch/v0/constants_charm.py
  - id: shards-moving
    when: { status: [maintenance], message: shards are still initializing|need to complete building, forMinutes: 120 }
    means: progress
    is: still moving shards
    cause: Shards are being copied between nodes. That stalls on a full disk, or a node that keeps dropping out.
    impact: It serves, perhaps slowly.
    avoid: *keep-nodes
    advice:
      - title: See how far the copies are
        commands: ["curl --cacert CA.pem -u admin 'https://{address}:9200/_cat/recovery?active_only&v'"]
    examples: [{ status: maintenance, message: Some shards are still initializing / relocating. }]
    source: lib/charms/opensearch/v0/constants_charm.py
  - id: kernel-setting
    when:
      status: [blocked]
      message: '(?<setting>(?:vm|net\.ipv4)\.\w+) should be (?:at (?:least|most) )?(?<value>\d+)'
    means: needs-person
    severity: critical
    is: held back by the kernel setting {setting}
    cause: OpenSearch needs kernel settings that the charm could not make. A container cannot change most of them, so they are set on its host.
    impact: OpenSearch does not start on this unit.
    advice:
      - title: Set it, and any others that the message lists, on the machine or the container's host; keep it in /etc/sysctl.d
        commands: ['sudo sysctl -w {setting}={value}']
    examples:
      - { status: blocked, message: vm.max_map_count should be at least 262144 - vm.swappiness should be at most 1 }
      - { status: blocked, message: net.ipv4.tcp_retries2 should be at most 5 }
    source: lib/charms/opensearch/v0/opensearch_distro.py
  - id: no-tls
    when: { status: [blocked], message: missing TLS relation|relation broken with the TLS operator }
    means: needs-relation
    endpoint: certificates
    cause: OpenSearch does not start without TLS.
    examples: [{ status: blocked, message: Missing TLS relation with this cluster. }]
    source: lib/charms/opensearch/v0/constants_charm.py
  - id: certificates-awaited
    when:
      status: [maintenance]
      message: TLS to be fully configured|requesting new TLS certificates|applying new CA certificate
    means: awaits
    endpoint: certificates
    cause: Each node needs its certificates, and the leader one for the admin user.
    usually: the authority has not issued them all, or a node has not restarted with a new CA
    impact: A node does not start without them.
    advice:
      - *charm-log
    examples:
      - { status: maintenance, message: Waiting for TLS to be fully configured... }
      - { status: maintenance, message: Applying new CA certificate... }
    source: lib/charms/opensearch/v0/constants_charm.py
  - id: certificates-expiring
    when: { status: [blocked], message: 'certificates: .{1,80} need to be refreshed' }
    means: needs-person
    severity: critical
    is: using certificates that are about to expire
    cause: They expire within a week, and the authority has not renewed them.
    impact: Once they expire, nodes and clients cannot connect.
    avoid: Removing the certificates relation to force a renewal.
    advice:
      - title: Look at the application on its certificates endpoint, and at the requests
        commands:
          - juju status -m {model} --relations {application}
          - juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}
    examples: [{ status: blocked, message: 'The certificates: unit-transport, unit-http need to be refreshed.' }]
    source: lib/charms/opensearch/v0/constants_charm.py
  - id: waiting-for-lock
    when: { status: [waiting], message: requesting lock on operation|other units to complete the ops }
    means: progress
    is: queued to start
    cause: Nodes start one at a time under a lock.
    usually: the one that holds it has not come up, or the cluster is too unwell to grant it
    impact: This node holds no shards until it has started.
    avoid: Starting or restarting the nodes by hand, all at once.
    advice:
      - title: Find the unit that holds the lock
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}']
    examples: [{ status: waiting, message: 'Requesting lock on operation: start' }]
    source: lib/charms/opensearch/v0/constants_charm.py
  - id: not-running
    when:
      status: [waiting, blocked]
      message: waiting for opensearch to start|during the start of the opensearch|opensearch service (stopped|is stopping)|no node is up|initializing the security index|admin user
    means: progress
    severity: critical
    is: not running OpenSearch
    cause: The node has not come up.
    usually: too little memory or disk, or no majority of the nodes that can be cluster manager
    impact: Shards on this node have one copy fewer, and those with no other are unavailable.
    avoid: *keep-nodes
    advice:
      - *server-log
      - *charm-log
    examples:
      - { status: waiting, message: Waiting for OpenSearch to start... }
      - { status: blocked, message: An error occurred during the start of the OpenSearch service. }
    source: lib/charms/opensearch/v0/constants_charm.py
  - id: no-orchestrator
    when: { status: [blocked], message: waiting for peer cluster relation|main-cluster-orchestrator removed }
    means: needs-relation
    endpoint: peer-cluster
    cause: With init_hold set, it is one part of a larger cluster, and starts only when related to the main one.
    avoid: Turning init_hold off to start it, which makes a separate cluster.
    examples: [{ status: blocked, message: Cannot start. Waiting for peer cluster relation... }]
    source: lib/charms/opensearch/v0/constants_charm.py
  - id: roles
    when: { status: [blocked], message: 'with current (set of )?roles|roles cannot be both set|removal of \w+ role' }
    means: needs-person
    is: held back by the roles option
    cause: A cluster needs nodes with the cluster_manager and data roles, and neither can be taken from nodes that depend on it.
    advice:
      - title: See its roles, and relate an application that has the missing one, or set the option back
        commands:
          - juju config -m {model} {application} roles
          - juju status -m {model} --relations {application}
    examples:
      - { status: blocked, message: Cannot run cluster with current roles. Waiting for data node... }
      - { status: blocked, message: Removal of cluster_manager role from deployment not allowed. }
    source: lib/charms/opensearch/v0/constants_charm.py
  - id: wrong-peer-cluster
    when:
      status: [blocked]
      message: cluster name don't match|different 'cluster_name'|CA certificate mismatch between|cannot have 2 'failover'|related to non 'main|can only be related to 1 main|cannot be requirer
    means: needs-person
    is: related to a cluster that does not match
    cause: All parts of one cluster need the same cluster_name and certificate authority, with one main orchestrator and at most one failover.
    advice:
      - title: Compare the parts, and remove the relation that does not fit
        commands:
          - juju config -m {model} {application} cluster_name
          - juju status -m {model} --relations
    examples: [{ status: blocked, message: Cluster name don't match with related cluster. Remove relation. }]
    source: lib/charms/opensearch/v0/constants_charm.py
  - id: backups-broken
    when:
      status: [blocked, waiting]
      message: 'backup setup failed|s3 relation (data missing|to be fully)|(related?|missing) (to )?S3'
    means: needs-person
    is: unable to make backups
    cause: The S3 integrator's settings are incomplete or wrong, or it is related to a part of the cluster that is not the orchestrator.
    impact: It serves, but no backup is made.
    advice:
      - *charm-log
      - title: Check and correct the S3 integrator's settings
        commands: ['juju config -m {model} S3-INTEGRATOR']
    examples:
      - { status: blocked, message: 'Backup setup failed, check logs for details' }
      - { status: waiting, message: "Waiting for s3 relation to be fully configured: ['bucket']" }
    source: lib/charms/opensearch/v0/constants_charm.py
  - id: request-failed
    when:
      status: [blocked]
      message: 'failed to create \S+ index|failed to create users for|plugin configuration, check|config changes on the plugin'
    means: fault
    is: unable to apply a change
    cause: OpenSearch refused the charm's request for an index, a user or a plugin setting.
    usually: an invalid name, or a cluster that is unwell
    impact: The client or plugin concerned does not work.
    advice:
      - *charm-log
    examples:
      - { status: blocked, message: failed to create Orders index - deferring index-requested event... }
      - { status: blocked, message: Failed to apply config changes on the plugin. }
    source: lib/charms/opensearch/v0/constants_charm.py
  - id: snap-not-installed
    when: { status: [blocked], message: could not install opensearch }
    means: fault
    is: without the snap
    cause: The snap could not be installed.
    usually: the machine cannot reach the Snap Store or its proxy
    advice:
      - title: See why snapd failed, and which proxy the model sets
        commands:
          - juju ssh -m {model} {unit} sudo snap changes
          - juju model-config -m {model} snap-https-proxy
    examples: [{ status: blocked, message: Could not install OpenSearch. }]
    source: lib/charms/opensearch/v0/constants_charm.py
  - id: backup-running
    when: { status: [maintenance, waiting], message: backup in progress|restore in progress, forMinutes: 240 }
    means: progress
    is: still in a backup or a restore
    cause: A backup or restore takes as long as the data takes to copy. It stalls when the bucket goes out of reach.
    impact: It serves, but indices that are being restored are closed.
    avoid: *keep-nodes
    advice:
      - title: See the state of each backup
        commands: ['juju run -m {model} {application}/leader list-backups']
    examples:
      - { status: maintenance, message: Restore in progress... }
      - { status: waiting, message: 'Backup service cannot be stopped: backup in progress.' }
    source: lib/charms/opensearch/v0/constants_charm.py
exceptions:
  - id: node-failed
    when: { log: \bOpenSearch(Http|HA|NotFullyReady|StartTimeout)Error }
    weight: wrapper
    cause: The charm's call to OpenSearch failed.
    usually: the node being down, or a cluster with no manager or with unassigned shards
    avoid: *keep-nodes
    advice:
      - *server-log
    examples:
      - log: 'charms.opensearch.v0.opensearch_exceptions.OpenSearchHttpError: HTTP error self.response_code=503'
    source: lib/charms/opensearch/v0/opensearch_exceptions.py
