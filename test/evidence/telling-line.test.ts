import { describe, expect, it } from 'vitest';
import { including, saying } from '../support/check-table';
import { chain, failedIn, findingsWith, frames, logOf } from '../support/logs';
import { ago, container, event, machine, members, pod, solo, state, waitingContainer } from '../support/snapshots';
import { blocked, crashing } from '../support/troubles';

const { logged, printed, raised, juju, failed, ran } = logOf('web/0');
const peer = logOf('web/1');

const FORBIDDEN =
  'lightkube.core.exceptions.ApiError: services "x" is forbidden: User "system:serviceaccount:prod:web" cannot patch resource "services"';
const EXITED = "subprocess.CalledProcessError: Command '['frob', 'init']' returned non-zero exit status 1.";

const ofHook = (records, parts = {}) => findingsWith(records, [members('web', [failedIn('start'), {}])], parts)[0];
const ofStatus = (records, message = 'Not serving', parts = {}) =>
  findingsWith(records, [members('web', [blocked(message), {}])], parts)[0];

describe('the telling line of a failed hook', () => {
  it('is explained by a rule, with what mends it and that a retry is useless until then', () => {
    expect(ofHook([raised(FORBIDDEN), failed('start')], { type: 'caas' })).toMatchObject({
      cause: saying(/403.*is forbidden/),
      certainty: 'shown',
      advice: [{}, { title: saying('retry is useless') }],
      commands: ['juju trust -m prod web --scope=cluster', 'juju resolved -m prod web/0'],
    });
  });

  it("stands alone where no rule knows it, with its place in the charm's own code", () => {
    expect(ofHook([raised('FrobError: too\n  many frobs'), failed('start')])).toMatchObject({
      cause: 'The hook raised “FrobError: too many frobs” in _on_start.',
      trail: [{ subject: 'web/0', fact: saying('charm.py line 40, in _on_start'), source: 'log' }],
    });
  });

  const RIGHT = 'the frob pool is exhausted';
  it.each([
    ['an older failure', [raised('OldError'), failed('start'), raised(`A: ${RIGHT}`), failed('start')]],
    ["a later action's", [raised(`Err: ${RIGHT}`), failed('start'), raised('WrongError', '_on_backup_action')]],
    ["an action's, where Juju's own line is missing", [raised(`Err: ${RIGHT}`), raised('Wrong', '_on_backup_action')]],
    ["another hook's", [raised(`Err: ${RIGHT}`), failed('start'), raised('WrongError'), failed('stop')]],
    ["another unit's", [raised(`Err: ${RIGHT}`), failed('start'), peer.raised('WrongError')]],
    [
      'the wrapper that ends a chain',
      [raised(chain(`Err: ${RIGHT}`, 'SetupError: Failed to set up')), failed('start')],
    ],
    ['an exception that was expected', [raised(chain("KeyError: 'cache'", `Err: ${RIGHT}`)), failed('start')]],
    ['the exit status of a command', [printed(`frob: ${RIGHT}\nbye`), raised(EXITED), failed('start')]],
    ['the exit status, where the command printed at DEBUG', [printed(RIGHT, 'DEBUG'), raised(EXITED), failed('start')]],
    ['a bare exception', [logged(`Set-up: ${RIGHT}`), raised('charm.SetupError'), failed('start')]],
    [
      "Pebble's wrapper around a service's output",
      [
        raised(
          `ops.pebble.ChangeError: cannot perform the following tasks:\n- Start service "a" (exited quickly with code 1)\n${'    loading a file\n'.repeat(30)}    ${RIGHT}\n-----`,
        ),
        failed('start'),
      ],
    ],
    [
      'what it also logged while it was well',
      [
        logged('proxy not found'),
        ran(),
        printed(RIGHT),
        printed('x', 'DEBUG'),
        logged('proxy not found'),
        raised(EXITED),
        failed('start'),
      ],
    ],
    [
      'what a well peer logs too',
      [
        peer.printed('locale 7 is not supported'),
        peer.ran(),
        printed(`${RIGHT}\nlocale 9 is not supported`),
        failed('start'),
      ],
    ],
    [
      'a warning that the program went on from',
      [printed(`WARN: peer: connection refused\nERROR: ${RIGHT}`), failed('start')],
    ],
    [
      'a warning of deprecation',
      [printed(`${RIGHT}\na.py:1: DeprecationWarning: x is not supported`), failed('start')],
    ],
  ])('is not %s', (_, records) => {
    expect(ofHook(records).cause).toContain(RIGHT);
  });

  it('comes with the other lines that tell of a failure, where no rule explains it', () => {
    const output = printed(
      '+ tar xf a.tgz\ngzip: stdin: not in gzip format\ntar: cannot open a\ntar: Error is not recoverable',
    );
    expect(ofHook([output, failed('start')]).cause).toBe(
      'The hook printed “gzip: stdin: not in gzip format”. Also “tar: cannot open a”.',
    );
  });

  it("is found in a command's output that Python wrote on one line", () => {
    const stderr = `${'INFO step\\n'.repeat(40)}ERROR ${RIGHT}\\nERROR app Traceback (most recent call last):\\n`;
    const error = `ops.pebble.ExecError: non-zero exit code 1 executing ['frob'], stdout='', stderr='${stderr}'`;
    expect(ofHook([raised(error), failed('start')]).cause).toContain(
      `container failed. The hook printed “ERROR ${RIGHT}”`,
    );
  });

  it("comes with the charm's own last exception, which says what it was doing", () => {
    const error = chain('OSError: [Errno 111] Connection refused', 'RuntimeError: cannot load the catalogue');
    expect(ofHook([raised(error), failed('start')]).cause).toMatch(
      /refused”.* It ended with “RuntimeError: cannot load/,
    );
  });

  it('is why a server stopped, and not that it then refused a connection', () => {
    const records = [
      printed('start.sh: 41 Illegal instruction'),
      raised('Error: localhost:1: Connection refused'),
      failed('start'),
    ];
    expect(ofHook(records).cause).toMatch(/^The program needs instructions/);
  });

  it('is not taken from an older run when the last one logged nothing', () => {
    expect(ofHook([raised('OldError'), failed('start'), failed('start')])).toMatchObject({
      cause: 'The charm exited with an error in start.',
      certainty: 'unknown',
    });
  });

  it("is Juju's own line where the hook was killed", () => {
    expect(ofHook([failed('start', 'signal: killed')])).toMatchObject({
      cause: saying(/was killed.*Usual causes: a lack of memory/),
      certainty: 'likely',
    });
  });

  it("is found in a container's log that names no unit", () => {
    expect(ofHook([{ level: 'ERROR', message: raised('RightError').message }]).cause).toContain('RightError');
  });

  it('silences a rule that fits only the wrapper around it', () => {
    const { cause } = ofHook([
      raised('snap.SnapError: the machine has no room for revisions: not supported'),
      failed('start'),
    ]);
    expect(cause).not.toMatch(/store|usual/i);
  });

  it('is quoted around its telling part, however long it is', () => {
    const { cause } = ofHook([
      raised(`Err: ${'could not start: '.repeat(60)}${RIGHT}: ${'see the manual '.repeat(60)}`),
      failed('start'),
    ]);
    expect(cause).toMatch(new RegExp(`^The hook raised “Err: could not start.* … .*${RIGHT}.* …”`));
    expect(cause.length).toBeLessThan(400);
  });

  it('gives the kind of cause, and none of the text, of a log that may not be quoted', () => {
    const [known, unknown] = [FORBIDDEN, 'FrobError: private'].map((error) =>
      ofHook([raised(error), failed('start')], { quotable: false }),
    );
    expect(known.cause).toContain('403');
    expect(unknown.commands[0]).toContain('debug-log');
    expect(JSON.stringify([known, unknown])).not.toMatch(/ApiError|serviceaccount|Frob|private|charm\.py/);
  });

  it('differs between units that fail differently', () => {
    const records = [
      raised("KeyError: 'seed'"),
      failed('start'),
      peer.raised('OSError: [Errno 28] No space left on device'),
      peer.failed('start'),
    ];
    expect(findingsWith(records, [members('web', [failedIn('start'), failedIn('start')])])).toMatchObject([
      { cause: saying(/web\/1: A disk is full/), commands: including('juju ssh -m prod web/1 df -h') },
    ]);
    expect(findingsWith(records, [members('web', [failedIn('start'), failedIn('start')])])[0].cause).toMatch(
      /web\/0: [^:]*KeyError/,
    );
  });
});

