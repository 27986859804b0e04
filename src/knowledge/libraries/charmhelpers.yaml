# yaml-language-server: $schema=../../../schemas/charm-wording.schema.json
# The wording of the OpenStack machine charms, from charmhelpers and charms.openstack. A message may carry a prefix and
# several complaints, so the worst comes first.
repository: juju/charm-helpers
shared:
  - &charm-log
    title: Read the charm's log
    commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
actions:
  resume: repair
  pause: disruptive
rules:
  - id: paused-but-running
    when: { status: [blocked], message: services should be paused but }
    means: fault
    is: paused, with services still running
    cause: The unit was paused, and a service has started again.
    usually: a package upgrade, or Pacemaker
    impact: It may take requests during the work that it was paused for.
    advice:
      - title: If the work is over, resume it
        commands: ['juju run -m {model} {unit} resume']
      - title: If not, pause it again
        commands: ['juju run -m {model} {unit} pause']
    examples: [{ status: blocked, message: 'Services should be paused but these services running: haproxy' }]
    source: charmhelpers/contrib/openstack/utils.py
  - id: paused
    when: { status: [maintenance, blocked], message: paused\. use 'resume' action|^unit paused\. }
    means: needs-person
    is: paused
    cause: Someone ran the pause action, and the unit's services stay stopped until resume is run.
    impact: This unit serves nothing.
    avoid: Resuming it while the work that it was paused for goes on.
    advice:
      - title: See when it was paused, and ask why
        commands: ['juju show-status-log -m {model} {unit}']
      - title: If the work is over, resume it
        each: true
        commands: ['juju run -m {model} {unit} resume']
    examples:
      - { status: maintenance, message: Paused. Use 'resume' action to resume normal service. }
      - { status: blocked, message: Unit paused. }
    lookAlikes: [{ status: maintenance, message: Paused }]
    source: charmhelpers/contrib/openstack/utils.py
  - id: peer-in-series-upgrade
    when: { status: [blocked], message: peers are ready for series upgrade }
    means: needs-person
    is: stopped for a peer's upgrade of Ubuntu
    cause: A series upgrade was prepared on a peer's machine, so this unit has stopped its cluster services until its own machine is upgraded too.
    impact: Nothing fails over to this unit.
    avoid: Completing an upgrade on this machine, which has not been prepared for one.
    advice:
      - title: Find the machine that was prepared, and finish its upgrade
        commands: ['juju status -m {model} {application}']
      - title: Then prepare this one (on 2.9, with upgrade-series)
        commands: ['juju upgrade-machine -m {model} {machine} prepare BASE']
    examples: [{ status: blocked, message: 'HA services shutdown, peers are ready for series upgrade' }]
    repository: openstack/charm-hacluster
    source: hooks/hooks.py
  - id: series-upgrade
    when:
      status: [blocked]
      message: ready for do-release-upgrade|^series upgrade in progress
    means: needs-person
    is: stopped for an upgrade of Ubuntu
    cause: A series upgrade was prepared on its machine and never completed. The charm keeps its services stopped until then.
    impact: This unit serves nothing.
    avoid: Completing the upgrade before do-release-upgrade and the reboot are done.
    advice:
      - title: See which release the machine runs
        commands: ['juju ssh -m {model} {unit} lsb_release -d']
      - title: Once it is upgraded and rebooted, tell Juju (on 2.9, with upgrade-series)
        commands: ['juju upgrade-machine -m {model} {machine} complete']
    examples: [{ status: blocked, message: Ready for do-release-upgrade and reboot. Set complete when finished. }]
    source: charmhelpers/contrib/openstack/utils.py
  - id: services-not-running
    when: { status: [blocked], message: 'services not running that should be: (?<service>\w[\w.@-]*\w)' }
    means: fault
    severity: critical
    is: not running {service}
    cause: The systemd service {service} has stopped or was never enabled, and the charm does not start it by itself.
    advice:
      - title: See why it stopped
        commands: ['juju ssh -m {model} {unit} sudo journalctl -n 50 -u {service}']
      - title: Once that is fixed, start the service and enable it
        each: true
        commands: ['juju ssh -m {model} {unit} sudo systemctl enable --now {service}']
    examples:
      - { status: blocked, message: 'Services not running that should be: apache2, haproxy' }
      - status: blocked
        message: 'PO: Services not running that should be: nova-compute. Services queued for restart: libvirtd'
    source: charmhelpers/contrib/openstack/utils.py
  - id: ports-not-open
    when:
      status: [blocked]
      message: 'ports which should be open, but are not: (?<port>\d+)|services with ports not open'
    means: fault
    severity: critical
    is: not listening on every port
    cause: Its services run, but one does not answer on its port.
    usually: it is hung or restarting, or has a missing or expired certificate
    impact: Requests to that port fail on this unit.
    advice:
      - title: See what listens, and what has failed
        commands:
          - juju ssh -m {model} {unit} sudo ss -ltnp
          - juju ssh -m {model} {unit} sudo journalctl -n 50 -p warning
    examples:
      - { status: blocked, message: 'Ports which should be open, but are not: 8774, 8778' }
      - { status: blocked, message: 'Services with ports not open that should be: haproxy: [5000]' }
    source: charmhelpers/contrib/openstack/utils.py
  - id: relations-missing
    when: { status: [blocked], message: 'missing relations: |''[\w-]+'' missing' }
    means: needs-relation
    examples:
      - { status: blocked, message: 'Missing relations: messaging; incomplete relations: database' }
      - { status: blocked, message: "'shared-db' missing, 'amqp' incomplete" }
    source: charmhelpers/contrib/openstack/utils.py
  - id: database-incomplete
    when:
      status: [waiting]
      message: "incomplete relations: database|^(PO: )?'shared-db' incomplete|allowed_units list provided|database in maintenance mode"
    means: awaits
    endpoint: shared-db
    cause: The relation exists, but the database or its router has not granted this unit access. It does so only while the database cluster is healthy.
    impact: The service cannot start, or cannot use its database.
    examples:
      - { status: waiting, message: 'Incomplete relations: database' }
      - { status: waiting, message: "'shared-db' incomplete" }
      - { status: waiting, message: Allowed_units list provided but this unit not present }
    source: charmhelpers/contrib/openstack/utils.py
  - id: messaging-incomplete
    when: { status: [waiting], message: "incomplete relations: messaging|^(PO: )?'amqp' incomplete" }
    means: awaits
    endpoint: amqp
    cause: The relation exists, but RabbitMQ has sent no credentials. It does so only once all its units have clustered.
    impact: The service cannot call the rest of the cloud.
    examples: [{ status: waiting, message: 'Incomplete relations: messaging' }]
    source: charmhelpers/contrib/openstack/utils.py
  - id: identity-incomplete
    when: { status: [waiting], message: "incomplete relations: identity|^(PO: )?'identity-service' incomplete" }
    means: awaits
    endpoint: identity-service
    cause: The relation exists, but Keystone has sent no credentials. It does so only once it has its database, all its units and its virtual address.
    impact: The service is not in the catalogue, and cannot check tokens.
    examples: [{ status: waiting, message: 'Incomplete relations: identity' }]
    source: charmhelpers/contrib/openstack/utils.py
  - id: certificates-incomplete
    when: { status: [waiting], message: "'certificates' (awaiting server certificate|incomplete)" }
    means: awaits
    endpoint: certificates
    cause: The relation exists, but no certificate has come. A Vault issues none until it is unsealed, authorised and has a CA.
    examples:
      - { status: waiting, message: "'ovsdb-peer' incomplete, 'certificates' awaiting server certificate data" }
    repository: openstack-charmers/charm-layer-ovn
    source: lib/charms/ovn_charm.py
  - id: ceph-incomplete
    when: { status: [waiting], message: 'ceph broker request incomplete|incomplete relations: storage-backend' }
    means: awaits
    cause: Ceph has not made the pools and keys that this charm asked for. The monitors do so only with a quorum and the expected number of OSDs.
    impact: The service cannot store anything in Ceph.
    examples: [{ status: waiting, message: Ceph broker request incomplete }]
    repository: openstack/charm-glance
    source: hooks/glance_utils.py
  - id: relations-incomplete
    when: { status: [waiting], message: 'incomplete relations: |''[\w-]+'' incomplete' }
    means: awaits
    cause: The relation exists, but the other application has not sent its data.
    advice:
      - title: See which data is awaited
        commands: ['juju debug-log -m {model} --replay --no-tail --include {unit} | tail -n 100']
    examples:
      - { status: waiting, message: 'Incomplete relations: image, compute' }
      - { status: waiting, message: "'ovsdb' incomplete" }
    source: charmhelpers/contrib/openstack/utils.py
  - id: not-at-scale
    when: { status: [waiting], message: not yet at expected scale|^database not initialised|^some units are not ready }
    means: progress
    is: waiting for the rest of the deployment
    cause: The charm waits until every unit of it and of its database has joined, and its leader has set the database up. One unit that never starts holds up all.
    advice:
      - title: Find the unit that is behind
        commands: ['juju status -m {model} --relations {application}']
    examples:
      - { status: waiting, message: Charm and its dependencies not yet at expected scale }
      - { status: waiting, message: Database not initialised }
    source: charmhelpers/contrib/openstack/utils.py
  - id: mandatory-option
    when: { status: [blocked], message: 'mandatory config is unset: (?<option>[\w-]+)' }
    means: needs-person
    is: without the option {option}
    cause: The charm has no default for {option}, and configures nothing until that is set.
    advice:
      - title: Set it, and any others that the message lists
        commands: ['juju config -m {model} {application} {option}=VALUE']
    examples: [{ status: blocked, message: 'The following mandatory config is unset: rbd-pool,protocol' }]
    repository: openstack/charms.openstack
    source: charms_openstack/charm/core.py
  - id: no-virtual-address
    when: { status: [blocked], message: 'hacluster missing configuration|either vip or dns-ha must be set|^DNS HA:' }
    means: needs-person
    is: without an address for high availability
    cause: With hacluster related, it needs either vip, or dns-ha with its host names, and not both.
    impact: Its units have no shared address, so there is no failover.
    advice:
      - title: See what is set
        commands:
          - juju config -m {model} {application} vip
          - juju config -m {model} {application} dns-ha
      - title: Set a free address of its subnet
        commands: ['juju config -m {model} {application} vip=ADDRESS']
    examples:
      - { status: blocked, message: 'hacluster missing configuration: vip, vip_iface, vip_cidr' }
      - status: blocked
        message: 'HA: Either vip or dns-ha must be set but not both in order to use high availability'
    source: charmhelpers/contrib/hahelpers/cluster.py
  - id: policy-override-broken
    when: { status: [active], message: '^PO \(broken\):' }
    means: degraded
    is: running without the policy override
    cause: use-policyd-override is on, but the policyd-override resource is missing or is not a valid zip of policy files.
    impact: The service runs on its default access policy, which may allow more or less than was meant.
    advice:
      - *charm-log
      - title: Attach a corrected archive
        commands: ['juju attach-resource -m {model} {application} policyd-override=FILE.zip']
    examples: [{ status: active, message: 'PO (broken): Unit is ready' }]
    source: charmhelpers/contrib/openstack/policyd.py
  - id: restarts-deferred
    when: { status: [active], message: 'services queued for \w+: |hooks skipped due to disabled auto restarts' }
    means: fine
    cause: enable-auto-restarts is off, so restarts wait for a time that the operator chooses.
    examples:
      - { status: active, message: 'Unit is ready. Services queued for restart: openvswitch-switch' }
      - { status: active, message: 'Unit is ready. Hooks skipped due to disabled auto restarts: config-changed' }
    source: charmhelpers/contrib/openstack/utils.py
  - id: upgrading-packages
    when:
      status: [maintenance]
      message: '^running (openstack|package) upgrade|^installing (apt )?packages$|installation complete - awaiting next status'
      forMinutes: 60
    means: progress
    is: still installing the packages
    cause: The charm began to install packages, and has not finished.
    usually: apt is waiting for a lock, a mirror or a proxy
    avoid: Rebooting the machine in the middle of dpkg's work.
    advice:
      - title: See what apt is doing
        commands:
          - juju debug-log -m {model} --replay --no-tail --include {unit} | tail -n 100
          - juju ssh -m {model} {unit} sudo tail -n 20 /var/log/apt/term.log
    examples:
      - { status: maintenance, message: Running openstack upgrade }
      - { status: maintenance, message: Installation complete - awaiting next status }
    repository: openstack/charms.openstack
    source: charms_openstack/charm/core.py
