# yaml-language-server: $schema=../../../schemas/log-rules.schema.json
# What Juju's agents, controller and hook tools answer.
shared:
  - &no-skip Skipping the hook with --no-retry, which leaves its work undone.
  - &controller-log
    title: Read the controller's errors
    commands: [juju debug-log -m controller --replay --no-tail --level ERROR]
rules:
  - id: left-at-old-controller
    when: { log: 'agent\.conf left unchanged|pointing to source controller' }
    cause: The model was migrated, and this agent's agent.conf still names the old controller.
    avoid: Removing the unit, whose workload is not affected.
    advice:
      - title: In its agent.conf, set apiaddresses, cacert and controller as a working agent has them, then restart the agent
        only: machines
        commands: ['juju ssh -m {model} {unit} sudo ls /var/lib/juju/agents']
    examples:
      - log: 'migration failed for unit-a-0: /var/lib/juju/agents/unit-a-0/agent.conf left unchanged and pointing to source controller'
  - id: agent-login-refused
    when: { log: 'invalid entity name or password|agent should be terminated|connection permanently impossible' }
    cause: The controller refuses the agent's password.
    usually: an agent.conf from before a migration, a restore or a second pod of the same unit
    advice:
      - *controller-log
    examples:
      - log: 'Failed to connect to controller: invalid entity name or password (unauthorized access)'
  - id: controller-certificate
    when: { log: '(unable to connect to API|cannot open api).{0,300}x509' }
    cause: The agent does not accept the controller's certificate.
    usually: an agent.conf that has another controller's CA, a certificate that has expired, or a wrong clock
    advice:
      - title: Compare the controller's CA and addresses with cacert and apiaddresses in the agent's agent.conf
        commands: [juju show-controller]
    examples:
      - log: 'cannot open api: unable to connect to API: x509: certificate signed by unknown authority'
  - id: offer-access-refused
    when: { log: 'cannot get discharge|refused discharge|cannot discharge|discharge required' }
    weight: grave
    cause: The offer's controller does not give this model access to the offer.
    usually: a user who has lost consume access to it, or an offering controller that is out of reach
    avoid: Removing the offer, which ends every consumer's relation.
    advice:
      - title: On the offering controller, see who may consume the offer, and give the consuming user that access with juju grant
    examples:
      - log: 'cannot get discharge from "https://10.0.0.2:17070/offeraccess": third party refused discharge: permission denied'
  - id: secret-record-inconsistent
    when: { log: 'secret.{0,80}state changing too quickly' }
    cause: The controller's own record of a secret's revisions is inconsistent. That is a fault of Juju, and does not pass by itself.
    avoid: Removing the secret or the unit.
    advice:
      - title: See the secret's revisions, then upgrade the controller to its latest patch release
        commands: ['juju secrets -m {model} --format yaml']
    retry: useless
    examples:
      - log: 'ops.model.ModelError: ERROR getting latest secret revision: state changing too quickly; try again soon'
  - id: controller-database
    when:
      { log: 'state changing too quickly|transaction aborted|no reachable servers|ERROR .{0,200}database is locked' }
    cause: The controller could not write the change to its own database.
    usually: an overloaded controller, or a record there that is inconsistent
    advice:
      - *controller-log
    examples:
      - log: 'cannot apply changes: state changing too quickly; try again soon'
  - id: state-too-large
    when: { log: 'persisting (uniter|charm) state.{0,80}(max allowed size|quota)' }
    cause: The unit's state is larger than the controller stores, by its max-agent-state-size or max-charm-state-size.
    advice:
      - title: See the limit, and raise it
        commands: [juju controller-config max-agent-state-size, juju controller-config max-charm-state-size]
    examples:
      - log: 'persisting uniter state: max allowed size (524288) exceeded'
  - id: relation-data-too-large
    when:
      { log: 'argument list too long|quota limit exceeded|max allowed (size|key|value)|size .{0,40}exceeds the max' }
    follow: data
    cause: The charm passed more data than Juju or the kernel takes at once.
    advice:
      - title: Send less, or refresh to a newer revision of the charm that passes it in a file
    retry: useless
    examples:
      - log: "OSError: [Errno 7] Argument list too long: 'relation-set'"
  - id: secret-store-forbidden
    when: { log: 'ModelError: .{0,200}is forbidden: User' }
    cause: Kubernetes refused Juju itself a secret. The rights that the controller makes for each read were not in place, which trust does not change.
    advice:
      - *controller-log
    examples:
      - log: 'ops.model.ModelError: ERROR secrets "cm5p2bnmp25c76bq0t1g-1" is forbidden: User "system:serviceaccount:prod:unit-db-0" cannot get resource "secrets" in API group "" in the namespace "prod"'
  - id: secret-not-found
    when:
      {
        log: 'SecretNotFoundError|ERROR secret \S{1,200} not found|secret revision \S{1,200} not found|secret:\w{20}.{0,3} does not exist',
      }
    follow: secret
    cause: A Juju secret that the charm reads is not found.
    usually: an owner that has removed it, or has not yet created or granted it
    avoid: *no-skip
    advice:
      - title: See which secrets exist. One of yours that is gone needs juju add-secret, a grant and its option set again
        commands: ['juju secrets -m {model}']
    retry: useless
    examples:
      - log: 'ops.model.SecretNotFoundError: ERROR secret "d0c1q2vmp25c77v0nqj0" not found'
      - log: ops.model.SecretNotFoundError
  - id: secret-not-granted
    when:
      {
        log: 'cannot access secret|is not allowed to read this secret|\bsecret\b.{0,200}permission denied|permission denied.{0,200}\bsecret-\w',
      }
    follow: secret
    cause: The application may not read a Juju secret.
    usually: a secret that was never granted, or whose grant went with a relation
    advice:
      - title: Find the secret. If it is one that you added, grant it with juju grant-secret
        commands: ['juju secrets -m {model}']
    retry: useless
    examples:
      - log: 'ops.model.ModelError: ERROR cannot access secret "cq0b1qfmp25c7fjuh0kg"'
  - id: secret-label-taken
    when: { log: 'secret (with )?label .{1,300} already (exists|being used)' }
    cause: The charm gives a Juju secret a label that another already has.
    usually: a secret that was replaced under the same name
    advice:
      - title: See the secrets and their labels, and look for a newer revision of the charm
        commands: ['juju secrets -m {model} --format yaml']
    retry: useless
    examples:
      - log: 'ops.model.ModelError: ERROR getting latest secret revision: secret label "client.10.mtls.secret" for consumer "unit-etcd-0" already exists'
  - id: secret-backend
    when: { log: secret backend|cannot (ensure service account|get secret backend config) }
    cause: Juju cannot use the backend that holds this model's secrets.
    usually: a Vault that is sealed, or whose token has expired
    advice:
      - title: See the state of each backend
        commands: [juju secret-backends]
    retry: useless
    examples:
      - log: 'ops.model.ModelError: ERROR cannot get secret backend config: vault is sealed'
  - id: not-leader
    when:
      log: 'is not (the )?leader|lease not held|cannot write leadership settings|cannot determine leadership status|only the leader can'
    cause: The unit did a leader's work, and was not the leader.
    usually: a change of leader during the hook or, if it repeats, a bug in the charm or a controller too slow to renew leases
    retry: helps
    examples:
      - log: 'ERROR cannot write leadership settings: cannot write settings: "keystone/2" is not leader of "keystone"'
      - log: 'ops.model.ModelError: ERROR this unit is not the leader'
  - id: relation-gone
    when:
      log: 'RelationNotFoundError|relation not found|ModelError: .{0,12}ERROR permission denied|cannot read settings for|remote application instance .{0,80}cannot be retrieved|"" is not a valid unit or application'
    cause: Juju refused the charm a relation's data.
    usually: a relation, or an application at its far end, that is being removed
    advice:
      - title: See whether the relation is still there
        commands: ['juju status -m {model} --relations {application}']
    examples:
      - log: 'ops.model.ModelError: b''ERROR permission denied\n'''
      - log: ops.model.RelationNotFoundError
  - id: too-many-relations
    when: { log: 'TooManyRelatedAppsError|too many remote applications' }
    cause: The charm expects one application on an endpoint, and has several.
    advice:
      - title: Find the endpoint that is related twice, and decide which relation to remove
        commands: ['juju status -m {model} --relations {application}']
    retry: useless
    examples:
      - log: 'ops.model.TooManyRelatedAppsError: Too many remote applications on general-info (2 > 1)'
  - id: no-network-binding
    when:
      log: 'no network config found for binding|NoNetworkBinding|no addresses? in space|no obvious space for container|no (available )?devices? in space'
    cause: It has no address in the space that an endpoint is bound to.
    advice:
      - title: Compare its bindings with the spaces
        commands:
          - juju show-application -m {model} {application}
          - juju spaces -m {model}
    retry: useless
    examples:
      - log: 'ops.model.ModelError: ERROR no network config found for binding "public"'
  - id: port-opened-twice
    when: { log: 'port range conflicts with|conflicts with existing \S+ \(unit' }
    cause: Another unit on the same machine has opened that port.
    advice:
      - title: Give one of the two another port, or a machine of its own
    retry: useless
    examples:
      - log: 'ERROR cannot open 80/tcp (unit "b/0"): port range conflicts with 80/tcp (unit "a/0")'
  - id: resource-missing
    when: { log: 'could not download resource|resource#\S{1,200} not found|Command .{1,80}\bresource-get\b' }
    cause: Juju could not give the charm one of its resources.
    usually: a resource that is not attached, or a controller that cannot reach Charmhub
    advice:
      - title: See its resources, and attach the missing one with juju attach-resource
        commands: ['juju resources -m {model} {application}']
    retry: useless
    examples:
      - log: 'ops.model.ModelError: ERROR could not download resource: HTTP request failed: resource#app/bundle not found'
  - id: charm-download
    when:
      {
        log: 'failed to download charm|cannot (retrieve|download) charm|download request with archiveSha256|charm .{0,80}(is still|pending) download',
      }
    cause: The agent cannot get the charm from the controller.
    usually: a controller that could not download it from Charmhub
    advice:
      - *controller-log
    examples:
      - log: 'preparing operation "install ch:amd64/app-3": failed to download charm "ch:amd64/app-3" from API server'
  - id: juju-too-old
    when:
      {
        log: 'secrets? (are )?not supported|No such file or directory: ''(secret-\w+|opened-ports)''|field \S{1,60} not found in type plan\.',
      }
    cause: The charm uses a feature that this model's Juju lacks.
    advice:
      - title: Upgrade Juju with juju upgrade-model, after its controller, or use a channel of the charm that supports this version
    retry: useless
    examples:
      - log: "FileNotFoundError: [Errno 2] No such file or directory: 'secret-get'"
  - id: juju-too-new
    when: { log: 'No such file or directory: ''(leader-[gs]et|juju-run|add-metric|pod-spec-set|payload-\w+)''' }
    cause: The charm uses a command that this model's Juju has dropped.
    advice:
      - title: Use a revision of the charm that supports this version of Juju
    retry: useless
    examples:
      - log: "FileNotFoundError: [Errno 2] No such file or directory: 'leader-get'"
  - id: charm-state-damaged
    when: { log: 'sqlite3\.DatabaseError: (file is not a database|database disk image is malformed)' }
    cause: The file that holds the charm's own state, .unit-state.db, is damaged.
    avoid: Deleting the file before you have a copy, since the charm would forget what it has set up.
    advice:
      - title: Restore that file in the unit's charm folder from a backup, or replace the unit
    retry: useless
    examples:
      - log: 'sqlite3.DatabaseError: file is not a database'
  - id: charm-state
    when: { log: sqlite3\.(Operational|Database)Error|NoSnapshotError }
    cause: The charm cannot read the file that holds its own state.
    avoid: Deleting the file, since the charm would forget what it has set up.
    advice:
      - title: See whether another process has it open
        commands: ['juju exec -m {model} --unit {unit} -- ps -ef']
    retry: useless
    examples:
      - log: 'sqlite3.OperationalError: database is locked'
