# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: Alertmanager
repository: canonical/alertmanager-k8s-operator
shared:
  - &check
    title: Have its configuration checked
    commands: ['juju run -m {model} {unit} check-config']
  - &log
    title: Read Alertmanager's log
    commands: ['kubectl -n {namespace} logs {pod} --tail=50 -c alertmanager']
charms:
  - name: alertmanager-k8s
unitLoss:
  - bears: replicas
inspect: [*check, *log]
actions:
  check-config: read
  # The configuration holds the receivers' keys.
  show-config: secret
rules:
  - id: invalid-configuration
    when:
      status: [blocked]
      message: failed to validate config|hot reload and service restart failed|invalid config file|unable to set config from file
    means: needs-person
    severity: critical
    is: refusing the configuration
    cause: config_file is not a configuration that Alertmanager accepts. It takes the content of a file, given with @, and templates go in templates_file.
    impact: Alerts may reach nobody, or go by the earlier routes.
    avoid: Restarting its pod before this is fixed.
    advice:
      - *check
      - title: Give it a corrected file
        commands: ['juju config -m {model} {application} config_file=@FILE.yaml']
    examples:
      - { status: blocked, message: Failed to validate config (run check-config action) }
      - { status: blocked, message: 'Is config valid? hot reload and service restart failed.' }
    source: src/alertmanager.py
  - id: two-configurations
    when: { status: [blocked], message: multiple configs detected }
    means: needs-person
    is: given two configurations
    cause: It has one from config_file and another over remote-configuration, and uses neither until one goes.
    impact: Changes of routes and receivers are not applied.
    advice:
      - title: Save the option, then clear it or remove the relation
        commands:
          - juju config -m {model} {application} config_file
          - juju config -m {model} {application} --reset config_file
    examples: [{ status: blocked, message: Multiple configs detected }]
    source: src/charm.py
  - id: external-url
    when: { status: [blocked], message: invalid external url }
    means: needs-person
    is: refusing the external URL
    cause: The address from its ingress, or from web_external_url, lacks a scheme or a host name.
    impact: It is not configured, so alerts may reach nobody.
    advice:
      - title: Look at both
        commands:
          - juju status -m {model} --relations {application}
          - juju config -m {model} {application} web_external_url
    examples: [{ status: blocked, message: "Invalid external url: 'alerts'; must include scheme and hostname." }]
    source: src/charm.py
  - id: starting
    when: { status: [maintenance], message: waiting for pod startup }
    means: progress
    is: waiting for the container
    cause: The charm cannot reach Pebble in Alertmanager's container, which has not started or keeps restarting.
    impact: This unit sends no alerts.
    advice:
      - title: See the state of its containers
        commands: ['kubectl -n {namespace} describe pod {pod}']
    examples: [{ status: maintenance, message: Waiting for pod startup to complete }]
    source: src/charm.py
