# yaml-language-server: $schema=../../../schemas/charm-wording.schema.json
# The library through which the observability charms, and Vault, set their pods' CPU and memory.
repository: canonical/observability-libs
rules:
  - id: resource-patch-needs-trust
    when: { status: [blocked], message: '.juju trust. (on )?this application' }
    means: needs-person
    is: not trusted
    cause: The charm reads and patches its own Kubernetes objects, which only a trusted application may.
    impact: It does not configure its workload until it is trusted.
    advice:
      - title: Trust the application
        commands: ['juju trust -m {model} {application} --scope=cluster']
    examples:
      - status: blocked
        message: 'Kubernetes resources patch failed: `juju trust` this application. statefulsets.apps is forbidden'
    source: lib/charms/observability_libs/v0/kubernetes_compute_resources_patch.py
  - id: resource-limits-invalid
    when: { status: [blocked], message: (failed obtaining|invalid) resource (limit|requirements) spec }
    means: needs-person
    is: refusing the cpu or memory option
    cause: The options take Kubernetes quantities, such as 500m and 2Gi.
    advice:
      - title: Read the options, and correct the wrong one
        commands:
          - juju config -m {model} {application} cpu
          - juju config -m {model} {application} memory
    examples:
      - status: blocked
        message: "Failed obtaining resource limit spec: Invalid limits spec: {'memory': '2 gigs'}"
    source: lib/charms/observability_libs/v0/kubernetes_compute_resources_patch.py
  - id: resource-patch-stalled
    when: { status: [waiting, maintenance, blocked], message: 'resources? (limit )?patch' }
    means: progress
    is: waiting for the resource limits to apply
    cause: The charm has patched its StatefulSet, or tried to, and no pod with those limits has come up.
    usually: a quota forbids them, no node has room, or the application lacks trust
    impact: It does not configure its workload until then.
    advice:
      - title: See what Kubernetes says, and the charm
        commands:
          - kubectl -n {namespace} describe statefulset {application}
          - juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}
    examples:
      - { status: waiting, message: Waiting for resource limit patch to apply }
      - { status: maintenance, message: Waiting for resource limit patch to apply }
      - { status: blocked, message: 'Kubernetes resources patch failed: exceeded quota' }
    source: lib/charms/observability_libs/v0/kubernetes_compute_resources_patch.py
