# yaml-language-server: $schema=../../../schemas/charm-wording.schema.json
repository: canonical/charm-refresh
shared:
  - &hold Changing the scale or relations, or forcing the refresh past its health checks.
  - &mixed The units run different revisions, and the charm puts off its other work.
  - &paused The first units have been refreshed, and the charm waits for a person before it refreshes the next.
  - &check
    title: Check that the refreshed units, from {newest} down, are active and serving
    commands: ['juju status -m {model} {application}']
  - &go-back
    title: Go back to the earlier revision; the log has the exact command
    commands: ['juju debug-log -m {model} --replay --no-tail --include {application}']
actions:
  resume-refresh: rollout
rules:
  - id: refresh-waits-on-a-unit
    when: { status: [blocked], message: 'healthy . run .?resume-refresh.? on unit (?<number>\d+)' }
    means: refresh-paused
    cause: *paused
    impact: *mixed
    avoid: *hold
    advice:
      - *check
      - title: If they are, go on; if not, roll back as the message says
        commands: ['juju run -m {model} {application}/{number} resume-refresh']
    action: { name: resume-refresh, on: named }
    examples:
      - status: blocked
        message: Refreshing. Check units >=2 are healthy & run `resume-refresh` on unit 1. To rollback, `juju refresh --revision 602`
    source: charm_refresh/_main.py
  - id: refresh-waits-on-the-leader
    when: { status: [blocked], message: 'healthy . run .?resume-refresh.? on leader' }
    means: refresh-paused
    cause: *paused
    impact: *mixed
    avoid: *hold
    advice:
      - *check
      - title: If they are, go on; if not, roll back with the command in the log
        commands: ['juju run -m {model} {application}/leader resume-refresh']
    action: { name: resume-refresh, on: leader }
    examples:
      - status: blocked
        message: Refreshing. Check units >=2 are healthy & run `resume-refresh` on leader. To rollback, see docs or `juju debug-log`
    lookAlikes: [{ status: blocked, message: Do not run `resume-refresh` on leader until the backup is done }]
    source: charm_refresh/_main.py
  - id: refresh-incompatible-with-revision
    when: { status: [blocked], message: 'refresh incompatible.{0,60}--revision (?<revision>\d+)' }
    means: refresh-failed
    cause: &incompatible The new revision cannot take over from the old one, as with a downgrade or a change of track, so the charm has stopped the refresh.
    impact: &stopped Units that were not refreshed still serve.
    avoid: &force Forcing the refresh to start, which can lose data.
    advice:
      - title: Go back to the earlier revision
        commands: ['juju refresh -m {model} {application} --revision {revision}']
    examples: [{ status: blocked, message: Refresh incompatible. Rollback with `juju refresh --revision 602` }]
    source: charm_refresh/_main.py
  - id: refresh-incompatible
    when: { status: [blocked], message: ^(refresh|upgrade) incompatible }
    means: refresh-failed
    cause: *incompatible
    impact: *stopped
    avoid: *force
    advice:
      - *go-back
    examples:
      - status: blocked
        message: Refresh incompatible. Rollback with instructions in Charmhub docs or see `juju debug-log`
      - { status: blocked, message: Upgrade incompatible. Rollback to previous revision with `juju refresh` }
    source: charm_refresh/_main.py
  - id: refresh-check-failed
    when: { status: [blocked], message: pre-(refresh|upgrade) check failed }
    means: refresh-failed
    cause: The refresh began while the application was not fit for it, so the charm has stopped before it touches the workload.
    impact: *stopped
    avoid: *force
    advice:
      - *go-back
      - title: Fix what the check names, and have it pass before you refresh again
    examples:
      - { status: blocked, message: 'Rollback with `juju refresh`. Pre-refresh check failed: Backup in progress' }
    source: charm_refresh/_main.py
  - id: refresh-with-wrong-image
    when: { status: [blocked], message: missing/incorrect OCI resource }
    means: refresh-failed
    cause: The charm was refreshed without the image that belongs to its revision, as happens with --revision and no --resource.
    impact: The first unit stays down. The others still serve.
    avoid: *force
    advice:
      - *go-back
    examples:
      - status: blocked
        message: '`juju refresh` was run with missing/incorrect OCI resource. Rollback with instructions in docs or see `juju debug-log`'
    source: charm_refresh/_main.py
  - id: invalid-refresh-pause
    when: { status: [blocked], message: pause-after-unit-refresh config must be }
    means: needs-person
    is: refusing the pause-after-unit-refresh option
    cause: The option has a value that the charm does not know, so no refresh can go on.
    impact: The workload serves.
    advice:
      - title: Set the default, which pauses after the first unit
        commands: ['juju config -m {model} {application} pause-after-unit-refresh=first']
    examples:
      - { status: blocked, message: 'pause-after-unit-refresh config must be set to "all", "first", or "none"' }
    source: charm_refresh/_main.py
  - id: refresh-needs-trust
    when: { status: [blocked], message: 'juju trust .{0,80}needed for in-place refreshes' }
    means: needs-person
    is: not trusted
    cause: The charm paces its refreshes through its StatefulSet, which Kubernetes lets only a trusted application change.
    impact: The charm does nothing else until it is trusted.
    advice:
      - title: Trust the application
        commands: ['juju trust -m {model} {application} --scope=cluster']
    examples: [{ status: blocked, message: Run `juju trust db --scope=cluster`. Needed for in-place refreshes }]
    source: charm_refresh/_main.py
  - id: refresh-under-way
    when:
      status: [maintenance]
      message: ^refreshing\. to (pause|rollback)|^refreshing\.\.\.|determining if a refresh is in progress|waiting for juju upgrade-charm
    means: refreshing
    cause: Units are refreshed one at a time, and the next begins only when the last is healthy. One that is not holds up the rest.
    impact: *mixed
    avoid: *hold
    advice:
      - title: See which unit it waits for
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {application}']
    examples:
      - status: maintenance
        message: Refreshing. To pause refresh, run `juju config db pause-after-unit-refresh=all`
      - { status: maintenance, message: 'Refreshing. To rollback, `juju refresh --revision 602`' }
      - { status: maintenance, message: Determining if a refresh is in progress }
    source: charm_refresh/_main.py
  - id: unit-not-yet-refreshed
    when: { status: [active], message: \((outdated|restart pending)\); +charm }
    means: refreshing
    cause: This unit still runs the earlier workload. It waits for the units above it, or for a person to resume the refresh.
    impact: *mixed
    avoid: *hold
    advice:
      - title: See what the application's own status asks for
        commands: ['juju status -m {model} {application}']
    examples:
      - { status: active, message: PostgreSQL 16.9 running; Snap revision 201 (outdated); Charm revision 843 }
      - { status: active, message: Router 8.0.41 running (restart pending); Charmed operator 1+a1b2c3 }
    source: charm_refresh/_main.py
  - id: refreshed-unit-not-running
    when: { status: [waiting], message: '^\w+( [\d.]+)?; (snap|charm) rev|^\w+ [\d.]+; charmed operator' }
    means: refreshing
    holdsRollout: true
    cause: The workload has not started on this unit since the refresh reached it.
    avoid: Resuming the refresh, which would take the same fault to the other units.
    advice:
      - title: Read why it does not start, and roll back if it cannot
        commands: ['juju debug-log -m {model} --replay --no-tail --level WARNING --include {unit}']
    examples: [{ status: waiting, message: PostgreSQL 16.9; Snap revision 202; Charm revision 843 }]
    source: charm_refresh/_main.py
  - id: refreshed-unit
    when: { status: [active], message: \brunning; +(snap rev|charm) }
    means: fine
    examples: [{ status: active, message: PostgreSQL 16.9 running; Snap revision 202; Charm revision 843 }]
    source: charm_refresh/_main.py
