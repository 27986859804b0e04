# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: RabbitMQ
repository: openstack/charm-rabbitmq-server
shared:
  - &status
    title: See which nodes run, and any partition
    commands: ['juju run -m {model} {unit} cluster-status']
  - &log
    title: Read RabbitMQ's log
    commands: ['juju ssh -m {model} {unit} sudo journalctl -n 50 -u rabbitmq-server']
charms:
  - name: rabbitmq-server
unitLoss:
  - bears: unseen
    why: A queue stays up only if it has a copy in sync on another node, which no status shows.
    ask:
      - title: Ask whether a queue depends on this node
        commands:
          - 'juju ssh -m {model} {unit} sudo rabbitmq-queues check_if_node_is_quorum_critical'
          - 'juju ssh -m {model} {unit} sudo rabbitmq-queues check_if_node_is_mirror_sync_critical'
    source: config.yaml
inspect: [*status, *log]
partners:
  certificates: ['vault:certificates']
actions:
  check-queues: read
  cluster-status: read
  show-deferred-events: read
  complete-cluster-series-upgrade: repair
  resume: repair
  pause: disruptive
  restart-services: disruptive
  force-boot: dangerous
  forget-cluster-node: dangerous
rules:
  - id: partitioned
    when: { status: [blocked], message: rabbitmq is partitioned }
    means: split
    severity: critical
    is: partitioned
    cause: The nodes lost touch and each side went on alone. They do not merge again until one side is restarted.
    impact: Clients on different sides do not see each other's messages, so calls between services time out.
    avoid: Restarting all nodes together, or the side that you mean to keep.
    advice:
      - title: See the sides, and choose the one to keep, usually the larger
        commands: ['juju run -m {model} {unit} cluster-status']
      - title: Once the network is sound, restart each node of the other side in turn; what only that side holds is lost
        risk: disruptive
        commands: ['juju ssh -m {model} UNIT sudo systemctl restart rabbitmq-server']
    examples: [{ status: blocked, message: RabbitMQ is partitioned }]
    source: hooks/rabbit_utils.py
  - id: node-not-running
    when: { status: [blocked], message: 'node (?<node>[\w@.-]+) in the cluster but not running' }
    means: degraded
    is: missing the node {node}
    cause: The cluster still lists {node}, which is stopped or was removed without leaving it.
    impact: The other nodes serve, with less redundancy.
    avoid: Forgetting a node that is only down. It cannot rejoin without a reset.
    advice:
      - *status
      - title: If its unit still exists, start RabbitMQ there. Only if it is gone for good, forget it
        despite: [active]
        commands: ['juju run -m {model} {unit} forget-cluster-node node={node}']
    examples:
      - status: blocked
        message: Node rabbit@juju-a1b2c3-2 in the cluster but not running. If it is a departed node, remove with `forget-cluster-node` action
    source: hooks/rabbit_utils.py
  - id: not-running
    when:
      status: [blocked]
      message: 'rabbitmq failed to start|unable to determine if the rabbitmq service|services not running that should be: rabbitmq-server'
    means: fault
    severity: critical
    is: not running RabbitMQ
    cause: RabbitMQ does not start. After all nodes have stopped, each waits for the one that stopped last.
    impact: This node serves nothing. With no node up, OpenStack's services cannot call each other.
    avoid: force-boot while the node that stopped last can still be started. It drops what only that one knows.
    advice:
      - *log
      - title: Start the node that stopped last first, then the others
        commands: ['juju ssh -m {model} {unit} sudo systemctl start rabbitmq-server']
    examples:
      - { status: blocked, message: RabbitMQ failed to start }
      - { status: blocked, message: Unable to determine if the rabbitmq service is up }
    source: hooks/rabbit_utils.py
  - id: too-few-nodes
    when: { status: [waiting], message: waiting for all \d+ peers }
    means: not-joined
    is: short of peers
    cause: There are fewer units than min-cluster-size names, or one has not started.
    impact: New clients get no credentials.
    advice:
      - title: Compare the size with the units, and bring up the one that is missing
        commands:
          - juju config -m {model} {application} min-cluster-size
          - juju status -m {model} {application}
    examples: [{ status: waiting, message: Waiting for all 3 peers to complete the cluster. }]
    source: hooks/rabbit_utils.py
  - id: not-clustered
    when:
      status: [waiting, blocked]
      message: rabbitmq not clustered|failed to cluster with|leader not (available for clustering|yet identified)|clustering with remote rabbit|not all charms are ready
    means: not-joined
    is: not clustered
    cause: A node has not joined the leader's. Nodes must resolve each other's host names, share the Erlang cookie, and reach ports 4369 and 25672.
    impact: Clients of a lone node do not see the others' queues.
    advice:
      - *status
      - title: Read why the join fails
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
    examples:
      - { status: waiting, message: 'Unit has peers, but RabbitMQ not clustered' }
      - { status: blocked, message: 'Failed to cluster with rabbit@juju-a1b2c3-0. Exception: exit status 69' }
    source: hooks/rabbit_utils.py
  - id: series-upgrade
    when: { status: [active], message: run complete-cluster-series-upgrade }
    means: needs-person
    is: still marked as upgrading Ubuntu
    cause: A series upgrade was begun, and the charm holds back its work on the cluster until it is told that all nodes are done.
    impact: RabbitMQ serves, but new nodes and clients may not be set up.
    advice:
      - *status
      - title: Once every node is upgraded and running, say so
        commands: ['juju run -m {model} {application}/leader complete-cluster-series-upgrade']
    examples:
      - status: active
        message: Unit is ready and clustered, run complete-cluster-series-upgrade when the cluster has completed its upgrade
    source: hooks/rabbit_utils.py
  - id: waiting-for-lock
    when: { status: [waiting], message: waiting for \S+ lock\(s\)|not reached target \S+ mode }
    means: progress
    is: queued to restart or cluster
    cause: The nodes take turns under a lock that the leader grants. The unit that holds it has not finished.
    impact: This node serves, with the change not yet applied.
    advice:
      - title: Find the unit that holds it
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}']
      - *status
    examples:
      - { status: waiting, message: Unit is ready and clustered. Waiting for restart lock(s) }
      - { status: waiting, message: Not reached target cluster-partition-handling mode }
    source: hooks/rabbit_utils.py
  - id: statistics-schedule
    when: { status: [active], message: stats_cron_schedule is invalid }
    means: degraded
    is: collecting no queue statistics
    cause: stats_cron_schedule is not a cron schedule.
    impact: RabbitMQ serves, but its queues are not monitored.
    advice:
      - title: Go back to the default
        commands: ['juju config -m {model} {application} --reset stats_cron_schedule']
    examples: [{ status: active, message: Unit is ready and clustered. stats_cron_schedule is invalid }]
    source: hooks/rabbit_utils.py
