# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
# Most of what these charms say is in ../libraries/charmhelpers.yaml.
name: OpenStack
repository: openstack/charm-keystone
shared:
  - &charm-log
    title: Read the charm's log
    commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
charms:
  - name: ceilometer
  - name: cinder
  - name: designate
  - name: glance
  - name: keystone
  - name: neutron-api
  - name: nova-cloud-controller
  - name: nova-compute
  - name: octavia
  - name: openstack-dashboard
unitLoss:
  - charms: [nova-compute]
    bears: unseen
    why: Its guests stop with it, and no status shows whether it has any.
    ask:
      - title: Count its guests
        commands:
          - 'juju run -m {model} {unit} instance-count'
    source: openstack/charm-guide doc/source/admin/managing-power-events.rst
  - charms: [cinder]
    with: [[hacluster], [cinder-ceph]]
    bears: replicas
    source: openstack/charm-guide doc/source/admin/ha.rst
  - charms: [cinder]
    with: [[hacluster]]
    bears: unseen
    why: Volumes on its own disks stop with it, and no status shows whether it has any.
    ask:
      - title: See whether it has block devices
        commands:
          - 'juju config -m {model} {application} block-device'
    source: openstack/charm-guide doc/source/admin/ha.rst
  - with: [[hacluster]]
    bears: replicas
    source: openstack/charm-guide doc/source/admin/ha.rst
  - bears: pauses
    why: It has no virtual address from hacluster, so clients that use this unit's own address lose it.
    source: openstack/charm-guide doc/source/admin/ha.rst
inspect:
  - title: See which services have failed, and their warnings
    commands:
      - juju ssh -m {model} {unit} sudo systemctl --failed
      - juju ssh -m {model} {unit} sudo journalctl -n 50 -p warning
partners:
  amqp: ['rabbitmq-server:amqp']
  ceph: ['ceph-mon:client']
  certificates: ['vault:certificates']
  cloud-compute: ['nova-cloud-controller:cloud-compute', 'nova-compute:cloud-compute']
  dashboard: ['openstack-dashboard:dashboard']
  dns-backend: ['designate-bind:dns-backend']
  ha: ['hacluster:ha']
  identity-service: ['keystone:identity-service']
  image-service: ['glance:image-service']
  placement: ['placement:placement']
  shared-db: ['mysql-router:shared-db', 'mysql-innodb-cluster:shared-db']
actions:
  instance-count: read
  list-compute-nodes: read
  security-checklist: read
  ceilometer-upgrade: repair
  configure-resources: repair
  register-to-cloud: repair
  resume: repair
  openstack-upgrade: disruptive
  pause: disruptive
  remove-from-cloud: dangerous
  get-admin-password: secret
