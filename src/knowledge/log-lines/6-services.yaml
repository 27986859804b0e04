# yaml-language-server: $schema=../../../schemas/log-rules.schema.json
# What databases, stores and other servers answer, and the ways in which they do not.
shared:
  - &related
    title: Look at what it is related to
    commands: ['juju status -m {model} --relations {application}']
  - &services
    title: See which of its services have failed, and why
    only: machines
    commands:
      - juju ssh -m {model} {unit} sudo systemctl --failed
      - juju ssh -m {model} {unit} sudo journalctl -n 100 -p warning
  - &output
    title: Read the workload's output
    only: kubernetes
    commands: ['kubectl -n {namespace} logs {pod} --all-containers --tail=100']
rules:
  - id: vault-sealed
    when: { log: vault is sealed|hvac\.exceptions\.VaultDown }
    weight: grave
    follow: address
    cause: The Vault that the charm uses is sealed or down.
    advice:
      - title: Look at that Vault, and unseal it
        commands: ['juju status -m {model} --relations {application}']
    retry: useless
    examples:
      - log: 'hvac.exceptions.VaultDown: Vault is sealed, on post http://10.0.0.9:8200/v1/auth/approle/login'
  - id: vault-token
    when: { log: 'wrapping token is not valid|invalid (role or )?secret id' }
    cause: The unit's one-time token for Vault has expired or was already used.
    advice:
      - title: Have Vault send new ones, which OpenStack's does with its refresh-secrets action
        commands: ['juju status -m {model} --relations {application}']
    retry: useless
    examples:
      - log: 'hvac.exceptions.InvalidRequest: wrapping token is not valid or does not exist'
  - id: storage-credentials
    when:
      {
        log: 'InvalidAccessKeyId|SignatureDoesNotMatch|signature we calculated does not match|\(AccessDenied\)|access key id you provided',
      }
    weight: grave
    cause: The object store refuses the access key, its secret or its rights.
    advice:
      - title: Give the right credentials to the application that provides the storage
        commands: ['juju status -m {model} --relations {application}']
    retry: useless
    examples:
      - log: 'An error occurred (InvalidAccessKeyId) when calling the ListBuckets operation'
  - id: no-bucket
    when: { log: 'NoSuchBucket|bucket .{0,80}does not exist|InvalidBucketName|InvalidLocationConstraint' }
    weight: grave
    cause: The object store has no such bucket, in that region.
    advice:
      - title: Create the bucket, or mend its name in the application that provides the storage
        commands: ['juju status -m {model} --relations {application}']
    retry: useless
    examples:
      - log: 'NoSuchBucket: The specified bucket does not exist'
  - id: host-not-allowed
    when:
      {
        log: 'no pg_hba\.conf entry|pg_hba\.conf rejects|is not allowed to connect to this|is blocked because of many connection errors',
      }
    weight: grave
    follow: address
    cause: The database does not allow connections from this address.
    usually: a unit that connects from another address or network space than the one that it gave on the relation
    advice:
      - title: Compare that address with the ones on the relation
        commands: ['juju show-unit -m {model} {unit}']
    retry: useless
    examples:
      - log: 'FATAL:  no pg_hba.conf entry for host "10.0.0.7", user "app", database "app"'
  - id: login-refused
    when:
      log: 'access denied for user|(?<!message )authentication failed|ACCESS_REFUSED|requires authentication\. \(HTTP 401\)|401,? (client error: )?unauthorized|WRONGPASS|password not accepted|invalid (username or password|credentials)'
    weight: grave
    follow: address
    cause: A server refuses the credentials.
    usually: a password that was changed outside the charm, or data from an earlier deployment or relation
    advice:
      - *related
    retry: useless
    examples:
      - log: 'psycopg2.OperationalError: connection to server at "10.0.0.4", port 5432 failed: FATAL:  password authentication failed for user "operator"'
  - id: database-rights
    when:
      {
        log: 'permission denied (for|to create) (schema|table|relation|database|extension|role)|must be (owner of|superuser)|InsufficientPrivilege|command denied to user',
      }
    weight: grave
    cause: The database user lacks a privilege.
    usually: objects that belong to the user of an earlier relation, or a role or extension that was not asked for
    advice:
      - *related
    retry: useless
    examples:
      - log: 'psycopg2.errors.InsufficientPrivilege: permission denied for schema public'
  - id: database-read-only
    when:
      {
        log: 'in a read-only transaction|with the --(super-)?read-only option|NotWritablePrimary|against a read only replica',
      }
    weight: grave
    follow: address
    cause: The charm wrote to a database that is read-only.
    usually: a cluster with no primary, or a client that still uses a former primary
    advice:
      - *related
    retry: useless
    examples:
      - log: 'psycopg2.errors.ReadOnlySqlTransaction: cannot execute CREATE ROLE in a read-only transaction'
  - id: database-connections
    when: { log: 'too many (connections|clients)|remaining connection slots|max_client_conn|max number of clients' }
    weight: grave
    follow: address
    cause: The database has no connections left.
    advice:
      - title: Find the client that holds them, and put a pooler before it or raise the database's max_connections
        commands: ['juju status -m {model} --relations {application}']
    examples:
      - log: "pymysql.err.OperationalError: (1040, 'Too many connections')"
  - id: schema-missing
    when:
      {
        log: '(relation|column|table) ["''][^"'']{1,200}["''] does(n.t| not) exist|no such table|unknown column|UndefinedTable|schema version .{0,40}(mismatch|check failed)',
      }
    weight: grave
    cause: The database lacks a table or column that the workload expects. Its schema has not been set up or migrated.
    advice:
      - title: Have the schema set up or migrated. See whether this charm, or one related to it, has an action for that
        commands: ['juju actions -m {model} {application}']
    retry: useless
    examples:
      - log: 'pq: relation "schema_version" does not exist'
  - id: data-of-another-version
    when:
      log: 'database files are incompatible|system (ID|identifier) (mismatch|differs)|cluster ?ID (mismatch|\S+ doesn.t match)|InconsistentClusterId|cannot downgrade|downgrade is not supported|different cluster uuid'
    weight: grave
    cause: Its storage holds data of another cluster or version.
    usually: a volume left by an earlier deployment, or a refresh across versions
    avoid: Deleting that data before you know whose it is.
    retry: useless
    examples:
      - log: 'CRITICAL: system ID mismatch, node db-1 belongs to a different cluster'
  - id: sql-syntax
    when: { log: 'syntax error at or near|error in your SQL syntax' }
    follow: data
    cause: The database rejects a statement that the charm built.
    usually: a name or a role, from an option or a related application, that the charm does not quote
    retry: useless
    examples:
      - log: 'psycopg2.errors.SyntaxError: syntax error at or near "-"'
  - id: rate-limit
    when: { log: 'too ?many ?requests|rate.?limit(ed| exceeded)' }
    follow: address
    cause: A server limits the rate of requests, and refuses more for now.
    retry: helps
    examples:
      - log: '429 Client Error: Too Many Requests for url: https://registry.example/v2/'
  - id: controller-out-of-reach
    when: { log: 'unable to connect to API|cannot open api' }
    follow: address
    cause: The agent cannot connect to the controller.
    advice:
      - title: Compare the controller's addresses with apiaddresses in the agent's agent.conf, and check the route and any proxy
        commands: [juju show-controller]
    examples:
      - log: '[3e9729] "unit-a-0" cannot open api: unable to connect to API: dial tcp 10.0.0.2:17070: i/o timeout'
  - id: connection-refused
    when:
      {
        log: 'connection ?refused|\[Errno 111\]|can''t connect to (local )?mysql server|connection to the server \S+ was refused',
      }
    follow: address
    there: refuses connections
    cause: Nothing listens where it connects.
    usually: its own workload, or a service that it depends on, being down
    advice:
      - *services
      - *output
      - *related
    examples:
      - log: 'ConnectionRefusedError: [Errno 111] Connection refused'
  - id: no-route
    when: { log: no route to host|network is unreachable }
    follow: address
    there: cannot be reached
    cause: It cannot reach an address.
    usually: a host that is down or has moved, or a wrong route or firewall
    advice:
      - *related
    retry: useless
    examples:
      - log: 'OSError: [Errno 113] No route to host'
  - id: time-out
    when:
      {
        log: 'timed out|Timeout(Error|Expired)\b|(connect|read) ?timeout|deadline exceeded|i/o timeout|timeout (connecting|waiting|expired)',
      }
    follow: address
    there: does not answer in time
    cause: Something that it called did not answer in time.
    usually: a slow or overloaded host, or a firewall or a missing proxy that drops the traffic
    advice:
      - title: See how loaded its host is
        commands: ['juju exec -m {model} --unit {unit} -- uptime']
      - *related
    examples:
      - log: 'httpx.ConnectTimeout: timed out'
      - log: "subprocess.TimeoutExpired: Command '['ceph', 'status']' timed out after 30 seconds"
  - id: server-error
    when:
      log: '\b50[0234]:? (Server Error|Service Unavailable|Bad Gateway|Internal Server)|HTTP Error 50[0234]|\(HTTP 50[0234]\)|HTTP/1\.[01]" 50[0234]\b'
    weight: wrapper
    follow: address
    there: answers with a server error
    cause: A service that the charm called answers with a server error.
    advice:
      - *output
      - *related
    examples:
      - log: 'requests.exceptions.HTTPError: 503 Server Error: Service Unavailable for url: http://10.0.0.7:5000/v3'
  - id: service-masked
    when: { log: 'unit (file )?\S{1,100} is masked' }
    cause: The systemd service is masked, so nothing can start it.
    advice:
      - title: Find out who masked it and why, then unmask it with systemctl
    retry: useless
    examples:
      - log: 'Failed to start haproxy.service: Unit haproxy.service is masked.'
  - id: service-stops
    when:
      {
        log: 'restart(ed|ing) .{1,60}(because|as|since) it (was|is) (not running|down|stopped)|stopped unexpectedly|start request repeated too quickly',
      }
    weight: grave
    cause: Its workload stops, and has to be restarted.
    advice:
      - *services
      - *output
    examples:
      - log: restarted the server because it was not running
  - id: service-failed
    when: { log: 'SystemdError|Job for \S{1,100} failed|Command .{1,4}(systemctl|service)\b' }
    weight: wrapper
    cause: A systemd service did not start.
    advice:
      - *services
    retry: useless
    examples:
      - log: "subprocess.CalledProcessError: Command '['systemctl', 'restart', 'haproxy']' returned non-zero exit status 1."
