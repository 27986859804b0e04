// A failure that a unit logs again and again while it reads active. Healthy charms log errors for ever, so a line counts
// only if it names a failure and stands out: against the unit's peers, its own past, or what any healthy unit logs.
import { groupBy, memoized } from '../snapshot/collections';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { bestOf, depthOf, isLoggedIn, isQuiet, runsOf, templatesOf, wellPeersOf, type Candidate } from './candidates';
import { linesOfRun, type LogLine, type Run } from './runs';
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

/** Each hook that logged it still does. One that has run once more without it has got over it. */
function goesOn(line: LogLine, showing: readonly Run[], all: readonly Run[]): boolean {
  const last = showing.at(-1);
  const again = all.findLast(({ hook }) => hook === last?.hook);
  return again !== undefined && templatesOf(again).has(line.template);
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
      ['any-unit', signature.known?.rule.weight === 'grave'],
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
