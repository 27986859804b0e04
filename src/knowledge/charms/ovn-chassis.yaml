# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: OVN chassis and plugin
repository: openstack-charmers/charm-layer-ovn
shared:
  - &certificates
    protocol: legacy
    system: ovn
    impact: OVN cannot connect its parts without certificates, so it does not set up networks.
charms:
  - name: neutron-api-plugin-ovn
    needsCertificates: { <<: *certificates, order: 2 }
  - name: ovn-chassis
    needsCertificates: { <<: *certificates, order: 3 }
  - name: ovn-dedicated-chassis
    needsCertificates: { <<: *certificates, order: 3 }
unitLoss:
  - charms: [neutron-api-plugin-ovn]
    bears: local
    source: openstack/charm-guide doc/source/admin/ha.rst
  - bears: unseen
    why: A router loses its way out if this is its only gateway chassis, which no status shows.
    ask:
      - title: List each router's gateway chassis
        commands:
          - 'juju ssh -m {model} OVN-CENTRAL-UNIT sudo ovn-nbctl list Gateway_Chassis'
    source: openstack/charm-guide doc/source/admin/ha.rst
partners:
  certificates: ['vault:certificates']
  ovsdb: ['ovn-central:ovsdb']
  ovsdb-cms: ['ovn-central:ovsdb-cms']
rules:
  - id: central-not-ready
    when: { status: [waiting], message: "^'ovsdb(-cms)?' incomplete$" }
    means: awaits
    cause: ovn-central sends its addresses only once all its units have certificates and have clustered.
    impact: No network is set up on this unit.
    examples: [{ status: waiting, message: "'ovsdb' incomplete" }]
    repository: openstack/charms.openstack
    source: charms_openstack/charm/core.py
  - id: processor-masks
    when: { status: [blocked], message: overlap between dpdk-lcore-mask and pmd-cpu-mask }
    means: needs-person
    is: set to run DPDK's threads on the same processors
    cause: pmd-cpu-set includes a processor that dpdk-socket-cores already takes.
    impact: Packets are handled slowly, or dropped.
    advice:
      - title: Compare the options, and choose other processors
        commands:
          - juju config -m {model} {application} pmd-cpu-set
          - juju config -m {model} {application} dpdk-socket-cores
    examples: [{ status: blocked, message: Fix overlap between dpdk-lcore-mask and pmd-cpu-mask. }]
    source: lib/charms/ovn_charm.py
