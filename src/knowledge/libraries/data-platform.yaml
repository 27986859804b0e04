# yaml-language-server: $schema=../../../schemas/charm-wording.schema.json
# What the Data Platform charms share: refreshes before charm-refresh, rolling restarts and external Services.
repository: canonical/data-platform-libs
shared:
  - &hold Changing the scale or relations, or refreshing to a third revision, before the refresh ends.
  - &mixed The units may run different revisions, and the charm puts off its other work.
actions:
  resume-refresh: rollout
  resume-upgrade: rollout
  pre-upgrade-check: disruptive
rules:
  - id: upgrade-waits-for-resume
    when: { status: [blocked], message: 'verify highest unit is healthy . run .?resume-upgrade' }
    means: refresh-paused
    cause: The highest unit has been refreshed, and the charm waits for a person before it refreshes the rest.
    impact: *mixed
    avoid: *hold
    advice:
      - title: Check that {newest} is active and serving
        commands: ['juju status -m {model} {application}']
      - title: If it is, go on; if not, refresh back to the earlier revision
        commands: ['juju run -m {model} {application}/leader resume-upgrade']
    examples:
      - status: blocked
        message: Upgrading. Verify highest unit is healthy & run `resume-upgrade` action. To rollback, `juju refresh` to last revision
    repository: canonical/mysql-router-operator
    source: src/upgrade.py
  - id: refresh-waits-for-resume
    when: { status: [blocked], message: 'verify highest unit is healthy . run .?resume-refresh' }
    means: refresh-paused
    cause: The highest unit has been refreshed, and the charm waits for a person before it refreshes the rest.
    impact: *mixed
    avoid: *hold
    advice:
      - title: Check that {newest} is active and serving
        commands: ['juju status -m {model} {application}']
      - title: If it is, go on; if not, refresh back to the earlier revision
        commands: ['juju run -m {model} {application}/leader resume-refresh']
    examples:
      - status: blocked
        message: Refreshing. Verify highest unit is healthy & run `resume-refresh` action. To rollback, `juju refresh` to last revision
    repository: canonical/mongodb-operator
    source: lib/charms/mongodb/v0/upgrade_helpers.py
  - id: upgrade-failed
    when:
      status: [blocked]
      message: ^upgrade failed\. check logs for rollback|ready to rollback application
    means: refresh-failed
    cause: A unit did not come back healthy from the refresh, so the charm has stopped it.
    impact: *mixed
    avoid: Rolling back without pre-upgrade-check, which skips the units that were upgraded; or removing those that were not.
    advice:
      - &why-it-failed
        title: Read why it failed, and the charm's own steps for going back
        commands: ['juju debug-log -m {model} --replay --no-tail --include {application}']
      - title: To go back, put the upgraded units in the queue again, then refresh to the earlier revision
        despite: &upgrading [refreshing, refresh-paused, refresh-failed, unit-upgrading, database-not-back]
        commands:
          - juju run -m {model} {application}/leader pre-upgrade-check
          - juju refresh -m {model} {application} --revision EARLIER-REVISION
      - title: Once the highest unit is back and serves, let the others follow
        only: kubernetes
        despite: *upgrading
        commands: ['juju run -m {model} {application}/leader resume-upgrade']
    examples:
      - { status: blocked, message: upgrade failed. Check logs for rollback instruction }
      - { status: blocked, message: ready to rollback application }
    source: lib/charms/data_platform_libs/v0/upgrade.py
  - id: unhealthy-after-upgrade
    when: { status: [blocked], message: ^unhealthy after (refresh|upgrade)|upgraded without a pre-upgrade-check }
    means: refresh-failed
    cause: A unit did not come back healthy from the refresh, or the refresh began without its check, so the charm has stopped it.
    impact: *mixed
    avoid: Forcing the refresh on, or removing the units that still run the earlier revision.
    advice:
      - *why-it-failed
      - title: Fix that, or go back to the earlier revision by the charm's own guide to a rollback
    examples: [{ status: blocked, message: Unhealthy after refresh. }]
    repository: canonical/mongodb-operator
    source: lib/charms/mongodb/v0/upgrade_helpers.py
  - id: upgrade-unit-done
    when: { status: [maintenance], message: ^upgrade completed$ }
    means: refreshing
    cause: This unit is refreshed and the others are not. On Kubernetes the charm waits here until a person resumes the refresh.
    impact: *mixed
    avoid: *hold
    advice:
      - title: See which unit's turn it is
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}']
      - title: If the refreshed unit is healthy, go on
        only: kubernetes
        commands: ['juju run -m {model} {application}/leader resume-upgrade']
    examples: [{ status: maintenance, message: upgrade completed }]
    source: lib/charms/data_platform_libs/v0/upgrade.py
  - id: upgrade-in-turn
    when:
      status: [waiting, maintenance]
      message: '^other units upgrading first|^(upgrading|refresh?ing)\. to rollback, .juju refresh. to'
    means: refreshing
    cause: Units are refreshed one at a time, so one that does not come back healthy holds up the rest.
    impact: *mixed
    avoid: *hold
    advice:
      - title: See which unit's turn it is, and what it waits for
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}']
      - title: The refresh pauses after the highest unit. If that one has finished and serves, go on
        commands: ['juju run -m {model} {application}/leader resume-upgrade']
        only: kubernetes
    examples:
      - { status: waiting, message: other units upgrading first... }
      - { status: maintenance, message: 'Upgrading. To rollback, `juju refresh` to the previous revision' }
    source: lib/charms/data_platform_libs/v0/upgrade.py
  - id: unit-upgrading
    when: { status: [waiting, maintenance], message: '^upgrading( unit|\.\.\.)$|waiting for post upgrade checks' }
    means: refreshing
    holdsRollout: true
    cause: This unit began its own refresh and has not come back healthy, which holds up the rest.
    impact: *mixed
    avoid: *hold
    advice:
      - title: See what it waits for
        commands: ['juju debug-log -m {model} --replay --no-tail --include {unit}']
    examples: [{ status: maintenance, message: upgrading unit }]
    source: lib/charms/data_platform_libs/v0/upgrade.py
  - id: rolling-operation
    when: { status: [waiting, maintenance], message: ^(awaiting|executing) \w+ operation$|^beginning rolling \w+$ }
    means: progress
    is: queued in a rolling operation
    cause: Units restart one at a time under a lock.
    usually: the unit that holds it has not finished, or the leader has not passed it on
    impact: The change that needs the restart is not yet in effect.
    avoid: Restarting the waiting units by hand, all at once.
    advice:
      - title: Find the unit that holds the lock, and what stops it
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}']
    examples:
      - { status: waiting, message: Awaiting restart operation }
      - { status: maintenance, message: Beginning rolling restart }
    repository: canonical/charm-rolling-ops
    source: lib/charms/rolling_ops/v0/rollingops.py
  - id: wrong-architecture
    when: { status: [blocked], message: incompatible with \w+ architecture }
    means: fault
    is: on the wrong architecture
    cause: This revision of the charm was built for another processor. Each architecture has revision numbers of its own.
    advice:
      - title: Find the revision for this architecture, or the one from before the refresh
        commands: ['juju refresh -m {model} {application} --revision REVISION']
    examples:
      - status: blocked
        message: Charm incompatible with arm64 architecture. If this app is being refreshed, rollback
    repository: canonical/mysql-operator
    source: lib/charms/mysql/v0/architecture.py
  - id: external-service
    when: { status: [blocked, maintenance], message: k8s service not connectable|waiting for k8s service }
    means: fault
    is: unreachable through the Kubernetes Service
    cause: The charm cannot connect through the Service that it made.
    usually: a LoadBalancer with no address, or a firewall that closes the node port
    impact: Clients get no endpoint, or one that does not answer.
    advice:
      - title: See the Service's address and endpoints
        commands: ['kubectl -n {namespace} get services,endpoints']
      - title: See which kind is asked for
        commands: ['juju config -m {model} {application} expose-external']
    examples:
      - { status: blocked, message: K8s service not connectable }
      - { status: maintenance, message: Waiting for K8s service connectivity }
    repository: canonical/mysql-router-k8s-operator
    source: src/charm.py
  - id: invalid-exposure
    when: { status: [blocked], message: invalid expose-external|expose-external config option is invalid }
    means: needs-person
    is: refusing the expose-external option
    cause: The option names no kind of Service that the charm knows, so its Service is left as it was.
    advice:
      - title: See the values that it takes, and set one
        commands:
          - juju config -m {model} {application}
          - juju config -m {model} {application} expose-external=VALUE
    examples: [{ status: blocked, message: Invalid expose-external config value }]
    repository: canonical/mysql-router-k8s-operator
    source: src/charm.py
