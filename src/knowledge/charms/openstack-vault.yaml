# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: OpenStack's Vault
repository: openstack/charm-vault
shared:
  - &scheme
    title: See which address answers. It is the second once ssl-cert is set, and the commands below then need https too
    commands:
      - vault status -address=http://{address}:8200
      - vault status -address=https://{address}:8200
  - &no-second-cluster 'Initialising it, as its message asks: that makes a second cluster with other keys.'
  - &joining
    title: See whether the cluster lists it, and why it does not join; once it has, unseal it with the existing keys
    commands:
      - juju run -m {model} {application}/leader raft-state
      - juju ssh -m {model} {unit} sudo journalctl -n 50 -u vault
charms:
  - name: vault
    tracks: ['1.5', '1.6', '1.7', '1.8']
    issuesCertificates:
      endpoint: certificates
      protocol: legacy
      renewedByHand: This Vault renews nothing by itself. Its reissue-certificates action issues new ones, and every service that takes one restarts.
unitLoss:
  - with: [[mysql-router, percona-cluster]]
    bears: replicas
    primary: '\(active: true'
    failover: Requests pause until another unit takes over.
    afterwards: Vault comes back sealed, and someone must unseal it.
    source: openstack/charm-guide doc/source/admin/managing-power-events.rst
  - bears: replicas
    majority: always
    primary: '\(active: true'
    failover: Requests pause until another unit takes over.
    afterwards: Vault comes back sealed, and someone must unseal it.
    source: openstack/charm-guide doc/source/admin/managing-power-events.rst
inspect:
  - title: Read Vault's log
    commands: ['juju ssh -m {model} {unit} sudo journalctl -n 50 -u vault']
partners:
  etcd: ['etcd:db']
  ha: ['hacluster:ha']
  shared-db: ['mysql-router:shared-db']
actions:
  authorize-charm: repair
  generate-root-ca: dangerous
  get-root-ca: read
  raft-state: read
  refresh-secrets: repair
  reload: repair
  resume: repair
  pause: disruptive
  reissue-certificates: disruptive
  restart: disruptive
  disable-pki: dangerous
  get-csr: dangerous
  raft-bootstrap-node: dangerous
