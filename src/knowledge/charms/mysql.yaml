# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: MySQL
repository: canonical/mysql-operator
shared:
  - &charm-log
    title: Read the charm's log
    commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
  - &status
    title: See each member's state
    commands: ['juju run -m {model} {application}/leader get-cluster-status']
  - &server-log
    title: Read MySQL's log
    only: machines
    commands:
      - juju ssh -m {model} {unit} sudo tail -n 50 /var/snap/charmed-mysql/common/var/log/mysql/error.log
  - &pod-log
    title: Read MySQL's log
    only: kubernetes
    commands: ['kubectl -n {namespace} exec {pod} -c mysql -- tail -n 50 /var/log/mysql/error.log']
  - &keep-data Removing units, recreate-cluster, or forcing promote-to-primary while other members may still run. These lose writes or split the cluster.
charms:
  - name: mysql
  - name: mysql-k8s
cluster:
  primary: '^(Primary|Standby)\b'
  majority: always
  impact: Writes fail, for the routers and their clients too.
  avoid: *keep-data
  advice:
    - *status
    - *server-log
    - *pod-log
    - title: Bring back the members that are down; the charm then restarts the group by itself, at update-status
unitLoss:
  - bears: replicas
    ask:
      - title: See each member's state
        commands:
          - 'juju run -m {model} {application}/leader get-cluster-status'
preChecks:
  - { action: pre-upgrade-check }
inspect: [*status, *server-log, *pod-log]
partners:
  certificates: ['self-signed-certificates:certificates']
  s3-parameters: ['s3-integrator:s3-credentials']
actions:
  get-cluster-status: read
  list-backups: read
  create-replication: repair
  rejoin-cluster: repair
  resume-upgrade: rollout
  pre-upgrade-check: disruptive
  promote-to-primary: dangerous
  recreate-cluster: dangerous
  restore: dangerous
  get-password: secret
