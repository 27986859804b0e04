# yaml-language-server: $schema=../../schemas/charm-vocabulary.schema.json
#
# The words that charms share. These are tried for any charm, after its own rules and the libraries'. The first that
# fits is taken, so the more telling words come first. The commands for an action, option or trust that a message
# names are worked out from the message (message-names.ts), and where to look from the model. No rule here knows its charm,
# so none prints a command that stops or removes anything.
shared:
  - &unwell [blocked, waiting, maintenance]
  - &any [active, blocked, waiting, maintenance]
  - &passing [waiting, maintenance]
standIns:
  AUTHORITY: [self-signed-certificates, manual-tls-certificates, tls-certificates-operator]
  CONTROL-PLANE: [k8s, kubernetes-control-plane, kubernetes-master]
  DATABASE: [postgresql, postgresql-k8s, mysql, mysql-k8s, mysql-innodb-cluster, percona-cluster]
  INNODB-CLUSTER: [mysql-innodb-cluster]
  INTEGRATOR: [aws-integrator, azure-integrator, gcp-integrator, openstack-integrator, vsphere-integrator]
  KEYSTONE: [keystone]
  MONITOR: [ceph-mon]
  MYSQL: [mysql, mysql-k8s]
  OSD: [ceph-osd]
  OVN-CENTRAL: [ovn-central]
  POSTGRESQL: [postgresql, postgresql-k8s]
  S3-INTEGRATOR: [s3-integrator]
  VAULT: [vault]
  WORKERS: [k8s-worker]
