# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: Ceph monitors
repository: openstack/charm-ceph-mon
shared:
  - &quorum
    title: See which monitors are in the quorum; with none, this times out
    commands: ['juju run -m {model} {application}/leader get-quorum-status']
  - &health
    title: Read Ceph's own health, which the charm's status leaves out
    commands: ['juju run -m {model} {application}/leader get-health']
  - &log
    title: Read the monitor's log
    commands: ["juju ssh -m {model} {unit} sudo journalctl -n 50 -u 'ceph-mon@*'"]
  - &keep Removing monitor units or their data, which hold the cluster's only maps.
charms:
  - name: ceph-mon
cluster:
  majority: always
  impact: Ceph's clients hang, so disks and objects cannot be read or written. The data on the OSDs is intact.
  avoid: *keep
  advice:
    - *log
    - title: Bring back the monitors that are down; they form a quorum by themselves
unitLoss:
  - bears: replicas
    why: If its leader is among them, which no status shows, the others elect a new one within seconds.
    source: openstack/charm-guide doc/source/admin/ha.rst
inspect: [*health, *quorum]
partners:
  osd: ['ceph-osd:mon']
  radosgw: ['ceph-radosgw:mon']
actions:
  get-health: read
  get-quorum-status: read
  show-disk-free: read
  set-noout: disruptive
  crushmap-update: dangerous
  delete-pool: dangerous
  purge-osd: dangerous
rules:
  - id: no-quorum
    when: { status: [blocked], message: not clustered \(no quorum\) }
    means: not-joined
    severity: critical
    is: out of the monitors' quorum
    cause: This monitor is not in a quorum.
    usually: it is stopped, its disk is full, its clock is off, or it cannot reach a majority of the others
    avoid: *keep
    advice:
      - *quorum
      - *log
    examples: [{ status: blocked, message: Unit not clustered (no quorum) }]
    source: src/ceph_status.py
  - id: too-few-monitors
    when:
      status: [blocked, waiting, maintenance]
      message: 'insufficient peer units to bootstrap|peer units detected, waiting for addresses|leader to setup keys|bootstrapping (single )?(ceph )?(mon|mgr)'
    means: not-joined
    severity: critical
    is: waiting for the other monitors
    cause: Ceph forms only once as many monitors as monitor-count names have started and can reach each other.
    impact: Until it has formed, OSDs and clients wait.
    avoid: Lowering monitor-count to quiet it, which leaves the cluster no tolerance of a failure.
    advice:
      - title: Compare the count with the units, and look for one that has not started
        commands:
          - juju config -m {model} {application} monitor-count
          - juju status -m {model} {application}
      - title: If there are too few units, add the rest on other hosts
        commands: ['juju add-unit -m {model} {application} --to MACHINE']
    examples:
      - { status: blocked, message: Insufficient peer units to bootstrap cluster (require 3) }
      - { status: waiting, message: 'Peer units detected, waiting for addresses' }
      - { status: maintenance, message: Bootstrapping MON cluster }
    source: src/ceph_status.py
  - id: no-osds
    when: { status: [blocked], message: 'missing relation: OSD' }
    means: needs-relation
    endpoint: osd
    cause: The monitors have a quorum, but no OSDs to keep data on.
    impact: Clients get no pools.
    examples: [{ status: blocked, message: 'Missing relation: OSD' }]
    source: src/ceph_status.py
  - id: too-few-osds
    when: { status: [waiting], message: to reach expected-osd-count }
    means: awaits
    endpoint: osd
    is: short of OSDs
    cause: Fewer OSDs have come up than expected-osd-count names, so some ceph-osd unit is missing or has found no usable disk.
    impact: New clients get no pools or keys.
    avoid: Lowering the count while disks are missing, since pools are sized by it.
    advice:
      - title: Count the OSDs, and see which disks each host has
        risk: read
        commands:
          - juju run -m {model} {application}/leader show-disk-free
          - juju run -m {model} OSD-UNIT list-disks
      - title: Compare with what is expected
        commands: ['juju config -m {model} {application} expected-osd-count']
    examples:
      - status: waiting
        message: Monitor bootstrapped but waiting for number of OSDs to reach expected-osd-count (3)
    source: src/ceph_status.py
  - id: cross-model-client
    when: { status: [blocked], message: unsupported CMR relation }
    means: needs-person
    is: refusing a client in another model
    cause: The charm serves clients of other models only when told to, since it cannot tell their keys apart as it does within one model.
    impact: That client gets no key. Ceph itself serves.
    advice:
      - title: If you trust that model with the cluster, allow it
        commands: ['juju config -m {model} {application} permit-insecure-cmr=true']
    examples: [{ status: blocked, message: Unsupported CMR relation }]
    source: src/ceph_status.py
  - id: mirroring-features
    when: { status: [blocked], message: RBD mirroring enabled but incorrect }
    means: needs-person
    is: set up without the features that mirroring needs
    cause: default-rbd-features lacks exclusive-lock or journaling.
    impact: New images are not mirrored.
    advice:
      - title: Note the value, then let the charm choose
        commands:
          - juju config -m {model} {application} default-rbd-features
          - juju config -m {model} {application} --reset default-rbd-features
    examples:
      - status: blocked
        message: 'Configuration mismatch: RBD Mirroring enabled but incorrect value set for ``default-rbd-features``'
    source: src/ceph_status.py
  - id: alert-rules
    when: { status: [blocked], message: invalid alert rules }
    means: degraded
    is: without the alert rules
    cause: The alert-rules resource is not valid YAML.
    impact: Ceph serves, but those alerts will not fire.
    advice:
      - title: Read the error, then attach a corrected file
        commands:
          - juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}
          - juju attach-resource -m {model} {application} alert-rules=FILE
    examples: [{ status: blocked, message: 'invalid alert rules, check unit logs' }]
    source: src/ceph_status.py
  - id: upgrade-failed
    when:
      status: [blocked]
      message: upgrade to \w+ failed|failed to upgrade monitor|unable to get monitor cluster information
    means: refresh-failed
    cause: The upgrade of Ceph's packages failed on this monitor, which may be stopped.
    impact: The quorum may be a monitor short, and the monitors run different releases.
    avoid: Upgrading the other monitors or the OSDs before this one is back in the quorum.
    advice:
      - *quorum
      - title: Read why it failed
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
    examples: [{ status: blocked, message: Upgrade to quincy failed }]
    repository: openstack/charm-ceph-osd
    source: lib/charms_ceph/utils.py
  - id: upgrading
    when: { status: [waiting], message: to finish upgrading|upgrading monitor|finishing upgrade, forMinutes: 60 }
    means: refreshing
    cause: Monitors are upgraded one at a time, and the one before this has not reported that it is done.
    impact: Ceph serves, with its monitors on different releases.
    avoid: Restarting the other monitors meanwhile, which can cost the quorum.
    advice:
      - *quorum
      - title: Read how far each has come
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}']
    examples: [{ status: waiting, message: Waiting on juju-a1b2c3-0-lxd-1 to finish upgrading }]
    repository: openstack/charm-ceph-osd
    source: lib/charms_ceph/utils.py