describe('the certainty of a cause', () => {
  const ASIDE = 'theme file not found, using the default';

  it.each([
    ['the charm logged at DEBUG on its way', [logged(ASIDE, 'DEBUG'), raised(EXITED), failed('start')]],
    ['the charm warned of on its way', [logged(ASIDE, 'WARNING'), raised(EXITED), failed('start')]],
    ['a command only warned of', [printed(`WARNING: ${ASIDE}`), raised(EXITED), failed('start')]],
    ['is merely the last of a log that shows no failure', [logged(ASIDE)]],
  ])('is only likely for a line that %s', (_, records) => {
    expect(ofHook(records)).toMatchObject({ cause: saying(ASIDE), certainty: 'likely' });
  });

  it.each([
    ['an error that the charm logged', [logged('pool not found'), raised(EXITED), failed('start')]],
    ['what the command printed', [printed('pool not found'), raised(EXITED), failed('start')]],
    ["an uncaught exception, without Juju's own line", [raised('Error: pool not found')]],
  ])('is shown by %s', (_, records) => {
    expect(ofHook(records).certainty).toBe('shown');
  });

  it('is only likely for what a container said at INFO before it crashed', () => {
    const containerLogs = [
      { pod: 'web-0', container: 'server', previous: true, quotable: true, lines: [`INFO ${ASIDE}`, 'INFO listening'] },
    ];
    const pods = [pod('web-0', { containers: [crashing()] })];
    expect(findingsWith([], [solo('web/0')], { pods, more: { containerLogs } })).toMatchObject([
      { cause: saying(ASIDE), certainty: 'likely' },
    ]);
  });

  it('stays unknown for units that fail differently, none of which says why', () => {
    const records = [raised(EXITED), failed('start'), peer.raised('charm.SetupError'), peer.failed('start')];
    expect(findingsWith(records, [members('web', [failedIn('start'), failedIn('start')])])).toMatchObject([
      { cause: saying(/web\/0: .*web\/1: |web\/1: .*web\/0: /), certainty: 'unknown' },
    ]);
  });
});