harmless:
  - id: none-counted
    when:
      message: '(?:\b(?:no|zero|without(?: any)?|free (?:of|from)|none)|(?<![\w./:-])0)(?: of \d{1,9}|/\d{1,9})? (?:(?!(?:and|but|so|because|since|as|after|quorum|primary|leader|failover|redundancy|available|possible|left|up|\d{1,9})\b)[\w-]{1,30} ){0,4}?(?:errors?|errored|failed|failing|failures?|exceptions?|down|degraded|unhealthy|unreachable|offline|crashed|disconnected|expired|expiring|lagging|under-?replicated|out of sync|split[ -]?brain|(?:network|cluster) partitions?|replication lag|data loss|corrupt\w{0,3}|(?:quorum|majority) (?:problems?|issues?|loss))\b(?: (?:or|nor) [\w-]{1,30})?(?! to \w)'
    examples:
      - { status: active, message: '12 jobs done, 0 failed' }
      - { status: active, message: No replicas are down }
      - { status: active, message: 'Synced without errors or failures' }
      - { status: active, message: 0 of 5 disks degraded }
      - { status: active, message: No split-brain detected }
      - { status: active, message: 'Healthy, no expired certificates' }
    lookAlikes:
      - { status: active, message: 'Replica is down, no failover possible' }
      - { status: active, message: 'No errors logged, but the service is not running' }
      - { status: active, message: '0 errors, 2 nodes down' }
      - { status: active, message: No standby because replica is down }
      - { status: active, message: 'Backup failed: no error was given' }
      - { status: active, message: 10.0.0.0 is unreachable }
      - { status: active, message: 10 jobs failed }
  - id: counted-as-none
    when:
      message: '\b(?:errors?|errored|failed|failing|failures?|exceptions?|down|degraded|unhealthy|unreachable|expired|under-?replicated|replication lag)(?:[ _-]\w{1,20})? ?[:=] ?(?:0(?: ?m?s|%)?|none|no|false)(?=$|[,;)/]|\.(?!\d)| \w{1,20}[:=])'
    examples:
      - { status: active, message: 'Jobs: 12, failed: 0' }
      - { status: active, message: 'degraded=false, last error: none' }
      - { status: active, message: 'Replication lag: 0s' }
    lookAlikes:
      - { status: active, message: 'Sync failed: no route to host' }
      - { status: active, message: 'errors: 0, failed: 3' }
  - id: denied
    when:
      message: '(?:\bnot|n.t|\bnever|\bno longer|\bnothing(?: is| has)?) (?:yet |been |currently |in )?(?:error|errored|failed|failing|down|degraded|unhealthy|unreachable|crashed|disconnected|expired|expiring|full|paused|partitioned|out of sync)\b'
    examples:
      - { status: active, message: Cluster is not degraded }
      - { status: active, message: Certificate has not expired }
      - { status: active, message: The primary is no longer unreachable }
    lookAlikes: [{ status: active, message: 'Not degraded yet, but the disk is full' }]
  - id: nothing-wanted
    when:
      message: '\b(?:no|without(?: an?)?) (?:\w{1,20} ){0,2}?(?:action|restart|reboot|intervention)s?\b(?: (?:is|are))?(?: (?:required|needed|pending|queued))?|(?:\bnot|n.t|\bnever|\bno longer) (?:need|require)s? (?:an? )?(?:\w{1,20} )?(?:restart|reboot)\b|\b(?:action|restart|reboot) (?:is )?(?:not|no longer) (?:required|needed)|\b(?:restart|reboot) (?:required|needed|pending) ?[:=] ?(?:no|false)\b'
    examples:
      - { status: active, message: 'Updated, no restart required' }
      - { status: active, message: No further action is needed }
      - { status: active, message: Kernel does not require a reboot }
    lookAlikes: [{ status: active, message: 'No reboot needed, restart required' }]
  - id: tolerated
    when:
      message: '(?<!not )\b(?:can (?:tolerate|survive)|tolerates|survives|tolerant (?:to|of)|resilient to|protected (?:from|against)|in case of|ready for|recovered (?:from|after)|retr(?:y|ies) on)\b(?: [\w-]{1,30}){1,5}'
    examples:
      - { status: active, message: 'Unit is ready: Mode: R/O, Cluster is ONLINE and can tolerate up to ONE failure.' }
      - { status: active, message: Recovered from a network partition }
    lookAlikes:
      - { status: active, message: 'Can tolerate one failure; 1 member is down' }
      - { status: active, message: Cluster is NOT tolerant to any failures }
  # A charm whose job is to watch for faults names them as its object.
  - id: watched-for
    when:
      status: [active]
      message: '\b(?:(?:monitor|watch|track|count|collect|report|logg|forward|alert|scan+|check|detect|audit|record|listen|look|block|ban+|catch|captur|ingest|aggregat|analy[sz]|archiv|index|export|shipp|filter|guard|protect|rate-limit|throttl)(?:ing|s)|(?:renew|replac|remov|clear|clean|prun|purg|rotat|requeu|replay)(?:ing|e?s|ed)|blocked|banned|retried)(?: (?:for|on|of|against|up))? (?:(?:\d{1,9}|the|all|any) (?=\w))?(?:(?:failed|failing|degraded|unhealthy|unreachable|crashed|disconnected|expired|expiring|unauthori[sz]ed|error|failure|exception) (?!(?:to|with|on|for|in|at|after|because|during|since|while|when|due|from|by|again|and|but|twice|\d+)\b)[\w-]{1,30}|(?:[\w-]{1,30} ){0,3}?(?<!with |has |had |reports |reported |returned |and |\d )(?:errors|failures|exceptions)\b(?!:)|split[ -]?brain|replication lag)'
    examples:
      - { status: active, message: Monitoring failed logins }
      - { status: active, message: Watching for degraded disks }
      - { status: active, message: Collecting errors from 12 services }
      - { status: active, message: Alerting on authentication failures }
      - { status: active, message: Blocked 40 failed login attempts }
      - { status: active, message: Pruning expired certificates }
    lookAlikes:
      - { status: active, message: Monitoring failed }
      - { status: active, message: Logging failed to start }
      - { status: active, message: Monitoring agent is down }
      - { status: active, message: Indexing finished with errors }
      - { status: active, message: 'Monitoring failed logins, database unreachable' }
  - id: name-of-a-feature
    when:
      status: [active]
      message: '\b(?:errors?|failure|exception|failed|degraded|unhealthy|split[ -]?brain|(?:network|cluster) partition|replication lag|(?:low|full) disk|disk full)(?:(?<!failed)|[ -](?!(?:to|in|on|at|the|a|for|with|while|from|during)\b)\w{1,20})[ -](?:(?:protection|detection|detector|prevention|resolver|monitor|watcher|watchdog|tracker|reporter|handler|collector|injection|tolerance|alerts?|notifications?|dashboards?|pages?|polic(?:y|ies)|domains?|thresholds?|metrics|reports|budget|queue|logs?)\b|(?:monitoring|tracking|reporting|handling|logging|alerting|recovery|collection)(?=$|[,;.:]| (?:is|service|server|enabled|ready|active|running|on)\b))|\bon[ -](?:error|failure)\b|\b(?:log[ _-]?level|level|severity)(?:[:= ]{1,2}| (?:is |set to ))error\b'
    examples:
      - { status: active, message: Split-brain protection enabled }
      - { status: active, message: Error tracking is ready }
      - { status: active, message: Failed login alerts are on }
      - { status: active, message: Serving custom error pages }
      - { status: active, message: 'Ready (failure domain: rack, log level: error)' }
    lookAlikes:
      - { status: active, message: Error handling the request }
      - { status: active, message: Failed to monitor the primary }
      - { status: active, message: Failure detector is down }
  - id: supposed
    when:
      status: [active]
      message: '\b(?:if|unless|whenever|(?<=(?:alerts?|alerting|notif\w{1,5}|warns?|pages?|restarts|reports|fails over) (?:\w{1,20} ){0,2})when|(?<=\b(?:monitor|watch|track|check|scan+|look|alert|report)(?:ing|s) (?:[\w-]{1,30} ){1,3})(?:that|which|whose))\b[^,;.]{1,80}'
    examples:
      - { status: active, message: Alerts when a node is down }
      - { status: active, message: Watching for nodes that are down }
      - { status: active, message: Will page if the disk is full }
    lookAlikes:
      - { status: active, message: 'If this lasts, call us: the disk is full' }
      - { status: active, message: Sync failed when the link dropped }
  - id: kind-of-event
    when:
      status: [active]
      message: '\b(?:access denied|disk full|login failed|connection refused|unauthori[sz]ed|unreachable) (?:events|conditions|attempts|alerts)\b|\b(?:\d{1,9} )?(?:failed|unreachable|unhealthy|expired|unauthori[sz]ed)(?: \w{1,20}){1,2}?(?: (?:are|were|get))? (?:blocked|banned|skipped|ignored|removed|pruned|renewed|retried|requeued)\b|(?<![\d.])[1-7]?\d(?:\.\d{1,2})?% full\b'
    examples:
      - { status: active, message: Auditing access denied events }
      - { status: active, message: 12 failed logins blocked }
      - { status: active, message: Storage 12% full }
    lookAlikes: [{ status: active, message: Storage 97% full }]
  - id: optional
    when: { status: [active], message: '(?:^|(?<=[,;.]))[^,;.]{0,100}\boptional\b[^,;.]{0,100}' }
    examples:
      - { status: active, message: 'Missing relations: optional' }
      - { status: active, message: Waiting for tracing relation (optional) }
    lookAlikes: [{ status: active, message: 'Tracing is optional; backup failed' }]
  - id: offered-action
    when:
      status: [active]
      message: '\b(?:run|use|see|via|using|with|call)\b[^,;.]{1,60}\baction\b(?= (?:to (?:get|see|show|list|view|retrieve|fetch|obtain|print|read)|for (?:the |more )?(?:details|cred|info|pass|help)))'
    examples: [{ status: active, message: Ready. Run the get-password action to get the login }]
    lookAlikes: [{ status: active, message: Run the migrate action to finish the upgrade }]
