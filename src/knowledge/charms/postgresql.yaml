# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: PostgreSQL
repository: canonical/postgresql-operator
shared:
  - &charm-log
    title: Read the charm's log
    commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
  - &patroni-log
    title: Read Patroni's log
    only: machines
    commands:
      - juju ssh -m {model} {unit} sudo tail -n 50 /var/snap/charmed-postgresql/common/var/log/patroni/patroni.log
  - &patroni-pod-log
    title: Read Patroni's log
    only: kubernetes
    commands: ["kubectl -n {namespace} exec {pod} -c postgresql -- sh -c 'tail -n 50 /var/log/p*/patroni.log'"]
  - &primary
    title: Ask which member is the primary
    unlessShown: primary
    commands: ['juju run -m {model} {application}/leader get-primary']
  - &keep-data Removing a unit or its storage before you know which members hold the newest data.
charms:
  - name: postgresql
    tracks: ['14', '16', '18']
  - name: postgresql-k8s
cluster:
  primary: '^(Primary|Standby)\b'
  majority: machines
  impact: Writes fail, and so do clients that connect through the primary.
  avoid: Removing units, or forcing promote-to-primary while a member with newer data may return. Either can lose writes.
  advice:
    - *primary
    - *patroni-log
    - *patroni-pod-log
    - title: Bring back the members that are down; Patroni then elects a primary by itself
unitLoss:
  - bears: replicas
    ask:
      - title: Ask which member is the primary
        commands:
          - 'juju run -m {model} {application}/leader get-primary'
preChecks:
  - { action: pre-upgrade-check, tracks: ['14'] }
  - { action: pre-refresh-check }
inspect: [*primary, *patroni-log, *patroni-pod-log]
partners:
  certificates: ['self-signed-certificates:certificates']
  client-certificates: ['self-signed-certificates:certificates']
  peer-certificates: ['self-signed-certificates:certificates']
  s3-parameters: ['s3-integrator:s3-credentials']
actions:
  get-primary: read
  list-backups: read
  resume-refresh: rollout
  resume-upgrade: rollout
  create-backup: disruptive
  pre-refresh-check: disruptive
  pre-upgrade-check: disruptive
  force-refresh-start: dangerous
  promote-to-primary: dangerous
  restore: dangerous
  get-password: secret
