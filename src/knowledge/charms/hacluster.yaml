# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: Pacemaker
repository: openstack/charm-hacluster
shared:
  - &status
    title: See Pacemaker's nodes, resources and failures
    commands: ['juju run -m {model} {unit} status']
  - &log
    title: Read the cluster's log
    commands: ['juju ssh -m {model} {unit} sudo journalctl -n 50 -u corosync -u pacemaker']
charms:
  - name: hacluster
unitLoss:
  - bears: replicas
    majority: unless-two
    why: If it holds the virtual address, that moves within seconds.
    source: templates/corosync.conf
inspect: [*status, *log]
actions:
  status: read
  cleanup: repair
  resume: repair
  pause: disruptive
  delete-node-from-ring: dangerous
  update-ring: dangerous
rules:
  - id: resource-stopped
    when: { status: [blocked], message: 'resource: (?<resource>[\w.:-]+) not running' }
    means: fault
    severity: critical
    is: not running the resource {resource}
    cause: Pacemaker has stopped {resource}, after failed starts or for want of a quorum. It does not try again until the failures are cleared.
    impact: If that is the virtual address or its haproxy, clients may not reach the service.
    avoid: Adding the address by hand, or restarting Corosync on all nodes together.
    advice:
      - *status
      - title: Once its cause is fixed, clear the failures
        commands: ['juju run -m {model} {unit} cleanup resource={resource}']
    examples: [{ status: blocked, message: 'Resource: res_ks_3f1c2a7_vip not running' }]
    source: hooks/utils.py
  - id: resource-not-configured
    when: { status: [waiting], message: 'resource: \S+ not yet configured' }
    means: progress
    is: without one of the resources
    cause: The leader creates the resources only once cluster_count nodes have joined Corosync.
    impact: The virtual address may not be up.
    advice:
      - *status
      - title: Compare the count with the units
        commands: ['juju config -m {model} {application} cluster_count']
    examples: [{ status: waiting, message: 'Resource: res_ks_haproxy not yet configured' }]
    source: hooks/utils.py
  - id: too-few-nodes
    when: { status: [blocked], message: insufficient peer units for ha cluster }
    means: not-joined
    is: short of peers
    cause: There are fewer units than cluster_count names, because its principal has too few or one has not started.
    impact: A new cluster brings up no virtual address, and an older one has less redundancy.
    avoid: Lowering cluster_count to quiet it. Two nodes cannot tell a failure from a split.
    advice:
      - title: Compare the count with the units
        commands:
          - juju config -m {model} {application} cluster_count
          - juju status -m {model} {application}
      - title: Bring back or add a unit of its principal
        commands: ['juju add-unit -m {model} PRINCIPAL']
    examples: [{ status: blocked, message: Insufficient peer units for ha cluster (require 3) }]
    source: hooks/utils.py
  - id: pacemaker-down
    when: { status: [blocked], message: pacemaker is down|pacemaker failed to restart }
    means: fault
    severity: critical
    is: not running Pacemaker
    cause: Corosync or Pacemaker has stopped, or this node has not joined the ring.
    impact: This node cannot hold the virtual address.
    avoid: Restarting them on all nodes together.
    advice:
      - *log
      - title: Start them where they have stopped
        each: true
        commands: ['juju ssh -m {model} {unit} sudo systemctl start corosync pacemaker']
    examples:
      - { status: blocked, message: Pacemaker is down. Please manually start it. }
      - { status: blocked, message: Corosync and/or Pacemaker failed to restart after 10 retries }
    source: hooks/utils.py
  - id: maintenance-mode
    when: { status: [maintenance], message: pacemaker in maintenance mode }
    means: needs-person
    is: in maintenance mode
    cause: Pacemaker was told to leave its resources alone, and has not been told to take them back.
    impact: What runs stays up, but nothing fails over.
    advice:
      - *status
      - title: If the work is over, end the mode
        commands: ['juju config -m {model} {application} maintenance-mode=false']
    examples: [{ status: maintenance, message: Pacemaker in maintenance mode }]
    source: hooks/utils.py
  - id: stonith-option
    when: { status: [blocked], message: stonith_enabled config option is no longer }
    means: needs-person
    is: refusing the stonith_enabled option
    cause: The charm no longer takes this option, and turns fencing on by itself where it is set up.
    impact: Pacemaker runs on, but this status hides the state of its resources.
    advice:
      - title: Clear it
        commands: ['juju config -m {model} {application} --reset stonith_enabled']
    examples: [{ status: blocked, message: stonith_enabled config option is no longer supported }]
    source: hooks/utils.py
  - id: quorum-option
    when: { status: [blocked], message: 'invalid (setting for )?no_quorum_policy' }
    means: needs-person
    is: refusing the option no_quorum_policy
    cause: The option takes stop, freeze, ignore or suicide.
    impact: Pacemaker runs on, and no change of configuration is applied.
    avoid: Choosing ignore, with which both sides of a split hold the address.
    advice:
      - title: Go back to the default
        commands: ['juju config -m {model} {application} --reset no_quorum_policy']
    examples: [{ status: blocked, message: Invalid no_quorum_policy specified }]
    source: hooks/utils.py
  - id: resource-rejected
    when: { status: [blocked], message: cannot update pcmkr resource }
    means: fault
    is: unable to update a resource
    cause: Pacemaker rejected the resource as its principal defines it.
    usually: an address on none of the node's subnets
    impact: The resource keeps its earlier settings.
    advice:
      - title: Read the error
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
      - *status
    examples: [{ status: blocked, message: 'Cannot update pcmkr resource: res_ks_3f1c2a7_vip' }]
    source: hooks/hooks.py
  - id: invalid-option
    when: { status: [blocked], message: 'the value of option (?<option>\w+) must be' }
    means: needs-person
    is: refusing the option {option}
    cause: The option {option} has a value that the charm does not take.
    impact: Pacemaker runs on, and its Nagios checks are not updated.
    advice:
      - title: Go back to the default
        commands: ['juju config -m {model} {application} --reset {option}']
    examples: [{ status: blocked, message: The value of option failed_actions_threshold must be a positive integer }]
    source: hooks/hooks.py
  - id: no-key
    when: { status: [blocked], message: no corosync key supplied }
    means: needs-person
    is: without a Corosync key
    cause: corosync_key is empty, and the nodes need it to trust each other.
    advice:
      - title: Make a key with corosync-keygen, and set it
        commands: ['juju config -m {model} {application} corosync_key="$(base64 -w0 AUTHKEY-FILE)"']
    examples: [{ status: blocked, message: 'No Corosync key supplied, cannot proceed' }]
    source: hooks/hooks.py
