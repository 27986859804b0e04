# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: MySQL Router
repository: canonical/mysql-router-operator
charms:
  - name: mysql-router
    toldBy: backend-database
  - name: mysql-router-k8s
unitLoss:
  - charms: [mysql-router]
    bears: local
    restart: Its principal reaches the database through it, and loses those connections meanwhile.
  - bears: replicas
inspect:
  - title: Look at its MySQL first, since a router mostly repeats that trouble
    commands: ['juju status -m {model} --relations {application}']
partners:
  backend-database: ['mysql:database', 'mysql-k8s:database']
  certificates: ['self-signed-certificates:certificates']
actions:
  resume-upgrade: rollout
  force-upgrade: dangerous
rules:
  - id: no-server
    when: { status: [blocked], message: 'missing relation: backend-database' }
    means: needs-relation
    endpoint: backend-database
    cause: A router holds no data, and has no MySQL to route to.
    impact: Its clients have no database.
    examples: [{ status: blocked, message: 'Missing relation: backend-database' }]
    source: src/relations/database_requires.py
  - id: no-client
    when: { status: [blocked], message: 'missing relation: database' }
    means: needs-relation
    endpoint: database
    cause: The router asks MySQL for nothing until a client asks it for a database.
    impact: It serves nobody.
    examples: [{ status: blocked, message: 'Missing relation: database' }]
    source: src/relations/database_provides.py
  - id: server-not-ready
    when:
      status: [waiting]
      message: server does not have quorum|app on backend-database endpoint|failed to connect to mysql server
    means: awaits
    endpoint: backend-database
    cause: MySQL has no majority, or has not sent the router its credentials. The router is not at fault.
    impact: Its clients cannot write.
    avoid: Removing or redeploying the router, which fixes nothing.
    advice:
      - title: Look at MySQL
        risk: read
        commands: ['juju run -m {model} MYSQL/leader get-cluster-status']
    examples:
      - { status: waiting, message: MySQL Server does not have quorum. Will retry next Juju event }
      - { status: waiting, message: Waiting for mysql app on backend-database endpoint }
    source: src/server_exceptions.py
  - id: client-not-ready
    when: { status: [waiting], message: app on database endpoint }
    means: awaits
    endpoint: database
    cause: The client is related, but has not said which database it wants.
    impact: That client has no database.
    examples: [{ status: waiting, message: Waiting for wordpress app on database endpoint }]
    source: src/relations/remote_databag.py
  - id: upgrade-paused
    when: { status: [blocked], message: 'verify highest unit is healthy . run .?resume-upgrade' }
    means: refresh-paused
    cause: The highest unit has been refreshed, and the charm waits for a person before it refreshes the rest.
    impact: The routers run different versions, and the charm puts off its other work.
    avoid: Changing the scale or relations before the refresh ends.
    advice:
      - title: Check that {newest} is active and serving
        commands: ['juju status -m {model} {application}']
      - title: If it is, go on; if not, refresh back to the earlier revision
        commands: ['juju run -m {model} {application}/leader resume-upgrade']
    action: { name: resume-upgrade, on: leader }
    examples:
      - status: blocked
        message: Upgrading. Verify highest unit is healthy & run `resume-upgrade` action. To rollback, `juju refresh` to last revision
    source: src/upgrade.py
  - id: old-interface
    when: { status: [active], message: "'mysql-shared' interface deprecated" }
    means: fine
    examples: [{ status: active, message: "'mysql-shared' interface deprecated" }]
    source: src/relations/deprecated_shared_db_database_provides.py
  - id: removed-from-cluster
    when: { status: [blocked], message: manually removed from MySQL ClusterSet }
    means: needs-person
    is: no longer registered with MySQL
    cause: This router's entry was deleted from the cluster's metadata, and the charm registers a router only when its unit is new.
    impact: It does not follow changes of the primary.
    advice:
      - title: Replace this router unit, which holds no data. On machines it comes and goes with its principal
        commands: ['juju status -m {model} --relations {application}']
    examples:
      - { status: blocked, message: Router was manually removed from MySQL ClusterSet. Remove & re-deploy unit }
    source: src/workload.py
  - id: unsupported-role
    when: { status: [blocked], message: requested unsupported extra user role }
    means: needs-person
    is: refusing a client's request
    cause: A client asks for extra user roles, which only MySQL itself can grant.
    impact: That client gets no credentials.
    advice:
      - title: Clear the roles in the client, or relate it straight to MySQL
        commands: ['juju status -m {model} --relations {application}']
    examples:
      - { status: blocked, message: data-integrator app requested unsupported extra user role on database endpoint }
    source: src/relations/database_provides.py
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
    source: src/relations/hacluster.py
  - id: vip-not-exposed
    when: { status: [blocked], message: without data-integrator }
    means: needs-person
    is: set up for a virtual address that cannot be used
    cause: The router listens beyond its own machine only for a data-integrator, so vip and hacluster have no use without one.
    impact: The virtual address leads nowhere.
    advice:
      - title: Relate it to a data-integrator, or else remove the ha relation and the address
        commands:
          - juju status -m {model} --relations {application}
          - juju config -m {model} {application} --reset vip
    examples: [{ status: blocked, message: vip configuration without data-integrator }]
    source: src/relations/hacluster.py
  - id: snap-not-installed
    when: { status: [maintenance], message: snap \w+ failed\. retrying }
    means: progress
    is: without the snap
    cause: The snap could not be installed.
    usually: the machine cannot reach the Snap Store or its proxy
    advice:
      - title: See why snapd failed, and which proxy the model sets
        commands:
          - juju ssh -m {model} {unit} sudo snap changes
          - juju model-config -m {model} snap-https-proxy
    examples: [{ status: maintenance, message: Snap install failed. Retrying... }]
    source: src/snap.py