rules:
  - id: read-only
    when: { status: [active], message: ^(Primary|Standby) \(read-only\) }
    means: no-majority
    severity: critical
    is: read-only
    cause: Patroni has lost its Raft majority, because half or more of the members are down or out of reach.
    impact: Writes fail. This member can still be read.
    avoid: Forcing promote-to-primary or removing units while the other members may return.
    advice:
      - *patroni-log
      - title: Bring back the missing members, or the network between them; writes then resume by themselves
    examples: [{ status: active, message: Primary (read-only) }]
    source: src/charm.py
  - id: degraded-on-16
    tracks: ['16']
    when: { status: [active], message: ^(Primary|Standby) \(degraded\) }
    means: degraded
    is: &short short of a running replica
    cause: &fewer Fewer members are running than there are units, so a replica has stopped or is not streaming. Its own status may not show it.
    impact: &less The database still serves, with less redundancy. One more failure may leave it without a failover.
    avoid: &keep-primary Restarting or removing the primary, which may hold the only current copy.
    advice:
      - title: See which member is not running or streaming, then read Patroni's log there
        only: machines
        commands:
          - juju ssh -m {model} {unit} sudo -u _daemon_ charmed-postgresql.patronictl -c /var/snap/charmed-postgresql/current/etc/patroni/patroni.yaml list
      - title: See which member is not running or streaming, then read Patroni's log there
        only: kubernetes
        commands:
          - kubectl -n {namespace} exec {pod} -c postgresql -- patronictl -c /var/lib/pg/data/patroni.yml list
    examples: [{ status: active, message: Primary (degraded) }]
    source: src/charm.py
  - id: degraded
    tracks: ['14']
    when: { status: [active], message: ^(Primary|Standby) \(degraded\) }
    means: degraded
    is: *short
    cause: *fewer
    impact: *less
    avoid: *keep-primary
    advice:
      - title: See which member is not running or streaming, then read Patroni's log there
        only: machines
        commands:
          - juju ssh -m {model} {unit} sudo -u snap_daemon charmed-postgresql.patronictl -c /var/snap/charmed-postgresql/current/etc/patroni/patroni.yaml list
      - title: See which member is not running or streaming, then read Patroni's log there
        only: kubernetes
        commands:
          - kubectl -n {namespace} exec {pod} -c postgresql -- patronictl -c /var/lib/postgresql/data/patroni.yml list
    examples:
      - { status: active, message: Primary (degraded) }
      - { status: active, message: Standby (degraded) }
    source: src/charm.py
  - id: role
    when: { status: [active], message: ^(Primary|Standby)$ }
    means: fine
    examples:
      - { status: active, message: Primary }
      - { status: active, message: Standby }
    source: src/charm.py
  - id: raft-majority-lost
    when: { status: [blocked], message: raft majority loss }
    means: no-majority
    severity: critical
    is: without a Raft majority
    cause: So many members have left that Raft has no majority. It will not recover until one survivor is chosen to start it again.
    impact: There is no primary, so writes fail.
    avoid: Promoting a member that lags, or promoting while the lost members may return. Writes that it lacks are lost.
    advice:
      - title: Compare the survivors' logs for the last primary or synchronous standby
        commands:
          - juju ssh -m {model} {unit} sudo tail -n 50 /var/snap/charmed-postgresql/common/var/log/patroni/patroni.log
      - title: Only if the lost members are gone for good, promote the survivor with the newest data
        despite: [lost]
        commands: ['juju run -m {model} UNIT promote-to-primary scope=unit force=true']
    examples: [{ status: blocked, message: 'Raft majority loss, run: promote-to-primary' }]
    source: src/cluster.py
  - id: primary-unreachable
    when:
      status: [waiting]
      message: primary to be reachable|awaiting start of the primary|primary endpoint to be ready
    means: no-primary
    severity: critical
    is: unable to find a primary
    cause: Patroni names no primary that this unit can reach.
    usually: none is elected, or the network to it is cut
    avoid: *keep-data
    advice:
      - *primary
      - *patroni-log
      - *patroni-pod-log
    examples:
      - { status: waiting, message: waiting for primary to be reachable from this unit }
      - { status: waiting, message: awaiting start of the primary }
      - { status: waiting, message: awaiting for primary endpoint to be ready }
    source: src/charm.py
  - id: member-not-started
    when: { status: [waiting], message: awaiting for (member|database) to start }
    means: not-joined
    is: not running as a member
    cause: Patroni has not brought PostgreSQL up on this unit.
    usually: it cannot reach its peers, cannot copy or replay the primary's data, or has a full disk
    avoid: *keep-data
    advice:
      - *patroni-log
      - *patroni-pod-log
      - *primary
    examples:
      - { status: waiting, message: awaiting for member to start }
      - { status: waiting, message: awaiting for database to start }
    source: src/charm.py
  - id: cluster-not-started
    when:
      status: [waiting]
      message: awaiting for cluster to start|awaiting passwords generation|waiting to start PostgreSQL|waiting for peer IP
    means: not-joined
    is: waiting for the cluster to be set up
    cause: The leader has not yet created the cluster, its passwords or its list of members, so look at the leader first.
    advice:
      - title: Read the log of all units
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}']
    examples:
      - { status: waiting, message: awaiting for cluster to start }
      - { status: waiting, message: awaiting passwords generation }
      - { status: waiting, message: waiting to start PostgreSQL }
    source: src/charm.py
  - id: copying-replica
    when: { status: [maintenance], message: reinitialising replica, forMinutes: 120 }
    means: progress
    is: being copied anew from the primary
    cause: The replica fell too far behind and is being copied again. That repeats when its disk is too small or the copy is cut off.
    impact: This member is no standby until the copy ends.
    avoid: *keep-primary
    advice:
      - *patroni-log
      - *patroni-pod-log
    examples: [{ status: maintenance, message: reinitialising replica }]
    source: src/charm.py
  - id: changing-members
    when:
      status: [maintenance, blocked]
      message: reconfiguring cluster|reinitialising raft|cluster member update failed|failed to update cluster members
    means: progress
    is: changing the cluster's members
    cause: The charm adds or removes a member only while all the others are running, so one that is down holds up the change.
    impact: A member that is not added is no standby, and one that is not removed still counts towards the majority.
    avoid: Adding or removing more units before this change ends.
    advice:
      - *primary
      - *patroni-log
      - *patroni-pod-log
    examples:
      - { status: maintenance, message: reconfiguring cluster }
      - { status: maintenance, message: Reinitialising raft }
      - { status: maintenance, message: 'cluster member update failed, retrying' }
      - { status: blocked, message: failed to update cluster members on member }
    source: src/charm.py
  - id: not-running
    when:
      status: [blocked, maintenance]
      message: failed to (start (Patroni|PostgreSQL)|restart PostgreSQL)|database service inactive
    means: fault
    severity: critical
    is: not running PostgreSQL
    cause: Patroni or PostgreSQL did not start.
    usually: a full disk, a port in use or a rejected setting
    impact: This member serves nothing.
    avoid: Deleting WAL files to make room, which corrupts the database.
    advice:
      - *patroni-log
      - *patroni-pod-log
      - title: See whether a disk is full
        only: machines
        commands: ['juju ssh -m {model} {unit} sudo df -h']
    examples:
      - { status: blocked, message: failed to start Patroni }
      - { status: blocked, message: failed to restart PostgreSQL }
      - { status: maintenance, message: 'Database service inactive, restarting' }
    source: src/charm.py
  - id: disk-nearly-full
    when: { status: [blocked], message: free space on \w+ volume }
    means: fault
    severity: critical
    is: nearly out of disk space
    cause: Its data volume is over 90% full. WAL piles up there when archiving fails or a replica is away.
    impact: PostgreSQL stops when the volume fills.
    avoid: Deleting WAL files or the volume claim. Both lose data.
    advice:
      - title: See how full it is
        commands: ['kubectl -n {namespace} exec {pod} -c postgresql -- df -h']
      - title: Enlarge the volume's claim, if its storage class allows
        commands:
          - kubectl -n {namespace} get pvc
          - kubectl -n {namespace} edit pvc CLAIM
    examples: [{ status: blocked, message: <10% free space on pgdata volume. }]
    repository: canonical/postgresql-k8s-operator
    source: src/charm.py
  - id: storage-not-attached
    when: { status: [waiting], message: data directory not attached }
    means: progress
    is: without the data volume
    cause: The data volume is not mounted, and the charm will not start PostgreSQL without it.
    advice:
      - title: See the state of its storage
        commands: ['juju storage -m {model}']
    examples: [{ status: waiting, message: Data directory not attached }]
    source: src/charm.py
  - id: foreign-backups
    when: { status: [blocked], message: backups from another cluster }
    means: needs-person
    is: refusing the backup bucket
    cause: The S3 path holds another cluster's backups. That is expected after a restore or a redeployment.
    impact: The database serves, but no backup or WAL archive is made.
    avoid: Emptying the bucket, which may hold the only backups.
    advice:
      - title: See what the path holds
        commands: ['juju run -m {model} {application}/leader list-backups']
      - title: Unless you mean to restore from it, give this cluster a path of its own
        commands: ['juju config -m {model} S3-INTEGRATOR path=NEW-PATH']
    examples: [{ status: blocked, message: the S3 repository has backups from another cluster }]
    source: src/backups.py
  - id: bucket-unusable
    when: { status: [blocked], message: check your S3 settings }
    means: needs-person
    is: unable to use the backup bucket
    cause: pgBackRest could not reach or set up the bucket.
    usually: the endpoint, region, credentials or CA in the S3 integrator are wrong, or S3 is out of reach
    impact: The database serves, but no backup is made, and WAL that is not archived can fill the disk.
    advice:
      - *charm-log
      - title: Check and correct the S3 integrator's settings
        commands: ['juju config -m {model} S3-INTEGRATOR']
    examples:
      - { status: blocked, message: 'failed to access/create the bucket, check your S3 settings' }
      - { status: blocked, message: 'failed to initialize stanza, check your S3 settings' }
    source: src/backups.py
  - id: backup-running
    when: { status: [maintenance], message: ^(creating|restoring) backup, forMinutes: 240 }
    means: progress
    is: still in a backup or a restore
    cause: A backup or restore takes as long as the data takes to copy. The status also stays when the action was cut off.
    impact: The database serves during a backup, and not during a restore.
    avoid: Restarting the unit during a restore, which leaves its data incomplete.
    advice:
      - title: See whether the action is still running
        commands: ['juju show-status-log -m {model} {unit}']
      - *charm-log
    examples:
      - { status: maintenance, message: creating backup }
      - { status: maintenance, message: restoring backup }
    source: src/backups.py
  - id: checking-bucket
    when: { status: [maintenance], message: (initialising|checking) stanza }
    means: progress
    is: setting up backups
    cause: pgBackRest is waiting for S3, or for a first WAL file to be archived there.
    impact: The database serves, but no backup can be made.
    advice:
      - *charm-log
    examples: [{ status: maintenance, message: checking stanza }]
    source: src/backups.py
  - id: restore-failed
    when: { status: [blocked], message: cannot restore PITR|failed to restore backup }
    means: fault
    severity: critical
    is: down after a failed restore
    cause: PostgreSQL did not come up from the backup.
    usually: for a point in time, the archived WAL ends before that time
    impact: The database is down until a restore succeeds.
    avoid: Changing or emptying the bucket, which now holds the only copy.
    advice:
      - title: See which backups and timelines there are, then restore to one that they cover
        commands: ['juju run -m {model} {application}/leader list-backups']
      - *charm-log
    examples:
      - { status: blocked, message: 'cannot restore PITR, juju debug-log for details' }
      - { status: blocked, message: Failed to restore backup }
    source: src/charm.py
  - id: standalone-standby
    when: { status: [blocked], message: standalone read-only cluster }
    means: needs-person
    is: on standby, with no primary cluster
    cause: Its replication relation was removed, so it follows no cluster and has not been promoted.
    impact: It can be read, but takes no writes and gets no new data.
    avoid: Promoting it while the other site still takes writes, since the two would diverge.
    advice:
      - title: Relate it to the primary cluster again or, if it is to stand alone, promote it
        despite: [active]
        commands: ['juju run -m {model} {application}/leader promote-to-primary scope=cluster']
    examples: [{ status: blocked, message: Standalone read-only cluster }]
    source: src/relations/async_replication.py
  - id: joining-other-site
    when:
      status: [waiting, maintenance]
      message: database to be (started|stopped) in all units|standby leader|waiting for the database to start|restarting Patroni to rejoin|creating replication|promoting cluster
      forMinutes: 60
    means: progress
    is: still setting up replication between sites
    cause: Every standby unit must stop, copy the primary cluster's data and start again. One unit that cannot reach the other site holds up all.
    impact: The standby cannot yet be read or failed over to.
    avoid: Promoting this cluster or removing the relation before the copy is whole.
    advice:
      - *patroni-log
      - *patroni-pod-log
    examples:
      - { status: waiting, message: Waiting for the database to be stopped in all units }
      - { status: waiting, message: Still starting the database in the standby leader }
      - { status: maintenance, message: Creating replication... }
    source: src/relations/async_replication.py
  - id: invalid-option
    when: { status: [blocked], message: configuration error|logical replication setup is invalid }
    means: needs-person
    is: refusing the configuration
    cause: An option has a value that the charm rejects.
    impact: PostgreSQL runs on with its earlier settings, and later changes wait.
    advice:
      - *charm-log
      - title: Correct that option
        commands: ['juju config -m {model} {application} OPTION=VALUE']
    examples: [{ status: blocked, message: Configuration Error. Please check the logs }]
    source: src/charm.py
  - id: plugin-options
    when: { status: [blocked], message: unsatisfied plugin dependencies|cannot disable plugins }
    means: needs-person
    is: refusing a change of plugins
    cause: A plugin option is off that another plugin, or an object in a database, depends on.
    impact: The database serves, and the change is not applied.
    avoid: Dropping the extension with CASCADE, which drops what depends on it.
    advice:
      - *charm-log
      - title: Turn that plugin's option on
        commands: ['juju config -m {model} {application} OPTION=true']
    examples:
      - { status: blocked, message: Unsatisfied plugin dependencies. Please check the logs }
      - { status: blocked, message: 'Cannot disable plugins: Existing objects depend on it. See logs' }
    source: src/charm.py
  - id: client-wants-extensions
    when: { status: [blocked], message: extensions requested through relation }
    means: needs-person
    is: refusing a client's extensions
    cause: A client on the old db endpoint asks for extensions, which only this charm's plugin options can turn on.
    impact: That client gets no database. Others are served.
    advice:
      - title: See which extensions it asks for
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
      - title: Turn each on, then relate the client again
        commands: ['juju config -m {model} {application} plugin_NAME_enable=true']
    examples:
      - { status: blocked, message: 'extensions requested through relation, enable them through config options' }
    source: src/relations/db.py
  - id: mixed-endpoints
    when: { status: [blocked], message: choose one endpoint|roles requested through relation }
    means: needs-person
    is: refusing a relation on an old endpoint
    cause: The old db and db-admin endpoints cannot be used beside database, and cannot create roles.
    impact: The client that came last may get no database. Others are served.
    avoid: Removing a relation that a running client uses, since its database user goes with it.
    advice:
      - title: See which clients use which endpoint
        commands: ['juju status -m {model} --relations {application}']
      - title: Stop the client that came last, take its relation away, and relate it over the endpoint that the others use
        commands: ['juju remove-relation -m {model} {application}:ENDPOINT CLIENT']
    examples:
      - { status: blocked, message: Please choose one endpoint to use. No need to relate all of them simultaneously! }
      - { status: blocked, message: 'roles requested through relation, use postgresql_client interface instead' }
    source: src/relations/db.py
  - id: client-request-refused
    when:
      status: [blocked]
      message: invalid role\(s\)|requesting an existing username|missing grant to requested|prefix too short|invalid database name
    means: needs-person
    is: refusing a client's request
    cause: A client asks for a role, user, database name or secret that PostgreSQL cannot give it.
    impact: That client gets no credentials. Others are served.
    advice:
      - title: See what each client asks for; correct it in the client and relate that again
        commands: ['juju show-unit -m {model} {unit}']
    examples:
      - { status: blocked, message: invalid role(s) for extra user roles }
      - { status: blocked, message: Requesting an existing username }
      - { status: blocked, message: Missing grant to requested entity secret }
    source: src/relations/postgresql_provider.py
  - id: user-not-created
    when:
      status: [blocked]
      message: failed to (initialize \S+ relation|create (postgres user|pre-defined roles)|grant database|delete user|retrieve the PostgreSQL version)
    means: fault
    is: unable to set up a database user
    cause: The charm's SQL failed.
    usually: there was no writable primary at that moment
    impact: The client concerned may have no credentials.
    advice:
      - *primary
      - *charm-log
    examples:
      - { status: blocked, message: Failed to initialize database relation }
      - { status: blocked, message: Failed to create postgres user }
    source: src/charm.py
  - id: system-passwords
    when: { status: [blocked], message: password (setting|update) for system users failed }
    means: needs-person
    is: unable to set the system passwords
    cause: The secret named by system-users is missing or not granted, or the passwords were changed on a standby cluster.
    impact: The database serves, with its earlier passwords.
    advice:
      - *charm-log
      - title: Grant the secret
        commands:
          - juju config -m {model} {application} system-users
          - juju grant-secret -m {model} SECRET {application}
    examples: [{ status: blocked, message: Password setting for system users failed. }]
    source: src/charm.py
  - id: kubernetes-refused
    charms: [postgresql-k8s]
    when: { status: [blocked], message: failed to (patch pod|create k8s services)|insufficient permissions }
    means: needs-person
    severity: critical
    is: refused by Kubernetes
    cause: The charm must label its pods and create Services, and Kubernetes refuses that to an application that is not trusted.
    impact: Clients cannot find the primary.
    advice:
      - title: Trust the application
        commands: ['juju trust -m {model} {application} --scope=cluster']
      - title: If it is trusted already, read the error
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
    examples:
      - { status: blocked, message: 'Insufficient permissions, try: `juju trust db --scope=cluster`' }
      - { status: blocked, message: failed to create k8s services }
    repository: canonical/postgresql-k8s-operator
    source: src/charm.py
  - id: upgrade-paused
    charms: [postgresql-k8s]
    when: { status: [maintenance], message: run resume-upgrade to proceed }
    means: refresh-paused
    cause: The highest unit has been refreshed, and the charm waits for a person before it refreshes the rest.
    impact: The units run different revisions.
    avoid: Changing the scale or relations before the refresh ends.
    advice:
      - *primary
      - title: If the refreshed unit is healthy, go on
        commands: ['juju run -m {model} {application}/leader resume-upgrade']
    examples: [{ status: maintenance, message: 'upgrade completed, run resume-upgrade to proceed' }]
    repository: canonical/postgresql-k8s-operator
    source: src/charm.py
  - id: database-not-back
    when: { status: [waiting], message: waiting for database initialisation }
    means: refreshing
    holdsRollout: true
    cause: The snap was refreshed, and the member has not rejoined its cluster since.
    avoid: Refreshing or restarting the other units while this one is out.
    advice:
      - *patroni-log
    examples: [{ status: waiting, message: waiting for database initialisation }]
    source: src/upgrade.py
  - id: snap-not-installed
    when: { status: [blocked], message: failed to install snap }
    means: fault
    is: without the snap
    cause: The snap could not be installed.
    usually: the machine cannot reach the Snap Store or its proxy
    advice:
      - title: See why snapd failed, and which proxy the model sets
        commands:
          - juju ssh -m {model} {unit} sudo snap changes
          - juju model-config -m {model} snap-https-proxy
    examples: [{ status: blocked, message: failed to install snap packages }]
    source: src/charm.py
  - id: disabled
    when: { status: [blocked], message: ^Disabled$ }
    means: needs-person
    is: switched off by hand
    cause: Someone put a file named disable in the charm's directory, so the charm ignores every event.
    impact: PostgreSQL runs, but the charm does not look after it.
    advice:
      - title: Find the file, and remove it once the work that it was for is over
        commands: ['juju exec -m {model} --unit {unit} -- ls -l disable']
    examples: [{ status: blocked, message: Disabled }]
    source: src/charm.py
exceptions:
  - id: patroni-unreachable
    when:
      log: '(tenacity\.RetryError|port=8008\): Max retries)'
    weight: wrapper
    cause: The charm gave up waiting for its workload.
    usually: Patroni being down on this unit, or a cluster with no primary
    avoid: *keep-data
    advice:
      - *patroni-log
      - *patroni-pod-log
    retry: useless
    examples:
      - log: 'tenacity.RetryError: RetryError[<Future at 0x7f state=finished raised ConnectionError>]'
      - log: "requests.exceptions.ConnectionError: HTTPConnectionPool(host='10.0.0.4', port=8008): Max retries exceeded with url: /cluster"
    source: src/cluster.py
