// A failure that a unit logs again and again while it reads active. Healthy charms log errors for ever, so a line counts
// only if it names a failure and stands out: against the unit's peers, its own past, or what any healthy unit logs.
import { groupBy, memoized } from '../snapshot/collections';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { bestOf, depthOf, isLoggedIn, isQuiet, runsOf, templatesOf, wellPeersOf, type Candidate } from './candidates';
import { linesOfRecord, linesOfRun, type LogLine, type Run } from './runs';
import { isHarmless, signatureOf, strengths, type Signature } from './signatures';

/** In fewer runs than this, it may be a start-up or a rollout. */
export const FEWEST_RUNS = 3;

/** Hooks that run as a unit is set up, when what it needs is not there yet. */
const SETTING_UP = /^(?:install|start|leader-|upgrade-charm)|-(?:created|joined|attached|ready)$/;

export interface Recurrence extends Candidate {
  readonly runs: number;
  /** What it stands out against. */
  readonly contrast: 'peers' | 'past' | 'any-unit';
}

function namesFailure(line: LogLine, { strength, known }: Signature): boolean {
  if (known && known.rule.weight !== 'wrapper') return !isQuiet(line) || known.rule.weight === 'grave';
  return strength === strengths.signature && (line.level === 'ERROR' || line.level === 'CRITICAL');
}

/** Whether something that came at these places in a list is not yet overdue at its end, as a nightly failure is not. */
function isDueAgain(places: readonly number[], length: number): boolean {
  const gaps = places.slice(1).map((place, at) => place - (places[at] ?? 0));
  return length - 1 - (places.at(-1) ?? 0) < Math.min(...gaps.slice(-FEWEST_RUNS));
}

/** The hook that logged it still does, or it comes only now and then. Otherwise the unit has got over it. */
function goesOn(line: LogLine, showing: readonly Run[], all: readonly Run[]): boolean {
  const last = showing.at(-1);
  const again = all.findLast(({ hook }) => hook === last?.hook);
  const places = showing.map((run) => all.indexOf(run));
  return (again !== undefined && templatesOf(again).has(line.template)) || isDueAgain(places, all.length);
}

function findRecurrence(snapshot: Snapshot, application: Application, unit: Unit): Recurrence | undefined {
  const runs = runsOf(snapshot, unit).filter(({ hook, failed }) => hook !== undefined && !failed);
  const settled = runs.filter(({ hook = '' }) => !SETTING_UP.test(hook));
  if (settled.length < FEWEST_RUNS) return undefined;
  const sightings = settled.flatMap((run) =>
    linesOfRun(run).flatMap((line) => (line.by === 'juju' ? [] : { line, run })),
  );
  const peers = wellPeersOf(snapshot, application, unit);

  const found = [...groupBy(sightings, ({ line }) => line.template).values()].flatMap((alike): Recurrence[] => {
    const showing = [...new Set(alike.map(({ run }) => run))];
    const { line } = alike.at(-1) ?? alike[0];
    if (showing.length < FEWEST_RUNS || !goesOn(line, showing, runs)) return [];
    const signature = signatureOf(line, application);
    if (!namesFailure(line, signature) || isHarmless(line)) return [];

    const hooks = new Set(showing.map(({ hook }) => hook));
    const isComparable = (run: Run): boolean => hooks.has(run.hook);
    const before = settled.slice(0, settled.indexOf(alike[0].run));
    const isExplained = signature.strength === strengths.explained;
    // A leader does work that its peers do not, and a hook that never ran before has no past.
    const contrasts = [
      ['peers', !unit.leader && peers.some((own) => own.some(isComparable)) && !isLoggedIn(peers.flat(), line)],
      ['past', before.some(isComparable) || (isExplained && before.length > 0 && !hooks.has('update-status'))],
      ['any-unit', signature.known?.rule.weight === 'grave' && !isQuiet(line)],
    ] as const;
    const [contrast] = contrasts.find(([, holds]) => holds) ?? [];
    const isOnlyInABurst = !hooks.has('update-status') && !isSpreadOut(showing, runs);
    if (contrast === undefined || isOnlyInABurst) return [];
    const common = { isTied: true, author: unit.name, quotable: snapshot.log?.quotable ?? false };
    return [{ ...common, line, signature, score: signature.strength + depthOf(line), runs: showing.length, contrast }];
  });
  return bestOf(found);
}

/** One change sets off many hooks in a row. An update-status between two runs shows that minutes have passed. */
function isSpreadOut(showing: readonly Run[], all: readonly Run[]): boolean {
  const [first = 0, last = 0] = [showing[0], showing.at(-1)].map((run) => all.findIndex((each) => each === run));
  return all.slice(first, last).some(({ hook }) => hook === 'update-status');
}

const recurrences = perSnapshot((snapshot) =>
  memoized((application: Application) => memoized((unit: Unit) => findRecurrence(snapshot, application, unit))),
);

export function recurrenceOf(snapshot: Snapshot, application: Application, unit: Unit): Recurrence | undefined {
  return recurrences(snapshot)(application)(unit);
}

/** The controller's workers whose failure stops something that a model needs. Others fail for ever in a closed network. */
const NEEDED_WORKER = /remoterelation|crossmodel|provisioner|firewaller|secret/;

/** An error that one of those workers logs again at each restart, and that a rule explains. */
export function controllerRecurrenceOf({ log }: Snapshot): (Candidate & { readonly times: number }) | undefined {
  const records = log?.records ?? [];
  const sightings = records.flatMap((record, at) => {
    const isNeeded =
      record.level === 'ERROR' && record.entity?.startsWith('controller-') && NEEDED_WORKER.test(record.module ?? '');
    return isNeeded ? linesOfRecord(record).map((line) => ({ line, at })) : [];
  });
  const found = [...groupBy(sightings, ({ line }) => line.template).values()].flatMap((alike) => {
    const { line, at } = alike.at(-1) ?? alike[0];
    const signature = signatureOf(line, undefined);
    // Its last is nearer to the end of the log than to its first.
    const isLasting = alike.length >= FEWEST_RUNS && records.length - 1 - at < at - alike[0].at;
    if (!isLasting || signature.strength < strengths.explained || isHarmless(line)) return [];
    const common = { isTied: true, author: 'the controller', quotable: log?.quotable ?? false };
    return [{ ...common, line, signature, score: alike.length, times: alike.length }];
  });
  return bestOf(found);
}
