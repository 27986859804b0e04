# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: mongos
repository: canonical/mongos-operator
charms:
  - name: mongos
  - name: mongos-k8s
unitLoss:
  - charms: [mongos]
    bears: local
    restart: Its principal reaches the database through it, and loses those connections meanwhile.
  - bears: replicas
partners:
  cluster: ['mongodb:cluster', 'mongodb-k8s:cluster']
  certificates: ['self-signed-certificates:certificates']
rules:
  - id: no-config-server
    when:
      status: [blocked]
      message: missing relation to config-server|relation with the config-server is missing|missing cluster relation
    means: needs-relation
    endpoint: cluster
    cause: A router holds no data, and learns of the shards from a config server.
    impact: Its client has no database.
    examples: [{ status: blocked, message: Missing relation to config-server. }]
    source: src/charm.py
  - id: config-server-not-ready
    when:
      status: [waiting]
      message: connecting to config-server|secrets from config-server|config-server secrets|mongos to start
    means: awaits
    endpoint: cluster
    cause: mongos starts only once its config server has sent a key file and has a primary that it can reach.
    impact: Its client has no database.
    advice:
      - title: Look at the config server first
        commands: ['juju status -m {model} --relations {application}']
      - title: Read the router's log
        only: machines
        commands: ['juju ssh -m {model} {unit} sudo snap logs -n 50 charmed-mongodb.mongos']
    examples:
      - { status: waiting, message: Waiting for mongos to start. }
      - { status: waiting, message: Waiting for secrets from config-server }
    source: src/charm.py
  - id: tls-wanted
    when:
      status: [blocked]
      message: requires TLS to be enabled|TLS must be enabled in|missing certificates relation
    means: needs-relation
    endpoint: certificates
    cause: The config server uses TLS, so the router must too, from the same authority.
    impact: Its client has no database.
    examples: [{ status: blocked, message: mongos requires TLS to be enabled. }]
    source: lib/charms/mongodb/v0/config_server_interface.py
  - id: tls-differs
    when:
      status: [blocked]
      message: "has TLS enabled, but config-server|CA don't match|^CA mismatch|TLS must be disabled"
    means: needs-person
    is: at odds with the config server over TLS
    cause: All parts of a sharded cluster must use TLS from one authority, or none may.
    impact: Its client has no database.
    advice:
      - title: See which authority each part has, and relate all to the same one
        commands: ['juju status -m {model} --relations']
    examples:
      - { status: blocked, message: mongos CA and Config-Server CA don't match. }
      - { status: blocked, message: 'mongos has TLS enabled, but config-server does not.' }
    source: lib/charms/mongodb/v0/config_server_interface.py
  - id: snap-not-installed
    when: { status: [blocked], message: couldn't install mongos }
    means: fault
    is: without the snap
    cause: The snap could not be installed.
    usually: the machine cannot reach the Snap Store or its proxy
    advice:
      - title: See why snapd failed, and which proxy the model sets
        commands:
          - juju ssh -m {model} {unit} sudo snap changes
          - juju model-config -m {model} snap-https-proxy
    examples: [{ status: blocked, message: couldn't install mongos }]
    source: src/charm.py
