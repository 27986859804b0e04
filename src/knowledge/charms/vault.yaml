# yaml-language-server: $schema=../../../schemas/charm-family.schema.json
name: Vault
repository: canonical/vault-k8s-operator
shared:
  - &ca
    title: Save its CA as vault.pem. Unless tls-certificates-access is related, that is in the secret self-signed-vault-ca-certificate
    commands:
      - juju secrets -m {model}
      - juju show-secret -m {model} SECRET --reveal --format=yaml | yq -r '.[].content.certificate' > vault.pem
  - &no-second-cluster 'Initialising it, as its message asks: that makes a second cluster with other keys.'
  - &joining
    title: See why it does not join; once it has, unseal it with the existing keys
    commands: ['juju debug-log -m {model} --replay --no-tail --include {unit}']
charms:
  - name: vault
    toldBy: vault-pki
    issuesCertificates: { endpoint: vault-pki, protocol: requests }
  - name: vault-k8s
    issuesCertificates: { endpoint: vault-pki, protocol: requests }
cluster:
  majority: always
  impact: Vault elects no leader, so its clients get no certificates or secrets.
  avoid: 'bootstrap-raft while the other members may return: it makes a second cluster.'
  advice:
    - title: Bring back and unseal the members that are down; a majority then elects a leader by itself
unitLoss:
  - bears: replicas
    afterwards: Vault comes back sealed, and someone must unseal it.
inspect:
  - title: Read Vault's log
    only: machines
    commands: ['juju ssh -m {model} {unit} sudo journalctl -n 50 -u snap.vault.vaultd']
  - title: Read Vault's log
    only: kubernetes
    commands: ['kubectl -n {namespace} logs {pod} --tail=50 -c vault']
partners:
  tls-certificates-pki: ['self-signed-certificates:certificates']
  tls-certificates-acme: ['self-signed-certificates:certificates']
  s3-parameters: ['s3-integrator:s3-credentials']
actions:
  authorize-charm: repair
  list-backups: read
  bootstrap-raft: dangerous
  restore-backup: dangerous
