# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: Canonical Kubernetes
repository: canonical/k8s-operator
shared:
  - &charm-log
    title: Read the charm's log
    commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
  - &cluster
    title: See the cluster's own verdict, on a control plane unit
    commands: ['juju ssh -m {model} CONTROL-PLANE-UNIT sudo k8s status']
  - &k8sd
    title: Read the log of k8sd
    commands: ['juju ssh -m {model} {unit} sudo snap logs -n 50 k8s.k8sd']
charms:
  - name: k8s
  - name: k8s-worker
unitLoss:
  - charms: [k8s]
    bears: unseen
    majority: always
    why: The cluster's own pods on it stop with it, and no status shows which they are.
    ask:
      - title: List the pods on its node
        commands:
          - 'juju ssh -m {model} {unit} sudo k8s kubectl get pods -A -o wide'
  - bears: unseen
    why: The cluster's own pods on it stop with it, and no status shows which they are.
    ask:
      - title: List the pods on its node
        commands:
          - 'juju ssh -m {model} CONTROL-PLANE-UNIT sudo k8s kubectl get pods -A -o wide'
preChecks:
  - { action: pre-upgrade-check, charms: [k8s] }
inspect:
  - title: See which of its services run, and their log
    commands:
      - juju ssh -m {model} {unit} sudo snap services k8s
      - juju ssh -m {model} {unit} sudo snap logs -n 50 k8s
partners:
  cluster: ['k8s:k8s-cluster']
  cos-tokens: ['k8s:cos-worker-tokens']
  containerd: ['k8s:containerd']
  etcd: ['etcd:db']
actions:
  pre-upgrade-check: disruptive
  get-kubeconfig: secret
