import { knowledge } from 'virtual:knowledge';
import { expect } from 'vitest';
import { describeCheck, including, saying } from '../support/check-table';
import { logOf } from '../support/logs';
import { members, snapshot, solo, state } from '../support/snapshots';

const failing = { agent: state('failed', 'resolver loop error') };
const logged = (message, ofUnit, { quotable = true, version = '2.8.0' } = {}) =>
  snapshot([solo('db/0', ofUnit)], {
    version,
    log: { quotable, records: [{ unit: 'db/0', entity: 'unit-db-0', level: 'ERROR', message }] },
  });
const web = logOf('web/0');
const mended = knowledge.bugs.find(({ bug }) => bug.mendedIn?.length);
const line = mended.examples[0].log;

describeCheck('known-bug', {
  fires: [
    ...knowledge.bugs.map(({ bug, examples }) => [
      bug.id,
      logged(examples[0].log, failing),
      { summary: saying(bug.id), effects: [{ check: 'agent-failed' }] },
    ]),
    [
      'the line that marks it, and a blocked status as its effect',
      logged(line, { workload: state('blocked', 'Something is off') }),
      { cause: saying(line.slice(0, 60)), effects: [{ check: 'workload-status' }] },
    ],
    [
      "a charm's bug, with commands for the unit that logged it and not for the leader",
      snapshot([members('osd', [{}, failing], { charm: 'ceph-osd' })], {
        log: {
          quotable: true,
          records: [{ unit: 'osd/1', level: 'ERROR', message: 'Cannot zap a device used by lvm' }],
        },
      }),
      { commands: including('juju ssh -m prod osd/1 sudo pvs') },
    ],
    ['the release that mends it', logged(line, failing), { cause: saying(mended.bug.mendedIn[0]) }],
    [
      'that the model is newer than the fix',
      logged(line, failing, { version: '9.0.0' }),
      {
        cause: saying('This model is newer'),
        certainty: 'likely',
      },
    ],
    [
      'that a later series lacks the fix until its own release',
      logged('inconsistent state in EnterScope', failing, { version: '3.1.5' }),
      { cause: expect.not.stringContaining('This model is newer') },
    ],
    [
      'none of a log that may not be quoted',
      logged(line, failing, { quotable: false }),
      { evidence: ['db/0, 1 time'], cause: expect.not.stringContaining(line) },
    ],
  ],
  silent: [
    ...[
      ["the agent's line", [web.juju(line), web.ran()]],
      [
        "the charm's line",
        [
          web.logged('Missing required data: internal_host internal_port'),
          web.ran('identity-service-relation-changed'),
          web.ran('identity-service-relation-changed'),
        ],
      ],
    ].map(([whose, records]) => [
      `${whose}, of a unit that got over it and is now blocked for something else`,
      snapshot([solo('web/0', { workload: state('blocked', 'Something is off') })], {
        log: { quotable: true, records },
      }),
    ]),
    ['an old line of a unit that is well', logged(line, {})],
    ['an error that is no known bug', logged('connection is shut down', failing)],
  ],
});
