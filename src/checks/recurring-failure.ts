import { readsActive } from '../conditions/unit-health';
import type { Check } from '../diagnosis/check';
import type { Draft, Wording } from '../diagnosis/draft';
import { controllerRecurrenceOf, recurrenceOf, type Recurrence } from '../evidence/recurring';
import type { Group } from '../snapshot/collections';
import type { Snapshot } from '../snapshot/snapshot';
import type { Unit } from '../snapshot/status';
import { applicationsNotActiveAndIdle } from '../snapshot/statuses';
import { applicationsOf, linesOfFirst, report, whoIs, type Sighting } from './shared/sighting';
import { checkController, unitLog, workloadLog } from './shared/unit-advice';

type Match = Sighting & { readonly unit: Unit; readonly recurrence: Recurrence };

const contrasts: Record<Recurrence['contrast'], string> = {
  peers: 'its peers do not',
  past: 'it did not before',
  'any-unit': 'no healthy unit does',
};

function evidenceOf({ unit, recurrence }: Match): string {
  return `${unit.name} has logged it in ${recurrence.runs} hooks, and ${contrasts[recurrence.contrast]}`;
}

function describe(snapshot: Snapshot, group: Group<Match>): Wording {
  const [first] = group;
  return {
    summary: `${applicationsOf(group)}: ${whoIs(group, 'reads active, but keeps', 'read active, but keep')} logging a failure`,
    impact: `${evidenceOf(first)}.`,
    cause: 'Its log has an error that recurs.',
    certainty: 'unknown',
    evidence: linesOfFirst(group, evidenceOf),
    advice: [...workloadLog(snapshot, first.unit), unitLog(snapshot, first.unit)],
  };
}

/** Where anything is unwell, the controller's error is evidence for that finding and no alarm of its own. */
function ofController(snapshot: Snapshot): Draft[] {
  const recurrence = controllerRecurrenceOf(snapshot);
  const isAllActive = (): boolean =>
    applicationsNotActiveAndIdle(snapshot).length === 0 &&
    snapshot.status.remoteApplications.every(({ status }) => status.value === 'active');
  if (!recurrence || !isAllActive()) return [];
  const draft: Draft = {
    severity: 'warning',
    applications: [],
    units: [],
    summary: `${snapshot.model.name ?? 'The model'}: all reads active, but the controller keeps logging a failure`,
    cause: 'One of its workers for this model fails at each start.',
    certainty: 'unknown',
    evidence: [`The controller has logged it ${recurrence.times} times`],
    advice: [checkController(snapshot)],
  };
  return [draft];
}

export const recurringFailure: Check = {
  id: 'recurring-failure',
  explanation: {
    finds: 'An active unit that logs the same failure in hook after hook, where its peers or its own past do not.',
    matters: 'A charm can catch an error and stay active, while backups, alerts or the workload itself do not work.',
    fix: 'Mend what the line names. If it is harmless here, snooze the finding or ignore it.',
  },
  needs: ['asked-log'],
  find(snapshot) {
    const matches = (snapshot.log ? snapshot.status.applications : []).flatMap((application) =>
      application.units.flatMap((unit): Match[] => {
        const recurrence = readsActive(unit) && recurrenceOf(snapshot, application, unit);
        return recurrence ? [{ application: application.name, unit, recurrence, severity: 'warning' }] : [];
      }),
    );
    const ofUnits = report(
      matches,
      ({ application = '', recurrence }) => recurrence.line.template.replaceAll(application, ''),
      (group) => describe(snapshot, group),
    );
    return [...ofUnits, ...ofController(snapshot)];
  },
};
