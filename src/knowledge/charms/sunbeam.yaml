# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
# Most of what these charms say is in ../libraries/ops-sunbeam.yaml.
name: Sunbeam
repository: openstack/sunbeam-charms
charms:
  - name: cinder-k8s
  - name: cinder-volume
  - name: glance-k8s
  - name: horizon-k8s
  - name: keystone-k8s
  - name: neutron-k8s
  - name: nova-k8s
  - name: openstack-hypervisor
  - name: ovn-central-k8s
  - name: placement-k8s
unitLoss:
  - charms: [openstack-hypervisor]
    bears: unseen
    why: Its guests stop with it, and no status shows whether it has any.
    ask:
      - title: List its guests
        commands:
          - 'juju run -m {model} {unit} running-guests'
  - charms: [cinder-volume]
    bears: unseen
    why: Its volumes can be managed meanwhile only if another unit serves the same back end, which no status shows.
    ask:
      - title: See which hosts serve each back end
        commands:
          - 'openstack volume service list'
  - charms: [ovn-central-k8s]
    bears: replicas
    majority: always
    why: If its leader is among them, which no status shows, the others elect a new one within seconds.
  - bears: replicas
partners:
  amqp: ['rabbitmq-k8s:amqp']
  ceph: ['microceph:ceph', 'ceph-mon:client']
  certificates: ['self-signed-certificates:certificates']
  database: ['mysql-router-k8s:database', 'mysql-k8s:database']
  identity-credentials: ['keystone-k8s:identity-credentials']
  identity-service: ['keystone-k8s:identity-service']
  ingress-internal: ['traefik-k8s:ingress']
  ingress-public: ['traefik-k8s:ingress']
actions:
  running-guests: read
  get-admin-account: secret
  get-admin-password: secret
rules:
  - id: keystone-not-bootstrapped
    charms: [keystone-k8s]
    when: { status: [blocked], message: failed to (bootstrap|create fernet keys|setup projects and users) }
    means: fault
    severity: critical
    is: unable to set Keystone up
    cause: keystone-manage or the first calls to Keystone failed.
    usually: its database or its ingress was not serving
    impact: No other service gets credentials.
    advice:
      - title: Read the error, and Keystone's log
        commands:
          - juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}
          - kubectl -n {namespace} logs {pod} --tail=50 -c keystone
    examples: [{ status: blocked, message: (workload) Failed to bootstrap }]
    source: charms/keystone-k8s/src/charm.py
  - id: no-image-store
    charms: [glance-k8s]
    when: { status: [blocked], message: missing storage\. relate to ceph|ceph integration and local storage are not }
    means: needs-relation
    endpoint: ceph
    cause: Glance keeps images in Ceph or on a local volume, and has neither.
    impact: No image can be stored, or booted from.
    examples:
      - { status: blocked, message: (workload) Missing storage. Relate to Ceph or add local storage to continue. }
    source: charms/glance-k8s/src/charm.py
  - id: no-ceph-key
    charms: [glance-k8s]
    when: { status: [waiting], message: ceph key not present yet }
    means: awaits
    endpoint: ceph
    cause: Ceph is related, but has not sent Glance its key.
    impact: No image can be stored, or booted from.
    examples: [{ status: waiting, message: (workload) ceph key not present yet }]
    source: charms/glance-k8s/src/charm.py
  - id: compute-down
    charms: [openstack-hypervisor]
    when: { status: [blocked], message: nova-compute not running }
    means: fault
    is: not running nova-compute
    cause: The service has stopped.
    usually: it cannot reach RabbitMQ or Keystone
    impact: Its instances run on, but cannot be started, stopped or moved.
    avoid: Rebooting the host, which stops its instances.
    advice:
      - title: See why it stopped
        commands:
          - juju ssh -m {model} {unit} sudo tail -n 50 /var/snap/openstack-hypervisor/common/nova-compute-openstack-hypervisor.log
    examples: [{ status: blocked, message: '(workload) nova-compute not running, see juju debug-log' }]
    source: charms/openstack-hypervisor/src/charm.py
  - id: switch-provider-changed
    charms: [openstack-hypervisor]
    when: { status: [blocked], message: 'ovs-provider cannot be changed.{0,60}set: ''(?<value>\w+)''' }
    means: needs-person
    is: refusing a change of ovs-provider
    cause: The option takes effect only when the unit is first set up.
    impact: Instances run on, and no change of configuration is applied.
    advice:
      - title: Set it back
        commands: ['juju config -m {model} {application} ovs-provider={value}']
    examples:
      - status: blocked
        message: "(workload) ovs-provider cannot be changed after initial configuration (set: 'auto', requested: 'microovn'). Restore the original value to unblock."
    source: charms/openstack-hypervisor/src/charm.py
  - id: no-backend
    charms: [cinder-volume]
    when: { status: [waiting], message: waiting for backends }
    means: awaits
    cause: No storage backend, such as cinder-volume-ceph, has reported that it is ready.
    impact: No volume can be created.
    examples: [{ status: waiting, message: (backends) Waiting for backends }]
    source: charms/cinder-volume/src/charm.py
  - id: peers-awaited
    charms: [ovn-central-k8s]
    when: { status: [waiting], message: expected peer units not ready }
    means: not-joined
    is: waiting to join the OVN databases
    cause: A unit joins only once all the expected units have published their addresses, and one has not.
    advice:
      - title: Look for the unit that is behind
        commands: ['juju status -m {model} {application}']
    examples: [{ status: waiting, message: '(workload) Expected peer units not ready, deferring cluster join' }]
    source: charms/ovn-central-k8s/src/charm.py