describe('what to avoid', () => {
  const EXPIRED = 'OSError: x509: certificate has expired';

  it("keeps the check's warning beside that of the line's rule", () => {
    const stalled = { upgradingFrom: 'ch:web-1', workload: state('active', '', 600), agent: state('idle', '', 600) };
    const [{ avoid }] = findingsWith([logged(EXPIRED), ran()], [solo('web/0', stalled)]);
    expect([avoid, avoid]).toEqual([saying('Changing its scale'), saying('Turning verification off')]);
  });

  it('has the warning of each unit whose step is given', () => {
    const records = [
      raised('OSError: Too many open files'),
      failed('start'),
      peer.raised(EXPIRED),
      peer.failed('start'),
    ];
    expect(findingsWith(records, [members('web', [failedIn('start'), failedIn('start')])])).toMatchObject([
      { cause: saying(/^web\/0/), avoid: saying('Turning verification off') },
    ]);
  });
});

describe('the telling line of a blocked unit', () => {
  it('comes before what is said of its message, and nobody is sent to read the log', () => {
    const { cause, certainty, commands } = ofStatus([logged(FORBIDDEN), ran()], 'Failed to patch', { type: 'caas' });
    expect([cause, certainty, commands[0]]).toEqual([
      saying(/^Kubernetes refuses.*is forbidden/),
      'likely',
      'juju trust -m prod web --scope=cluster',
    ]);
    expect(commands.join()).not.toContain('debug-log');
  });

  it('is what a command printed at DEBUG, beside an error that does not say why', () => {
    const records = [
      printed('token is not valid for this cluster', 'DEBUG'),
      logged('Failed to join; deferring'),
      ran(),
    ];
    expect(ofStatus(records, 'join failed').cause).toContain('not valid for this cluster');
  });

  it('is the first exception of a traceback that was caught hours ago', () => {
    const caught = logged(`${frames()}\n${chain('db.Error: role "x" does not exist', 'CreateUserError')}`);
    expect(ofStatus([caught, ran('db-relation-changed'), ran(), ran()], 'Failed to set up').cause).toContain(
      'role "x"',
    );
  });

  it.each([
    ['one that the same hook has got over', [logged('peer not found'), ran(), ran()]],
    ['one that a well peer logs', [peer.logged('peer not found'), peer.ran(), logged('peer not found'), ran()]],
    ['a line at INFO', [logged('peer not found', 'INFO'), ran()]],
    ["the agent's, from before a hook that ran", [juju('peer not found'), ran()]],
  ])('is not %s', (_, records) => {
    expect(ofStatus(records).cause).not.toContain('peer not found');
  });

  it('makes an alarm of a new wait once it is in three runs of update-status', () => {
    const waiting = [solo('web/0', { workload: state('waiting', 'Starting', 1) })];
    const run = [logged('bootstrap: context deadline exceeded'), ran()];
    expect(findingsWith([...run, ...run], waiting)).toMatchObject([{ severity: 'info' }]);
    expect(findingsWith([...run, ...run, ...run], waiting)).toMatchObject([
      { severity: 'warning', cause: saying('deadline') },
    ]);
  });

  it('is given as perhaps unrelated where nothing ties it to the status', () => {
    const finding = ofStatus([logged('peer not found'), ran('install'), ran()]);
    expect(finding).toMatchObject({
      cause: saying(/Not serving.*“peer not found”, which may be unrelated/),
      trail: [],
    });
  });

  it('gives only the kind where it may not be quoted', () => {
    expect(JSON.stringify(ofStatus([logged(FORBIDDEN)], 'Failed', { quotable: false }))).toMatch(
      /^(?!.*serviceaccount).*403/,
    );
  });
});

