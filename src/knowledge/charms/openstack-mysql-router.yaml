# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: OpenStack's MySQL Router
repository: openstack/charm-mysql-router
charms:
  - name: mysql-router
    tracks: ['8.0', '8.0.19']
unitLoss:
  - bears: local
    restart: Its principal reaches the database through it, and loses those connections meanwhile.
    source: openstack/charm-guide doc/source/admin/ha.rst
partners:
  db-router: ['mysql-innodb-cluster:db-router']
actions:
  start-mysqlrouter: repair
  restart-mysqlrouter: disruptive
  stop-mysqlrouter: disruptive
rules:
  - id: no-connection
    when: { status: [blocked], message: failed to connect to mysql }
    means: awaits
    endpoint: db-router
    is: unable to reach MySQL
    cause: A test login through the router failed.
    usually: the cluster has no writable member, or the router is stopped or holds an outdated list of members
    impact: Its principal has no database.
    advice:
      - title: Look at the cluster first
        risk: read
        commands: ['juju run -m {model} INNODB-CLUSTER/leader cluster-status']
      - title: If that is healthy, restart this router
        commands: ['juju run -m {model} {unit} restart-mysqlrouter']
    examples: [{ status: blocked, message: Failed to connect to MySQL }]
    source: src/lib/charm/openstack/mysql_router.py
  - id: not-bootstrapped
    when:
      status: [waiting]
      message: "'db-router' incomplete|router not yet (bootstrapped|started)|waiting for proxied DB creation"
    means: awaits
    endpoint: db-router
    cause: The cluster has not given the router its credentials and database. It does so only once all its members are clustered.
    impact: Its principal has no database.
    examples:
      - { status: waiting, message: "'db-router' incomplete, MySQL Router not yet bootstrapped" }
      - { status: waiting, message: Waiting for proxied DB creation from cluster }
    source: src/lib/charm/openstack/mysql_router.py
