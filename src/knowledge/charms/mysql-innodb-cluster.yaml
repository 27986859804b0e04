# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: MySQL InnoDB Cluster
repository: openstack/charm-mysql-innodb-cluster
shared:
  - &status
    title: See each member's state
    commands: ['juju run -m {model} {application}/leader cluster-status']
  - &log
    title: Read MySQL's log
    commands: ['juju ssh -m {model} {unit} sudo tail -n 50 /var/log/mysql/error.log']
  - &rejoin
    title: Start MySQL on a member that is out, then rejoin it from one that is online
    commands: ['juju run -m {model} ONLINE-UNIT rejoin-instance address=ADDRESS']
  - &no-reboot reboot-cluster-from-complete-outage while any member is online, which makes a second cluster.
charms:
  - name: mysql-innodb-cluster
cluster:
  primary: 'Mode: R/W'
  majority: always
  impact: Writes fail, and so do the OpenStack APIs that keep their state here. Running instances go on.
  avoid: *no-reboot
  advice: [*log, *rejoin]
unitLoss:
  - bears: replicas
    ask:
      - title: See each member's state
        commands:
          - 'juju run -m {model} {application}/leader cluster-status'
    source: openstack/charm-guide doc/source/admin/ha.rst
inspect: [*status, *log]
partners:
  db-router: ['mysql-router:db-router']
  certificates: ['vault:certificates']
actions:
  cluster-status: read
  rejoin-instance: repair
  add-instance: repair
  update-unit-acls: disruptive
  reboot-cluster-from-complete-outage: dangerous
  remove-instance: dangerous
  restore-mysqldump: dangerous