rules:
  - id: invalid-vip
    charms: [keystone]
    when: { status: [blocked], message: 'invalid vips:' }
    means: needs-person
    is: refusing the vip option
    cause: An address in vip is on none of the subnets that the unit is bound to.
    impact: Keystone has no shared address there.
    advice:
      - title: Compare the option with the unit's addresses
        commands:
          - juju config -m {model} {application} vip
          - juju ssh -m {model} {unit} ip -br address
    examples: [{ status: blocked, message: "Invalid vips: ['10.9.0.10']" }]
    source: hooks/keystone_utils.py
  - id: password-rules
    charms: [keystone]
    when: { status: [blocked], message: "'password-security-compliance' is invalid" }
    means: needs-person
    is: refusing the password rules
    cause: The option is not valid YAML, or has a key that the charm does not allow.
    impact: Keystone serves without those rules.
    advice:
      - *charm-log
      - title: Read the option, and correct it
        commands: ['juju config -m {model} {application} password-security-compliance']
    examples: [{ status: blocked, message: "'password-security-compliance' is invalid" }]
    source: hooks/keystone_utils.py
  - id: migrating-database
    charms: [keystone]
    when: { status: [maintenance], message: migrating the keystone database|bootstrapping keystone }
    means: progress
    is: still setting up the database
    cause: keystone-manage has not returned.
    usually: MySQL has no writable member, or holds a lock
    impact: Nobody can log in to the cloud through this unit.
    avoid: Restarting the unit in the middle of a schema change.
    advice:
      - title: Read Keystone's log
        commands: ['juju ssh -m {model} {unit} sudo tail -n 50 /var/log/keystone/keystone.log']
    examples: [{ status: maintenance, message: Migrating the keystone database }]
    source: hooks/keystone_utils.py
  - id: removed-from-cloud
    charms: [nova-compute]
    when: { status: [blocked], message: unit was removed from the cloud }
    means: needs-person
    is: out of the cloud
    cause: Someone ran remove-from-cloud, the step before a compute node is removed, and the unit is still here.
    impact: It hosts no instances.
    advice:
      - title: Make sure that it holds none
        commands: ['juju run -m {model} {unit} instance-count']
      - title: If it is to stay, register it again; if not, finish its removal
        commands: ['juju run -m {model} {unit} register-to-cloud']
    examples: [{ status: blocked, message: Unit was removed from the cloud }]
    repository: openstack/charm-nova-compute
    source: actions/cloud.py
  - id: migration-option
    charms: [nova-compute]
    when: { status: [blocked], message: invalid migration-auth-type }
    means: needs-person
    is: refusing the option migration-auth-type
    cause: Live migration is on, and ssh is the only kind of authentication that the charm supports for it.
    impact: Instances run on, but no change of configuration is applied.
    advice:
      - title: Set it
        commands: ['juju config -m {model} {application} migration-auth-type=ssh']
    examples: [{ status: blocked, message: Invalid migration-auth-type }]
    repository: openstack/charm-nova-compute
    source: hooks/nova_compute_hooks.py
  - id: two-storage-backends
    charms: [nova-compute]
    when: { status: [blocked], message: multiple storage backends are not supported }
    means: needs-person
    is: related to two storage backends
    cause: A compute node takes only one subordinate on storage-backend.
    avoid: Removing the backend that running instances use.
    advice:
      - title: Find the relation that was added last, and remove that one
        commands: ['juju status -m {model} --relations {application}']
    examples: [{ status: blocked, message: Multiple storage backends are not supported }]
    repository: openstack/charm-nova-compute
    source: hooks/nova_compute_utils.py
  - id: no-placement
    charms: [nova-cloud-controller]
    when: { status: [blocked], message: placement charm must be related }
    means: needs-relation
    endpoint: placement
    cause: From Train on, placement is a service of its own, and the charm will not upgrade without it.
    impact: The upgrade does not start, and from Train on no instance can be scheduled.
    examples: [{ status: blocked, message: placement charm must be related prior to upgrading to OpenStack Train }]
    repository: openstack/charm-nova-cloud-controller
    source: hooks/nova_cc_utils.py
  - id: origin-not-installed
    charms: [nova-cloud-controller]
    when: { status: [blocked], message: doesn't match installed payload }
    means: needs-person
    is: on another release than openstack-origin names
    cause: openstack-origin was changed, and the upgrade did not run or did not finish.
    impact: It serves, on the earlier release.
    avoid: Skipping a release. OpenStack is upgraded one release at a time.
    advice:
      - *charm-log
      - title: Compare the option with the installed release
        commands:
          - juju config -m {model} {application} openstack-origin
          - juju ssh -m {model} {unit} apt-cache policy nova-common
    examples:
      - { status: blocked, message: "openstack-origin 'cloud:jammy-antelope' doesn't match installed payload" }
    repository: openstack/charm-nova-cloud-controller
    source: hooks/nova_cc_utils.py
  - id: routers-in-use
    charms: [neutron-api]
    when: { status: [blocked], message: cannot disable (router HA|dvr) while }
    means: needs-person
    is: refusing to turn off a kind of router that is in use
    cause: enable-l3ha or enable-dvr was turned off while routers of that kind exist.
    impact: No other change of configuration is applied.
    avoid: Deleting the routers, as the message asks, which cuts off their networks.
    advice:
      - title: Turn the option that was changed on again
        commands:
          - juju config -m {model} {application} enable-l3ha
          - juju config -m {model} {application} enable-dvr
    examples:
      - status: blocked
        message: Cannot disable Router HA while ha enabled routers exist. Please remove any ha routers
    repository: openstack/charm-neutron-api
    source: hooks/neutron_api_hooks.py
  - id: ceilometer-not-initialised
    charms: [ceilometer]
    when: { status: [blocked], message: run the ceilometer-upgrade action }
    means: needs-person
    is: not initialised
    cause: Gnocchi lacks Ceilometer's resource types until this action has run once. It needs Gnocchi and Keystone to be up.
    impact: No metrics are stored.
    advice:
      - title: Initialise it
        commands: ['juju run -m {model} {application}/leader ceilometer-upgrade']
    examples:
      - status: blocked
        message: Run the ceilometer-upgrade action on the leader to initialize ceilometer and gnocchi
    repository: openstack/charm-ceilometer
    source: actions/ceilometer_utils.py
  - id: octavia-resources
    charms: [octavia]
    when: { status: [blocked], message: to create required resources }
    means: needs-person
    is: without the management network
    cause: Octavia needs a network, router and security groups in Neutron. With create-mgmt-network on, an action makes them; with it off, you do first.
    impact: No load balancer can be created.
    advice:
      - title: Once Neutron and Keystone are up, have them made or found
        commands: ['juju run -m {model} {application}/leader configure-resources']
    examples:
      - status: blocked
        message: Awaiting end-user execution of `configure-resources` action to create required resources
      - { status: blocked, message: Awaiting leader to create required resources }
    repository: openstack/charm-octavia
    source: src/lib/charm/openstack/octavia.py
  - id: octavia-port-down
    charms: [octavia]
    when: { status: [blocked], message: access to Amphorae is down|no address on mgmt interface }
    means: fault
    is: cut off from the load balancers
    cause: Its port on the management network is down or has no address.
    usually: a change of host name or a fault of its OVN chassis
    impact: Load balancers still pass traffic, but this unit cannot create, watch or repair them.
    advice:
      - title: Compare the interface with its port in Neutron
        commands:
          - juju ssh -m {model} {unit} ip address show o-hm0
          - openstack port list --tags charm-octavia
    examples: [{ status: blocked, message: Virtual network for access to Amphorae is down }]
    repository: openstack/charm-octavia
    source: src/lib/charm/openstack/octavia.py
  - id: octavia-certificates
    charms: [octavia]
    when: { status: [blocked], message: missing required certificate configuration }
    means: needs-person
    is: without the load balancers' certificates
    cause: All five lb-mgmt-* options must be set. They are for Octavia's own CA, which the certificates relation does not provide.
    impact: No load balancer can be created.
    avoid: Replacing a CA that running load balancers use.
    advice:
      - title: See which of them are empty
        commands: ['juju config -m {model} {application}']
    examples:
      - { status: blocked, message: 'Missing required certificate configuration, please examine documentation' }
    repository: openstack/charm-octavia
    source: src/lib/charm/openstack/octavia.py
  - id: no-nameservers
    charms: [designate]
    when: { status: [blocked], message: nameservers must be set }
    means: needs-person
    is: without the nameservers option
    cause: Designate puts these names in the NS records of each zone, and has no default.
    impact: No zone can be created.
    advice:
      - title: Set the public names of the DNS servers, each with its final dot
        commands: ['juju config -m {model} {application} nameservers=NS1.EXAMPLE.COM.']
    examples: [{ status: blocked, message: nameservers must be set }]
    repository: openstack/charm-designate
    source: src/lib/charm/openstack/designate.py
  - id: invalid-option
    when: { status: [blocked], message: "^(PO: )?invalid (configuration|external S3 config|'extra-regions')" }
    means: needs-person
    is: refusing the configuration
    cause: An option has a value that the charm rejects, so its configuration files are not written anew.
    advice:
      - title: Find the option that the message names, and correct it
        commands: ['juju config -m {model} {application}']
    examples: [{ status: blocked, message: 'Invalid configuration: ipv4-ptr-zone-prefix-size' }]
    repository: openstack/charm-neutron-api
    source: hooks/neutron_api_utils.py
  - id: no-dns-servers
    charms: [designate]
    when: { status: [blocked], message: need either a dns-backend relation }
    means: needs-relation
    endpoint: dns-backend
    cause: Designate serves no DNS itself. It needs designate-bind, or servers named in dns-slaves.
    impact: No zone is served.
    examples: [{ status: blocked, message: Need either a dns-backend relation or config(dns-slaves) or both. }]
    repository: openstack/charm-designate
    source: src/lib/charm/openstack/designate.py
  - id: serial-console
    charms: [nova-cloud-controller]
    when: { status: [blocked], message: required relation 'dashboard' }
    means: needs-relation
    endpoint: dashboard
    cause: enable-serial-console is on, and the console accepts only the origins that a related dashboard names.
    impact: Serial consoles do not open.
    examples:
      - { status: blocked, message: Required relation 'dashboard' needed when enable-serial-console is set to True }
    repository: openstack/charm-nova-cloud-controller
    source: hooks/nova_cc_utils.py
  - id: cinder-store-in-container
    charms: [glance]
    when: { status: [blocked], message: cinder storage backend is not supported on container }
    means: needs-person
    is: unable to keep images in Cinder
    cause: Glance would have to attach volumes, which a container cannot do.
    advice:
      - title: Place Glance on a machine of its own, or remove its cinder-volume-service relation
        commands: ['juju status -m {model} --relations {application}']
    examples: [{ status: blocked, message: Glance with cinder storage backend is not supported on container }]
    repository: openstack/charm-glance
    source: hooks/glance_utils.py
