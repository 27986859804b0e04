// The one line, of all that was logged, that says most about why a unit is unwell.
import { readsActive } from '../conditions/unit-health';
import { applicationNamed } from '../snapshot/applications';
import { memoized } from '../snapshot/collections';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { applicationOf, failedHook, isAgentUp } from '../snapshot/units';
import { MINUTE } from '../text/time';
import { bestOf, isQuiet, isTelling, namingOf, runsOf, templatesOf, type Candidate, type Layer } from './candidates';
import { failedRunsOf, tellingLineOfRun } from './failed-hook';
import { linesIn } from './lines';
import { tellingLineAbout } from './other-logs';
import { FEWEST_RUNS, recurrenceOf } from './recurring';
import { signatureOf, tellsOfFailure } from './signatures';
import { tellingLineOfUnit } from './unwell-unit';

/** A model under test can run update-status every few seconds, so a dated log must also span this. */
const SHORTEST_FAULT = 8 * MINUTE;

function ofCharm(snapshot: Snapshot, application: Application, unit: Unit): Candidate | undefined {
  const hook = failedHook(unit);
  if (hook !== undefined) {
    const run = failedRunsOf(runsOf(snapshot, unit), hook).at(-1);
    return run && tellingLineOfRun(snapshot, application, unit, run);
  }
  if (!isAgentUp(unit)) return ofAgent(snapshot, application, unit);
  const recurring = readsActive(unit) ? recurrenceOf(snapshot, application, unit) : undefined;
  const others = tellingLineAbout(snapshot, [application.name, unit.name]);
  return bestOf([
    // While its agent works, what Juju says of a unit is seldom why its charm is unhappy.
    others && { ...others, isTied: false, score: others.score - 3 },
    recurring ?? tellingLineOfUnit(snapshot, application, unit, 'charm'),
  ]);
}

function ofAgent(snapshot: Snapshot, application: Application, unit: Unit): Candidate | undefined {
  const host = unit.machine === undefined ? [] : [`machine ${unit.machine}`];
  const passed = runsOf(snapshot, unit).findLast(({ hook, failed }) => hook !== undefined && !failed);
  const others = tellingLineAbout(snapshot, [...host, application.name, unit.name], passed?.records.at(-1)?.time);
  return bestOf([others, tellingLineOfUnit(snapshot, application, unit, 'agent')]);
}

const tellingLines = perSnapshot((snapshot) =>
  memoized((layer: Layer) =>
    memoized((unit: Unit) => {
      const application = applicationNamed(snapshot, applicationOf(unit.name));
      return application && (layer === 'charm' ? ofCharm : ofAgent)(snapshot, application, unit);
    }),
  ),
);

export function tellingLineOf(snapshot: Snapshot, unit: Unit, layer: Layer = 'charm'): Candidate | undefined {
  return snapshot.log && tellingLines(snapshot)(layer)(unit);
}

/** A message can hold the error itself, which a rule then explains as it would in a log. */
export function errorInMessage(application: Application, { name, workload }: Unit): Candidate | undefined {
  const [own] = ['blocked', 'waiting'].includes(workload.value) ? linesIn(workload.message, false) : [];
  if (!own || !tellsOfFailure(own.text)) return undefined;
  const line = { ...own, by: 'status', level: '' } as const;
  const signature = signatureOf(line, application);
  // A word such as "timed out" is in many a message that names nothing to follow.
  const isPlain = signature.known?.rule.weight === 'grave' || namingOf(line, signature) > 0;
  return isPlain ? { line, signature, score: 0, isTied: true, author: name, quotable: true } : undefined;
}

/** The same for units that fail in the same way. A full disk is one fault, whichever file each was writing. */
export function failureKeyOf(unit: Unit, { line, signature: { known } }: Candidate): string {
  // A wrapper, a value or an address can differ in the very part that matters.
  const { id, weight, follow, there } = known?.rule ?? {};
  return id !== undefined && weight !== 'wrapper' && follow !== 'data' && there === undefined
    ? id
    : line.template.replaceAll(applicationOf(unit.name), '');
}

/** A key that applications share when they fail in the same way, and so are one incident. */
export function sharedFailureOf(snapshot: Snapshot, units: readonly Unit[]): string | undefined {
  for (const unit of snapshot.log ? units : []) {
    const telling = tellingLineOf(snapshot, unit);
    if (telling?.isTied && isTelling(telling)) return failureKeyOf(unit, telling);
  }
  return undefined;
}

/** Whether its telling line is in one update-status after another, which shows a lasting fault however new its status is. */
export function keepsFailing(snapshot: Snapshot, unit: Unit): boolean {
  const telling = tellingLineOf(snapshot, unit);
  if (!telling?.isTied || (isQuiet(telling.line) && !telling.signature.known)) return false;
  const times = runsOf(snapshot, unit)
    .filter((run) => run.hook === 'update-status' && templatesOf(run).has(telling.line.template))
    .map(({ records }) => Date.parse(records.at(-1)?.time ?? ''));
  const span = Math.max(...times) - Math.min(...times);
  return times.length >= FEWEST_RUNS && (Number.isNaN(span) || span >= SHORTEST_FAULT);
}
