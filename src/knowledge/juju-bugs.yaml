# yaml-language-server: $schema=../../schemas/log-rules.schema.json
# Known bugs of Juju, by one record of a log. `mendedIn` is the release that the fix was merged for, in Juju's history.
# A rule that names a repository of its own is a charm's bug.
repository: juju/juju
shared:
  - &upgrade
    title: Upgrade the controller, then the model
    commands:
      - juju upgrade-controller
      - juju upgrade-model -m {model}
  - &upgrade-both
    title: Upgrade both controllers and the model, then migrate again
    commands:
      - juju upgrade-controller
      - juju upgrade-model -m {model}
  - &aborted The migration is given up, and the model stays on its first controller.
  - &no-hooks The unit's agent restarts over and over, and runs no hook. Its workload is not touched.
rules:
  # The fix was merged for 2.8.6, but hotsos reports the error until 2.9.13.
  - id: unknown-relation
    when: { log: 'resolver loop error: unknown relation: \d+' }
    cause: The unit's agent met a relation that it has no record of, as when a refresh adds a peer relation before the new charm has arrived.
    impact: *no-hooks
    advice:
      - *upgrade
    bug: { id: LP 1895040, mendedIn: [2.9.13] }
    examples:
      - log: 'resolver loop error: unknown relation: 7'
  - id: relation-has-members
    when: { log: 'cannot remove persisted state, relation \d+ has members' }
    cause: The agent's own record of a removed relation still lists units that are gone, and it will not start with that.
    impact: *no-hooks
    advice:
      - *upgrade
    bug: { id: LP 1910958, mendedIn: [2.8.8, 2.9.0] }
    examples:
      - log: '"uniter" manifold worker returned unexpected error: failed to initialize uniter for "unit-mq-1": cannot create relation state tracker: cannot remove persisted state, relation 41 has members'
  - id: series-upgrade-stuck
    when: { log: 'post-series-upgrade hook.{0,200}upgrade series status "complete running"' }
    cause: The post-series-upgrade hook failed once, and Juju refuses to run it a second time.
    impact: The series upgrade cannot be completed, and the unit runs no other hook.
    advice:
      - *upgrade
    bug: { id: LP 1948906, mendedIn: [2.9.33] }
    examples:
      - log: '"uniter" manifold worker returned unexpected error: executing operation "run post-series-upgrade hook" for dns/1: upgrade series status "complete running"'
  - id: migration-agents-silent
    when: { log: 'quiescing, timed out waiting for agents to report' }
    cause: Some agents did not pause for the migration. Where they are up, one of their workers has failed to stop.
    impact: *aborted
    advice:
      - title: Restart the agent of each machine that the controller's log names, then migrate again
        commands: ['juju ssh -m {model} MACHINE sudo systemctl restart jujud-machine-MACHINE']
      - *upgrade-both
    bug: { id: LP 1983140, mendedIn: [2.9.37], during: migration }
    examples:
      - log: quiescing, timed out waiting for agents to report
  - id: migration-local-charm
    when: { log: 'charm local:\S+ unexpectedly assigned local:' }
    cause: The target controller numbers a local charm differently, when the model's revisions of it have gaps.
    impact: *aborted
    advice:
      - *upgrade-both
    bug: { id: LP 1983506, mendedIn: [2.9.44, 3.1.6, 3.2.2], during: migration }
    examples:
      - log: 'model data transfer failed, failed to migrate binaries: charm local:focal/app-4 unexpectedly assigned local:focal/app-3'
  - id: migration-empty-credential
    when: { log: 'credential attribute mismatch: map\[\] != map\[\]' }
    cause: The target controller takes two empty credentials, as a manual cloud has, for different ones.
    impact: *aborted
    advice:
      - *upgrade-both
    bug: { id: LP 2073570, mendedIn: [3.4.5, 3.5.4], during: migration }
    examples:
      - log: 'model data transfer failed, failed to import model into target controller: credential attribute mismatch: map[] != map[]'
  - id: migration-not-finished
    when: { log: 'failed to set phase: could not get migration: model \S+ not found' }
    cause: The first controller removed the migrated model before it had finished with it.
    impact: The model has moved, but consumers of its offers are not sent to the new controller.
    advice:
      - title: Check the relations of the models that consume its offers, and upgrade before the next migration
        commands: [juju upgrade-controller]
    bug: { id: LP 2078672, mendedIn: [3.5.5], during: migration }
    examples:
      - log: '"migration-master" manifold worker returned unexpected error: failed to set phase: could not get migration: model "0b1c2d3e-0000-4000-8000-000000000001" not found (not found)'
  - id: migration-rate-limit
    when: { log: 'validation failed.{0,80}failed to open API to target controller: try again' }
    cause: The target controller limited the rate of logins, and an agent took that for a failure.
    impact: *aborted
    advice:
      - *upgrade-both
    bug: { id: LP 1968058, mendedIn: [2.9.29], during: migration }
    examples:
      - log: 'validation failed: failed to open API to target controller: try again (try again)'
  - id: action-gone
    when: { log: 'could not retrieve action \S+: action no longer available' }
    cause: The controller keeps a notice of an action that no longer exists, and the machine's agent fails on it at every start.
    impact: juju exec does not run on that machine.
    avoid: Editing the controller's database without a backup.
    advice:
      - *upgrade
      - title: Only if the error stays, back the controller up and have the stale notice taken out of actionnotifications as the bug describes
        commands: [juju create-backup -m controller]
    bug: { id: LP 1996230, mendedIn: [3.1.6] }
    examples:
      - log: '"machine-action-runner" manifold worker returned unexpected error: could not retrieve action 58: action no longer available'
  - id: backup-loses-position
    when: { log: CappedPositionLost }
    cause: The controller's logs turned over while MongoDB 3 was dumping them.
    impact: Backups of the controller fail.
    advice:
      - title: Back up again at a quieter time or with less logging, and plan a move to a controller with a newer MongoDB
        commands: [juju create-backup -m controller]
    bug: { id: LP 1852502 }
    examples:
      - log: 'CappedPositionLost: CollectionScan died due to position in capped collection being deleted'
  - id: cannot-enter-scope
    when: { log: inconsistent state in EnterScope }
    cause: Several units joined a new relation at once, and the controller took a passing write conflict for a fault.
    impact: The unit's agent restarts, and joins the relation late.
    advice:
      - *upgrade
    bug: { id: LP 2031631, mendedIn: [2.9.45, 3.1.6, 3.2.4] }
    examples:
      - log: 'resolver loop error: cannot enter scope for unit "db/1" in relation "app:database db:database": inconsistent state in EnterScope'
  - id: action-of-lost-pod
    when: { log: unknown operation kind run-action }
    cause: An action was pending when the unit's pod went away, and the operator cannot get past it.
    impact: *no-hooks
    advice:
      - *upgrade
    bug: { id: LP 1943776, mendedIn: [2.9.15] }
    examples:
      - log: 'exited "dns/2": unknown operation kind run-action'
  - id: icmp-port
    when: { log: protocol "icmp" for service "icmp" not valid }
    cause: A charm opened an ICMP port, which Kubernetes does not have, and Juju accepted it.
    impact: The application's Service is not updated, so ports that it opens stay closed.
    advice:
      - title: Close that port, and have the charm stop opening it
        commands: ['juju exec -m {model} --unit UNIT -- close-port icmp']
    bug: { id: LP 2009102, mendedIn: [3.4.5, 3.5.2] }
    examples:
      - log: '"caas-firewaller-embedded" manifold worker returned unexpected error: cannot update service port for application "db": protocol "icmp" for service "icmp" not valid'
  - id: secrets-in-transaction
    when: { log: transaction already started }
    cause: The controller removed an application's secrets on a database session that other work was using.
    impact: The removal of a unit or an application may not finish.
    advice:
      - *upgrade
    bug: { id: LP 2093129, mendedIn: [3.6.3] }
    examples:
      - log: transaction already started
  - id: keystone-data-missing
    when: { log: 'missing required data: internal_host internal_port' }
    cause: An old revision of the keystone charm leaves its internal address out of the relation.
    impact: Images are not synchronised.
    advice:
      - title: Refresh Keystone to revision 539 or later
        commands: ['juju refresh -m {model} KEYSTONE']
    bug: { id: LP 1812361 }
    examples:
      - log: 'identity-service:12: Missing required data: internal_host internal_port'
    repository: openstack/charm-keystone
  - id: disk-in-lvm
    when: { log: cannot zap a device used by lvm }
    cause: The ceph-osd charm's zap-disk refuses a disk that carries an LVM header, as one that held an OSD does.
    impact: The disk cannot be added as an OSD.
    avoid: pvremove on a disk that a volume group or an OSD still uses.
    advice:
      - title: See what uses the disk; only if nothing does, clear it with pvremove
        commands:
          - juju ssh -m {model} OSD-UNIT sudo pvs
          - juju ssh -m {model} OSD-UNIT sudo ceph-volume lvm list
    bug: { id: LP 1858519 }
    examples:
      - log: Cannot zap a device used by lvm
    repository: openstack/charm-ceph-osd
    source: actions/zap_disk.py
