# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: Grafana Agent
repository: canonical/grafana-agent-operator
shared:
  - &agent-log
    title: Read the agent's log
    only: machines
    commands: ['juju ssh -m {model} {unit} sudo snap logs -n 50 grafana-agent']
  - &pod-log
    title: Read the agent's log
    only: kubernetes
    commands: ['kubectl -n {namespace} logs {pod} --tail=50 -c agent']
charms:
  - name: grafana-agent
  - name: grafana-agent-k8s
unitLoss:
  - charms: [grafana-agent]
    bears: local
  - bears: replicas
inspect: [*agent-log, *pod-log]
partners:
  send-remote-write: ['prometheus-k8s:receive-remote-write']
  logging-consumer: ['loki-k8s:logging']
  grafana-dashboards-provider: ['grafana-k8s:grafana-dashboard']
rules:
  - id: optional-destinations
    when: { status: [active], message: '^[\w-]+: off\b' }
    means: fine
    cause: One destination is enough, and the others are optional.
    examples: [{ status: active, message: 'logging-consumer: off, grafana-cloud-config: off' }]
    source: src/grafana_agent.py
  - id: no-destination
    when: { status: [blocked], message: '^(missing )?\[''' }
    means: needs-relation
    cause: The agent gathers telemetry, and has nowhere to send it. Any one of the listed destinations is enough, and COS is usually an offer in another model.
    impact: Its principal works, but is not monitored.
    avoid: Relating grafana-cloud-config, which the message lists first, when your own COS is meant.
    examples:
      - status: blocked
        message: Missing ['grafana-cloud-config']|['logging-consumer']|['send-remote-write'] for cos-agent
    source: src/grafana_agent.py
  - id: no-source
    when: { status: [blocked], message: missing incoming \('requires'\) relation }
    means: needs-person
    is: without anything to watch
    cause: No application is related to give it metrics, logs or dashboards.
    impact: It sends nothing, and nothing else is harmed.
    advice:
      - title: Relate it to the application that it should watch
        only: machines
        commands: ['juju relate -m {model} {application}:cos-agent APPLICATION']
      - title: Relate it to the application that it should watch
        only: kubernetes
        commands: ['juju relate -m {model} {application}:metrics-endpoint APPLICATION']
    examples:
      - status: blocked
        message: "Missing incoming ('requires') relation: metrics-endpoint|logging-provider|grafana-dashboards-consumer"
    source: src/grafana_agent.py
  - id: not-running
    when: { status: [waiting], message: 'waiting for (the )?agent to start|(installing|starting) grafana-agent snap' }
    means: progress
    is: not running the agent
    cause: The agent has not been installed or started.
    usually: the Snap Store is out of reach, or its container is not up
    impact: No metrics or logs are sent from here.
    advice:
      - *agent-log
      - *pod-log
    examples: [{ status: waiting, message: waiting for the agent to start }]
    source: src/grafana_agent.py
  - id: certificate-awaited
    when: { status: [waiting], message: waiting for TLS certificate }
    means: awaits
    endpoint: certificates
    cause: It has asked its authority for a certificate, and got none.
    impact: No metrics or logs are sent from here.
    examples: [{ status: waiting, message: Waiting for TLS certificate. }]
    source: src/grafana_agent.py
  - id: invalid-principal-data
    when: { status: [blocked], message: validation errors for cos-agent relation }
    means: fault
    is: refusing the principal's data
    cause: The principal sent data that this revision cannot read, as when their cos_agent libraries are far apart.
    impact: That application's metrics, rules and dashboards are not passed on.
    advice:
      - title: Read which field fails, then refresh the older of the two charms
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
    examples: [{ status: blocked, message: Validation errors for cos-agent relation - check juju debug-log. }]
    source: src/charm.py
  - id: log-level
    when: { status: [blocked], message: log_level must be one of }
    means: needs-person
    is: refusing the option log_level
    cause: The option takes debug, info, warn or error.
    impact: The agent runs, and logs at its default level.
    advice:
      - title: Correct it
        commands: ['juju config -m {model} {application} log_level=info']
    examples: [{ status: blocked, message: "log_level must be one of ['debug', 'info', 'warn', 'error']" }]
    source: src/grafana_agent.py
