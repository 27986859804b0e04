# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: Ceph OSDs
repository: openstack/charm-ceph-osd
shared:
  - &disks
    title: See which disks it has, and which are in use
    commands: ['juju run -m {model} {unit} list-disks']
  - &log
    title: Read the OSDs' log
    commands: ["juju ssh -m {model} {unit} sudo journalctl -n 50 -u 'ceph-osd@*'"]
charms:
  - name: ceph-osd
unitLoss:
  - bears: unseen
    why: Whether every placement group keeps enough copies depends on Ceph's placement and health, which no status shows.
    ask:
      - title: Find the ids of its OSDs, and ask Ceph whether they may stop
        commands:
          - 'juju ssh -m {model} MONITOR-UNIT sudo ceph osd tree'
          - 'juju ssh -m {model} MONITOR-UNIT sudo ceph osd ok-to-stop OSD_IDS'
    source: openstack/charm-guide doc/source/admin/managing-power-events.rst
inspect: [*disks, *log]
partners:
  mon: ['ceph-mon:osd']
  secrets-storage: ['vault:secrets']
actions:
  list-disks: read
  start: repair
  update-apparmor-and-restart-osds: disruptive
  osd-out: dangerous
  remove-disk: dangerous
  zap-disk: dangerous
rules:
  - id: no-running-osd
    when: { status: [blocked], message: no block devices detected }
    means: fault
    severity: critical
    is: running no OSD
    cause: No OSD process runs here.
    usually: on a new unit, osd-devices names no disk that it has; on one that worked, the OSDs have stopped, or their encrypted disks are locked because Vault is sealed
    impact: This host stores nothing, so Ceph has fewer copies of its data.
    avoid: zap-disk on a disk that held an OSD, which erases it.
    advice:
      - title: Compare its disks with the option
        commands:
          - juju run -m {model} {unit} list-disks
          - juju config -m {model} {application} osd-devices
      - *log
      - title: If OSDs exist and were only stopped, start them
        commands: ['juju run -m {model} {unit} start osds=all']
    examples: [{ status: blocked, message: No block devices detected using current configuration }]
    source: hooks/ceph_hooks.py
  - id: disks-not-empty
    when: { status: [blocked], message: non-pristine devices detected }
    means: needs-person
    is: refusing disks that are not empty
    cause: A disk named in osd-devices already holds data, perhaps an earlier OSD's or the system's own, so the charm adds no disk here.
    impact: OSDs that exist here go on serving, and none is added.
    avoid: zap-disk before you know what the disk holds. It erases it for good.
    advice:
      - title: See which disks those are, and what is on them
        commands:
          - juju run -m {model} {unit} list-disks
          - juju ssh -m {model} {unit} sudo lsblk -f
      - title: Take a disk that must be kept out of the option. Only one that is truly spare may be erased and added
        commands: ['juju config -m {model} {application} osd-devices']
    examples:
      - status: blocked
        message: Non-pristine devices detected, consult `list-disks`, `zap-disk` and `blacklist-*` actions.
    source: hooks/ceph_hooks.py
  - id: no-monitor
    when: { status: [blocked], message: 'missing relation: monitor' }
    means: needs-relation
    endpoint: mon
    cause: OSDs get the cluster's identity and their keys from the monitors.
    impact: No disk is set up.
    examples: [{ status: blocked, message: 'Missing relation: monitor' }]
    source: hooks/ceph_hooks.py
  - id: monitors-not-ready
    when: { status: [waiting], message: 'incomplete relation: monitor' }
    means: awaits
    endpoint: mon
    cause: The monitors hand out keys only once they have formed a quorum.
    impact: No disk is set up.
    examples: [{ status: waiting, message: 'Incomplete relation: monitor' }]
    source: hooks/ceph_hooks.py
  - id: no-vault
    when: { status: [blocked], message: 'missing relation: vault' }
    means: needs-relation
    endpoint: secrets-storage
    cause: Its disks are to be encrypted with keys kept in Vault.
    impact: No disk is set up.
    examples: [{ status: blocked, message: 'Missing relation: vault' }]
    source: hooks/ceph_hooks.py
  - id: vault-not-ready
    when: { status: [waiting, blocked], message: "incomplete relation: vault|couldn't verify vault relation" }
    means: awaits
    endpoint: secrets-storage
    cause: Vault has given this unit no working access.
    usually: it is sealed or not authorised, or the unit's one-time token has expired
    impact: Encrypted disks cannot be set up, or unlocked after a reboot.
    avoid: Rebooting this host before Vault answers.
    examples:
      - { status: waiting, message: 'Incomplete relation: vault' }
      - { status: blocked, message: "Warning: couldn't verify vault relation" }
    source: hooks/ceph_hooks.py
  - id: apparmor-pending
    when: { status: [active], message: pending update-apparmor-and-restart-osds }
    means: needs-person
    is: waiting to restart the OSDs under a new AppArmor profile
    cause: The new profile takes effect only when the OSDs restart, and the charm leaves the moment to you.
    impact: The OSDs serve, under the earlier profile.
    avoid: Running the action on several units at once, which takes several copies of the data offline.
    advice:
      - title: Check that Ceph is healthy
        commands: ['juju ssh -m {model} MONITOR-UNIT sudo ceph health']
      - title: Then run it on one unit, and wait for health before the next
        commands: ['juju run -m {model} {unit} update-apparmor-and-restart-osds']
    examples:
      - status: active
        message: Pending update-apparmor-and-restart-osds action required, please refer to the action documentation.
    source: hooks/ceph_hooks.py
  - id: memory-option
    when: { status: [blocked], message: tune-osd-memory-target config value is invalid }
    means: needs-person
    is: refusing the option tune-osd-memory-target
    cause: The option takes a size such as 4GB, or a share such as 50%.
    impact: The OSDs run on with their earlier target.
    advice:
      - title: Correct it
        commands: ['juju config -m {model} {application} tune-osd-memory-target=SIZE']
    examples: [{ status: blocked, message: tune-osd-memory-target config value is invalid }]
    source: hooks/ceph_hooks.py
  - id: preparing-disk
    when: { status: [maintenance], message: ^(initializing|tuning) device }
    means: progress
    is: still preparing a disk
    cause: ceph-volume has not returned.
    usually: a failing disk, or monitors that it cannot reach
    impact: The disk adds no capacity, and the unit runs no other hook meanwhile.
    advice:
      - title: Read its log
        commands: ['juju ssh -m {model} {unit} sudo tail -n 50 /var/log/ceph/ceph-volume.log']
    examples: [{ status: maintenance, message: Initializing device /dev/sdb }]
    source: lib/charms_ceph/utils.py
  - id: upgrade-failed
    when: { status: [blocked], message: upgrade to \w+ failed|failed to upgrade osd }
    means: refresh-failed
    cause: The upgrade of Ceph's packages failed on this host, whose OSDs may be stopped.
    impact: Ceph may have fewer copies of its data, and its hosts run different releases.
    avoid: Upgrading or restarting other hosts before these OSDs are up.
    advice:
      - title: Read why it failed
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
      - *log
    examples: [{ status: blocked, message: failed to upgrade osd }]
    source: lib/charms_ceph/utils.py
  - id: upgrading
    when:
      status: [waiting]
      message: to finish upgrading|upgrading (OSD|packages to)|updating ownership of
      forMinutes: 120
    means: refreshing
    cause: Hosts are upgraded one at a time, and the one before this has not reported that it is done.
    impact: Ceph serves, with its hosts on different releases.
    avoid: Restarting other hosts meanwhile.
    advice:
      - title: Read how far each has come
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}']
    examples: [{ status: waiting, message: Waiting on node-2 to finish upgrading. }]
    source: lib/charms_ceph/utils.py
  - id: invalid-option
    when: { status: [blocked], message: '^invalid configuration:' }
    means: needs-person
    is: refusing the configuration
    cause: An option has a value that Ceph does not take.
    impact: The OSDs run on with their earlier settings.
    advice:
      - title: Find the option that the message names, and correct it
        commands: ['juju config -m {model} {application}']
    examples:
      - status: blocked
        message: "Invalid configuration: 'fast' is not a valid value for bluestore-compression-mode"
    source: hooks/ceph_hooks.py