rules:
  - id: not-initialised
    when: { status: [blocked, waiting], message: 'please initiali[sz]e|to be initiali[sz]ed' }
    means: locked
    is: not initialised
    cause: A new Vault has no keys until a person initialises it. It must then be unsealed, and its charm authorised.
    avoid: Pasting its keys into chat. If this Vault held data before, it has lost its storage, and new keys will not bring that back.
    advice:
      - *ca
      - title: If it is new, initialise this one unit, and keep the keys and the root token safe
        only: machines
        risk: dangerous
        commands: ['vault operator init -address=https://{address}:8200 -ca-cert=vault.pem']
      - title: If it is new, initialise this one unit, and keep the keys and the root token safe
        only: kubernetes
        risk: dangerous
        commands:
          - vault operator init -address=https://{address}:8200 -ca-cert=vault.pem -tls-server-name={pod}.{application}-endpoints.{namespace}.svc.cluster.local
    beside:
      - peers: [active]
        is: outside the cluster
        cause: Its peers are active, so the cluster is already initialised. This unit has not joined their Raft cluster.
        impact: Other units still serve, but with less redundancy.
        avoid: *no-second-cluster
        advice:
          - { title: See whether the cluster lists it, commands: [vault operator raft list-peers] }
          - *joining
      # The charm shows these only once it has found Vault initialised.
      - peers: [sealed, not-authorised, seal-migration, unsealer-not-ready, no-leader]
        is: outside the cluster
        cause: A peer is sealed or further on, so the cluster is already initialised. This unit can join it only once the others are unsealed.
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
    examples: [{ status: blocked, message: Please initialize Vault or integrate with an auto-unseal provider }]
    source: k8s/src/charm.py
  - id: sealed
    when: { status: [blocked, waiting], message: 'please unseal|to be unsealed' }
    means: locked
    is: sealed
    cause: Vault seals itself whenever it restarts, and stays so until the key holders unseal it.
    avoid: Pasting unseal keys or tokens into chat.
    advice:
      - *ca
      - title: Unseal each unit, once for each key needed; the command asks for the key
        only: machines
        each: true
        commands: ['vault operator unseal -address=https://{address}:8200 -ca-cert=vault.pem']
      - title: Unseal each unit, once for each key needed; the command asks for the key
        only: kubernetes
        each: true
        commands:
          - vault operator unseal -address=https://{address}:8200 -ca-cert=vault.pem -tls-server-name={pod}.{application}-endpoints.{namespace}.svc.cluster.local
    examples: [{ status: blocked, message: Please unseal Vault }]
    source: k8s/src/charm.py
  - id: not-authorised
    when: { status: [blocked], message: 'please authori[sz]e|authorize-charm' }
    means: locked
    is: waiting for the charm to be authorised
    cause: The charm has no access to Vault until it is given a token.
    avoid: Pasting unseal keys or tokens into chat.
    advice:
      - title: Put a short-lived token in a secret, grant that, and give the charm its id
        commands:
          - juju add-secret -m {model} one-time-token token=TOKEN
          - juju grant-secret -m {model} one-time-token {application}
          - juju run -m {model} {application}/leader authorize-charm secret-id=SECRET-ID
    examples: [{ status: blocked, message: 'Please authorize charm (see `authorize-charm` action)' }]
    source: k8s/src/charm.py
  - id: no-common-name
    when: { status: [blocked], message: '\b(?<option>(?:pki_ca_|acme_ca_)?common_name) is not set' }
    means: locked
    is: without a name for the certificate authority
    cause: The charm cannot set up its PKI engine until the common name is configured.
    advice:
      - title: Set the common name
        commands: ['juju config -m {model} {application} {option}=DOMAIN']
    examples:
      [
        {
          status: blocked,
          message: 'pki_ca_common_name is not set in the charm config, cannot configure PKI secrets engine',
        },
      ]
    source: k8s/src/charm.py
  - id: not-running
    when:
      {
        status: [blocked, waiting, maintenance],
        message: 'vault to (be|become) available|vault service to start|vault API is not yet available|seal check failed',
        forMinutes: 10,
      }
    means: locked
    is: not running Vault
    cause: The Vault service is down. It will be sealed when it starts.
    usually: it cannot reach its storage
    advice:
      - title: Read the service's log
        commands:
          - juju ssh -m {model} {machine} sudo journalctl -n 50 -u snap.vault.vaultd
          - kubectl -n {namespace} logs {pod} -c vault
    examples: [{ status: waiting, message: Waiting for vault to be available }]
    source: k8s/src/charm.py
  - id: no-common-name-before-1-17
    when: { status: [blocked], message: ^common name is not set }
    means: locked
    is: without a name for the certificate authority
    cause: The charm cannot set up its PKI engine until the common name is configured.
    advice:
      - title: Set the common name
        commands: ['juju config -m {model} {application} common_name=DOMAIN']
    examples:
      - { status: blocked, message: 'Common name is not set in the charm config, cannot configure PKI secrets engine' }
    source: k8s/src/charm.py
  - id: seal-migration
    when: { status: [blocked], message: please migrate vault }
    means: locked
    is: waiting for the seal to be migrated
    cause: An auto-unseal relation was added or removed, and Vault stays sealed until the key holders move it to the new kind of seal.
    avoid: Removing the Vault that unseals it before the migration is done, or initialising this one anew.
    advice:
      - *ca
      - title: Migrate each unit, once for each key needed; the command asks for the key
        only: machines
        each: true
        commands: ['vault operator unseal -migrate -address=https://{address}:8200 -ca-cert=vault.pem']
      - title: Migrate each unit, once for each key needed; the command asks for the key
        only: kubernetes
        each: true
        commands:
          - vault operator unseal -migrate -address=https://{address}:8200 -ca-cert=vault.pem -tls-server-name={pod}.{application}-endpoints.{namespace}.svc.cluster.local
    examples: [{ status: blocked, message: Please migrate Vault }]
    source: k8s/src/charm.py
  - id: unsealer-not-ready
    when: { status: [waiting], message: waiting for transit auto-unseal }
    means: awaits
    severity: critical
    endpoint: vault-autounseal-requires
    is: sealed
    cause: It unseals itself through another Vault, which is sealed or out of reach.
    impact: Its clients get no certificates or secrets.
    avoid: Removing the auto-unseal relation or the other Vault, which holds the only key.
    advice:
      - title: Look at the other Vault, and unseal that one
        commands: ['juju status -m {model} --relations {application}']
    examples: [{ status: waiting, message: Waiting for transit auto-unseal }]
    source: k8s/src/charm.py
  - id: no-leader
    when: { status: [waiting], message: raft leader election }
    means: no-primary
    severity: critical
    is: without a Raft leader
    cause: This unit is unsealed, but finds no leader. An election needs more than half of the members to be unsealed and to reach each other.
    avoid: bootstrap-raft while the other members may return, or restarting units, which seals them.
    advice:
      - title: Look for members that are sealed or down, and unseal those
        commands: ['juju status -m {model} {application}']
    examples: [{ status: waiting, message: Waiting for vault to finish raft leader election }]
    source: k8s/src/charm.py
  - id: invalid-list-option
    when: { status: [blocked], message: 'config value for (?<option>\w+) is not valid' }
    means: needs-person
    is: refusing the option {option}
    cause: The option {option} takes names or addresses with commas between them, and no spaces.
    impact: What that option configures is not set up, and this status hides whether Vault is sealed.
    advice:
      - title: Read the option, and correct it
        commands: ['juju config -m {model} {application} {option}']
    examples:
      - status: blocked
        message: Config value for pki_allowed_domains is not valid, it must be a comma separated list
    source: k8s/src/charm.py
  - id: log-level
    when: { status: [blocked], message: log_level config is not valid }
    means: needs-person
    is: refusing the option log_level
    cause: The option takes trace, debug, info, warn or error.
    impact: No change of configuration is applied, and this status hides whether Vault is sealed.
    advice:
      - title: Correct it
        commands: ['juju config -m {model} {application} log_level=info']
    examples: [{ status: blocked, message: log_level config is not valid }]
    source: k8s/src/charm.py
  - id: certificate-awaited
    when:
      status: [waiting]
      message: waiting for CA certificate|certificate is unavailable in the charm|other units to provide their addresses
    means: progress
    is: without a TLS certificate
    cause: The leader makes the CA and shares it as a Juju secret, unless tls-certificates-access is related and its authority issues it. One of those has not happened.
    advice:
      - title: Read the log of all units
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}']
    examples:
      - { status: waiting, message: Waiting for CA certificate secret }
      - { status: waiting, message: Waiting for CA certificate to be accessible in the charm }
    source: k8s/src/charm.py
  - id: container-not-up
    when: { status: [waiting], message: able to connect to vault unit }
    means: progress
    severity: critical
    is: waiting for the container
    cause: The charm cannot reach Pebble in Vault's container, which has not started or keeps restarting. Vault will be sealed when it starts.
    advice:
      - title: See the state of its containers
        commands: ['kubectl -n {namespace} describe pod {pod}']
    examples: [{ status: waiting, message: Waiting to be able to connect to vault unit }]
    source: k8s/src/charm.py
  - id: no-address
    when:
      status: [waiting]
      message: waiting for (bind|ingress|bind and ingress) address|no address received from juju
    means: progress
    is: without an address
    cause: Juju has given the unit no address on the space that its peer endpoint is bound to.
    advice:
      - title: See its bindings, and the spaces
        commands:
          - juju show-application -m {model} {application}
          - juju spaces -m {model}
    examples: [{ status: waiting, message: Waiting for bind address }]
    source: machine/src/charm.py
