# yaml-language-server: $schema=../../../schemas/log-rules.schema.json
# What healthy units and agents log, often at ERROR. Such a line is never taken for a cause, unless it ended a hook.
rules:
  - id: agent-reconnects
    when:
      log: 'connection is shut ?down|api connection broken|websocket: close|watcher (has been|was) stopped|error trying to stop watcher|"log-sender"|codec\.ReadHeader|use of closed network connection|leadership failure|worker stopped|catacomb \S+ is dying|tomb: dying|:17070: (read|write): (connection reset|broken pipe)'
    weight: harmless
    cause: An agent logs it whenever its connection to the controller ends.
    examples:
      - log: '"api-caller" manifold worker returned unexpected error: api connection broken unexpectedly'
  - id: agent-starts
    when:
      log: 'charm missing from disk|container types not yet available|determining kvm support|unable to set snap core settings|no supported checksum|support dynamic changing of cloud spec|gate unlocked|resource permanently unavailable|fortress operation aborted|restart immediately|dependency not available|awaiting error resolution|no relation data|not running in a cluster'
    weight: harmless
    cause: An agent logs it as it starts, or as it waits.
    examples:
      - log: 'error running "meter-status-changed": charm missing from disk'
  - id: controller-retries
    when: { log: '^exited "[\w-]+": Operation cannot be fulfilled on|^(cmr )?restarting "' }
    weight: harmless
    cause: The controller met another's change to the same object, and tries again.
    examples:
      - log: 'exited "ingress": Operation cannot be fulfilled on pods "ingress-0": the object has been modified'
  - id: deprecation
    when: { log: '\b[A-Z]\w{2,40}Warning: |\bis deprecated\b|warnings\.warn\(|^\W{0,3}deprecat' }
    weight: harmless
    cause: A library warns its programmers.
    examples:
      - log: 'venv/ops/main.py:60: DeprecationWarning: Controller storage is deprecated'
  - id: tracing
    when:
      log: 'sending traces over|charm tracing|tracing (endpoint|buffer|protocol|backend)|/v1/traces|export(ing)? (span|trace)|cos-tool unavailable|skipping injection of juju topology|containers are present in metadata\.yaml'
    weight: harmless
    cause: The charm's own telemetry is not set up, which its workload does not need.
    examples:
      - log: charm tracing buffer exceeds max history length (100 events)
  - id: optional-part
    when:
      log: 'missing charm library|No module named ''charms\.|unable to find implementation for relation|^no relation: |matching relation id not found|package openstack-release has no installation candidate|get config: get: mongo: no documents in result|not found, (skipping|nothing to|ignoring)'
    weight: harmless
    cause: The charm looked for a relation, a library or a setting that it can do without.
    examples:
      - log: 'Unable to find implementation for relation: peers of vault-ha'
  - id: framework
    when:
      log: '^(re-)?emitting (juju|custom|deferred) event|^deferring <|^invoking reactive handler|^tracer[:>]|^legacy hooks/|^writing file |^making dir |^changing (permissions|ownership)|^debconf: |^dpkg-preconfigure: |^W: |apt does not have a stable cli'
    weight: harmless
    cause: The charm's framework, or apt, tells of its steps.
    examples:
      - log: 'Invoking reactive handler: reactive/vault_handlers.py:327:database_missing'
  - id: agent-probe
    when: { log: 'check "?(readiness|liveness|startup)"? failure .{0,60}(418|404|:6530\d)' }
    weight: harmless
    cause: The charm container is not ready until its start hook has passed.
    examples:
      - log: 'Check "readiness" failure 1 (threshold 3): received non-20x status code 418'
