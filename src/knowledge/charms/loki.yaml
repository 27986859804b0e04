# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: Loki
repository: canonical/loki-k8s-operator
shared:
  - &charm-log
    title: Read the charm's log
    commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
  - &log
    title: Read Loki's log
    commands: ['kubectl -n {namespace} logs {pod} --tail=50 -c loki']
charms:
  - name: loki-k8s
unitLoss:
  - bears: replicas
    why: Each unit keeps its own copy, so this one will have a gap.
inspect: [*log]
partners:
  alertmanager: ['alertmanager-k8s:alerting']
  ingress: ['traefik-k8s:ingress-per-unit']
rules:
  - id: not-answering
    when: { status: [blocked], message: failed to verify alert rules via|error connecting to loki }
    means: fault
    severity: critical
    is: not answering
    cause: The charm could not connect to Loki.
    usually: a full volume, or a certificate that does not verify
    impact: Logs may not be stored, and alerts on them do not fire.
    avoid: Deleting its volume claim, which holds all logs.
    advice:
      - *log
      - *charm-log
    examples:
      - status: blocked
        message: Failed to verify alert rules via http://loki-0.loki-endpoints.cos.svc.cluster.local:3100/loki/api/v1/rules. Check juju debug-log
    source: src/charm.py
  - id: invalid-rules
    when:
      status: [blocked]
      message: failed to verify alert rules|no rule groups found|errors in alert rule groups|invalid alert rules
    means: degraded
    is: without working alert rules
    cause: Loki did not load the rules that related applications sent.
    usually: one is invalid, or Loki was not ready when the charm asked
    impact: Logs are stored, but alerts on them may not fire.
    advice:
      - *charm-log
      - *log
    examples:
      - { status: blocked, message: Failed to verify alert rules. Check juju debug-log }
      - { status: blocked, message: 'Failed to verify alert rules: No rule groups found' }
    source: src/charm.py
  - id: retention
    when: { status: [blocked], message: non-negative retention }
    means: needs-person
    is: refusing the option retention-period
    cause: The option is a number of days, and 0 keeps logs for ever.
    impact: No change of configuration is applied.
    avoid: A small number, since older logs are then deleted.
    advice:
      - title: Correct it
        commands: ['juju config -m {model} {application} retention-period=DAYS']
    examples: [{ status: blocked, message: Please provide a non-negative retention duration }]
    source: src/charm.py
  - id: configuring
    when: { status: [maintenance], message: configuring loki }
    means: progress
    is: not yet configured
    cause: The charm cannot reach Pebble in Loki's container, which has not started or keeps restarting.
    impact: No logs are stored.
    advice:
      - title: See the state of its containers
        commands: ['kubectl -n {namespace} describe pod {pod}']
    examples: [{ status: maintenance, message: Configuring Loki }]
    source: src/charm.py
