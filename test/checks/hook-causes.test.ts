import { describe, expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { including, saying } from '../support/check-table';
import { members, pod, relation, snapshot, solo, waitingContainer } from '../support/snapshots';
import { blocked, inError } from '../support/troubles';

const FORBIDDEN =
  'lightkube.core.exceptions.ApiError: services "x" is forbidden: User "system:serviceaccount:prod:web" cannot patch resource "services"';

const frames = (handler) => `Traceback (most recent call last):
  File "/var/lib/juju/agents/unit-web-0/charm/src/charm.py", line 40, in ${handler}
    self._go()
  File "/var/lib/juju/agents/unit-web-0/charm/venv/ops/model.py", line 9, in get`;
const record = (module, message, level = 'ERROR') => ({ unit: 'web/0', entity: 'unit-web-0', level, module, message });
const raised = (error, handler = '_on_start') =>
  record('unit.web/0.juju-log', `Uncaught exception while in charm code:\n${frames(handler)}\n${error}`);
const ended = (hook) =>
  record(
    'juju.worker.uniter.operation',
    `hook "${hook}" (via hook dispatching script: dispatch) failed: exit status 1`,
  );
const failed = (hook) => inError(`hook failed: "${hook}"`);

function findingsOf(records, { quotable = true, applications = [solo('web/0', failed('start'))], ...parts } = {}) {
  const { findings } = diagnose(snapshot(applications, { type: 'caas', log: { records, quotable }, ...parts }));
  return findings.map((finding) => ({ ...finding, commands: finding.advice.flatMap(({ commands }) => commands) }));
}

describe('the cause of a failed hook', () => {
  it('names a known exception, what mends it, and that a retry is useless until then', () => {
    expect(findingsOf([raised(FORBIDDEN), ended('start')])).toMatchObject([
      {
        cause: saying(/403.*is forbidden/),
        advice: [{}, { title: saying('retry is useless') }],
        commands: ['juju trust -m prod web --scope=cluster', 'juju resolved -m prod web/0'],
      },
    ]);
  });

  it("names an exception that no rule knows, and its place in the charm's own code", () => {
    expect(findingsOf([raised('FrobError: too\n  many frobs'), ended('start')])).toMatchObject([
      {
        cause: 'The hook raised “FrobError: too many frobs”.',
        trail: [{ fact: saying('charm.py line 40, in _on_start') }],
      },
    ]);
  });

  it.each([
    ['an older failure', [raised('OldError'), ended('start'), raised('RightError'), ended('start')]],
    ["a later action's", [raised('RightError'), ended('start'), raised('WrongError', '_on_backup_action')]],
    [
      "an action's, where Juju's own line is missing",
      [raised('RightError'), raised('WrongError', '_on_backup_action')],
    ],
    ["another hook's", [raised('RightError'), ended('start'), raised('WrongError'), ended('stop')]],
    ["another unit's", [raised('RightError'), ended('start'), { ...raised('WrongError'), unit: 'web/1' }]],
    [
      'the wrapper that ends a chain',
      [
        raised(
          `RightError\n\nDuring handling of the above exception, another exception occurred:\n\n${frames('b')}\nWrapperError`,
        ),
        ended('start'),
      ],
    ],
  ])('is not %s', (_, records) => {
    expect(findingsOf(records)[0].cause).toContain('“RightError”');
  });

  it('is not taken from an older run when the last one logged nothing', () => {
    expect(findingsOf([raised('OldError'), ended('start'), ended('start')])[0].cause).not.toContain('OldError');
  });

  it("reads what a shell charm printed, and a container's log that names no unit", () => {
    const printed = record('unit.web/0.start', 'tar: write error: No space left on device', 'WARNING');
    expect(findingsOf([printed, ended('start')])[0].cause).toMatch(/full.*No space left/);
    expect(findingsOf([{ level: 'ERROR', message: raised('RightError').message }])[0].cause).toContain('RightError');
  });

  it('says the kind of cause, and none of the text, of a log that may not be quoted', () => {
    const [known] = findingsOf([raised(FORBIDDEN), ended('start')], { quotable: false });
    const [unknown] = findingsOf([raised('FrobError: private'), ended('start')], { quotable: false });
    expect(known.cause).toContain('403');
    expect(JSON.stringify([known, unknown])).not.toMatch(/lightkube|serviceaccount|Frob|private|charm\.py/);
  });
});

describe('a failed hook among other faults', () => {
  it("folds under its pod's fault, and keeps its retry as the last step", () => {
    const [finding, ...rest] = findingsOf([], {
      pods: [pod('web-0', { containers: [waitingContainer('server', 'ImagePullBackOff')] })],
    });
    expect([finding.check, rest]).toEqual(['image-pull', []]);
    expect(finding.advice.at(-1)).toMatchObject({
      commands: ['juju resolved -m prod web/0'],
      button: { label: 'Retry hook' },
    });
  });

  it('folds under the outage of the service that it cannot reach', () => {
    const applications = [
      solo('web/0', failed('db-relation-changed')),
      solo('db/0', blocked('Service is not running')),
    ];
    const records = [raised('OperationalError: Connection refused'), ended('db-relation-changed')];
    expect(findingsOf(records, { applications, relations: [relation('db:db', 'web:db')] })).toMatchObject([
      { applications: ['db'], effects: [{ check: 'hook-failed' }] },
    ]);
  });

  it('is one finding for several applications of a charm', () => {
    const applications = ['east', 'west'].map((name) => solo(`${name}/0`, failed('install'), { charm: 'proxy' }));
    expect(findingsOf([], { applications })).toMatchObject([
      {
        applications: ['east', 'west'],
        commands: including('juju resolved -m prod east/0', 'juju resolved -m prod west/0'),
      },
    ]);
  });

  it.each([
    ['warning', 'update-status on one of three units', [failed('update-status'), {}, {}]],
    ['warning', 'start on one of three units', [failed('start'), {}, {}]],
    ['critical', 'start on every unit', [failed('start'), failed('start')]],
  ])('is a %s for %s', (severity, _, units) => {
    expect(findingsOf([], { applications: [members('web', units)] })).toMatchObject([{ severity }]);
  });
});

describe('the log of a unit that has failed no hook', () => {
  const applications = [solo('web/0', blocked('Failed to patch'))];
  const logged = [
    record('unit.web/0.juju-log', FORBIDDEN),
    record('juju.worker.dependency', '"log-sender" manifold worker stopped'),
  ];

  it("gives its last error, and that error's fix first", () => {
    const [{ cause, commands }] = findingsOf(logged, { applications });
    expect([cause, commands[0]]).toEqual([saying('is forbidden'), 'juju trust -m prod web --scope=cluster']);
  });

  it('gives only the kind where it may not be quoted', () => {
    const [{ cause }] = findingsOf(logged, { applications, quotable: false });
    expect(cause).toContain('403');
    expect(cause).not.toContain('serviceaccount');
  });
});
