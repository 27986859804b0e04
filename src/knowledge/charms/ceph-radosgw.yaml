# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: Ceph object gateway
repository: openstack/charm-ceph-radosgw
charms:
  - name: ceph-radosgw
unitLoss:
  - with: [[hacluster]]
    bears: replicas
    source: openstack/charm-guide doc/source/admin/ha.rst
  - bears: pauses
    why: It has no virtual address from hacluster, so clients that use this unit's own address lose it.
    source: openstack/charm-guide doc/source/admin/ha.rst
inspect:
  - title: Read the gateway's log
    commands: ["juju ssh -m {model} {unit} sudo journalctl -n 50 -u 'ceph-radosgw@*'"]
partners:
  mon: ['ceph-mon:radosgw']
  identity-service: ['keystone:identity-service']
  ha: ['hacluster:ha']
  certificates: ['vault:certificates']
actions:
  resume: repair
  pause: disruptive
  force-enable-multisite: dangerous
  promote: dangerous
  tidydefaults: dangerous
rules:
  - id: monitors-not-ready
    when: { status: [waiting], message: 'incomplete relations: mon\b' }
    means: awaits
    endpoint: mon
    cause: The monitors give the gateway its key and pools only once they have a quorum and the expected number of OSDs.
    impact: The object store does not serve.
    examples: [{ status: waiting, message: 'Incomplete relations: mon' }]
    repository: juju/charm-helpers
    source: charmhelpers/contrib/openstack/utils.py
  - id: multisite-options
    when: { status: [blocked], message: multi-site configuration incomplete|multiple zone or zonegroup configured }
    means: needs-person
    is: without a whole multi-site configuration
    cause: Replication between sites needs realm, zonegroup and zone, and they must name what Ceph already has.
    impact: Nothing is replicated.
    avoid: Renaming the zone of a gateway that holds data.
    advice:
      - title: Compare the options with Ceph's own zones
        commands:
          - juju config -m {model} {application}
          - juju ssh -m {model} MONITOR-UNIT sudo radosgw-admin zone list
    examples:
      - { status: blocked, message: 'multi-site configuration incomplete (realm=None, zonegroup=us, zone=us-east)' }
    source: hooks/utils.py
  - id: secondary-has-data
    when: { status: [blocked], message: non-pristine RGW site }
    means: needs-person
    is: refusing to become a secondary site
    cause: This site already has buckets, which joining another site's realm would put out of reach.
    impact: Local objects are served, and nothing is replicated.
    avoid: Deleting the buckets to get past this.
    advice:
      - title: See which way the sites are related; the one with the data must be the primary
        commands: ['juju status -m {model} --relations {application}']
    examples: [{ status: blocked, message: Non-Pristine RGW site can't be used as secondary }]
    source: hooks/utils.py
  - id: multisite-failed
    when: { status: [blocked], message: failure in multisite migration|failed to do a clean scaledown }
    means: fault
    is: left halfway through a change of sites
    cause: radosgw-admin failed while a site was being added or removed.
    impact: Replication may be stopped. Local objects are intact.
    advice:
      - title: Read which step failed
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
    examples: [{ status: blocked, message: 'Failure in Multisite migration, Refer to Logs.' }]
    source: hooks/utils.py
  - id: primary-site-not-ready
    when: { status: [waiting], message: multi-site master relation incomplete|configuration of master zone }
    means: awaits
    cause: The primary site has not created its realm, or has not sent its address and keys.
    impact: Nothing is replicated.
    examples: [{ status: waiting, message: multi-site master relation incomplete }]
    source: hooks/utils.py
  - id: no-hostname
    when: { status: [blocked], message: os-public-hostname must have a value }
    means: needs-person
    is: without a public host name
    cause: Buckets that are addressed by host name need a domain to be under.
    impact: Buckets can be reached only by path.
    advice:
      - title: Set it
        commands: ['juju config -m {model} {application} os-public-hostname=HOSTNAME']
    examples:
      - { status: blocked, message: os-public-hostname must have a value when virtual hosted bucket is enabled }
    source: hooks/utils.py
  - id: other-site-missing
    when: { status: [blocked], message: primary/secondary relation missing }
    means: needs-person
    is: set up for several sites, and related to none
    cause: realm, zonegroup and zone are set, which asks for a relation to another site's gateway.
    impact: Nothing is replicated.
    advice:
      - title: Relate the sites, with the one that holds the data as primary
        commands: ['juju relate -m {model} PRIMARY-SITE:primary SECONDARY-SITE:secondary']
    examples: [{ status: blocked, message: multi-site configuration but primary/secondary relation missing }]
    source: hooks/utils.py