describe('the lines of others', () => {
  const lost = members('web', [{ agent: state('lost'), workload: state('unknown') }, {}]);
  const machines = [machine('0'), machine('1')];
  const by = (entity, message) => ({ entity, level: 'ERROR', module: 'juju.worker.dependency', message });

  it("are its machine's, for a unit whose agent is lost", () => {
    const full = by('machine-0', 'cannot write state: no space left on device');
    const records = [
      full,
      by('machine-0', 'api connection broken unexpectedly'),
      full,
      by('machine-1', 'x: too many open files'),
    ];
    expect(findingsWith(records, [lost], { machines })[0].cause).toMatch(/^A disk is full\. machine-0 logs/);
  });

  it('are not the cause where the unit ran hooks long after the last of them', () => {
    const full = { ...by('machine-0', 'cannot write state: no space left on device'), time: ago(600) };
    const findingAfter = (minutes) =>
      findingsWith([full, full, { ...ran(), time: ago(minutes) }], [lost], { machines })[0];
    expect(findingAfter(30)).toMatchObject({ cause: saying('may be unrelated'), certainty: 'unknown' });
    expect(findingAfter(599).certainty).toBe('likely');
  });

  it("are never the charm's, for a machine that is down", () => {
    const down = [machine('0', { agent: state('down') }), machine('1')];
    const web = members('web', [{ ...failedIn('start'), agent: state('lost') }, {}]);
    const findings = findingsWith([raised('ValueError: bad source'), failed('start')], [web], { machines: down });
    expect(findings.find(({ check }) => check === 'machine-down').cause).not.toContain('bad source');
  });

  it("are the controller's that name it", () => {
    const line = by('controller-0', 'cannot serve unit-web-0: lease table is corrupted');
    expect(findingsWith([line, line], [lost], { machines })[0].cause).toMatch(/The controller logs.*lease table/);
  });

  it('are the events of a pod that never got its volume', () => {
    const pods = [pod('web-0', { fromRow: true, initContainers: [container('charm-init', { ready: false })] })];
    const events = [
      event('web-0', 'FailedAttachVolume', 'Multi-Attach error for volume "pvc-1"', { count: 9 }),
      event('web-0', 'FailedMount', 'Unable to attach or mount volumes: timed out waiting', { count: 9 }),
    ];
    expect(findingsWith([], [solo('web/0')], { pods, events })).toMatchObject([
      {
        cause: saying(/^Its volume is still attached.*Kubernetes says “Multi-Attach/),
        trail: [{ source: 'kubernetes' }],
      },
    ]);
  });

  it("are a crashed container's last words, and nobody is sent to read them", () => {
    const lines = [
      'starting',
      'warn: cache file not found',
      'fatal: listen tcp :80: bind: address already in use',
      'bye',
    ];
    const containerLogs = [{ pod: 'web-0', container: 'server', previous: true, quotable: true, lines }];
    const pods = [pod('web-0', { containers: [crashing()] })];
    expect(findingsWith([], [solo('web/0')], { pods, more: { containerLogs } })).toMatchObject([
      { cause: saying(/has a port.*Container server of web-0 logs “fatal: listen/), certainty: 'shown' },
    ]);
  });
});