rules:
  - id: no-tolerance
    when:
      status: [active]
      message: 'NOT tolerant to any failures|can tolerate .{1,40} members? (is|are) not active'
    means: degraded
    is: short of a member
    cause: A member is out of the group, or there are fewer than three.
    impact: It still takes writes, but may lose its majority with one more failure.
    avoid: Restarting or pausing another member before this is fixed.
    advice:
      - *status
      - *rejoin
    examples:
      - status: active
        message: 'Unit is ready: Mode: R/W, Cluster is NOT tolerant to any failures. 1 member is not active.'
      - status: active
        message: 'Unit is ready: Mode: R/O, Cluster is ONLINE and can tolerate up to ONE failure. 1 member is not active.'
    source: src/lib/charm/openstack/mysql_innodb_cluster.py
  - id: online
    when: { status: [active], message: cluster is ONLINE and can tolerate }
    means: fine
    examples:
      - { status: active, message: 'Unit is ready: Mode: R/O, Cluster is ONLINE and can tolerate up to ONE failure.' }
    source: src/lib/charm/openstack/mysql_innodb_cluster.py
  - id: no-verdict
    when: { status: [blocked], message: 'cluster not healthy: None' }
    means: no-majority
    severity: critical
    is: without a working cluster
    cause: No member answers for the group. After all members have stopped, as in a power cut, it does not form again by itself.
    impact: With every member out, there is no database.
    avoid: &keep-units Removing a unit, or starting the group from a member that lacks the latest transactions.
    advice:
      - *log
      - &reboot
        title: Only if every member is out, start the group again. The action refuses a member that lags, and names the right one
        despite: [no-verdict, inaccessible]
        commands: ['juju run -m {model} {unit} reboot-cluster-from-complete-outage']
    beside:
      - peers: [active]
        cause: This member cannot get the group's status, though others are online.
        avoid: *no-reboot
        advice: [*status, *log]
    examples: [{ status: blocked, message: 'MySQL InnoDB Cluster not healthy: None' }]
    source: src/lib/charm/openstack/mysql_innodb_cluster.py
  - id: no-quorum
    when: { status: [blocked], message: cluster not healthy }
    means: no-majority
    severity: critical
    is: without a working cluster
    cause: MySQL reports that the group has no quorum or is in error, so too many members are down or out of reach.
    impact: Writes fail.
    avoid: *no-reboot
    advice:
      - *status
      - *log
      - title: Bring back the members that are down, or the network between them
    examples:
      - status: blocked
        message: "MySQL InnoDB Cluster not healthy: Cluster has no quorum as visible from '10.0.0.5:3306' and cannot process write transactions. 2 members are not active."
    source: src/lib/charm/openstack/mysql_innodb_cluster.py
  - id: inaccessible
    when: { status: [blocked], message: cluster is inaccessible from this instance }
    means: not-joined
    severity: critical
    is: outside the cluster
    cause: MySQL runs, but Group Replication does not. After all members have stopped, as in a power cut, the group does not form again by itself.
    impact: With every member out, there is no database.
    avoid: *keep-units
    advice:
      - *log
      - *reboot
    beside:
      - peers: [active]
        is: outside the cluster
        cause: The other members carry on, but this one was expelled or restarted and has not rejoined.
        impact: The database serves, with less redundancy.
        avoid: *no-reboot
        advice:
          - *log
          - title: Rejoin it, from a member that is online
            commands: ['juju run -m {model} ONLINE-UNIT rejoin-instance address={address}']
    examples:
      - { status: blocked, message: Cluster is inaccessible from this instance. Please check logs for details. }
    source: src/lib/charm/openstack/mysql_innodb_cluster.py
  - id: not-running
    when: { status: [blocked], message: mysql is down on this instance }
    means: fault
    severity: critical
    is: not running MySQL
    cause: MySQL does not answer here.
    usually: a full disk or a kill for want of memory
    impact: This member serves nothing. With two of three down, writes fail.
    avoid: Deleting binary logs by hand to make room.
    advice:
      - *log
      - title: Once that is fixed, start it
        commands: ['juju ssh -m {model} {unit} sudo systemctl start mysql']
    examples: [{ status: blocked, message: MySQL is down on this instance }]
    source: src/lib/charm/openstack/mysql_innodb_cluster.py
  - id: peers-denied
    when: { status: [blocked], message: not allowed to replicate with this unit }
    means: needs-person
    is: refusing some of the peers
    cause: Those peers' addresses are not in Group Replication's allow list, as when a unit is added on another subnet.
    impact: They cannot join the cluster.
    advice:
      - *status
      - title: Update the list, then add each of those peers. This stops replication for a moment, so choose a quiet time
        despite: [not-joined, no-tolerance]
        commands:
          - juju run -m {model} {application}/leader update-unit-acls
          - juju run -m {model} {application}/leader add-instance address=ADDRESS
    examples:
      - status: blocked
        message: 'Units not allowed to replicate with this unit: 10.1.0.7. See update-unit-acls action.'
    source: src/lib/charm/openstack/mysql_innodb_cluster.py
  - id: forming
    when:
      status: [waiting]
      message: not yet (configured for clustering|created by leader|in the cluster)|not all instances (configured|clustered)|'cluster' incomplete
    means: not-joined
    is: waiting to be clustered
    cause: The leader forms the cluster only once three units are set up, and then adds each by copying the data to it. One that it cannot reach holds this up.
    advice:
      - title: Read the leader's attempts
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}']
      - *log
    examples:
      - { status: waiting, message: "'cluster' incomplete, Instance not yet configured for clustering" }
      - { status: waiting, message: Instance not yet in the cluster }
    source: src/lib/charm/openstack/mysql_innodb_cluster.py
  - id: leaving
    when: { status: [waiting], message: this unit is departing }
    means: progress
    is: still leaving the cluster
    cause: The unit was told to go and has stopped MySQL, but its removal has not finished.
    impact: The other members serve, with less redundancy.
    avoid: Removing another member before this one has gone.
    advice:
      - *status
    examples: [{ status: waiting, message: This unit is departing. Shutting down. }]
    source: src/lib/charm/openstack/mysql_innodb_cluster.py
