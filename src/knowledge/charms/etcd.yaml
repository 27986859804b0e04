# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: etcd
repository: charmed-kubernetes/layer-etcd
shared:
  - &health
    title: Ask for the members' health, and for alarms such as NOSPACE
    commands:
      - juju run -m {model} {unit} health
      - juju run -m {model} {unit} alarm-list
  - &log
    title: Read etcd's log
    commands: ['juju ssh -m {model} {unit} sudo journalctl -n 50 -u snap.etcd.etcd']
  - &keep Removing units or restoring a snapshot while members may return, or restarting all members together.
charms:
  - name: etcd
    needsCertificates:
      protocol: legacy
      system: kubernetes
      role: datastore
      order: 1
      impact: etcd cannot start without certificates, and nor can what keeps its state there.
cluster:
  majority: always
  impact: etcd takes no writes, so the Kubernetes API or Vault on top of it fails. Running pods go on.
  avoid: *keep
  advice:
    - *log
    - title: Bring back the members that are down; a majority then elects a leader by itself
unitLoss:
  - bears: replicas
    members: 'with (?<count>\d{1,3}) known peer'
    why: If its leader is among them, which no status shows, the others elect a new one within seconds.
inspect: [*health, *log]
actions:
  alarm-list: read
  health: read
  alarm-disarm: repair
  snapshot: repair
  defrag: disruptive
  snap-upgrade: disruptive
  compact: dangerous
  restore: dangerous
  package-client-credentials: secret
rules:
  # Older revisions stay active whatever their health.
  - id: not-answering
    when: { status: [blocked, active], message: errored with \d+ known peer }
    means: not-joined
    severity: critical
    is: getting no answer from etcd
    cause: etcdctl could not list the members.
    usually: etcd is down here, its certificate has expired, or the cluster has no majority
    avoid: *keep
    advice:
      - *log
      - *health
    examples:
      - { status: blocked, message: Errored with 0 known peers }
      - { status: active, message: Errored with 0 known peers }
    source: src/reactive/etcd.py
  - id: unhealthy
    when: { status: [blocked, active], message: unhealthy with \d+ known peer|^cluster not healthy }
    means: degraded
    is: reporting an unhealthy cluster
    cause: A member fails its health check.
    usually: it is down or cut off, its disk is slow, or its database has reached its quota
    impact: There is less redundancy, and writes fail if a majority is lost or the quota is reached.
    avoid: *keep
    advice:
      - *health
      - *log
    examples:
      - { status: blocked, message: UnHealthy with 3 known peers }
      - { status: active, message: UnHealthy with 3 known peers }
    source: src/reactive/etcd.py
  - id: healthy
    when: { status: [active], message: ^healthy with }
    means: fine
    examples: [{ status: active, message: Healthy with 3 known peers }]
    source: src/reactive/etcd.py
  - id: not-registered
    when: { status: [waiting], message: retry etcd registration }
    means: not-joined
    is: outside the cluster
    cause: The leader's etcd refused to add this member. It does so while another member is unhealthy or has not started.
    avoid: Adding more units before the cluster is healthy.
    advice:
      - title: Ask the leader for the members' health
        commands: ['juju run -m {model} {application}/leader health']
      - title: Read the refusal
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
    examples: [{ status: waiting, message: Waiting to retry etcd registration }]
    source: src/reactive/etcd.py
  - id: not-unregistered
    when: { status: [blocked], message: unregistration failed }
    means: fault
    is: unable to leave the cluster
    cause: The cluster did not drop this member.
    usually: a lack of a majority
    impact: A member that is gone still counts towards the majority.
    avoid: Removing more units before the list of members is right.
    advice:
      - title: Ask the leader for the members' health
        commands: ['juju run -m {model} {application}/leader health']
    examples: [{ status: blocked, message: Unregistration failed for the departing unit/s. }]
    source: src/reactive/etcd.py
  - id: still-on-packages
    when: { status: [blocked], message: manual (migration|upgrade) required }
    means: needs-person
    is: waiting to move from Debian packages to the snap
    cause: This revision runs etcd from a snap, and moves the data only on request.
    impact: etcd runs on as it was, and the charm does not look after it.
    avoid: Moving several members at once.
    advice:
      - title: Take a snapshot, then move one unit at a time
        commands:
          - juju run -m {model} {unit} snapshot
          - juju run -m {model} {unit} snap-upgrade
    examples: [{ status: blocked, message: Manual upgrade required. run-action snap-upgrade. }]
    source: src/reactive/etcd.py