rules:
  - id: not-initialised
    when: { status: [blocked], message: 'needs to be initiali[sz]ed' }
    means: locked
    is: not initialised
    cause: A new Vault has no keys until a person initialises it. It must then be unsealed, and its charm authorised.
    avoid: Pasting its keys into chat. If this Vault held data before, it has lost its storage, and new keys will not bring that back.
    advice:
      - *scheme
      - title: If it is new, initialise this one unit, and keep the keys and the root token safe
        risk: dangerous
        commands: ['vault operator init -address=http://{address}:8200']
    beside:
      - peers: [active]
        is: outside the cluster
        cause: Its peers are active, so the cluster is already initialised. This unit has not joined it, or reads other storage.
        impact: Other units still serve, but with less redundancy.
        avoid: *no-second-cluster
        advice: [*joining]
      # The charm shows these only once it has found Vault initialised.
      - peers: [sealed, not-authorised, no-authority, login-refused, raft-unsettled, load-balancer-awaited]
        is: outside the cluster
        cause: A peer is sealed or further on, so the cluster is already initialised. This unit has not joined it, or reads other storage.
        avoid: *no-second-cluster
        advice:
          - title: Unseal any other unit that is sealed, with the existing keys
          - *joining
      - peers: [other]
        is: not initialised
        cause: This unit finds no Vault data, and a peer's status does not show whether a cluster exists.
        avoid: Initialising it before every unit asks for that. If one holds data, that makes a second cluster with other keys.
        advice:
          - title: Get the other units running first. If one then reads sealed, unseal it and let this one join
            commands: ['juju status -m {model} {application}']
    examples: [{ status: blocked, message: Vault needs to be initialized }]
    source: src/reactive/vault_handlers.py
  - id: sealed
    when: { status: [blocked], message: '\bis sealed' }
    means: locked
    is: sealed
    cause: Vault seals itself whenever it restarts, and stays so until the key holders unseal it.
    avoid: Pasting unseal keys or tokens into chat.
    advice:
      - *scheme
      - title: Unseal each unit, once for each key needed; the command asks for the key
        each: true
        commands: ['vault operator unseal -address=http://{address}:8200']
    examples: [{ status: blocked, message: Unit is sealed }]
    source: src/reactive/vault_handlers.py
  - id: not-authorised
    when: { status: [blocked], message: 'not yet authori[sz]ed' }
    means: locked
    is: waiting for the charm to be authorised
    cause: The charm has no access to Vault until it is given a token.
    avoid: Pasting unseal keys or tokens into chat.
    advice:
      - title: Authorise the charm with a short-lived token
        commands: ['juju run -m {model} {application}/leader authorize-charm token=TOKEN']
    examples: [{ status: blocked, message: 'Vault charm not yet authorized: run authorize-charm action.' }]
    source: src/reactive/vault_handlers.py
  - id: no-authority
    when: { status: [blocked], message: missing ca cert }
    means: locked
    is: without a certificate authority
    cause: Vault has no CA certificate, so it cannot issue any.
    avoid: 'Generating a root CA where there was one before: every client would have to be issued again.'
    advice:
      - title: If it never had one, generate a root CA, or have your own CA sign one with get-csr and upload-signed-csr
        despite: [active]
        commands: ['juju run -m {model} {application}/leader generate-root-ca']
    examples: [{ status: blocked, message: Missing CA cert }]
    source: src/reactive/vault_handlers.py
  - id: not-running
    when:
      { status: [blocked], message: 'service not running|health check failed|failed to start|unknown vault version' }
    means: locked
    is: not running Vault
    cause: The Vault service is down. It will be sealed when it starts.
    usually: it cannot reach its storage
    advice:
      - title: Read the service's log
        commands: ['juju ssh -m {model} {unit} sudo journalctl -n 50 -u vault']
    examples: [{ status: blocked, message: Vault service not running }]
    source: src/reactive/vault_handlers.py
  - id: login-refused
    when: { status: [blocked], message: 'cannot authori[sz]e approle' }
    means: locked
    is: refusing the charm's login
    cause: The charm was authorised, but its login fails.
    usually: Vault has no active unit or has lost its storage, or the charm's role was deleted
    avoid: Restarting Vault, which seals it.
    advice:
      - title: Read why the login fails
        commands:
          - juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}
          - juju ssh -m {model} {unit} sudo journalctl -n 50 -u vault
      - title: Only if the role is gone, authorise the charm again with a short-lived token
        commands: ['juju run -m {model} {application}/leader authorize-charm token=TOKEN']
    examples: [{ status: blocked, message: Vault cannot authorize approle }]
    source: src/reactive/vault_handlers.py
  - id: raft-unsettled
    when: { status: [waiting], message: raft cluster to settle }
    means: not-joined
    is: waiting for the Raft cluster
    cause: Raft is not ready. Every unit must have joined and been unsealed, and a leader needs a majority of them.
    avoid: raft-bootstrap-node while the other members may return, which makes a second cluster.
    advice:
      - title: See which members it has, and unseal any that is sealed
        commands: ['juju run -m {model} {application}/leader raft-state']
    examples: [{ status: waiting, message: Waiting for raft cluster to settle. }]
    source: src/reactive/vault_handlers.py
  - id: restart-for-new-version
    when: { status: [active], message: new version of vault installed }
    means: needs-person
    is: still running the earlier Vault
    cause: The snap was refreshed. The charm does not restart Vault by itself, because that seals it.
    impact: It serves, on the earlier version.
    avoid: Restarting without the unseal keys at hand, or several units at once.
    advice:
      - *scheme
      - title: With the key holders ready, restart one unit and unseal it before the next, standbys first
        commands:
          - juju run -m {model} {unit} restart
          - vault operator unseal -address=http://{address}:8200
    examples:
      - status: active
        message: New version of vault installed, manual intervention required to restart the service.
    source: src/reactive/vault_handlers.py
  - id: restart-for-failover
    when: { status: [active], message: running as non-HA }
    means: degraded
    is: running without high availability
    cause: etcd was related after Vault had started, and Vault reads that only at a restart.
    impact: It serves, but the units do not elect an active one or fail over.
    avoid: Restarting without the unseal keys at hand, or several units at once.
    advice:
      - *scheme
      - title: With the key holders ready, restart one unit and unseal it before the next
        commands:
          - juju run -m {model} {unit} restart
          - vault operator unseal -address=http://{address}:8200
    examples:
      - { status: active, message: 'Vault running as non-HA, manual intervention required to restart the service.' }
    source: src/reactive/vault_handlers.py
  - id: two-addresses
    when:
      status: [blocked]
      message: vip and dns-ha-access-record configured|lb-provider and \S+ are mutually exclusive
    means: needs-person
    is: given two ways to be reached
    cause: Only one of vip, dns-ha-access-record and the lb-provider relation can be used.
    impact: Clients may be given a wrong address, and this status hides whether Vault is sealed.
    advice:
      - title: See which are set, and clear the one that clients do not use
        commands:
          - juju config -m {model} {application} vip
          - juju config -m {model} {application} dns-ha-access-record
    examples:
      - { status: blocked, message: vip and dns-ha-access-record configured }
      - { status: blocked, message: lb-provider and vip are mutually exclusive }
    source: src/reactive/vault_handlers.py
  - id: snap-channel
    when: { status: [blocked], message: invalid snap channel }
    means: needs-person
    is: refusing the channel option
    cause: The option must be a snap channel, such as 1.8/stable.
    impact: The snap is left as it is, and this status hides whether Vault is sealed.
    avoid: Naming another version than the one that runs, since that changes Vault's version.
    advice:
      - title: See which channel is installed, and set that
        commands:
          - juju ssh -m {model} {unit} sudo snap list vault
          - juju config -m {model} {application} channel=CHANNEL
    examples: [{ status: blocked, message: 'Invalid snap channel configured: 1.8/stabel' }]
    source: src/reactive/vault_handlers.py
  - id: ready
    when: { status: [active], message: '^unit is ready \(active:' }
    means: fine
    examples: [{ status: active, message: 'Unit is ready (active: false, mlock: disabled)' }]
    source: src/reactive/vault_handlers.py
  - id: load-balancer-awaited
    when: { status: [waiting, blocked], message: waiting for load balancer|load balancer failed }
    means: awaits
    endpoint: lb-provider
    cause: The related load balancer has not given an address for Vault.
    examples:
      - { status: waiting, message: Waiting for load balancer }
      - { status: blocked, message: 'Load balancer failed: no subnet' }
    source: src/reactive/vault_handlers.py
