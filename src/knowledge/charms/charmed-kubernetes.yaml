# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: Charmed Kubernetes
repository: charmed-kubernetes/charm-kubernetes-control-plane
shared:
  - &charm-log
    title: Read the charm's log
    commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
charms:
  - name: kubeapi-load-balancer
    needsCertificates:
      protocol: legacy
      system: kubernetes
      order: 2
      impact: The load balancer cannot serve the Kubernetes API without a certificate.
  - name: kubernetes-control-plane
    needsCertificates: &control-plane
      protocol: legacy
      system: kubernetes
      role: control-plane
      order: 3
      impact: The Kubernetes API cannot start without certificates.
  - name: kubernetes-master
    needsCertificates: *control-plane
  - name: kubernetes-worker
    needsCertificates:
      protocol: legacy
      system: kubernetes
      order: 4
      impact: The workers cannot join the cluster without certificates.
unitLoss:
  - charms: [kubeapi-load-balancer]
    with: [[hacluster, keepalived]]
    bears: replicas
  - charms: [kubeapi-load-balancer]
    bears: pauses
    why: It has no virtual address, so clients that use this unit's own address lose the Kubernetes API.
  - charms: [kubernetes-control-plane, kubernetes-master]
    with: [[kubeapi-load-balancer, hacluster]]
    bears: replicas
  - charms: [kubernetes-control-plane, kubernetes-master]
    bears: pauses
    why: No load balancer stands before it, so the workers and clients that use this unit lose the Kubernetes API.
  - bears: unseen
    why: The cluster's own pods on it stop with it, and no status shows which they are.
    ask:
      - title: List the pods on its node
        commands:
          - 'kubectl get pods -A -o wide'
inspect:
  - title: See which of its services run, and their warnings
    commands:
      - juju ssh -m {model} {unit} sudo snap services
      - juju ssh -m {model} {unit} sudo journalctl -n 50 -p warning
partners:
  cni: ['calico:cni', 'cilium:cni', 'flannel:cni', 'kube-ovn:cni']
  container-runtime: ['containerd:containerd']
  etcd: ['etcd:db']
  kube-control: ['kubernetes-control-plane:kube-control', 'kubernetes-worker:kube-control']
actions:
  namespace-list: read
  restart: disruptive
  upgrade: disruptive
  get-kubeconfig: secret
