import { expect } from 'vitest';
import { describeCheck } from '../support/check-table';
import { application, relation, snapshot, solo, state, unit } from '../support/snapshots';
import { allocating, blocked, inError, inHook, waiting, webPaste } from '../support/troubles';

const awaitingDb = (ofDb, minutes?, others = []) =>
  snapshot([solo('web/0', blocked('Waiting for db relation', minutes)), solo('db/0', ofDb), ...others], {
    relations: [relation('db:db', 'web:db')],
  });

describeCheck('workload-status', {
  fires: [
    [
      "blocked units in their charm's words",
      snapshot([
        application('osd', [
          unit('osd/0', blocked('No block devices detected')),
          unit('osd/1', blocked('No block devices detected')),
        ]),
      ]),
      {
        severity: 'warning',
        summary: 'osd: 2 units are blocked: “No block devices detected”',
        evidence: ['osd/0–1: blocked, “No block devices detected”'],
        certainty: 'unknown',
        lookups: [{ kind: 'unit-log', unit: 'osd/0' }, { kind: 'charms' }],
      },
    ],
    [
      'units with different messages without giving one to all',
      snapshot([application('osd', [unit('osd/0', blocked('A')), unit('osd/1', blocked('B'))])]),
      { summary: 'osd: 2 units are blocked; osd/0 says “A”' },
    ],
    [
      'a blocked application whose unit is active',
      snapshot([solo('db/0', {}, { status: state('blocked', 'Bucket has foreign backups') })]),
      { severity: 'warning', applications: ['db'], units: [] },
    ],
    [
      'an application once when a table omits its message',
      snapshot([solo('db/0', blocked('Bad bucket'), { status: state('blocked') })]),
      { units: ['db/0'] },
    ],
    [
      'a failed application in a paste with no units',
      snapshot([application('db', [], { status: state('error', 'hook failed: "start"') })], { unitsOmitted: true }),
      { severity: 'warning' },
    ],
    [
      'an error that is no failed hook',
      webPaste(inError('unknown container reason "CreateContainerConfigError": secret not found')),
      { severity: 'warning' },
    ],
    [
      'a model in error',
      snapshot([], { modelStatus: state('error', 'cannot destroy') }),
      { summary: 'prod: the model is in error' },
    ],
    [
      'the command that a charm asks for',
      webPaste(blocked('Run `juju trust web --scope=cluster`')),
      { commands: expect.arrayContaining(['juju trust -m prod web --scope=cluster']), certainty: 'likely' },
    ],
    [
      'what a person must do, though an application that it names is starting',
      snapshot(
        [solo('web/0', blocked('Invalid config: the db name is too long', 600)), solo('db/0', allocating('', 1))],
        {
          relations: [relation('db:db', 'web:db')],
        },
      ),
      { commands: expect.arrayContaining(['juju config -m prod web']) },
    ],
    [
      'a wait for a unit that has not started, in a model at rest',
      awaitingDb(allocating('waiting for machine')),
      { severity: 'warning', cause: expect.stringContaining('related to db, which has not finished starting') },
    ],
    [
      'a unit that has long been blocked, though a hook runs',
      snapshot([solo('db/0', { ...blocked('Bad bucket', 60), ...inHook('start', 1) })]),
      { severity: 'warning' },
    ],
    ['a waiting charm as a remark', snapshot([solo('db/0', waiting('Waiting for a lock', 9))]), { severity: 'info' }],
    [
      'an application once when its units say the same and more',
      snapshot([solo('db/0', blocked('Ready to reboot., Unit paused.'), { status: state('blocked', 'Unit paused.') })]),
      { units: ['db/0'] },
    ],
  ],
  silent: [
    ['a charm that sets no status', snapshot([solo('haproxy/0', { workload: state('unknown') })])],
    [
      'an active unit with a worrying message',
      snapshot([solo('kafka/0', { workload: state('active', 'settings are not optimal') })]),
    ],
    [
      'a unit that is blocked during its install hook',
      snapshot([solo('db/0', { ...blocked('Not configured'), ...inHook('install') })]),
    ],
    ['a recent wait for a unit that is starting', awaitingDb(allocating('waiting for machine', 3), 2)],
    [
      'the same with no times, while hooks run elsewhere',
      awaitingDb(allocating('waiting for machine'), undefined, [solo('cache/0', inHook('install'))]),
    ],
    ['a failed hook', snapshot([solo('db/0', inError('hook failed: "start"'))])],
    [
      "the scheduler's message on a new pod",
      snapshot([solo('web/0', blocked('0/1 nodes are available: 1 Too many pods.', 1))], { type: 'caas' }),
    ],
  ],
});
