# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: Kafka
repository: canonical/kafka-operator
shared:
  - &charm-log
    title: Read the charm's log
    commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
  - &server-log
    title: Read Kafka's log
    only: machines
    commands:
      - juju ssh -m {model} {unit} sudo tail -n 50 /var/snap/charmed-kafka/common/var/log/kafka/server.log
  - &pod-log
    title: Read Kafka's log
    only: kubernetes
    commands: ['kubectl -n {namespace} logs {pod} --tail=50 -c kafka']
  - &partitions
    title: Find the partitions that lack copies, on a broker
    commands:
      - kafka-topics.sh --bootstrap-server BROKER --command-config CLIENT.properties --describe --under-replicated-partitions
  - &keep-data Removing a broker or disk that still holds partitions, or allowing unclean leader election. Both lose messages.
charms:
  - name: kafka
  - name: kafka-k8s
unitLoss:
  - bears: unseen
    why: A partition stays up only if another broker has a copy in sync, and KRaft controllers need a majority. No status shows either.
    ask:
      - title: List each partition's copies that are in sync
        only: machines
        commands:
          - 'juju ssh -m {model} {unit} sudo charmed-kafka.topics --describe --bootstrap-server BROKER --command-config /var/snap/charmed-kafka/current/etc/kafka/client.properties'
      - title: List each partition's copies that are in sync
        only: kubernetes
        commands:
          - 'kubectl -n {namespace} exec {pod} -c kafka -- /opt/kafka/bin/kafka-topics.sh --describe --bootstrap-server BROKER --command-config /etc/kafka/client.properties'
preChecks:
  - { action: pre-refresh-check, tracks: ['4'] }
  - { action: pre-upgrade-check }
inspect: [*server-log, *pod-log]
partners:
  zookeeper: ['zookeeper:zookeeper', 'zookeeper-k8s:zookeeper']
  peer-cluster-orchestrator: ['kafka:peer-cluster', 'kafka-k8s:peer-cluster']
  peer-cluster: ['kafka:peer-cluster-orchestrator', 'kafka-k8s:peer-cluster-orchestrator']
  certificates: ['self-signed-certificates:certificates']
actions:
  get-listeners: read
  resume-refresh: rollout
  resume-upgrade: rollout
  rebalance: disruptive
  force-refresh-start: dangerous
  get-admin-credentials: secret