rules:
  - id: standby-behind
    when: { status: [active], message: '^Standby \((?!ok\))' }
    means: degraded
    is: on standby, and not replicating
    cause: The cluster set does not report this standby as OK.
    usually: its link to the primary cluster is broken, or a failover has invalidated it
    impact: It falls behind, so a failover to it would lose writes.
    avoid: Promoting it while the primary cluster is up.
    advice:
      - title: See the state of the cluster set
        commands: ['juju run -m {model} {application}/leader get-cluster-status cluster-set=true']
      - title: If it is invalidated, rejoin it from the primary cluster
        commands: ['juju run -m {model} PRIMARY-CLUSTER/leader rejoin-cluster cluster-name=NAME']
    examples:
      - { status: active, message: Standby (invalidated) }
      - { status: active, message: Standby (OK_NOT_REPLICATING) }
    source: lib/charms/mysql/v0/mysql.py
  - id: role
    when: { status: [active], message: ^(Primary|Standby)$ }
    means: fine
    examples: [{ status: active, message: Primary }]
    source: lib/charms/mysql/v0/mysql.py
  - id: spare
    when: { status: [waiting, blocked], message: cluster reached max size }
    means: fine
    cause: A group has nine members at most, and further units stand by.
    examples:
      - { status: waiting, message: Cluster reached max size of 9 units. Standby. }
      - { status: blocked, message: Cluster reached max size of 9 units. Standby. }
    source: src/charm.py
  - id: no-primary
    when:
      status: [maintenance, waiting, blocked]
      message: 'cluster has no primary|unable to (query|find) cluster primary|to get cluster primary from peers|failed to retrieve (the )?cluster primary'
    means: no-primary
    severity: critical
    is: unable to find a primary
    cause: No member that this unit can reach is the primary, which takes a majority that is online.
    avoid: *keep-data
    advice:
      - *status
      - *server-log
      - *pod-log
    examples:
      - { status: maintenance, message: Cluster has no primary. }
      - { status: waiting, message: waiting to get cluster primary from peers }
      - { status: blocked, message: Failed to retrieve cluster primary address }
    source: src/charm.py
  - id: recovery-failed
    when: { status: [blocked], message: failed to recover cluster|before rebooting from complete outage }
    means: no-majority
    severity: critical
    is: unable to restart the cluster
    cause: All members were offline, and the leader failed to start the group again. It must reach every member, and none may hold transactions that it lacks.
    impact: There is no database.
    avoid: *keep-data
    advice:
      - title: Read why it failed
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
      - title: Get MySQL running and reachable on every unit; the charm tries again at update-status
    examples: [{ status: blocked, message: failed to recover cluster. }]
    source: src/charm.py
  - id: offline
    when: { status: [maintenance], message: ^(offline|error)$ }
    means: not-joined
    severity: critical
    is: out of the replication group
    cause: MySQL runs, but has left the group, and the charm has failed to rejoin it.
    usually: a restart, a network fault or a transaction that it could not apply
    avoid: *keep-data
    advice:
      - *status
      - *server-log
      - *pod-log
    examples:
      - { status: maintenance, message: offline }
      - { status: maintenance, message: ERROR }
    source: src/charm.py
  - id: unreachable
    when:
      status: [maintenance, blocked]
      message: ^unreachable$|unable to get member state|recover from an unreachable state
    means: not-joined
    severity: critical
    is: not answering as a member
    cause: The charm cannot query MySQL here. It is down or restarting.
    usually: a full disk or a lack of memory
    avoid: *keep-data
    advice:
      - *server-log
      - *pod-log
      - *status
    examples:
      - { status: maintenance, message: UNREACHABLE }
      - { status: maintenance, message: Unable to get member state }
      - { status: blocked, message: Unable to recover from an unreachable state }
    source: src/charm.py
  - id: recovering
    when:
      status: [maintenance]
      message: '^recovering( unit after (restart|upgrade))?$|^joining the cluster'
      forMinutes: 60
    means: progress
    is: still catching up
    cause: The member is copying or replaying data. That never ends if writes come faster than it applies them, or if its donor is out of reach.
    impact: It serves nothing yet, so there is less redundancy.
    avoid: Restarting it, which starts the copy over.
    advice:
      - *status
      - *server-log
      - *pod-log
    examples:
      - { status: maintenance, message: recovering }
      - { status: maintenance, message: joining the cluster }
    source: src/charm.py
  - id: not-joined
    when: { status: [waiting], message: 'waiting (for instance )?to join (the cluster|in queue)' }
    means: not-joined
    is: waiting to join the cluster
    cause: Units join one at a time, under a lock that the primary keeps.
    usually: there is no primary that it can reach, or another unit's join holds the lock
    advice:
      - *status
      - *charm-log
    examples:
      - { status: waiting, message: Waiting to join the cluster }
      - { status: waiting, message: Waiting for instance to join the cluster }
    source: src/charm.py
  - id: not-set-up
    when:
      status: [blocked, waiting, maintenance]
      message: failed to (install and configure|initialize mysql|configure instance|create custom mysqld|restart mysqld)|waiting to start mysql|^(starting|initialising) mysqld|setting up cluster node|^restarting mysql
    means: progress
    severity: critical
    is: not running MySQL
    cause: MySQL has not been installed or started.
    usually: too little memory or disk, or no route to the Snap Store
    advice:
      - *charm-log
      - *server-log
      - *pod-log
    examples:
      - { status: blocked, message: Failed to configure instance for InnoDB }
      - { status: waiting, message: Waiting to start MySQL }
      - { status: maintenance, message: Starting mysqld }
    source: src/charm.py
  - id: standalone
    when: { status: [blocked], message: standalone read-only unit|recreate or rejoin cluster }
    means: needs-person
    is: left over from a standby cluster
    cause: Its replication relation was removed, which dissolved this cluster. Each unit keeps its data.
    impact: It can be read, but takes no writes and gets no new data.
    avoid: recreate-cluster while clients also write to the other site, since the two would diverge.
    advice:
      - title: Relate it to the primary cluster again or, if it is to stand alone, make it a cluster of its own
        commands: ['juju run -m {model} {application}/leader recreate-cluster']
    examples:
      - { status: blocked, message: Standalone read-only unit. }
      - { status: blocked, message: Recreate or rejoin cluster. }
    source: lib/charms/mysql/v0/async_replication.py
  - id: replication-not-started
    when: { status: [blocked], message: ready to create replication }
    means: needs-person
    is: waiting to start replication
    cause: The two clusters are related, and replication starts only on request.
    impact: This cluster serves, and the other site has no copy yet.
    advice:
      - title: Start it. The other cluster becomes a read-only copy of this one
        commands: ['juju run -m {model} {application}/leader create-replication']
    examples: [{ status: blocked, message: Ready to create replication }]
    source: lib/charms/mysql/v0/async_replication.py
  - id: replica-has-data
    when: { status: [blocked], message: user data found }
    means: needs-person
    is: refusing to become a standby
    cause: This cluster has databases of its own, which replication would overwrite.
    impact: This cluster keeps its data, and the other site has no standby.
    avoid: Dropping them before you are sure that the relation runs the right way.
    advice:
      - title: Check which side offers and which consumes, and read the charm's instructions
        commands:
          - juju status -m {model} --relations {application}
          - juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}
    examples: [{ status: blocked, message: 'User data found, aborting async replication setup' }]
    source: lib/charms/mysql/v0/async_replication.py
  - id: replication-refused
    when:
      status: [blocked]
      message: (remove|unrelate from the) replication-offer relation|version mismatch with primary cluster|before running create-replication|replica cluster not dissolved
    means: needs-person
    is: refusing replication between sites
    cause: Both clusters must be healthy and run the same MySQL, and only one that is not itself a standby can offer replication.
    impact: There is no standby site to fail over to.
    advice:
      - title: See the state of the cluster set, and the charm's reason
        commands:
          - juju run -m {model} {application}/leader get-cluster-status cluster-set=true
          - juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}
    examples:
      - { status: blocked, message: This is a replica cluster. Unrelate from the replication-offer relation }
      - { status: blocked, message: MySQL version mismatch with primary cluster. Check logs for details }
    source: lib/charms/mysql/v0/async_replication.py
  - id: joining-other-site
    when:
      status: [waiting, maintenance]
      message: replica cluster|(data from|waiting for) primary cluster|recovery to complete on other units|setting up replication|other units join the cluster|cluster to be dissolved
      forMinutes: 60
    means: progress
    is: still setting up replication between sites
    cause: The standby waits for create-replication on the primary cluster, or is still copying its data.
    impact: The standby cannot yet be read or failed over to.
    avoid: Promoting this cluster or removing the relation before the copy is whole.
    advice:
      - title: See the state of the cluster set
        commands: ['juju run -m {model} {application}/leader get-cluster-status cluster-set=true']
    examples:
      - { status: waiting, message: Awaiting sync data from primary cluster }
      - { status: maintenance, message: Replica cluster in recovery }
    source: lib/charms/mysql/v0/async_replication.py
  - id: foreign-backups
    when: { status: [blocked], message: repository claimed by another cluster|to another S3 repository }
    means: needs-person
    is: refusing the backup bucket
    cause: The S3 path belongs to another cluster, or to this one's history from before a restore.
    impact: The database serves, but no backup or binary log is saved.
    avoid: Emptying the bucket, which may hold the only backups.
    advice:
      - title: See what the path holds
        commands: ['juju run -m {model} {application}/leader list-backups']
      - title: Give this cluster a path of its own
        commands: ['juju config -m {model} S3-INTEGRATOR path=NEW-PATH']
    examples:
      - { status: blocked, message: S3 repository claimed by another cluster }
      - { status: blocked, message: Move restored cluster to another S3 repository }
    source: lib/charms/mysql/v0/backups.py
  - id: left-by-backup
    when: { status: [blocked], message: failed to create backup; instance in bad state }
    means: fault
    is: left offline by a backup
    cause: The backup took this member out of service, and the charm failed to put it back.
    impact: Clients do not use this member.
    advice:
      - *charm-log
      - *status
    examples: [{ status: blocked, message: Failed to create backup; instance in bad state }]
    source: lib/charms/mysql/v0/backups.py
  - id: restore-failed
    when:
      status: [blocked]
      message: failed to (restore (backup|point-in-time)|empty the data directory|start mysqld)|restored instance
    means: fault
    severity: critical
    is: down after a failed restore
    cause: The restore failed after MySQL was stopped, so the data here is incomplete.
    impact: The database is down until a restore succeeds.
    avoid: Changing or emptying the bucket, which now holds the only copy.
    advice:
      - *charm-log
      - title: See which backups there are
        commands: ['juju run -m {model} {application}/leader list-backups']
    examples: [{ status: blocked, message: 'Failed to restore backup 2025-01-07T10:00:00Z' }]
    source: lib/charms/mysql/v0/backups.py
  - id: backup-running
    when:
      status: [maintenance]
      message: (running|downloading|restoring|restore) backup|(restore|recovery) operations
      forMinutes: 240
    means: progress
    is: still in a backup or a restore
    cause: A backup or restore takes as long as the data takes to copy. The status also stays when the action was cut off.
    impact: This member serves no client during a backup, and the database is down during a restore.
    avoid: Restarting the unit during a restore, which leaves its data incomplete.
    advice:
      - title: See whether the action is still running
        commands: ['juju show-status-log -m {model} {unit}']
    examples: [{ status: maintenance, message: Running backup... }]
    source: lib/charms/mysql/v0/backups.py
  - id: not-trusted
    charms: [mysql-k8s]
    when: { status: [blocked], message: permission to create k8s services denied }
    means: needs-person
    severity: critical
    is: not trusted
    cause: The charm makes the Services that lead to the primary and the replicas, and Kubernetes refuses that without trust.
    impact: Clients get no endpoint.
    advice:
      - title: Trust the application
        commands: ['juju trust -m {model} {application} --scope=cluster']
    examples: [{ status: blocked, message: Permission to create k8s services denied. `juju trust` }]
    repository: canonical/mysql-k8s-operator
    source: src/relations/mysql_provider.py
  - id: user-not-created
    when:
      status: [blocked]
      message: failed to (set up relation|initialize \S+ relation|check user|create (app|scoped|relation)|(delete|remove) (users|relation user|database users))
    means: fault
    is: unable to set up a database user
    cause: The charm's SQL failed.
    usually: there was no writable primary at that moment
    impact: The client concerned may have no credentials.
    advice:
      - *status
      - *charm-log
    examples:
      - { status: blocked, message: Failed to set up relation }
      - { status: blocked, message: Failed to create scoped user }
    source: src/relations/mysql_provider.py
  - id: old-relation-options
    when: { status: [blocked], message: 'remove and re-relate .mysql(-root)?. relations' }
    means: needs-person
    is: refusing a change of the mysql-interface options
    cause: The user and database of the old mysql endpoint cannot change while a client is related.
    impact: The client goes on with the earlier user and database.
    avoid: Removing the relation of a running client, which deletes its user.
    advice:
      - title: Set the option back to what the client uses
        commands:
          - juju config -m {model} {application} mysql-interface-user
          - juju config -m {model} {application} mysql-interface-database
      - title: Or, if the change is meant, stop the client and relate it anew
        commands: ['juju remove-relation -m {model} {application}:mysql CLIENT']
    examples: [{ status: blocked, message: Remove and re-relate `mysql` relations in order to change config }]
    source: src/relations/mysql.py
  - id: tls-failed
    when: { status: [blocked], message: failed to (set|restore default) TLS configuration }
    means: fault
    is: unable to switch the certificate
    cause: MySQL did not load the new certificate.
    usually: it was not running
    impact: MySQL goes on with its earlier certificate.
    advice:
      - *charm-log
    examples: [{ status: blocked, message: Failed to set TLS configuration. }]
    source: lib/charms/mysql/v0/tls.py
  - id: leader-not-ready
    when: { status: [waiting], message: waiting for leader election }
    means: progress
    is: waiting for the Juju leader
    cause: Juju's leader has not yet made the cluster's name and passwords. This is not about MySQL's primary.
    advice:
      - title: Read the log of all units
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}']
    examples: [{ status: waiting, message: Waiting for leader election. }]
    repository: canonical/mysql-k8s-operator
    source: src/charm.py
  - id: storage-not-attached
    when: { status: [waiting], message: data directory not attached }
    means: progress
    is: without the data volume
    cause: The data volume is not mounted, and the charm will not start MySQL without it.
    advice:
      - title: See the state of its storage
        commands: ['juju storage -m {model}']
    examples: [{ status: waiting, message: Data directory not attached. Rebooting... }]
    source: src/charm.py
  - id: disabled
    when: { status: [blocked], message: ^Disabled$ }
    means: needs-person
    is: switched off by hand
    cause: Someone put a file named disable in the charm's directory, so the charm ignores every event.
    impact: MySQL runs, but the charm does not look after it.
    advice:
      - title: Find the file, and remove it once the work that it was for is over
        commands: ['juju exec -m {model} --unit {unit} -- ls -l disable']
    examples: [{ status: blocked, message: Disabled }]
    source: lib/charms/mysql/v0/mysql.py
exceptions:
  - id: shell-failed
    when:
      log: '\bMySQL\w+Error\b'
    weight: wrapper
    cause: A call to MySQL failed.
    usually: the server being down on this unit, or a cluster with no primary
    avoid: *keep-data
    advice:
      - *status
      - *server-log
      - *pod-log
    examples:
      - log: 'charms.mysql.v0.mysql.MySQLGetClusterEndpointsError: Failed to get endpoints from cluster status'
    source: lib/charms/mysql/v0/mysql.py
