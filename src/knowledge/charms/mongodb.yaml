# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
# Later revisions reword many messages, in canonical/mongo-single-kernel-library. The rules fit both wordings.
name: MongoDB
repository: canonical/mongodb-operator
shared:
  - &charm-log
    title: Read the charm's log
    commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
  - &server-log
    title: Read MongoDB's log
    only: machines
    commands:
      - juju ssh -m {model} {unit} sudo tail -n 50 /var/snap/charmed-mongodb/common/var/log/mongodb/mongodb.log
  - &pod-log
    title: Read MongoDB's log
    only: kubernetes
    commands: ['kubectl -n {namespace} exec {pod} -c mongod -- tail -n 50 /var/log/mongodb/mongodb.log']
  - &keep-data Removing units or their storage, or forcing a new member list, while members with newer data may return.
charms:
  - name: mongodb
  - name: mongodb-k8s
cluster:
  primary: '^Primary\b|\bas PRIMARY\b'
  majority: always
  impact: Writes fail, and so do reads that do not allow a secondary.
  avoid: *keep-data
  advice:
    - *server-log
    - *pod-log
    - title: Bring back the members that are down; a majority then elects a primary by itself
unitLoss:
  - bears: replicas
    ask:
      - title: Ask which member is the primary
        commands:
          - 'juju run -m {model} {application}/leader get-primary'
preChecks:
  - { action: pre-refresh-check }
inspect: [*server-log, *pod-log]
partners:
  sharding: ['mongodb:config-server', 'mongodb-k8s:config-server']
  config-server: ['mongodb:sharding', 'mongodb-k8s:sharding']
  certificates: ['self-signed-certificates:certificates']
  s3-credentials: ['s3-integrator:s3-credentials']
actions:
  get-primary: read
  list-backups: read
  resume-refresh: rollout
  pre-refresh-check: disruptive
  force-refresh-start: dangerous
  restore: dangerous
  get-password: secret