rules:
  - id: data-lost
    when: { status: [active], message: potential data loss due to storage removal }
    means: degraded
    severity: critical
    is: without a disk whose partitions had no copy
    cause: Storage was detached from the only broker, so no other has the partitions that were on it.
    impact: The messages on that disk are unavailable, and are lost unless the volume comes back.
    avoid: Destroying the detached volume.
    advice:
      - title: Find the volume, and attach it again
        commands:
          - juju storage -m {model}
          - juju attach-storage -m {model} {unit} STORAGE-ID
    examples: [{ status: active, message: potential data loss due to storage removal without replication }]
    source: src/literals.py
  - id: partitions-lost
    when: { status: [active], message: lost partitions on removed storage }
    means: degraded
    is: without the partitions of a removed disk
    cause: Storage was detached from this broker, and the charm does not copy its partitions anew.
    impact: Those partitions have fewer replicas, and any that had only one is offline.
    avoid: *keep-data
    advice:
      - *partitions
      - title: Reassign them from the brokers that have copies, with kafka-reassign-partitions.sh
    examples:
      - status: active
        message: manual partition reassignment from replicated brokers recommended due to lost partitions on removed storage volumes
    source: src/literals.py
  - id: new-storage
    when: { status: [active], message: 'to utili[sz]e new storage volumes' }
    means: fine
    cause: New partitions use the new disk, and the old ones stay where they are.
    examples: [{ status: active, message: manual partition reassignment may be needed to utilize new storage volumes }]
    source: src/literals.py
  - id: not-tuned
    when: { status: [active], message: system settings are not optimal }
    means: fine
    cause: This is advice on tuning the kernel, and the broker serves.
    examples: [{ status: active, message: machine system settings are not optimal - see logs for info }]
    source: src/literals.py
  - id: kernel-settings
    when: { status: [blocked], message: sysctl params cannot be set }
    means: needs-person
    is: unable to set the kernel parameters
    cause: The charm could not change the kernel's settings.
    usually: the unit is in a container
    impact: Under load the broker may run out of memory maps.
    advice:
      - title: See which were refused, and set them on the host, or use a virtual machine
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
    examples: [{ status: blocked, message: 'sysctl params cannot be set. Is the machine running on a container?' }]
    source: src/literals.py
  - id: no-zookeeper
    when: { status: [blocked], message: missing required zookeeper relation|needs zookeeper or kraft mode }
    means: needs-relation
    endpoint: zookeeper
    cause: Kafka 3 keeps its metadata in ZooKeeper, unless its roles or a relation give it KRaft controllers.
    impact: No broker starts.
    avoid: Switching a cluster that has used ZooKeeper to KRaft by its roles, which leaves its metadata behind.
    examples:
      - { status: blocked, message: missing required zookeeper relation }
      - { status: blocked, message: Application needs ZooKeeper or KRaft mode }
    source: src/literals.py
  - id: no-controller
    when: { status: [blocked], message: needs to be related with a KRaft controller }
    means: needs-person
    severity: critical
    is: without a KRaft controller
    cause: Its only role is broker, and it is related to no application with the controller role.
    impact: No broker starts.
    avoid: Giving the controller role to brokers that had controllers elsewhere, which starts with empty metadata.
    advice:
      - title: Relate it to its controllers
        commands: ['juju relate -m {model} {application}:peer-cluster-orchestrator CONTROLLERS:peer-cluster']
      - title: Or, for a new cluster, let the brokers be their own controllers
        commands: ['juju config -m {model} {application} roles=broker,controller']
    examples: [{ status: blocked, message: application needs to be related with a KRaft controller }]
    source: common/single_kernel_kafka/core/literals.py
  - id: no-brokers
    when: { status: [blocked], message: missing required peer-cluster relation|no balancer relation yet }
    means: needs-relation
    endpoint: peer-cluster
    cause: It has no broker role, and is related to no brokers to serve.
    examples: [{ status: blocked, message: missing required peer-cluster relation }]
    source: src/literals.py
  - id: zookeeper-unreachable
    when: { status: [blocked, waiting], message: not connected to zookeeper|zookeeper credentials not created }
    means: awaits
    severity: critical
    endpoint: zookeeper
    is: not connected to ZooKeeper
    cause: ZooKeeper has not sent credentials, or does not list this broker.
    usually: it has no quorum, or is out of reach
    impact: The broker leads no partition.
    advice:
      - *server-log
      - *pod-log
    examples:
      - { status: blocked, message: unit not connected to zookeeper }
      - { status: waiting, message: zookeeper credentials not created yet }
    source: src/literals.py
  - id: controller-unreachable
    when:
      status: [blocked, waiting]
      message: not connected to the controller|waiting for (cluster uuid|bootstrap controller|controller user credentials)|missing broker data|peer-cluster TLS setup
    means: awaits
    severity: critical
    is: not connected to the controllers
    cause: Brokers and KRaft controllers have not found each other. The controllers need a majority, and both sides the same credentials and TLS.
    impact: The broker leads no partition.
    advice:
      - *server-log
      - *pod-log
    examples:
      - { status: blocked, message: unit not connected to the controller }
      - { status: waiting, message: waiting for bootstrap controller }
    source: common/single_kernel_kafka/core/literals.py
  - id: tls-differs
    when: { status: [blocked], message: tls must be enabled on both }
    means: needs-person
    severity: critical
    is: at odds with ZooKeeper over TLS
    cause: Only one of Kafka and ZooKeeper has a certificates relation.
    impact: The brokers cannot connect to ZooKeeper.
    advice:
      - title: See which lacks it, and relate that one to the same authority
        commands:
          - juju status -m {model} --relations
          - juju relate -m {model} APPLICATION:certificates AUTHORITY
    examples: [{ status: blocked, message: tls must be enabled on both kafka and zookeeper }]
    source: src/literals.py
  - id: balancer-down
    when: { status: [blocked], message: cruise control not running }
    means: degraded
    is: not running Cruise Control
    cause: The balancer's service has stopped or did not start.
    impact: Brokers serve, but partitions cannot be rebalanced.
    advice:
      - title: See why it stopped
        only: machines
        commands: ['juju ssh -m {model} {unit} sudo snap logs -n 50 charmed-kafka.cruise-control']
      - title: See why it stopped
        only: kubernetes
        commands: ['kubectl -n {namespace} logs {pod} --tail=50 -c kafka']
    examples: [{ status: blocked, message: Cruise Control not running }]
    source: src/literals.py
  - id: not-running
    when: { status: [blocked], message: (broker|service) not running }
    means: fault
    severity: critical
    is: not running Kafka
    cause: The service has stopped or did not start.
    usually: a full log disk, too little memory or an unreachable ZooKeeper or controller
    impact: Its partitions have one replica fewer, and those with no other are offline.
    avoid: *keep-data
    advice:
      - *server-log
      - *pod-log
    examples:
      - { status: blocked, message: Broker not running }
      - { status: blocked, message: service not running }
    source: src/literals.py
  - id: certificates-awaited
    when: { status: [waiting], message: waiting for signed certificates }
    means: awaits
    endpoint: certificates
    cause: It has asked its authority for a certificate, and got none.
    impact: Clients that need TLS cannot connect to this broker.
    examples: [{ status: waiting, message: unit waiting for signed certificates }]
    source: src/literals.py
  - id: mutual-tls-without-tls
    when: { status: [blocked], message: mTLS client without a TLS relation|own certificates are not set }
    means: needs-relation
    endpoint: certificates
    cause: A client wants mutual TLS, and Kafka has no certificate of its own.
    impact: That client cannot connect.
    examples: [{ status: blocked, message: can't setup mTLS client without a TLS relation first. }]
    source: common/single_kernel_kafka/core/literals.py
  - id: client-certificate
    when: { status: [blocked], message: not a valid leaf certificate }
    means: needs-person
    is: refusing a client's certificate
    cause: A client sent a CA's certificate where its own is needed.
    impact: That client cannot connect. Others are served.
    advice:
      - title: Find the client, and give it a certificate of its own
        commands: ['juju show-unit -m {model} {unit}']
    examples: [{ status: blocked, message: mTLS client's certificate is not a valid leaf certificate. }]
    source: common/single_kernel_kafka/core/literals.py
  - id: leader-not-ready
    when:
      status: [waiting, maintenance]
      message: internal broker credentials not yet added|internal TLS setup|no peer relation yet|not all units related
    means: progress
    is: waiting for the leader and peers
    cause: The leader creates the internal users and certificates once all units have joined and it can reach ZooKeeper or the controllers.
    impact: The broker does not start.
    advice:
      - title: Read the log of all units
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}']
    examples:
      - { status: waiting, message: internal broker credentials not yet added }
      - { status: maintenance, message: not all units related }
    source: src/literals.py
  - id: too-few-brokers
    when: { status: [waiting], message: waiting for \d+ online brokers }
    means: progress
    is: short of brokers to balance
    cause: Cruise Control starts only with three brokers online.
    impact: Partitions cannot be rebalanced.
    advice:
      - title: Bring back the brokers that are down, or add some
        commands: ['juju status -m {model} --relations {application}']
    examples: [{ status: waiting, message: waiting for 3 online brokers }]
    source: src/literals.py
  - id: rebalancing
    when: { status: [waiting], message: completion of rebalance task|cluster is scaling, forMinutes: 240 }
    means: progress
    is: still moving partitions
    cause: Partitions are being copied between brokers. That stalls when one of them is down or full.
    impact: Brokers serve, perhaps slowly.
    avoid: *keep-data
    advice:
      - *partitions
    examples: [{ status: waiting, message: awaiting completion of rebalance task }]
    source: src/literals.py
  - id: snap-not-installed
    when: { status: [blocked], message: unable to install \S+ snap }
    means: fault
    is: without the snap
    cause: The snap could not be installed.
    usually: the machine cannot reach the Snap Store or its proxy
    advice:
      - title: See why snapd failed, and which proxy the model sets
        commands:
          - juju ssh -m {model} {unit} sudo snap changes
          - juju model-config -m {model} snap-https-proxy
    examples: [{ status: blocked, message: unable to install charmed-kafka snap }]
    source: src/literals.py
exceptions:
  - id: zookeeper-failed
    when: { log: 'kazoo\.[\w.]{1,40}(Timeout|ConnectionLoss|ConnectionClosed|AuthFailed)|QuorumLeaderNotFoundError' }
    weight: wrapper
    cause: The charm could not use ZooKeeper.
    usually: a ZooKeeper that is down, has no quorum or refuses its credentials
    advice:
      - title: Look at ZooKeeper
        commands: ['juju status -m {model} --relations {application}']
    retry: useless
    examples:
      - log: 'kazoo.handlers.threading.KazooTimeoutError: Connection time-out'
    source: lib/charms/zookeeper/v0/client.py
