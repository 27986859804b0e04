# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: Grafana
repository: canonical/grafana-k8s-operator
charms:
  - name: grafana-k8s
unitLoss:
  - bears: replicas
    leaderServes: true
    failover: Dashboards cannot be reached until another unit leads.
    source: src/charm.py
inspect:
  - title: Read Grafana's log
    commands: ['kubectl -n {namespace} logs {pod} --tail=50 -c grafana']
partners:
  pgsql: ['postgresql-k8s:database']
  grafana-source: ['prometheus-k8s:grafana-source', 'loki-k8s:grafana-source']
actions:
  get-admin-password: secret
rules:
  - id: no-shared-database
    when: { status: [blocked], message: scale > 1 requires pgsql }
    means: needs-relation
    endpoint: pgsql
    cause: Several units need one PostgreSQL to share. Without it each keeps its own users and dashboards.
    impact: Users may see different dashboards from one request to the next.
    examples: [{ status: blocked, message: Scale > 1 requires pgsql relation. }]
    source: src/charm.py
  - id: custom-configuration
    when: { status: [blocked], message: invalid custom_config }
    means: needs-person
    is: refusing the option custom_config
    cause: The option is not valid INI, or sets something that the charm manages or does not allow.
    impact: Those settings are not in effect.
    advice:
      - title: Read why, and correct the option
        commands:
          - juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}
          - juju config -m {model} {application} custom_config
    examples: [{ status: blocked, message: Invalid custom_config; see debug-log }]
    source: src/grafana_config.py