rules:
  - id: role
    when: { status: [active], message: '^Primary\.?$' }
    means: fine
    examples: [{ status: active, message: Primary }]
    source: lib/charms/mongodb/v0/set_status.py
  - id: drained
    when: { status: [active], message: shard drained from cluster }
    means: fine
    examples: [{ status: active, message: 'Shard drained from cluster, ready for removal' }]
    source: lib/charms/mongodb/v1/shards_interface.py
  - id: refresh-paused
    when: { status: [blocked], message: 'verify highest unit is healthy . run .?resume-refresh' }
    means: refresh-paused
    cause: The highest unit has been refreshed, and the charm waits for a person before it refreshes the rest.
    impact: The members run different versions, and the charm puts off its other work.
    avoid: Changing the scale or relations before the refresh ends.
    advice:
      - title: Check that {newest} is active and serving
        commands: ['juju status -m {model} {application}']
      - title: If it is, go on; if not, refresh back to the earlier revision
        commands: ['juju run -m {model} {application}/leader resume-refresh']
    action: { name: resume-refresh, on: leader }
    examples:
      - status: blocked
        message: Refreshing. Verify highest unit is healthy & run `resume-refresh` action. To rollback, `juju refresh` to last revision
    source: lib/charms/mongodb/v0/upgrade_helpers.py
  - id: no-primary
    when: { status: [waiting], message: primary re-election }
    means: no-primary
    severity: critical
    is: unable to find a primary
    cause: This member reaches no primary. An election needs more than half of the members to be up and to see each other.
    avoid: *keep-data
    advice:
      - *server-log
      - *pod-log
    examples: [{ status: waiting, message: Waiting for primary re-election.. }]
    source: lib/charms/mongodb/v0/set_status.py
  - id: syncing
    when: { status: [waiting, maintenance], message: member is syncing|syncing member, forMinutes: 120 }
    means: progress
    is: still catching up
    cause: The member is copying or replaying data. It never ends if it has fallen behind the oldest entry of the primary's oplog.
    impact: It cannot be read or become primary, so there is less redundancy.
    avoid: Restarting it during a first copy, which then starts over.
    advice:
      - *server-log
      - *pod-log
    examples:
      - { status: waiting, message: Member is syncing... }
      - { status: maintenance, message: Syncing member... }
    source: lib/charms/mongodb/v0/set_status.py
  - id: not-a-member
    when:
      status: [waiting, maintenance, blocked]
      message: member being added|adding member|member is removing|removing member|to reconfigure replica set|replica set reconfiguration|to reconnect to unit|reconnection to mongo|^(not reachable/healthy|\(not reachable/healthy\)|DOWN|UNKNOWN)$|unexpected error found in replica set
    means: not-joined
    is: outside the replica set
    cause: The replica set does not count this unit as a healthy member. The leader changes members one at a time, and only with a primary and none still syncing.
    avoid: *keep-data
    advice:
      - *server-log
      - *pod-log
      - title: Read the leader's attempts
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}']
    examples:
      - { status: waiting, message: Member being added.. }
      - { status: waiting, message: Member is removing... }
      - { status: waiting, message: waiting to reconfigure replica set }
      - { status: waiting, message: Waiting to reconnect to unit.. }
      - { status: maintenance, message: Adding member... }
      - { status: blocked, message: (not reachable/healthy) }
    source: lib/charms/mongodb/v0/set_status.py
  - id: not-running
    when:
      status: [waiting, blocked]
      message: couldn't start MongoDB$|waiting for (MongoDB|mongod) to start|mongod is not ready|failed to start services|failed to open TCP port|to initialise replica set|replica set initialisation
    means: progress
    severity: critical
    is: not running MongoDB
    cause: mongod does not start or answer.
    usually: a full disk, a processor without AVX or a bad key file or certificate
    advice:
      - *server-log
      - *pod-log
    examples:
      - { status: waiting, message: waiting for MongoDB to start }
      - { status: blocked, message: couldn't start MongoDB }
      - { status: waiting, message: waiting to initialise replica set }
    source: src/charm.py
  - id: no-metrics
    when: { status: [blocked, waiting], message: couldn't start mongodb exporter|mongodb-exporter to start }
    means: progress
    is: without the metrics exporter
    cause: The exporter service did not start.
    impact: The database serves, but is not monitored.
    advice:
      - *charm-log
    examples:
      - { status: blocked, message: couldn't start mongodb exporter }
      - { status: waiting, message: Waiting for mongodb-exporter to start... }
    source: src/charm.py
  - id: snap-not-installed
    when: { status: [blocked], message: (couldn't|could not) install MongoDB }
    means: fault
    is: without the snap
    cause: The snap could not be installed.
    usually: the machine cannot reach the Snap Store or its proxy
    advice:
      - title: See why snapd failed, and which proxy the model sets
        commands:
          - juju ssh -m {model} {unit} sudo snap changes
          - juju model-config -m {model} snap-https-proxy
    examples: [{ status: blocked, message: couldn't install MongoDB }]
    source: src/charm.py
  - id: no-shards
    when: { status: [blocked], message: missing relation to shard }
    means: needs-relation
    endpoint: config-server
    cause: A config server holds no data of its own, and has no shard.
    impact: The cluster can store nothing.
    examples: [{ status: blocked, message: missing relation to shard(s) }]
    source: lib/charms/mongodb/v1/shards_interface.py
  - id: no-config-server
    when: { status: [blocked], message: missing relation to config.server }
    means: needs-relation
    endpoint: sharding
    cause: Its role is shard, and a shard serves only through a config server.
    examples: [{ status: blocked, message: missing relation to config server }]
    source: lib/charms/mongodb/v1/shards_interface.py
  - id: shards-unreachable
    when: { status: [blocked], message: 'shards?:? .{1,200} (is|are) unreachable|unreachable shards' }
    means: awaits
    severity: critical
    endpoint: config-server
    is: unable to reach a shard
    cause: The config server gets no answer from a shard, which is down, has no primary or is cut off.
    impact: Queries that touch that shard's data fail.
    avoid: Removing the shard or its relation, since its data cannot be drained.
    advice:
      - title: Look at that shard's units
        commands: ['juju status -m {model} --relations']
    examples: [{ status: blocked, message: shards shard-one are unreachable. }]
    source: lib/charms/mongodb/v1/shards_interface.py
  - id: config-server-unreachable
    when:
      status: [blocked, maintenance, waiting]
      message: config server unreachable|not added to config-server|not yet shard aware|adding shard to config-server|for config-server to remove shard
    means: awaits
    endpoint: sharding
    cause: The config server has not taken this shard in or let it go. It is down, has no primary or is cut off.
    impact: This shard's data may be out of the routers' reach.
    avoid: Removing the shard before it has drained, which loses its data.
    advice:
      - title: Look at the config server's units
        commands: ['juju status -m {model} --relations {application}']
    examples:
      - { status: blocked, message: Config server unreachable }
      - { status: blocked, message: Shard is not yet shard aware }
      - { status: maintenance, message: Adding shard to config-server }
      - { status: waiting, message: Waiting for config-server to remove shard }
    source: lib/charms/mongodb/v1/shards_interface.py
  - id: draining
    when: { status: [maintenance], message: draining shard, forMinutes: 240 }
    means: progress
    is: still draining a shard
    cause: The shard's data is moving to the others. That stalls when the balancer is off, a chunk is too large, or a database has this shard as its primary.
    impact: The cluster serves, and the shard cannot yet be removed.
    avoid: Removing the shard or its units before it has drained, which loses its data.
    advice:
      - title: See how many chunks and databases remain
        commands: ['juju debug-log -m {model} --replay --no-tail --include {unit} | tail -n 100']
    examples: [{ status: maintenance, message: Draining shard from cluster }]
    source: lib/charms/mongodb/v1/shards_interface.py
  - id: drain-failed
    when: { status: [blocked], message: failed to drain shard }
    means: fault
    is: unable to drain
    cause: MongoDB returned an error while moving this shard's data away, so some of it is still here.
    impact: The cluster serves, and the shard cannot yet be removed.
    avoid: Removing the shard or its units, which loses that data.
    advice:
      - *charm-log
    examples: [{ status: blocked, message: Failed to drain shard from cluster }]
    source: lib/charms/mongodb/v1/shards_interface.py
  - id: internal-router-down
    when: { status: [blocked, waiting], message: internal mongos is not running }
    means: fault
    is: not running the internal mongos
    cause: The config server's router has stopped, and the charm manages shards and users through it.
    impact: Shards and users cannot be added or removed.
    advice:
      - title: See why it stopped
        only: machines
        commands: ['juju ssh -m {model} {unit} sudo snap logs -n 50 charmed-mongodb.mongos']
      - title: See why it stopped
        only: kubernetes
        commands: ['kubectl -n {namespace} logs {pod} --tail=50 -c mongod']
    examples:
      - { status: blocked, message: Internal mongos is not running. }
      - { status: waiting, message: Internal mongos is not running... }
    source: lib/charms/mongodb/v1/shards_interface.py
  - id: credentials-differ
    when:
      status: [waiting, blocked]
      message: to sync (credentials|passwords|internal membership)|passwords to be synced|syncing passwords|failed to rotate cluster secrets
    means: progress
    is: out of step with the cluster's credentials
    cause: A password, key file or certificate has changed, and some member or shard has not taken it up. That one needs a primary to do so.
    impact: Parts of the cluster may refuse each other's connections.
    avoid: Changing the password again before all parts agree.
    advice:
      - title: Find the part that refuses the login
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}']
    examples:
      - { status: waiting, message: Waiting to sync passwords across the cluster }
      - { status: blocked, message: Failed to rotate cluster secrets }
    source: lib/charms/mongodb/v1/shards_interface.py
  - id: tls-wanted
    when: { status: [blocked], message: requires TLS to be enabled|TLS must be enabled in }
    means: needs-relation
    endpoint: certificates
    cause: The config server uses TLS, so every shard must too, from the same authority.
    impact: This shard cannot talk to the cluster.
    examples: [{ status: blocked, message: Shard requires TLS to be enabled. }]
    source: lib/charms/mongodb/v1/shards_interface.py
  - id: tls-differs
    when:
      status: [blocked]
      message: "has TLS enabled, but config-server|CA don't match|^CA mismatch|TLS (must|to) be disabled"
    means: needs-person
    is: at odds with the config server over TLS
    cause: All parts of a sharded cluster must use TLS from one authority, or none may.
    impact: This shard cannot talk to the cluster.
    advice:
      - title: See which authority each part has, and relate all to the same one
        commands: ['juju status -m {model} --relations']
    examples:
      - { status: blocked, message: 'Shard has TLS enabled, but config-server does not.' }
      - { status: blocked, message: Shard CA and Config-Server CA don't match. }
    source: lib/charms/mongodb/v1/shards_interface.py
  - id: relation-against-role
    when:
      status: [blocked]
      message: 'config role must be|(interface|relation) (cannot|can only) be used by|sharding roles do not support|^invalid [\w-]+ relation|role config option is invalid'
    means: needs-person
    is: related in a way that the role forbids
    cause: The role option decides which relations are legal. Clients of a sharded cluster go through mongos, and only the config server takes backups.
    impact: That relation is not served.
    avoid: Changing role on a deployed application, which the charm does not support.
    advice:
      - title: Compare the role with the relations, and remove the one that does not fit
        commands:
          - juju config -m {model} {application} role
          - juju status -m {model} --relations {application}
    examples:
      - { status: blocked, message: sharding interface cannot be used by replicas }
      - { status: blocked, message: Sharding roles do not support database interface. }
      - { status: blocked, message: 'Relation to s3-integrator is not supported, config role must be config-server' }
    source: lib/charms/mongodb/v1/shards_interface.py
  - id: revisions-differ
    when:
      status: [blocked, waiting]
      message: not up-to date with config-server|charm revision mismatch|shards to upgrade/downgrade
    means: needs-person
    is: on another revision than the rest of the cluster
    cause: The config server and its shards run different revisions, as when a refresh of the cluster was left half done.
    impact: The cluster serves, but the charm puts off changes to its shards.
    advice:
      - title: Refresh the shards that lag to the config server's revision, one at a time, each after its check
        risk: disruptive
        commands:
          - juju run -m {model} SHARD/leader pre-refresh-check
          - juju refresh -m {model} SHARD --revision REVISION
    examples:
      - { status: blocked, message: Charm revision (190) is not up-to date with config-server (199). }
      - { status: waiting, message: Waiting for shards to upgrade/downgrade to revision 199. }
    source: lib/charms/mongodb/v0/set_status.py
  - id: backups-broken
    when:
      status: [blocked]
      message: s3 (credentials|configurations) are in|configure s3 backup|(incorrect|incompatible|missing|invalid) s3 |configurations in the s3-credentials|create s3 bucket|pbm error|couldn't start pbm
    means: needs-person
    is: unable to make backups
    cause: The backup agent cannot use the bucket.
    usually: the S3 integrator's credentials, endpoint, region or bucket are wrong
    impact: The database serves, but no backup is made.
    advice:
      - *charm-log
      - title: Check and correct the S3 integrator's settings
        commands: ['juju config -m {model} S3-INTEGRATOR']
    examples:
      - { status: blocked, message: s3 credentials are incorrect. }
      - { status: blocked, message: s3 configurations are incompatible. }
      - { status: blocked, message: couldn't configure s3 backup options. }
    source: lib/charms/mongodb/v1/mongodb_backups.py
  - id: backup-running
    when:
      status: [maintenance]
      message: (backup|restore) started/running|^(backing up|restoring)\.\.\.
      forMinutes: 240
    means: progress
    is: still in a backup or a restore
    cause: A backup or restore takes as long as the data takes to copy. It stalls when a member or the bucket goes out of reach.
    impact: The database serves during a backup, and not during a restore.
    avoid: Restarting units or removing the S3 relation during a restore.
    advice:
      - title: See the state of each backup
        commands: ['juju run -m {model} {application}/leader list-backups']
    examples: [{ status: maintenance, message: "backup started/running, backup id:'2025-01-07T10:00:00Z'" }]
    source: lib/charms/mongodb/v1/helpers.py
  - id: backups-starting
    when: { status: [waiting], message: to sync s3 configurations|waiting for pbm to start }
    means: progress
    is: not ready for backups
    cause: The backup agent has not started, or is still reading the bucket's list of backups.
    impact: The database serves, but no backup can be made.
    advice:
      - *charm-log
    examples:
      - { status: waiting, message: waiting to sync s3 configurations. }
      - { status: waiting, message: waiting for pbm to start }
    source: lib/charms/mongodb/v1/mongodb_backups.py
  - id: switching-tls
    when: { status: [maintenance], message: ^(en|dis)abling TLS }
    means: progress
    is: switching TLS
    cause: Each member needs both its certificates from the authority, and then restarts.
    impact: Members with and without TLS may not reach each other.
    advice:
      - title: Look at the certificate authority
        commands: ['juju status -m {model} --relations {application}']
    examples: [{ status: maintenance, message: enabling TLS }]
    source: lib/charms/mongodb/v1/mongodb_tls.py
exceptions:
  - id: no-server
    when: { log: pymongo\.errors\.(ServerSelectionTimeoutError|NotPrimaryError|AutoReconnect) }
    weight: wrapper
    cause: The charm reached no MongoDB primary.
    usually: mongod being down, or a replica set with no majority
    avoid: *keep-data
    advice:
      - *server-log
      - *pod-log
    retry: useless
    examples:
      - log: 'pymongo.errors.ServerSelectionTimeoutError: No replica set members match selector "Primary()", Timeout: 1.0s'
    source: lib/charms/mongodb/v1/mongodb.py
