# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: Prometheus
repository: canonical/prometheus-k8s-operator
shared:
  - &charm-log
    title: Read the charm's log
    commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
  - &log
    title: Read Prometheus's log
    commands: ['kubectl -n {namespace} logs {pod} --tail=50 -c prometheus']
  - &keep Deleting its volume claim, which holds all metrics.
charms:
  - name: prometheus-k8s
unitLoss:
  - bears: replicas
    why: Each unit scrapes for itself, so this one will have a gap.
inspect: [*log]
partners:
  alertmanager: ['alertmanager-k8s:alerting']
  ingress: ['traefik-k8s:ingress-per-unit']
actions:
  validate-configuration: read
rules:
  - id: invalid-configuration
    when:
      status: [blocked]
      message: invalid prometheus configuration|failed to validate prometheus config|failed to reload the configuration
    means: fault
    is: refusing the new configuration
    cause: promtool or Prometheus rejects the file that the charm built.
    usually: a scrape job or rule from a related application
    impact: New targets and rules are not in effect, and it may not start again after a restart.
    avoid: Restarting its pod before this is fixed.
    advice:
      - title: Find the part that is wrong
        commands: ['juju run -m {model} {unit} validate-configuration']
      - *charm-log
    examples:
      - { status: blocked, message: Invalid prometheus configuration; see debug logs }
      - { status: blocked, message: Prometheus failed to reload the configuration; see debug logs }
    source: src/charm.py
  - id: not-running
    when:
      status: [blocked]
      message: prometheus failed to restart|failed to (update prometheus service|push updated config)
    means: fault
    severity: critical
    is: unable to start Prometheus
    cause: The charm could not write its files or start the service.
    usually: an invalid configuration, a full volume or a container that is restarting
    impact: No metrics are gathered, and no alert fires.
    avoid: *keep
    advice:
      - title: Check the configuration
        commands: ['juju run -m {model} {unit} validate-configuration']
      - *log
    examples:
      - { status: blocked, message: 'Prometheus failed to restart (config valid?); see debug logs' }
      - { status: blocked, message: Failed to push updated config/alert files; see debug logs }
    source: src/charm.py
  - id: starting
    when: { status: [maintenance], message: waiting for prometheus to start|configuring prometheus }
    means: progress
    severity: critical
    is: still starting
    cause: Prometheus replays its write-ahead log before it serves. With too little memory it is killed and starts over.
    impact: No metrics are gathered, and no alert fires.
    avoid: *keep
    advice:
      - *log
      - title: See whether its container restarts
        commands: ['kubectl -n {namespace} get pod {pod}']
    examples: [{ status: maintenance, message: Waiting for prometheus to start }]
    source: src/charm.py
  - id: invalid-rules
    when: { status: [blocked], message: invalid alert rules }
    means: degraded
    is: leaving out invalid alert rules
    cause: A related application sent rules that do not validate.
    impact: Metrics are gathered, but those alerts will not fire.
    advice:
      - *charm-log
    examples: [{ status: blocked, message: Invalid alert rules. See debug-log }]
    source: src/charm.py
  - id: retention-time
    when: { status: [blocked], message: invalid time spec }
    means: needs-person
    is: refusing the option metrics_retention_time
    cause: The option takes a number and a unit, such as 15d.
    impact: The default of 15 days applies, so older metrics may be deleted.
    advice:
      - title: Correct it
        commands: ['juju config -m {model} {application} metrics_retention_time=DURATION']
    examples: [{ status: blocked, message: 'Invalid time spec : 3 months' }]
    source: src/charm.py
  - id: retention-size
    when: { status: [blocked], message: 'invalid retention size|error calculating retention size:' }
    means: needs-person
    is: without a limit on storage
    cause: maximum_retention_size must be a percentage, such as 80%, of a volume whose size the charm can read.
    impact: Only the time limit applies, so the volume may fill.
    advice:
      - title: Read the option, and correct it
        commands: ['juju config -m {model} {application} maximum_retention_size']
    examples:
      - status: blocked
        message: "Invalid retention size: Percentage string must be a number followed by '%', only metrics_retention_time is in effect"
    source: src/charm.py
  - id: log-level
    when: { status: [blocked], message: invalid loglevel }
    means: needs-person
    is: refusing the option log_level
    cause: The option takes debug, info, warn, error or fatal.
    impact: It serves, and logs at debug.
    advice:
      - title: Correct it
        commands: ['juju config -m {model} {application} log_level=info']
    examples:
      - status: blocked
        message: 'Invalid loglevel: verbose given, debug/info/warn/error/fatal allowed. Defaulting to DEBUG loglevel.'
    source: src/charm.py
