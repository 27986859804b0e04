# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: ZooKeeper
repository: canonical/zookeeper-operator
shared:
  - &server-log
    title: Read ZooKeeper's log
    only: machines
    commands: ['juju ssh -m {model} {unit} sudo snap logs -n 50 charmed-zookeeper.daemon']
  - &pod-log
    title: Read ZooKeeper's log
    only: kubernetes
    commands: ['kubectl -n {namespace} logs {pod} --tail=50 -c zookeeper']
  - &keep Restarting all members together, or removing units while there is no majority.
charms:
  - name: zookeeper
  - name: zookeeper-k8s
cluster:
  majority: always
  impact: ZooKeeper answers no client, so Kafka cannot elect partition leaders or change topics.
  avoid: *keep
  advice:
    - *server-log
    - *pod-log
    - title: Bring back the members that are down; a majority then elects a leader by itself
unitLoss:
  - bears: replicas
    why: If its leader is among them, which no status shows, the others elect a new one within seconds.
preChecks:
  - { action: pre-upgrade-check }
inspect: [*server-log, *pod-log]
partners:
  certificates: ['self-signed-certificates:certificates']
  s3-credentials: ['s3-integrator:s3-credentials']
actions:
  list-backups: read
  resume-upgrade: rollout
  restore: dangerous
  get-super-password: secret
rules:
  - id: not-running
    when: { status: [blocked, maintenance], message: zookeeper service not running|zookeeper container not ready }
    means: progress
    severity: critical
    is: not running ZooKeeper
    cause: The service has stopped or did not start.
    usually: a full disk or a damaged transaction log
    impact: This member does not vote. With half of them down, ZooKeeper stops.
    avoid: *keep
    advice:
      - *server-log
      - *pod-log
    examples:
      - { status: blocked, message: zookeeper service not running }
      - { status: maintenance, message: zookeeper container not ready }
    source: src/literals.py
  - id: not-serving
    when: { status: [blocked], message: unreachable or not serving requests|not in the zookeeper quorum }
    means: not-joined
    severity: critical
    is: outside the quorum
    cause: The process runs, but serves only as part of a majority. It cannot reach enough peers on ports 2888 and 3888.
    avoid: *keep
    advice:
      - *server-log
      - *pod-log
    examples:
      - { status: blocked, message: zookeeper service is unreachable or not serving requests }
      - { status: blocked, message: unit not in the zookeeper quorum }
    source: src/literals.py
  - id: members-unsettled
    when:
      status: [maintenance, waiting]
      message: cluster not stable|other units starting first|not all units registered IP|leader to create internal user
    means: not-joined
    is: waiting for the members to settle
    cause: Units start in order, and the leader adds each to the quorum. One that has not started or cannot be reached holds up the rest.
    impact: New clients get no credentials, and there may be less redundancy.
    avoid: Adding or removing more units before it has settled.
    advice:
      - title: Find the unit that is behind
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}']
      - *server-log
      - *pod-log
    examples:
      - { status: maintenance, message: cluster not stable - quorum is stale }
      - { status: waiting, message: other units starting first }
    source: src/literals.py
  - id: switching-tls
    when: { status: [maintenance], message: provider not ready }
    means: progress
    is: halfway through switching TLS
    cause: Every member must get its certificate and restart in turn. One has not.
    impact: Clients get no new connection details until then.
    avoid: Removing or adding the certificates relation again before the switch ends.
    advice:
      - title: Find the unit that is behind, and look at the authority
        commands:
          - juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}
          - juju status -m {model} --relations {application}
    examples:
      - { status: maintenance, message: provider not ready - not all units using same encryption }
      - { status: maintenance, message: provider not ready - portUnification not yet disabled }
    source: src/literals.py
  - id: backups-broken
    when: { status: [blocked], message: invalid s3 configuration|cannot create s3 bucket }
    means: needs-person
    is: unable to make backups
    cause: The S3 integrator lacks a bucket or keys, or S3 refuses them.
    impact: It serves, but no backup is made.
    advice:
      - title: Check and correct the S3 integrator's settings
        commands: ['juju config -m {model} S3-INTEGRATOR']
    examples:
      - { status: blocked, message: invalid s3 configuration - missing mandatory parameters }
      - { status: blocked, message: cannot create s3 bucket }
    source: src/literals.py
  - id: restoring
    when: { status: [maintenance], message: restoring backup, forMinutes: 60 }
    means: progress
    is: still in a restore
    cause: All units stop, fetch the snapshot and start again in step. One that fails holds up all.
    impact: ZooKeeper is down until the restore ends.
    advice:
      - title: Find the unit that is behind
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}']
    examples: [{ status: maintenance, message: restoring backup }]
    source: src/literals.py
  - id: snap-not-installed
    when: { status: [blocked], message: unable to install zookeeper }
    means: fault
    is: without the snap
    cause: The snap could not be installed.
    usually: the machine cannot reach the Snap Store or its proxy
    advice:
      - title: See why snapd failed, and which proxy the model sets
        commands:
          - juju ssh -m {model} {unit} sudo snap changes
          - juju model-config -m {model} snap-https-proxy
    examples: [{ status: blocked, message: unable to install zookeeper service }]
    source: src/literals.py
  - id: certificates-awaited
    when: { status: [waiting], message: waiting for signed certificates }
    means: awaits
    endpoint: certificates
    cause: It has asked its authority for a certificate, and got none.
    examples: [{ status: waiting, message: unit waiting for signed certificates }]
    source: src/literals.py
