# yaml-language-server: $schema=../../../schemas/charm-wording.schema.json
# A Sunbeam unit shows only its worst status, after the endpoint or container concerned, so one fault hides the next.
repository: openstack/sunbeam-charms
rules:
  - id: sunbeam-integration-missing
    when: { status: [blocked], message: '^\([\w-]+\) integration missing' }
    means: needs-relation
    cause: The service cannot run without this relation. If the sunbeam command made the cloud, run its last step again in place of relating by hand.
    examples: [{ status: blocked, message: (database) integration missing }]
    source: ops-sunbeam/ops_sunbeam/relation_handlers.py
  - id: sunbeam-integration-incomplete
    when: { status: [waiting], message: '^\([\w-]+\) integration incomplete|^\(workload\) not all relations are ready' }
    means: awaits
    cause: A relation that it needs exists, but the other application has not sent its data.
    impact: The charm keeps the service stopped until then.
    advice:
      - title: See which relations it waits for
        commands: ['juju debug-log -m {model} --replay --no-tail --include {unit} | tail -n 100']
    examples:
      - { status: waiting, message: (identity-service) integration incomplete }
      - { status: waiting, message: (workload) Not all relations are ready }
    source: ops-sunbeam/ops_sunbeam/relation_handlers.py
  - id: sunbeam-health-check
    when: { status: [blocked], message: '^\(container:(?<container>[\w-]+)\) healthchecks? failed' }
    means: fault
    is: failing the health check of {container}
    cause: The service in {container} does not pass Pebble's check.
    usually: its database or message queue is down
    advice:
      - title: Read the service's log
        commands: ['kubectl -n {namespace} logs {pod} --tail=50 -c {container}']
    examples: [{ status: blocked, message: '(container:nova-api) healthcheck failed: online' }]
    source: ops-sunbeam/ops_sunbeam/container_handlers.py
  - id: sunbeam-container
    when: { status: [waiting], message: '^\(container:(?<container>[\w-]+)\) (pebble|service) not ready' }
    means: progress
    is: not running {container}
    cause: The container {container} has not started, or its service has not. The charm starts that only once all its relations are complete.
    advice:
      - title: See its state and its log
        commands:
          - kubectl -n {namespace} describe pod {pod}
          - kubectl -n {namespace} logs {pod} --tail=50 -c {container}
    examples: [{ status: waiting, message: '(container:keystone) service not ready' }]
    source: ops-sunbeam/ops_sunbeam/container_handlers.py
  - id: sunbeam-workload
    when:
      status: [waiting, maintenance]
      message: ^\(workload\) (payload container|container service|leader) not ready|^\(bootstrap\) service not bootstrapped|^\(workload\) (waiting for|missing) data from leader
    means: progress
    is: not yet set up
    cause: The service starts once its containers are up and its leader has set up the database, so look at the leader first.
    advice:
      - title: Read the log of all units
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}']
    examples:
      - { status: waiting, message: (workload) Payload container not ready }
      - { status: waiting, message: (workload) Leader not ready }
      - { status: maintenance, message: (bootstrap) Service not bootstrapped }
    source: ops-sunbeam/ops_sunbeam/charm.py
  - id: sunbeam-database-sync
    when: { status: [blocked], message: ^\(workload\) DB sync failed }
    means: fault
    is: unable to set up the database
    cause: The schema migration failed.
    usually: MySQL or its router was not serving
    advice:
      - title: Read the error, and look at its database
        commands:
          - juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}
          - juju status -m {model} --relations {application}
    examples: [{ status: blocked, message: (workload) DB sync failed }]
    source: ops-sunbeam/ops_sunbeam/charm.py
  - id: sunbeam-exception
    when: { status: [blocked], message: '^\([\w-]+\) error in charm \(see logs\)' }
    means: fault
    is: stopped by an error in the charm
    cause: The charm caught an exception while it configured the service. No hook has failed, so it tries again only at its next event.
    advice:
      - title: Read the traceback
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
    examples: [{ status: blocked, message: '(workload) Error in charm (see logs): timed out' }]
    source: ops-sunbeam/ops_sunbeam/guard.py