describe('a failed hook among other faults', () => {
  it("folds under its pod's fault, and keeps its retry as the last step", () => {
    const pods = [pod('web-0', { containers: [waitingContainer('server', 'ImagePullBackOff')] })];
    const [finding, ...rest] = findingsWith([], [solo('web/0', failedIn('start'))], { pods });
    expect([finding.check, rest]).toEqual(['image-pull', []]);
    expect(finding.advice.at(-1)).toMatchObject({
      commands: ['juju resolved -m prod web/0'],
      button: { label: 'Retry hook' },
    });
  });

  it('is one finding for several applications of a charm', () => {
    const applications = ['east', 'west'].map((name) => solo(`${name}/0`, failedIn('install'), { charm: 'proxy' }));
    expect(findingsWith([], applications)).toMatchObject([
      {
        applications: ['east', 'west'],
        commands: including('juju resolved -m prod east/0', 'juju resolved -m prod west/0'),
      },
    ]);
  });

  it.each([
    ['fail a hook', failedIn('start'), (log) => log.failed('start')],
    ['are blocked', blocked('Failed to start'), (log) => log.ran()],
  ])('is one finding for different charms that %s with the same line', (_, trouble, end) => {
    const records = ['east/0', 'west/0']
      .map(logOf)
      .flatMap((log) => [log.raised('OSError: x509: certificate has expired'), end(log)]);
    expect(findingsWith(records, [solo('east/0', trouble), solo('west/0', trouble)])).toMatchObject([
      { applications: ['east', 'west'] },
    ]);
  });

  it.each([
    ['warning', 'update-status on one of three units', [failedIn('update-status'), {}, {}]],
    ['warning', 'start on one of three units', [failedIn('start'), {}, {}]],
    ['critical', 'start on every unit', [failedIn('start'), failedIn('start')]],
  ])('is a %s for %s', (severity, _, units) => {
    expect(findingsWith([], [members('web', units)])).toMatchObject([{ severity }]);
  });
});
