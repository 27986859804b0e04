import type { Check } from '../diagnosis/check';
import type { Draft } from '../diagnosis/draft';
import type { Severity } from '../diagnosis/finding';
import type { Thresholds } from '../diagnosis/thresholds';
import { applicationNamed } from '../snapshot/applications';
import { sortedNames } from '../snapshot/collections';
import { jujuStatus } from '../snapshot/commands';
import { consumedOfferNamed } from '../snapshot/offers';
import { ageOf, type Snapshot } from '../snapshot/snapshot';
import type { Relation, State } from '../snapshot/status';
import { shellLine } from '../text/shell';
import { quoted } from '../text/wording';
import { hasStartingUnit, isBusy, isOlder } from './shared/progress';
import { lasting, stateText } from './shared/sighting';

const UNFINISHED = 'A unit at one end has not finished its hooks for this relation.';

const meanings = new Map([
  ['error', { is: 'is in error', cause: 'Juju cannot keep it up.' }],
  ['suspended', { is: 'is suspended', cause: "The offer's owner suspended it, or took away this model's access." }],
  ['suspending', { is: 'is being suspended', cause: UNFINISHED }],
  ['broken', { is: 'is being removed', cause: UNFINISHED }],
  [
    'joining',
    { is: 'is still joining', cause: 'No unit has entered it. Across models, check the link between the controllers.' },
  ],
]);

/** A relation joins only when both ends have units that run, and it does no harm while both are content. */
function shouldHaveJoined(snapshot: Snapshot, ends: readonly string[]): boolean {
  const local = ends.flatMap((name) => applicationNamed(snapshot, name) ?? []);
  const running = local.every(({ name, units }) => units.length > 0 && !hasStartingUnit(snapshot, name));
  return running && (local.length < ends.length || local.some(({ status }) => status.value !== 'active'));
}

function severityOf(snapshot: Snapshot, state: State, ends: string[], thresholds: Thresholds): Severity | undefined {
  if (state.value === 'error' || state.value === 'suspended') return 'warning';
  const old = isOlder(snapshot, state.since, thresholds.relationMinutes);
  if (state.value === 'joining')
    return old && ends.length > 1 && shouldHaveJoined(snapshot, ends) ? 'warning' : undefined;
  // With no times, a removal during which no hook runs has stalled.
  const stalled = ageOf(snapshot, state.since) === undefined && !ends.some((name) => isBusy(snapshot, name));
  return old || stalled ? 'warning' : 'info';
}

function draftOf(snapshot: Snapshot, { endpoints, status }: Relation, thresholds: Thresholds): Draft | undefined {
  const meaning = meanings.get(status?.value ?? '');
  if (!status || !meaning) return undefined;
  const ends = sortedNames(endpoints.map(({ application }) => application));
  const severity = severityOf(snapshot, status, ends, thresholds);
  if (!severity) return undefined;
  const key = endpoints.map(({ application, name }) => (name ? `${application}:${name}` : application)).join(' ');
  const [url] = ends.flatMap((name) => consumedOfferNamed(snapshot, name)?.url ?? []);
  const offering = url === undefined ? 'OFFERING-MODEL' : url.replace(/\.[^.]{1,200}$/, '');
  const resume = {
    title: "In the offering model, find the relation's id and resume it",
    commands: [shellLine('juju', 'offers', '-m', offering), shellLine('juju', 'resume-relation', '-m', offering, 'ID')],
  };
  const look = {
    title: 'Look at the units at both ends',
    commands: [jujuStatus(snapshot, ['--relations'], ends)],
  };
  const leaving = status.value === 'broken';
  return {
    severity,
    variety: status.value,
    subjects: [{ kind: 'relation', name: sortedNames(key.split(' ')).join(' ') }],
    applications: ends,
    units: [],
    summary: `${ends.join(' and ')}: their relation ${meaning.is}`,
    certainty: status.value === 'suspended' ? 'shown' : status.message ? 'likely' : 'unknown',
    cause: status.message ? `${meaning.cause} Juju says ${quoted(status.message)}` : meaning.cause,
    ...(leaving && { avoid: 'juju remove-relation --force: it skips the hooks that clean up after it.' }),
    evidence: [`Relation ${key}: ${stateText(status)}${lasting(snapshot, status.since)}`],
    advice: [status.value === 'suspended' ? resume : look],
  };
}

export const relationBroken: Check = {
  id: 'relation-broken',
  explanation: {
    finds: 'A relation that is in error or suspended, or that is stuck while joining or being removed.',
    matters: 'No data passes over it, and one that is stuck on its way out cannot be added again.',
    fix: 'Resume a suspended relation from the offering model. For a stuck one, mend the unit that holds it; do not force it.',
  },
  needs: ['relations', 'relation-states'],
  find: (snapshot, thresholds) =>
    (snapshot.status.relations ?? []).flatMap((relation) => draftOf(snapshot, relation, thresholds) ?? []),
};
