# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: OVN Central
repository: canonical/charm-ovn-central
shared:
  - &status
    title: See both databases' members and leaders
    commands: ['juju run -m {model} {unit} cluster-status']
  - &log
    title: Read the database's log
    commands: ['juju ssh -m {model} {unit} sudo tail -n 50 /var/log/ovn/ovsdb-server-sb.log']
charms:
  - name: ovn-central
    needsCertificates:
      protocol: legacy
      system: ovn
      order: 1
      impact: OVN cannot connect its parts without certificates, so it does not set up networks.
cluster:
  majority: always
  impact: No port, network or router can be made or changed. Traffic that flows goes on.
  avoid: cluster-kick on a member that may return, or deleting the database files.
  advice:
    - *log
    - title: Bring back the members that are down; they elect leaders by themselves
unitLoss:
  - bears: replicas
    primary: '\bleader: '
    failover: Changes to networks pause until the others elect a leader.
    ask:
      - title: See both databases' leaders
        commands:
          - 'juju run -m {model} {unit} cluster-status'
    source: openstack/charm-guide doc/source/admin/ha.rst
inspect: [*status, *log]
partners:
  certificates: ['vault:certificates']
actions:
  cluster-status: read
  show-deferred-events: read
  restart-services: disruptive
  cluster-kick: dangerous
rules:
  - id: peers-not-ready
    when: { status: [waiting], message: ^'ovsdb-peer' incomplete$ }
    means: not-joined
    is: waiting for the peers
    cause: The databases form only once three units have certificates and have published their addresses.
    impact: No network can be set up.
    advice:
      - title: Look for the unit that is behind
        commands: ['juju status -m {model} {application}']
    examples: [{ status: waiting, message: "'ovsdb-peer' incomplete" }]
    repository: openstack/charms.openstack
    source: charms_openstack/charm/core.py
  - id: bad-certificate
    when: { status: [blocked], message: 'certificate issue:' }
    means: fault
    severity: critical
    is: serving a certificate that does not verify
    cause: Its certificate has expired, or is not from the CA that it now trusts.
    impact: Chassis and Neutron cannot connect, so networks cannot change.
    advice:
      - title: See when it expires
        commands: ['juju ssh -m {model} {unit} sudo openssl x509 -noout -dates -issuer -in /etc/ovn/cert_host']
      - title: With Vault unsealed, have it issue anew. That restarts services on all its clients
        risk: disruptive
        commands: ['juju run -m {model} VAULT/leader reissue-certificates']
    examples: [{ status: blocked, message: 'Certificate Issue: certificate has expired' }]
    source: src/lib/charm/openstack/ovn_central.py
  - id: election-timer
    when: { status: [blocked], message: "'ovsdb-server-election-timer' must be" }
    means: needs-person
    is: refusing the election timer
    cause: The option is in seconds, from 1 to 60.
    impact: The databases run on with the earlier timer.
    advice:
      - title: Go back to the default
        commands: ['juju config -m {model} {application} --reset ovsdb-server-election-timer']
    examples:
      - { status: blocked, message: "Invalid configuration: 'ovsdb-server-election-timer' must be > 1 < 60." }
    source: src/lib/charm/openstack/ovn_central.py
  - id: upgrading
    when: { status: [maintenance], message: ^rolling upgrade }
    means: refreshing
    cause: Units are upgraded one at a time, and this one waits for its turn or for its packages.
    avoid: Restarting the other units meanwhile, which can cost the majority.
    advice:
      - *status
    examples: [{ status: maintenance, message: Rolling upgrade }]
    source: src/lib/charm/openstack/ovn_central.py