rules:
  - id: ready
    when: { status: [active], message: ^Ready\b }
    means: fine
    examples: [{ status: active, message: Ready }]
    source: charms/worker/k8s/src/upgrade.py
  - id: no-cluster
    charms: [k8s-worker]
    when: { status: [blocked], message: missing cluster integration }
    means: needs-relation
    endpoint: cluster
    cause: A worker gets its join token over the cluster relation to the control plane.
    impact: These nodes are not in the cluster, and run no pods.
    examples: [{ status: blocked, message: Missing cluster integration }]
    source: charms/worker/k8s/src/charm.py
  - id: no-token
    when: { status: [waiting], message: waiting for cluster token }
    means: awaits
    endpoint: cluster
    is: without a join token
    cause: The control plane's leader has not issued a join token, or the join failed. The leader must be ready, and reachable on port 6400.
    impact: This node is not in the cluster, and runs no pods.
    advice:
      - *charm-log
      - *cluster
    examples: [{ status: waiting, message: Waiting for Cluster token }]
    source: charms/worker/k8s/src/charm.py
  - id: not-clustered
    when: { status: [waiting, maintenance], message: node not clustered|^joining cluster|cluster not yet ready }
    means: not-joined
    is: not in the cluster
    cause: The node has not joined. It needs a token from the control plane's leader, and must reach that on port 6400.
    impact: It runs no pods.
    advice:
      - *charm-log
      - *k8sd
    examples:
      - { status: waiting, message: Node not Clustered }
      - { status: maintenance, message: Joining cluster }
    source: charms/worker/k8s/src/events/update_status.py
  - id: node-not-ready
    when: { status: [waiting], message: '^node (\S+ )?(not ready|unresponsive)' }
    means: progress
    severity: critical
    is: not Ready in Kubernetes
    cause: Kubernetes does not report the node as Ready.
    usually: its kubelet or network plugin is down, or it cannot reach the API server
    impact: No new pod is placed on it, and its pods may be evicted.
    advice:
      - title: See the nodes' conditions
        commands: [kubectl describe nodes]
      - title: Read the kubelet's log
        commands: ['juju ssh -m {model} {unit} sudo snap logs -n 50 k8s.kubelet']
    examples:
      - { status: waiting, message: Node juju-a1b2c3-0 not ready }
      - { status: waiting, message: Node juju-a1b2c3-0 unresponsive }
      - { status: waiting, message: Node not Ready }
    source: charms/worker/k8s/src/events/update_status.py
  - id: pods-not-ready
    when: { status: [waiting], message: unready pods|failed to get pods }
    means: progress
    is: reporting system pods that are not ready
    cause: Pods of the cluster's own services are not running.
    usually: an image that cannot be pulled or a broken pod network
    impact: DNS, networking or storage may fail for workloads.
    advice:
      - title: Find the pods, and read their events
        commands:
          - juju ssh -m {model} {unit} sudo k8s kubectl get pods -A
          - juju ssh -m {model} {unit} sudo k8s kubectl get events -A --field-selector type=Warning
    examples: [{ status: waiting, message: 'Unready Pods: kube-system/coredns-7d4dffcffd-x2k9p' }]
    source: charms/worker/k8s/src/events/update_status.py
  - id: feature-failed
    when: { status: [blocked], message: 'feature ''(?<feature>[\w-]+)'' is not ready' }
    means: degraded
    is: without the {feature} feature
    cause: The feature {feature} is turned on, but k8sd could not deploy it.
    usually: its options are incomplete, or it needs another feature
    impact: The cluster runs, but what relies on that feature does not.
    advice:
      - title: Read the feature's own error
        commands: ['juju ssh -m {model} {unit} sudo k8s status']
    examples: [{ status: blocked, message: Feature 'load-balancer' is not ready }]
    source: charms/worker/k8s/src/events/update_status.py
  - id: api-down
    when:
      status: [waiting, blocked]
      message: waiting for (k8sd|API server)|waiting to verify features|enable functionalities|cluster configuration is up-to-date|applying node labels|cannot apply node-labels|ensuring SANs
    means: progress
    severity: critical
    is: getting no answer from the cluster
    cause: The charm's calls to k8sd or the API server fail.
    usually: the service is down here, the datastore has no majority, or an option was rejected
    impact: Pods that run go on, but nothing may be deployed, scaled or healed.
    avoid: Restarting or removing several control plane units at once.
    advice:
      - *charm-log
      - *k8sd
      - *cluster
    examples:
      - { status: waiting, message: Waiting for k8sd }
      - { status: waiting, message: Waiting for API Server }
      - { status: waiting, message: Ensure that the cluster configuration is up-to-date }
      - { status: blocked, message: Cannot apply node-labels }
    source: charms/worker/k8s/src/charm.py
  - id: not-bootstrapped
    when: { status: [waiting], message: to bootstrap k8s snap|bootstrapping cluster }
    means: progress
    severity: critical
    is: unable to create the cluster
    cause: k8sd has refused or failed the bootstrap.
    usually: a port in use, another containerd on the machine or a bad bootstrap option
    impact: There is no cluster yet, and all other units wait.
    advice:
      - *charm-log
      - *k8sd
    examples: [{ status: waiting, message: Waiting to bootstrap k8s snap }]
    source: charms/worker/k8s/src/charm.py
  - id: snap-not-installed
    when:
      status: [blocked, waiting]
      message: 'failed to install (k8s )?snaps?|waiting for the snap to be installed|to apply snap requirements|version of the k8s snap'
    means: progress
    is: without a working k8s snap
    cause: The snap could not be installed or set up.
    usually: the machine cannot reach the Snap Store or its proxy
    impact: A new node does not join, and an existing one is not upgraded.
    advice:
      - title: See why snapd failed, and which proxy the model sets
        commands:
          - juju ssh -m {model} {unit} sudo snap changes
          - juju model-config -m {model} snap-https-proxy
      - *charm-log
    examples:
      - { status: blocked, message: Failed to install snaps. }
      - { status: waiting, message: Waiting to apply snap requirements }
    source: charms/worker/k8s/src/charm.py
  - id: bootstrap-option-changed
    when: { status: [blocked], message: '(?<option>bootstrap-[\w-]+) is immutable; revert to ''(?<value>[^'']*)''' }
    means: needs-person
    is: refusing a change of {option}
    cause: The option {option} takes effect only when the cluster is created, and it was changed afterwards.
    impact: The cluster runs on with the first value, and other changes wait.
    advice:
      - title: Set it back
        commands: ['juju config -m {model} {application} {option}={value}']
    examples: [{ status: blocked, message: bootstrap-pod-cidr is immutable; revert to '10.1.0.0/16' }]
    source: charms/worker/k8s/src/config/bootstrap.py
  - id: invalid-registries
    when: { status: [blocked], message: containerd_custom_registries }
    means: needs-person
    is: refusing the registry settings
    cause: containerd-custom-registries, set on the control plane, is not a valid JSON list of registries.
    impact: Images from those registries may not be pulled.
    advice:
      - *charm-log
      - title: Correct the option
        commands: ['juju config -m {model} CONTROL-PLANE containerd-custom-registries=JSON']
    examples: [{ status: blocked, message: 'Failed to apply containerd_custom_registries, check logs for details' }]
    source: charms/worker/k8s/src/charm.py
  - id: invalid-annotations
    when: { status: [blocked], message: invalid annotations }
    means: needs-person
    is: refusing the option cluster-annotations
    cause: The option must be key=value pairs with spaces between them.
    impact: The cluster runs, and no change of its configuration is applied.
    advice:
      - title: Read the option, and correct it
        commands: ['juju config -m {model} {application} cluster-annotations']
    examples: [{ status: blocked, message: Invalid Annotations }]
    source: charms/worker/k8s/src/charm.py
  - id: invalid-labels
    when: { status: [blocked], message: invalid config on (node-labels|bootstrap-node-taints) }
    means: needs-person
    is: refusing the labels or taints
    cause: Labels must be key=value and taints key=value:Effect, with spaces between them.
    impact: The node runs on, and its labels and taints are not passed on.
    advice:
      - title: Read the options, and correct the wrong one
        commands:
          - juju config -m {model} {application} node-labels
          - juju config -m {model} {application} bootstrap-node-taints
    examples: [{ status: blocked, message: Invalid config on node-labels or bootstrap-node-taints }]
    source: charms/worker/k8s/src/kube_control.py
  - id: no-etcd
    when: { status: [blocked], message: missing etcd relation }
    means: needs-relation
    endpoint: etcd
    cause: bootstrap-datastore names an external etcd, and none is related.
    impact: The Kubernetes API cannot start.
    examples: [{ status: blocked, message: Missing etcd relation }]
    source: charms/worker/k8s/src/charm.py
  - id: etcd-not-ready
    when: { status: [waiting], message: waiting for etcd to be ready }
    means: awaits
    endpoint: etcd
    cause: etcd has not sent its address and client certificate. It needs a certificate authority before it can.
    impact: The Kubernetes API cannot start.
    examples: [{ status: waiting, message: Waiting for etcd to be ready }]
    source: charms/worker/k8s/src/charm.py
  - id: etcd-relations-conflict
    when: { status: [blocked], message: relations are mutually exclusive|relation is incompatible with etcd }
    means: needs-person
    is: related to two kinds of etcd
    cause: The etcd endpoint is for the older charm, and etcd-client with etcd-certificates for the newer. They cannot be mixed.
    avoid: Removing the relation to the etcd that holds the cluster's state.
    advice:
      - title: Find the relation that was added last, and remove that one
        commands: ['juju status -m {model} --relations {application}']
    examples: [{ status: blocked, message: etcd and etcd-client relations are mutually exclusive }]
    source: charms/worker/k8s/src/charm.py
  - id: load-balancer
    when: { status: [waiting, blocked], message: external load balancer }
    means: awaits
    endpoint: external-load-balancer
    cause: The related load balancer has not given an address for the Kubernetes API.
    advice:
      - title: Read its answer
        commands: ['juju show-unit -m {model} {unit}']
    examples:
      - { status: waiting, message: No response from external load balancer }
      - { status: blocked, message: 'External load balancer error: provider error' }
    source: charms/worker/k8s/src/charm.py
  - id: cloud-not-ready
    when: { status: [waiting], message: waiting for cloud-integration }
    means: progress
    cause: The cloud's integrator charm has not granted this node's requests. It needs trust, or credentials of its own.
    advice:
      - title: Look at the integrator, and trust it if it asks
        commands:
          - juju status -m {model} --relations {application}
          - juju trust -m {model} INTEGRATOR
    examples: [{ status: waiting, message: Waiting for cloud-integration }]
    source: charms/worker/k8s/src/cloud_integration.py
  - id: other-cluster
    when: { status: [blocked], message: cannot rejoin new cluster }
    means: needs-person
    is: bound to another cluster
    cause: This node once joined another cluster, and cannot be moved to a second one.
    impact: The node runs no pods of this cluster.
    avoid: Removing it before you have saved what its local volumes hold.
    advice:
      - title: Add a fresh unit to take its place, then remove this one
        commands: ['juju add-unit -m {model} {application}']
    examples: [{ status: blocked, message: Cannot rejoin new cluster - remove unit }]
    source: charms/worker/k8s/src/charm.py
  - id: leaving
    when: { status: [waiting], message: (awaiting|ensuring) cluster removal|preparing to leave cluster }
    means: progress
    is: waiting to leave the cluster
    cause: The control plane's leader must take the node out of the cluster first, and has not.
    impact: The unit stays in the model, and may still count as a member.
    avoid: Forcing the removal of a control plane unit, which leaves a dead voter in the datastore.
    advice:
      - *cluster
      - *charm-log
    examples: [{ status: waiting, message: Awaiting cluster removal }]
    source: charms/worker/k8s/src/charm.py
  - id: workers-to-upgrade
    when: { status: [waiting], message: '^waiting for \d+ workers? to upgrade' }
    means: refreshing
    cause: The control plane runs a newer Kubernetes than its workers, which are refreshed by a command of their own, after it.
    impact: &mixed The cluster serves, on mixed versions.
    avoid: Refreshing the control plane again before the workers have caught up.
    advice:
      - title: See which application lags
        commands: ['juju status -m {model}']
      - title: Check and refresh that one
        risk: disruptive
        commands:
          - juju run -m {model} WORKERS/leader pre-upgrade-check
          - juju refresh -m {model} WORKERS --channel CHANNEL
    examples: [{ status: waiting, message: Waiting for 3 Workers to upgrade }]
    lookAlikes: [{ status: waiting, message: 'Waiting for 1 Control Plane, 3 Workers to upgrade' }]
    source: charms/worker/k8s/src/charm.py
  - id: control-plane-to-upgrade
    when: { status: [waiting], message: '^waiting for .{1,80} to upgrade' }
    means: refreshing
    cause: Some control plane units still run the earlier Kubernetes. They are upgraded one at a time, and one has not finished.
    impact: *mixed
    avoid: Refreshing the workers now, which would put them ahead of the API servers.
    advice:
      - title: Find the control plane unit that lags, and read why
        commands:
          - juju status -m {model} {application}
          - juju debug-log -m {model} --replay --no-tail --include {application}
    examples:
      - { status: waiting, message: Waiting for 2 Control Planes to upgrade }
      - { status: waiting, message: 'Waiting for 1 Control Plane, 3 Workers to upgrade' }
    source: charms/worker/k8s/src/charm.py
  - id: version-skew
    when: { status: [blocked], message: worker version requirements are not met }
    means: refresh-failed
    cause: The workers are too far behind for this release. Kubernetes is upgraded one minor version at a time.
    advice:
      - title: Go back to the earlier revision, and bring the workers level first
        commands: ['juju refresh -m {model} {application} --revision EARLIER-REVISION']
    examples: [{ status: blocked, message: The k8s worker version requirements are not met. }]
    source: charms/worker/k8s/src/upgrade.py
  - id: upgrading
    when:
      status: [maintenance, waiting]
      message: 'cluster is ready for an upgrade|upgrading the (k8s )?(snap|charm)|(announcing kubernetes|sharing cluster) version'
    means: refreshing
    cause: Nodes are upgraded one at a time. One that is not Ready, or has not reported its version, holds up the rest.
    advice:
      - *charm-log
      - *cluster
    examples:
      - { status: maintenance, message: Verifying the cluster is ready for an upgrade. }
      - { status: waiting, message: Announcing Kubernetes version }
    source: charms/worker/k8s/src/upgrade.py
  - id: invalid-bootstrap-option
    when:
      status: [blocked]
      message: invalid (datastore|certificates issuer|common name formatters|certificate requests)
    means: needs-person
    is: refusing a bootstrap option
    cause: An option that chooses the datastore or the certificates has a value that this revision does not support.
    impact: The cluster is not created.
    avoid: Changing a bootstrap option of a cluster that already runs.
    advice:
      - title: Read which values it takes, and correct the option
        commands:
          - juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}
          - juju config -m {model} {application}
    examples:
      - { status: blocked, message: 'Invalid datastore: postgres' }
      - { status: blocked, message: Invalid common name formatters. }
    source: charms/worker/k8s/src/charm.py
  - id: observability
    when: { status: [waiting], message: installing COS requirements|(ensuring|configuring|updating) COS integration }
    means: progress
    is: still setting up the monitoring
    cause: The charm deploys its metrics service and tokens through the Kubernetes API, which is not answering it.
    impact: The charm does not go on to its later steps, and the cluster may be unmonitored.
    advice:
      - *charm-log
      - *cluster
    examples: [{ status: waiting, message: Installing COS requirements }]
    source: charms/worker/k8s/src/charm.py
exceptions:
  - id: k8sd-failed
    when: { log: (K8sdConnectionError|InvalidResponseError)\b }
    weight: wrapper
    cause: k8sd, the daemon that manages this node, did not carry out the charm's request.
    usually: k8sd being down, or a host too slow for it
    advice:
      - *k8sd
    retry: useless
    examples:
      - log: 'charms.k8s.v0.k8sd_api_manager.K8sdConnectionError: Error connecting to socket'
    source: charms/worker/k8s/lib/charms/k8s/v0/k8sd_api_manager.py
