# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
# The charm that had this name before track 14. It has no Patroni, and none of today's actions.
name: Legacy PostgreSQL
repository: stub42/postgresql-charm
charms:
  - name: postgresql
    toldBy: coordinator
cluster:
  primary: '^Live master'
  impact: Writes fail. A secondary can still be read.
  avoid: Removing a unit before you know which holds the newest data.
unitLoss:
  - bears: replicas
    failover: It does not fail over by itself, so writes stop until it is back.
inspect:
  - title: See whether PostgreSQL runs, and where its log is
    commands: ['juju ssh -m {model} {unit} pg_lsclusters']
actions:
  switchover: disruptive
  wal-e-restore: dangerous
rules:
  - id: live
    when: { status: [active], message: ^Live (master|primary|secondary) }
    means: fine
    examples: [{ status: active, message: Live secondary (12.18) }]
    source: reactive/postgresql/service.py