rules:
  - id: upgrade-awaited
    when: { status: [blocked], message: needs manual upgrade }
    means: needs-person
    is: waiting for the upgrade action
    cause: The channel has changed, and the charm installs the new Kubernetes only on request.
    impact: The unit runs on with the earlier version, and other changes wait.
    avoid: Upgrading workers before the control plane, several units at once, or by more than one minor version.
    advice:
      - title: Check that the channel is the one that you mean
        commands: ['juju config -m {model} {application} channel']
      - title: Upgrade one unit at a time, the control plane first
        commands: ['juju run -m {model} {unit} upgrade']
    examples: [{ status: blocked, message: 'Needs manual upgrade, run the upgrade action.' }]
    repository: charmed-kubernetes/charm-lib-kubernetes-snaps
    source: charms/kubernetes_snaps.py
  - id: snaps-not-installed
    when:
      status: [blocked, waiting]
      message: not all snaps are available|failed to install kubernetes snaps|failed to join snap cohorts
    means: fault
    is: without the snaps
    cause: The channel does not exist, or the machine cannot reach the Snap Store or its proxy.
    impact: A new node does not start, and an existing one is not upgraded.
    advice:
      - title: Compare the option with what the store has
        commands:
          - juju config -m {model} {application} channel
          - juju ssh -m {model} {unit} sudo snap info kubelet
    examples:
      - { status: blocked, message: Not all snaps are available on channel=1.99/stable }
      - { status: waiting, message: 'Failed to join snap cohorts (see logs), will retry.' }
    repository: charmed-kubernetes/charm-lib-kubernetes-snaps
    source: charms/kubernetes_snaps.py
  - id: pods-not-started
    when: { status: [waiting, active], message: 'kube-system pods? to start' }
    means: progress
    is: waiting for system pods
    cause: Pods in kube-system are not running, or the API does not answer.
    usually: no ready worker, a broken pod network or an image that cannot be pulled
    impact: DNS, networking or metrics may fail for workloads.
    advice:
      - title: Find the pods, and read their events
        commands:
          - kubectl -n kube-system get pods -o wide
          - kubectl -n kube-system get events --field-selector type=Warning
    examples:
      - { status: waiting, message: Waiting for 3 kube-system pods to start }
      - { status: active, message: Waiting for 1 kube-system pod to start }
    source: src/charm.py
  - id: service-failed
    when:
      status: [blocked, waiting]
      message: '(?:^|stopped services: |waiting for )(?:snap\.)?(?<service>kube[\w-]+)(?:\.daemon(?:\.service)?)?(?: has failed|,|$| to start)'
    means: progress
    severity: critical
    is: not running {service}
    cause: The service {service} has stopped or keeps restarting.
    usually: an expired certificate, a bad extra argument or an etcd that is out of reach
    impact: Pods that run go on, but this node does not do its part in starting or managing them.
    avoid: Restarting all control plane units at once.
    advice:
      - title: See why it stops
        commands: ['juju ssh -m {model} {unit} sudo journalctl -n 50 -u snap.{service}.daemon']
    examples:
      - status: blocked
        message: 'snap.kube-apiserver.daemon.service has failed: snap.kube-apiserver.daemon.service is restarting repeatedly'
      - { status: blocked, message: 'Stopped services: kube-controller-manager,kube-scheduler' }
      - { status: waiting, message: Waiting for kubelet to start. }
    source: src/charm.py
  - id: api-down
    when:
      status: [waiting]
      message: 'API server to (start|be configured)|waiting for auth[ -](webhook|tokens)|waiting for (cluster name|service-account-key|crypto keys)|to retry (addon|applying)|to apply node labels|to configure ingress controller'
    means: progress
    severity: critical
    is: waiting for the Kubernetes API
    cause: This step needs the API server and the control plane's leader. The API is down when etcd has no majority or a certificate has expired.
    impact: Pods that run go on, but nothing may be deployed, scaled or healed.
    avoid: Restarting all control plane units at once.
    advice:
      - *charm-log
      - title: Read the API server's log, on a control plane unit
        commands: ['juju ssh -m {model} CONTROL-PLANE-UNIT sudo journalctl -n 50 -u snap.kube-apiserver.daemon']
    examples:
      - { status: waiting, message: Waiting for Auth Tokens }
      - { status: waiting, message: Waiting for API server to start }
    source: src/charm.py
  - id: certificates-awaited
    when: { status: [waiting], message: 'waiting (for|on) (valid )?certificates?( authority| data)?' }
    means: awaits
    endpoint: certificates
    cause: Its authority has not issued its certificates. A Vault issues none until it is unsealed, authorised and has a CA.
    impact: Kubernetes does not start on a unit that has no certificates.
    examples:
      - { status: waiting, message: Waiting for certificates }
      - { status: waiting, message: Waiting on valid certificate data }
    source: src/charm.py
  - id: etcd-awaited
    when: { status: [waiting], message: waiting for etcd }
    means: awaits
    endpoint: etcd
    cause: etcd has not sent its address and client certificate. It needs a certificate authority before it can.
    impact: The Kubernetes API cannot start.
    examples: [{ status: waiting, message: Waiting for etcd }]
    source: src/charm.py
  - id: control-plane-awaited
    when:
      status: [waiting]
      message: waiting for (kube-control|cluster (endpoint|credentials|DNS)|kubernetes-(control-plane|master) to become)
    means: awaits
    endpoint: kube-control
    cause: The control plane sends the API's address and this node's credentials only once its API server is up.
    impact: This node runs no pods.
    examples:
      - { status: waiting, message: Waiting for kube-control relation }
      - { status: waiting, message: Waiting for cluster credentials. }
    repository: charmed-kubernetes/charm-kubernetes-worker
    source: src/charm.py
  - id: no-network-plugin
    when: { status: [blocked], message: missing CNI (relation|integration) }
    means: needs-relation
    endpoint: cni
    cause: No network plugin, such as Calico, is related.
    impact: The node is not Ready, and its pods get no address.
    examples: [{ status: blocked, message: Missing CNI relation or config }]
    source: src/charm.py
  - id: no-runtime
    when: { status: [blocked], message: missing container-runtime|connect a container runtime }
    means: needs-relation
    endpoint: container-runtime
    cause: No container runtime, such as containerd, is related.
    impact: The node runs no pods.
    examples: [{ status: blocked, message: Missing container-runtime integration }]
    repository: charmed-kubernetes/charm-kubernetes-worker
    source: src/charm.py
  - id: runtime-awaited
    when: { status: [waiting], message: waiting for container runtime }
    means: awaits
    endpoint: container-runtime
    cause: The container runtime's subordinate is not installed yet, or has not sent its socket.
    impact: The node runs no pods.
    examples: [{ status: waiting, message: Waiting for container runtime }]
    source: src/charm.py
  - id: no-plugin-binaries
    when: { status: [blocked], message: cni-plugins resource missing|missing CNI resource }
    means: needs-person
    is: without the cni-plugins resource
    cause: The resource could not be fetched, or is empty, as happens with a local charm or no route to Charmhub.
    impact: Pods on this node get no network.
    advice:
      - title: See its resources, and attach the archive
        commands:
          - juju resources -m {model} {application}
          - juju attach-resource -m {model} {application} cni-plugins=FILE.tar.gz
    examples: [{ status: blocked, message: cni-plugins resource missing or invalid }]
    source: src/charm.py
  - id: vault-access
    when: { status: [blocked], message: can't access vault|failed to configure encryption|vaultlocker containing }
    means: needs-person
    severity: critical
    is: unable to get the encryption key from Vault
    cause: Vault is sealed, or this unit's one-time token has expired.
    impact: The API server cannot read encrypted Secrets.
    avoid: Removing the vault-kv relation, since Vault holds the only key.
    advice:
      - title: With Vault unsealed, have it send new tokens
        risk: repair
        commands: ['juju run -m {model} VAULT/leader refresh-secrets']
    examples: [{ status: blocked, message: Can't access Vault - try refresh-secrets }]
    source: src/encryption_at_rest.py
  - id: vault-awaited
    when: { status: [waiting], message: waiting for (vault|encryption info) }
    means: awaits
    endpoint: vault-kv
    cause: Vault has not sent the key for Secrets. It is sealed or not authorised.
    examples: [{ status: waiting, message: Waiting for Vault }]
    source: src/encryption_at_rest.py
  - id: load-balancer-awaited
    when: { status: [waiting, blocked], message: (waiting for|blocked by) (loadbalancer-\w+|kube-api-endpoint) }
    means: awaits
    cause: The related load balancer has not given an address for the Kubernetes API.
    examples:
      - { status: waiting, message: Waiting for loadbalancer-external }
      - { status: blocked, message: Blocked by loadbalancer-internal }
    source: src/charm.py
  - id: feature-moved
    when: { status: [blocked], message: is no longer managed }
    means: needs-person
    is: set up for a feature that has left the charm
    cause: From 1.29, Ceph storage, the OpenStack provider, Keystone logins and GPUs each have a charm of their own.
    impact: What is deployed runs on, but nothing maintains it.
    avoid: Removing the relation before the new charm has taken over.
    advice:
      - title: Read which charm takes over, and how
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
    examples: [{ status: blocked, message: ceph-client relation is no longer managed -- see debug log }]
    source: src/charm.py
  - id: invalid-option
    when:
      status: [blocked]
      message: '(?:^|invalid config for )(?<option>allow-privileged|dns-provider)(?:$|=\S* is invalid)'
    means: needs-person
    is: refusing the option {option}
    cause: The option {option} has a value that the charm does not know.
    advice:
      - title: Note the value, and go back to the default
        commands:
          - juju config -m {model} {application} {option}
          - juju config -m {model} {application} --reset {option}
    examples:
      - { status: blocked, message: Invalid config for allow-privileged }
      - { status: blocked, message: dns-provider=bind is invalid }
    source: src/charm.py
  - id: optional-gpus
    when: { status: [active], message: GPUs available|without gpu support }
    means: fine
    examples: [{ status: active, message: Kubernetes worker running (without gpu support). }]
    repository: charmed-kubernetes/charm-kubernetes-worker
    source: reactive/kubernetes_worker.py
  - id: cloud-awaited
    when: { status: [waiting], message: waiting for cloud.integration }
    means: progress
    cause: The cloud's integrator charm has not granted this node's requests. It needs trust, or credentials of its own.
    advice:
      - title: Look at the integrator, and trust it if it asks
        commands:
          - juju status -m {model} --relations {application}
          - juju trust -m {model} INTEGRATOR
    examples: [{ status: waiting, message: Waiting for cloud-integration }]
    source: src/cloud_integration.py
  - id: network-plugin-awaited
    when: { status: [waiting], message: CNI plugins to become available }
    means: awaits
    endpoint: cni
    cause: The network plugin's subordinate has not sent its configuration. Calico and Flannel need etcd first.
    impact: The node is not Ready, and its pods get no address.
    examples: [{ status: waiting, message: Waiting for CNI plugins to become available }]
    source: reactive/kubernetes_control_plane.py
  - id: token-awaited
    when: { status: [waiting], message: waiting for COS token }
    means: awaits
    endpoint: tokens
    cause: The control plane has not sent the token for metrics. It does so over the tokens relation, once its API server is up.
    impact: The node's metrics are not gathered.
    examples: [{ status: waiting, message: Waiting for COS token }]
    repository: charmed-kubernetes/charm-kubernetes-worker
    source: src/charm.py