rules:
  - id: standby-by-design
    when: { status: *passing, message: '^waiting for leadership\b|\bnot the leader\b|^standby\b' }
    means: fine
    examples: [{ status: waiting, message: Waiting for leadership }]

  - id: refresh-refused
    when:
      status: *unwell
      message: '\b(?:upgrade|refresh)\w{0,3} (?:has |is |was )?(?:failed|incompatible|aborted|not supported)|\bfailed to (?:upgrade|refresh)\b|\bincompatible (?:upgrade|refresh)|\b(?:unhealthy|failed) after (?:upgrade|refresh)|\bpre-(?:upgrade|refresh)[ -]check\w? failed'
    means: refresh-failed
    cause: The new revision did not come up, or the charm refused the step, so the refresh has stopped part of the way.
    examples: [{ status: blocked, message: 'The upgrade has failed' }]
  - id: refresh-to-resume
    when: { status: *any, message: '\bresume-(?:refresh|upgrade)\b|\b(?:upgrade|refresh) (?:is )?paused' }
    means: refresh-paused
    cause: The charm pauses after the first unit, so that a person can check it before the others follow.
    examples: [{ status: blocked, message: 'Refresh paused' }]
  - id: refresh-under-way
    when:
      status: *unwell
      message: '^(?:upgrading|refreshing)\b(?! (?:the |apt |system |os )?(?:cert|token|secret|cred|package|cache|dependenc|schema|database|index|config))|\b(?:upgrade|refresh) (?:is )?in progress|\bunits? (?:to )?(?:upgrad|refresh)|\bready to upgrade|\bupgrade completed|\bwaiting (?:for|to) (?:the )?(?:upgrade|refresh)\b'
    means: refreshing
    holdsRollout: true
    cause: Units refresh one at a time, and each waits until the one before it is healthy. One of them has not got that far.
    examples: [{ status: waiting, message: Upgrade in progress }]
    lookAlikes: [{ status: maintenance, message: Upgrading packages }]

  - id: partitioned
    when:
      {
        status: *any,
        message: '\bsplit[ -]?brain|\b(?:network|cluster) (?:is )?partition|\b(?:multiple|two) (?:primaries|masters|leaders)',
      }
    means: split
    cause: The members have lost contact with each other, and more than one side carries on.
    examples: [{ status: blocked, message: Network partition detected }]
  - id: too-few-members
    when:
      status: *unwell
      message: '\b(?:insufficient|not enough|too few) (?:\w{1,20} ){0,2}(?:units|peers|members|nodes|instances|replicas)|\b(?:requires?|needs?|waiting for) (?:at least|a minimum of|more) (?:\w{1,20} ){0,3}(?:units|peers|members|nodes)'
    means: no-majority
    cause: The charm does not form its cluster until it has enough members, and some were never added or have not started.
    impact: The cluster has not formed, so it serves nothing.
    avoid: Lowering the number that it expects only to quiet it.
    advice:
      - title: See whether the other units are on their way; if there are too few, add some
        commands: ['juju status -m {model} {application}']
    examples: [{ status: blocked, message: Insufficient peer units to bootstrap cluster (require 3) }]
  - id: no-quorum
    when:
      status: *any
      message: '\b(?:no|lost|without|lacks?|not in|out of|waiting for|awaiting|loss of|not have|not (?:reach|form|achieve))(?: a| the| its)? (?:\w{1,20} )?(?:quorum|majority)|\b(?:quorum|majority) (?:is |was )?(?:lost|loss|not )|no_quorum'
    means: no-majority
    cause: More than half of the members must be running and able to reach each other, and they are not.
    examples: [{ status: blocked, message: 'Cluster has no quorum as visible from 10.0.0.1' }]
  - id: finds-no-primary
    when:
      status: *any
      message: '\b(?:no|without a|waiting for(?: the| a)?|awaiting(?: for)?|(?:cannot|unable to|failed to) (?:find|reach|get)(?: the| a)?) (?:cluster |raft )?(?:primary|master(?! comp)|(?<=(?:cluster|raft) )leader)\b|\bprimary (?:\w{1,20} )?(?:is )?(?:not (?:reachable|available|found|elected)|unreachable|unavailable|down)'
    means: no-primary
    cause: It finds no primary.
    usually: none has been elected, or this unit cannot reach it
    examples: [{ status: waiting, message: waiting for primary to be reachable from this unit }]
  - id: outside-cluster
    when:
      status: *unwell
      message: '\b(?:to|not|n.t|cannot) (?:yet )?(?:re)?join(?:ed)?\b(?! relation)|\b(?:re)?joining (?:the )?(?:\w{1,20} )?cluster|\bnot (?:yet )?(?:in|part of|a member of|added to) (?:the |a )?(?:\w{1,20} )?(?:cluster|replica ?set|ring)|\bnot (?:yet )?clustered|\b(?:member|cluster) to start|\b(?:offline|unreachable|recovering)$'
    means: not-joined
    cause: It is not a member of its cluster.
    usually: it cannot reach the others, they have not admitted it, or it cannot copy their data
    avoid: Initialising it by itself, or removing the members that work.
    examples: [{ status: waiting, message: waiting to join the cluster }]
  - id: degraded
    when:
      status: *any
      message: '\bdegraded\b|\bnot tolerant\b|\bunder-?replicated|\breplicas? (?:shards? )?(?:are |is )?(?:not assigned|unassigned|missing|lagging)|\breplication (?:lag|is broken|stopped)|\bhealth_(?:warn|err)|\bout of sync\b|\bno (?:redundancy|high availability)'
    means: degraded
    cause: A member, replica or part of it is not running or has fallen behind.
    examples: [{ status: active, message: Primary (degraded) }]

  - id: no-external-address
    when:
      status: *unwell
      message: '\bgateway address unavailable|\bload ?balancer(?: service)?(?:''s)? (?:ip|address|is not ready|not ready|pending)|\b(?:waiting for|no|unable to (?:obtain|get)|pending)(?: an?| the)? (?:external (?:ip|address)|load ?balancer(?! relation))|\bload ?balancer is unable to obtain'
    means: no-load-balancer
    cause: Its LoadBalancer Service has no external address.
    examples: [{ status: waiting, message: gateway address unavailable }]
  - id: not-trusted
    when:
      {
        status: *unwell,
        message: '^(?!.*\b(?:do not|don.t|never) (?:\w{1,20} )?trust).*(?:\bjuju trust\b|--trust\b|\b(?:needs?|requires?|missing|grant) trust\b)',
      }
    means: needs-person
    cause: It was deployed without trust.
    examples: [{ status: blocked, message: 'Insufficient permissions, try: `juju trust db --scope=cluster`' }]
    lookAlikes: [{ status: blocked, message: Do not juju trust this application }]
  - id: refused-by-kubernetes
    when:
      {
        status: *unwell,
        message: '\bforbidden\b.{0,200}\bserviceaccount\b|\b(?:k8s|kubernetes|rbac)\b.{0,80}\b(?:403|forbidden|permissions?|unauthorized)\b|\b(?:permissions?|403|forbidden)\b.{0,60}\b(?:k8s|kubernetes)\b',
      }
    means: needs-person
    cause: Kubernetes refuses the charm's service account, as it does when an application was deployed without trust.
    advice:
      - title: If the charm should have access to the cluster, trust it
        commands: ['juju trust -m {model} {application} --scope=cluster']
        only: kubernetes
    examples: [{ status: blocked, message: 'Failed to create k8s resources: 403 Forbidden' }]
  - id: paused-by-a-person
    when: { status: *unwell, message: '^(?:unit (?:is )?)?paused\b' }
    means: needs-person
    cause: Someone paused it, and it stays so until it is resumed.
    avoid: Resuming it before you know why it was paused.
    examples: [{ status: maintenance, message: Unit is paused }]
  - id: wants-action
    when:
      {
        status: *any,
        message: '\b(?:run|use|execute|call|see|via|using)\b.{0,80}\baction\b|\baction\b.{0,40}\b(?:required|needed|must)\b|\bjuju (?:run|actions)\b|\brun:? [`''"]?[a-z]{1,30}-[a-z]',
      }
    means: needs-person
    cause: The charm waits for a person to run an action.
    examples: [{ status: blocked, message: Run the ceilometer-upgrade action on the leader }]
  - id: wants-reboot
    when:
      {
        status: *any,
        message: '\breboot (?:is )?(?:required|needed|pending)|\b(?:needs?|requires?|pending|please) (?:an? )?(?:\w{1,20} )?reboot\b',
      }
    means: needs-person
    cause: A kernel or a setting has been changed that takes effect only at a reboot, and the charm leaves the moment to a person.
    avoid: Rebooting every machine at once.
    advice:
      - title: See what else its machine runs. Move that work away, reboot one machine at a time, and wait for each to be active
        commands: ['juju status -m {model} {unit}']
    examples: [{ status: blocked, message: Machine reboot required }]
  - id: wants-restart
    when:
      {
        status: *any,
        message: '\brestart\w{0,3} (?:is )?(?:required|needed|pending|queued)|\b(?:needs?|requires?|pending|please) (?:an? )?(?:\w{1,20} )?restart\b',
      }
    means: needs-person
    cause: A change has been made that takes effect only at a restart, and the charm leaves the moment to a person.
    impact: It runs with its old settings meanwhile.
    avoid: Restarting every unit at once.
    advice:
      - title: See whether the charm has an action for it; restart one unit at a time, and wait for each to be active
        commands: ['juju actions -m {model} {application}']
    examples: [{ status: blocked, message: Restart required }]
  - id: secret-unreadable
    when:
      {
        status: *unwell,
        message: '\bsecrets?\b.{0,80}\b(?:not (?:found|granted|accessible|exist|been granted)|permission|denied|missing|invalid)|\b(?:access to|grant|(?:read|access|retrieve|get|find)(?: the)?)(?: [\w-]{1,60})?[ -]secret',
      }
    means: needs-person
    cause: A Juju secret that it was given does not exist, lacks a key, or was never granted to this application.
    advice:
      - title: Find the secret and check its keys, then grant it
        commands: ['juju secrets -m {model}', 'juju grant-secret -m {model} SECRET {application}']
    examples: [{ status: blocked, message: 'Secret secret:cv3k8u7mp25c762ss9tg not found or not granted' }]
  - id: wrong-relations
    when:
      status: [blocked]
      message: '\b(?:too many|only one|more than one|multiple|conflicting|mutually exclusive|incompatible|unsupported|cannot (?:have|use) both)\b.{0,60}\b(?:relat|integrat|interface)|\b(?:remove|choose one)\b.{0,50}\b(?:relation|integration|endpoint)|\b(?:relations?|integrations?)\b.{0,60}\b(?:mutually exclusive|at the same time|not supported|not allowed)'
    means: needs-person
    cause: It has a relation that it cannot use, or one too many.
    advice:
      - title: Find the relation that it means, and do as its message says
        commands: ['juju status -m {model} --relations {application}']
    examples: [{ status: blocked, message: 'Too many relations, need only one' }]
  - id: does-not-scale
    when:
      {
        status: *unwell,
        message: '\b(?:scal(?:e|ing)\b.{0,40}\b(?:not (?:yet )?(?:supported|implemented|allowed|possible)|unsupported|down to)|(?:does not|doesn.t) support (?:scaling|multiple units|more than)|(?:cannot|can.t|must not) (?:be )?scale|only (?:one|1|a single) unit|more than one unit|multiple units (?:are )?not)',
      }
    means: needs-person
    cause: It has more units than the charm can run in this set-up.
    avoid: Removing the unit that holds the data.
    advice:
      [
        {
          title: 'See which unit serves and holds the data, then remove the extra unit or units',
          commands: ['juju status -m {model} {application}'],
        },
      ]
    examples:
      - { status: blocked, message: Scaling is not supported for this charm }
      - { status: blocked, message: Scaling is not implemented for this charm }
  - id: versions-differ
    when:
      {
        status: *unwell,
        message: '\b(?:incompatible|mismatch\w{0,3}|unsupported)\b.{0,60}\bversions?\b|\bversions?\b.{0,40}\b(?:incompatible|mismatch|not (?:match|compatible|supported))',
      }
    means: needs-person
    cause: It and an application that it works with run versions that do not go together, as when only one of them was upgraded.
    advice:
      - title: Compare their channels and revisions, then refresh the one that is behind
        commands: ['juju status -m {model} --relations']
    examples: [{ status: blocked, message: Incompatible server and dashboard versions }]
  - id: disk-full
    when:
      {
        status: *any,
        message: '\bno space left|\b(?:disk|storage|volume|filesystem)\b.{0,30}\b(?:full|low|exhausted)\b|\b(?:low|insufficient|not enough|out of|<\d{1,3}%) (?:free )?(?:disk|storage|space)',
      }
    means: fault
    cause: Its disk is full or nearly so.
    impact: Writes fail once it fills, and hooks with them.
    avoid: Deleting the workload's own files to make room.
    advice:
      - title: See what is full, then grow the volume or shorten what the workload keeps
        commands: ['juju exec -m {model} --unit {unit} -- df -h']
    examples: [{ status: blocked, message: 'Low disk space on /var/lib/data' }]
  - id: awaits-storage
    when:
      {
        status: *unwell,
        message: '\b(?:waiting for|awaiting|missing|no)(?: the)? (?:\w{1,20} )?(?<!object |s3 )(?:storage|volume)\b(?![ -](?:relation|integration|backend|class))|\bstorage (?:is )?(?:not (?:yet )?(?:attached|available|mounted|ready)|detached)',
      }
    means: progress
    cause: Juju has not attached its storage.
    usually: the pool cannot provide a volume
    advice: [{ title: See the state of its storage, commands: ['juju storage -m {model}'] }]
    examples: [{ status: waiting, message: Waiting for storage to be attached }]
  - id: awaits-pebble
    when:
      {
        status: *unwell,
        message: '\bpebble\b.{0,40}\b(?:not|ready|api|socket|connect)|\b(?:waiting|awaiting|connect\w{0,3})\b.{0,40}\b(?:pebble|container)\b|\bcontainer\b.{0,30}\b(?:not (?:yet )?(?:ready|available)|unavailable)',
      }
    means: progress
    cause: The charm cannot reach Pebble in the workload's container, so that container has not started or keeps ending.
    advice: [{ title: See why the container does not run, commands: ['kubectl -n {namespace} describe pod {pod}'] }]
    examples: [{ status: waiting, message: Waiting for Pebble in workload container }]
  - id: certificate-expired
    when:
      status: *any
      message: '\b(?:cert\w{0,9}|ca)\b.{0,40}\b(?:expired\b|(?:about|due) to expire|expir(?:es?|ing|y) (?:soon|today|tomorrow|(?:in|within) (?:less than |under |about )?(?:(?:\d|1[0-4]|an?|one|two) ?(?:d|days?)|(?:\d{1,2}|an?) ?(?:h|hours?|min|minutes?)|(?:[12]|a|one|two) weeks?)\b(?!.{0,60}\bauto))|expiring$)|\bexpired (?:\w{1,20} )?cert'
    means: fault
    cause: A certificate has expired or is about to, and has not been renewed by its authority.
    impact: Clients that verify it fail once it has expired.
    examples:
      - { status: blocked, message: TLS certificate has expired }
      - { status: active, message: Certificate expires in 3 days }
      - { status: active, message: Certificate will expire in 12 hours }
      - { status: active, message: Certificate valid until 2024-06-03 }
    lookAlikes:
      - { status: active, message: Certificate expires in 300 days }
      - { status: active, message: TLS cert expiring in 11 months }
      - { status: active, message: 'Certificate expires on 2025-03-01T10:00:00Z' }
      - { status: active, message: 'Certificate expires in 20 hours, renewed automatically' }
  - id: bad-option
    when:
      status: [blocked, waiting]
      message: '\b(?:invalid|missing|empty|bad|wrong|incorrect|unsupported|required|unknown|malformed)\b.{0,60}\b(?:config\w{0,10}|options?|settings?|value)\b|\b(?:config\w{0,10}|options?|settings?)\b.{0,80}\b(?:invalid|missing|empty|required|not (?:set|valid|provided)|must|error)|\b(?:is not set|not set|unset|must be (?:set|one|a|an|either|provided|specified|between|greater))\b|\b(?:please )?(?:set|configure|provide|specify) (?:the |an? )?[`''"]?[a-z]{1,30}[_-]|^invalid\b|^(?:please )?(?:specify|set|configure)\b|\bjuju config\b'
    means: needs-person
    cause: Its configuration is incomplete or refused, and the charm waits until it is changed.
    examples:
      - { status: blocked, message: 'Required config(s) empty: backend, site' }
      - { status: blocked, message: external_hostname is not set }
    lookAlikes: [{ status: maintenance, message: Configure the web server }]
  - id: credentials-refused
    when:
      {
        status: *any,
        message: '\b(?:authentication|authori[sz]ation|login) (?:failed|error)|\b(?:failed|unable) to (?:authenticate|log ?in)|\b(?:wrong|bad|rejected) (?:credentials|password|token)|\baccess denied|\bunauthori[sz]ed\b',
      }
    means: fault
    cause: The service that it talks to refuses its credentials, which may have been changed or have expired.
    advice: [{ title: Check the credentials that it was given, commands: ['juju config -m {model} {application}'] }]
    examples: [{ status: blocked, message: Failed to authenticate with the registry }]
  - id: install-failed
    when:
      {
        status: *unwell,
        message: '\b(?:failed|unable|error|could not|cannot)\b.{0,30}\b(?:install|download|fetch)|\binstall\w{0,6} (?:has )?(?:failed|error)',
      }
    means: fault
    severity: critical
    cause: Its packages could not be fetched or installed.
    usually: no route to the store, a missing proxy setting, or a wrong channel
    advice: [{ title: "Check the model's proxy and mirror settings", commands: ['juju model-config -m {model}'] }]
    examples: [{ status: blocked, message: failed to install snap packages }]
  - id: cannot-connect
    when:
      {
        status: *any,
        message: '\b(?:failed to|unable to|cannot|can.t|could not) (?:connect|reach|contact)|\bconnection (?:refused|failed|error|lost|timed out)|\b(?:no route to|unreachable|not reachable|disconnected|not connected)\b',
      }
    means: fault
    cause: It cannot reach something that it connects to.
    usually: that is down, or a wrong address, a firewall or TLS stands between them
    examples: [{ status: blocked, message: Failed to connect to MySQL }]
  - id: service-down
    when:
      status: *any
      message: '\bnot (?:running|started|healthy|responding)\b|\b(?:failed|unable) to (?:re)?start|\b(?:is|are|went|gone|still|(?:service|server|database|daemon|backend|replica|node|member|peer|broker|worker|link)s?|check:?|status:?) (?:down|offline|stopped|inactive|dead|failing)\b|\b(?:unhealthy|errored|crashed)\b|\bno (?:healthy|live|working) \w|(?<![\w.])[1-9]\d{0,9} down\b|\b(?:health|readiness|liveness|status) ?checks? (?:failed|failing)'
    means: fault
    severity: critical
    cause: The charm reports that a service is down or fails its health check.
    examples:
      - { status: maintenance, message: 'Status check: DOWN' }
      - { status: active, message: Errored with 0 known peers }
  - id: lacks-certificates
    when:
      {
        status: [blocked],
        message: '\b(?:no|not enough|missing|invalid|bad)\b.{0,20}\b(?:certificates?|certs?)\b(?! (?:auth|relat|integr|option))|\bcert\w{0,9} (?:is |are )?(?:not found|missing|invalid)',
      }
    means: awaits
    cause: TLS is on, and it has no certificate that it can use, from a relation, an option or a resource.
    examples: [{ status: blocked, message: Not enough certificates found }]
  - id: awaits-relation-data
    when:
      status: *unwell
      message: '\bincomplete\b|\b(?:relation|integration)s?\b.{0,40}\b(?:data|not (?:yet )?ready|to be (?:ready|available))|\b(?:waiting|awaiting)\b.{0,60}\b(?:relation|integration|data|database|db|credentials|certificates?|certs?|ingress|backend|info)\b'
    means: awaits
    examples: [{ status: waiting, message: 'Waiting for database credentials' }]
  - id: unfulfilled-while-active
    when:
      status: [active]
      message: '^(?:waiting (?:for|on)|awaiting)(?!.*\b(?:clients?|consumers?|requirers?|requests?|incoming|connections?|jobs?|events?)\b).{1,60}\b(?:relations?|integrations?|certificates?|certs?|database|credentials|ingress|backend)\b|^missing\b.{0,40}\b(?:relation|integration|certificate|credentials)|\b(?:relation|integration|certificates?|credentials) (?:is |are )?(?:missing|not (?:yet )?(?:available|ready|issued|received))|(?<![\w./])(?!(\d{1,6})(?:/| of | out of )\1\b)\d{1,6}(?:/| of | out of )[1-9]\d{0,5} (?:\w{1,20} ){0,3}(?:fulfilled|issued|signed|granted)\b'
    means: awaits
    examples:
      - { status: active, message: Waiting for certificates relation }
      - { status: active, message: 0/1 certificate requests are fulfilled }
      - { status: active, message: Certificate not yet available }
    lookAlikes:
      - { status: active, message: 2/2 certificate requests are fulfilled }
      - { status: active, message: 0/0 certificate requests are fulfilled }
      - { status: active, message: Waiting for client relations }
      - { status: active, message: Awaiting certificate requests }
  - id: short-while-active
    when:
      status: [active]
      message: '(?<![\w./])(?!(\d{1,6})(?:/| of | out of )\1\b)(?:\d{1,6}(?:/| of | out of )[1-9]\d{0,5} (?:\w{1,20} ){0,3}(?:healthy|ready|online|up|reachable|joined|in sync)|0(?:/| of | out of )[1-9]\d{0,5} (?:\w{1,20} ){0,3}(?:running|available|connected))\b'
    means: degraded
    cause: It counts fewer working members or parts than it should have.
    examples:
      - { status: active, message: 2/3 members healthy }
      - { status: active, message: 0 of 2 backends are available }
    lookAlikes:
      - { status: active, message: 3/3 members healthy }
      - { status: active, message: 12/12 targets up }
      - { status: active, message: 4/10 workers running }
  - id: trouble-while-active
    when:
      status: [active]
      message: '\bmanual intervention|\bdata loss|\bcorrupt|\btimed out\b|\b(?:is|are) (?:invalid|broken|unavailable|stuck|stalled|misconfigured)\b|^invalid\b|\bservice unavailable'
    means: fault
    examples:
      - { status: active, message: Manual intervention required to restart the service }
      - { status: active, message: 'Invalid log level, using the default' }
    lookAlikes:
      - { status: active, message: Failover done with no data loss }
      - { status: active, message: No manual intervention needed }
  # Under `active` the word must be said of something: "sync failed", and not "failed jobs are kept for a week".
  - id: failed-while-active
    when:
      status: [active]
      message: '\b(?:failed|failing|failures?|exceptions?|errors?)(?=$| ?[^\w /-]| - | (?:to|with|on|for|in|at|after|because|during|since|while|when|due|from|again|and|but|twice|so|without|occurred|detected|found|reported|\d+|\w{2,20}ing (?:to|the|an?|from|with))\b)|(?<![\w.])[1-9]\d{0,9} (?:failed|failing|errors?)\b|\b(?:is|are|has|have|keeps?) (?:failed|failing)\b|^(?:error|failed) \w{2,20}ing\b|^failed(?: \w{1,20}){1,2}$|(?:^|[,;:.] )(?:unable to|cannot|can.t|could not)\b'
    means: fault
    examples:
      - { status: active, message: Last backup failed }
      - { status: active, message: 'Error: disk quota exceeded' }
      - { status: active, message: 3 failed jobs }
      - { status: active, message: Sync failed without a retry }
    lookAlikes:
      - { status: active, message: Failed jobs are kept for a week }
      - { status: active, message: Error rate 0.01% }
      - { status: active, message: Serving the failed-jobs view }
  - id: something-failed
    when:
      status: *unwell
      message: '\b(?:failed|failure|failing|exception)\b|\berrors?\b(?![-_])|^(?:unable to|cannot|could not)\b'
    means: fault
    examples: [{ status: blocked, message: Failed to apply the schema }]
  - id: slow-work
    when:
      {
        status: [maintenance],
        message: '\b(?:backup|backing up|restor(?:e|ing)|rebalanc\w{1,3}|draining|resync\w{0,3}|reindex\w{0,3})\b',
        forMinutes: 240,
      }
    means: progress
    cause: Work of this kind can take hours on much data, but this has gone on for longer than that.
    avoid: Restarting the unit before you know that the work has stopped.
    examples: [{ status: maintenance, message: creating backup }]
  - id: awaits-lock
    when:
      {
        status: *passing,
        message: '\b(?:waiting|awaiting|acquir\w{1,3}|request\w{0,3})\b.{0,40}\b(?:lock|restart operation|rolling)\b|\brolling restart',
      }
    means: progress
    cause: Units take turns under a lock that the leader grants.
    usually: the unit that holds it has not given it back, or the leader runs no hooks
    avoid: Restarting every unit at once.
    examples: [{ status: waiting, message: Waiting for the lock }]
  - id: awaits-peers
    when: { status: *passing, message: '\b(?:waiting|awaiting)\b.{0,40}\b(?:leader|peers?)\b' }
    means: progress
    cause: It needs data that the leader shares with its peers, and the leader has not written it.
    advice:
      [
        {
          title: "Read the leader's log",
          commands: ['juju debug-log -m {model} --replay --no-tail --include {leader}'],
        },
      ]
    examples: [{ status: waiting, message: Waiting for leader to set the password }]
  - id: awaits-start
    when:
      {
        status: *passing,
        message: '\bto (?:start|come up|be(?:come)? (?:ready|available|healthy|up))\b|\b(?:re)?starting\b|\bnot (?:yet )?ready\b',
      }
    means: progress
    cause: What it is starting has not come up, though that takes only a minute or two.
    examples: [{ status: waiting, message: Waiting for the server to start }]
  - id: set-up-unfinished
    when:
      {
        status: [maintenance],
        message: '^(?:install|configur|initiali[sz]|bootstrap|sett|apply|updat|creat|reconcil|assembl|generat|deploy|prepar)\w{0,3}ing\b',
      }
    means: progress
    cause: A hook began this step and ended without finishing it, and no later hook has taken it up.
    examples: [{ status: maintenance, message: Configuring the server }]
