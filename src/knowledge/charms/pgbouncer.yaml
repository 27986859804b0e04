# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: PgBouncer
repository: canonical/pgbouncer-operator
shared:
  - &charm-log
    title: Read the charm's log
    commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
charms:
  - name: pgbouncer
  - name: pgbouncer-k8s
unitLoss:
  - charms: [pgbouncer]
    bears: local
    restart: Its principal reaches the database through it, and loses those connections meanwhile.
  - bears: replicas
preChecks:
  - { action: pre-upgrade-check }
inspect:
  - title: Look at its database first, since a pooler mostly repeats that trouble
    commands: ['juju status -m {model} --relations {application}']
partners:
  backend-database: ['postgresql:database', 'postgresql-k8s:database']
  certificates: ['self-signed-certificates:certificates']
actions:
  pre-upgrade-check: disruptive
  resume-upgrade: rollout
rules:
  - id: no-backend
    when: { status: [blocked], message: backend database relation to initialise }
    means: needs-relation
    endpoint: backend-database
    cause: PgBouncer has no PostgreSQL to connect to.
    impact: Clients that connect through it have no database.
    examples: [{ status: blocked, message: waiting for backend database relation to initialise }]
    source: src/charm.py
  - id: backend-not-ready
    when:
      status: [blocked, waiting]
      message: backend database relation not ready|backend-database relation to connect|initialising backend-database
    means: awaits
    endpoint: backend-database
    cause: PgBouncer cannot log in to PostgreSQL.
    usually: PostgreSQL is down, has no primary or is out of reach
    impact: Clients that connect through it have no database.
    examples:
      - { status: blocked, message: backend database relation not ready }
      - { status: waiting, message: waiting for backend-database relation to connect }
    source: src/charm.py
  - id: not-running
    when:
      status: [blocked, waiting]
      message: 'failed to (re)?start pgbouncer$|pgbouncer (service \S+ )?not running|failed to get pgbouncer status|container (currently )?unavailable'
    means: fault
    severity: critical
    is: not running PgBouncer
    cause: The PgBouncer service has stopped or cannot start.
    usually: its port is taken or its container is restarting
    impact: Clients of this unit cannot reach the database.
    advice:
      - title: See why it stopped
        only: machines
        commands: ["juju ssh -m {model} {unit} sudo journalctl -n 50 -u 'pgbouncer-*'"]
      - title: See why it stopped
        only: kubernetes
        commands: ['kubectl -n {namespace} logs {pod} --tail=50 -c pgbouncer']
      - title: See which port it wants
        commands: ['juju config -m {model} {application} listen_port']
    examples:
      - { status: blocked, message: PgBouncer service pgbouncer-pgbouncer@0 not running }
      - { status: blocked, message: failed to start pgbouncer }
      - { status: waiting, message: pgbouncer not running }
    source: src/charm.py
  - id: no-metrics
    when: { status: [blocked], message: 'failed to (re)?start (pgbouncer|prometheus) exporter' }
    means: degraded
    is: without the metrics exporter
    cause: The exporter did not start.
    usually: another one has its port
    impact: Connections are pooled as before, but are not monitored.
    advice:
      - title: See which port it wants, and choose a free one
        commands: ['juju config -m {model} {application} metrics_port']
    examples: [{ status: blocked, message: failed to start pgbouncer exporter }]
    source: src/charm.py
  - id: no-vip
    when: { status: [blocked], message: ha integration used without vip }
    means: needs-person
    is: without a virtual address
    cause: It is related to hacluster, which needs an address to hold.
    impact: Clients have no address that fails over.
    advice:
      - title: Set a free address of its subnet
        commands: ['juju config -m {model} {application} vip=ADDRESS']
    examples: [{ status: blocked, message: ha integration used without vip configuration }]
    source: src/charm.py
  - id: vip-not-exposed
    when: { status: [blocked], message: 'without data-inte?grator' }
    means: needs-person
    is: set up for a virtual address that cannot be used
    cause: PgBouncer listens beyond its own machine only for a data-integrator, so vip and hacluster have no use without one.
    impact: The virtual address leads nowhere.
    advice:
      - title: Relate it to a data-integrator, or else remove the ha relation and the address
        commands:
          - juju status -m {model} --relations {application}
          - juju config -m {model} {application} --reset vip
    examples:
      - { status: blocked, message: ha integration used without data-intgrator }
      - { status: blocked, message: vip configuration without data-intgrator }
    source: src/charm.py
  - id: client-wants-extensions
    when: { status: [blocked], message: remote app requested extensions }
    means: needs-person
    is: refusing a client's extensions
    cause: A client on the old db endpoint asks for extensions that are not turned on in PostgreSQL.
    impact: That client gets no database.
    advice:
      - title: See which it asks for
        commands: ['juju show-unit -m {model} {unit}']
      - title: Turn each on in PostgreSQL 14, and relate the client again
        onTracks: { of: POSTGRESQL, tracks: ['14'] }
        commands: ['juju config -m {model} POSTGRESQL plugin_NAME_enable=true']
      - title: Turn each on in PostgreSQL 16 or later, and relate the client again
        onTracks: { of: POSTGRESQL, tracks: ['16', '18'] }
        commands: ['juju config -m {model} POSTGRESQL plugin-NAME-enable=true']
    examples:
      - status: blocked
        message: bad relation request - remote app requested extensions, which are unsupported. Please remove this relation.
    source: src/relations/db.py
  - id: user-not-created
    when:
      status: [blocked]
      message: failed to (create database or user|remove auth user|delete user|initialize \S+ relation)
    means: fault
    is: unable to set up a database user
    cause: Its SQL on PostgreSQL failed.
    usually: PostgreSQL had no writable primary at the time
    impact: The client concerned may have no credentials.
    advice:
      - *charm-log
    examples: [{ status: blocked, message: failed to create database or user for db }]
    source: src/relations/db.py
  - id: snap-not-installed
    when: { status: [blocked], message: failed to install snap }
    means: fault
    is: without the snap
    cause: The snap could not be installed.
    usually: the machine cannot reach the Snap Store or its proxy
    advice:
      - title: See why snapd failed, and which proxy the model sets
        commands:
          - juju ssh -m {model} {unit} sudo snap changes
          - juju model-config -m {model} snap-https-proxy
    examples: [{ status: blocked, message: failed to install snap packages }]
    source: src/charm.py
  - id: invalid-option
    when: { status: [blocked], message: configuration error }
    means: needs-person
    is: refusing the configuration
    cause: An option has a value that the charm rejects.
    impact: PgBouncer runs on with its earlier settings.
    advice:
      - *charm-log
      - title: Correct that option
        commands: ['juju config -m {model} {application} OPTION=VALUE']
    examples: [{ status: blocked, message: Configuration Error. Please check the logs }]
    source: src/charm.py
  - id: not-started
    when: { status: [waiting], message: waiting to start pgbouncer }
    means: awaits
    endpoint: backend-database
    cause: PgBouncer is installed, and starts once it has its configuration and its database.
    examples: [{ status: waiting, message: Waiting to start PgBouncer }]
    source: src/charm.py
