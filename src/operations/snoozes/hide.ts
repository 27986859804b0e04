import { applicationsOf, changeOf, couldSee, indexBySameFinding, traceOf, type Trace } from '../../diagnosis/change';
import type { Finding } from '../../diagnosis/finding';
import { sourcesInReach } from '../../diagnosis/reach';
import { HopError } from '../../ports/hop-error';
import { applicationNamed } from '../../snapshot/applications';
import type { Model } from '../../snapshot/model';
import { matchesModel } from '../../snapshot/model-pattern';
import type { Snapshot } from '../../snapshot/snapshot';
import { applicationOf } from '../../snapshot/units';
import type { Examination } from '../../collect/examine';
import type { VisibleFindings } from '../reports/report';
import type { ScheduleContext } from '../schedule-context';
import { digestOf, measure, newSnooze, snoozeKey, snoozes, type Snooze } from './record';

/** What a look makes of a model's snoozes. */
interface Outcome {
  readonly hidden: Finding[];
  readonly ended: Snooze[];
  readonly made: Snooze[];
}

/** Gives the findings that continue an earlier one. */
export function sameFindingsAmong(findings: readonly Finding[]): (earlier: Trace) => Finding[] {
  const like = indexBySameFinding(findings.map((finding) => ({ ...traceOf(finding), finding })));
  return (earlier) => like(earlier).map(({ finding }) => finding);
}

/** Juju hides a unit's failed hook while it runs anything, and its whole status while its agent is lost. */
function isMasked({ applications }: Trace, snapshot: Snapshot): boolean {
  const units = applications.flatMap((name) => applicationNamed(snapshot, name)?.units ?? []);
  return units.some(({ agent }) => agent.value === 'executing' || agent.value === 'lost');
}

function applySnoozes(all: readonly Snooze[], { snapshot, diagnosis }: Examination): Outcome {
  const outcome: Outcome = { hidden: [], ended: [], made: [] };
  if (all.length === 0) return outcome;
  const findingsLike = sameFindingsAmong(diagnosis.findings);
  const effectsLike = indexBySameFinding(diagnosis.findings.flatMap(({ effects }) => effects.map(traceOf)));
  for (const snooze of all) {
    const [first, ...rest] = findingsLike(snooze.mark);
    const now = first && measure([first, ...rest], snapshot);
    const change = now && changeOf(snooze.mark, now.mark);
    const isUnchanged = now ? change === 'same' && now.digest === snooze.digest : effectsLike(snooze.mark).length > 0;
    const holds = snooze.until === undefined ? isUnchanged : change !== 'worse';
    if (holds && first) outcome.hidden.push(first, ...rest);
    // With a source missing, a finding can look gone or different when it is neither.
    const isInSight = couldSee(sourcesInReach(snapshot), snooze.mark) && (first ?? !isMasked(snooze.mark, snapshot));
    if (!holds && isInSight) outcome.ended.push(snooze);
  }
  return outcome;
}

function isFindingOf({ unmatched, application, digest }: Snooze, finding: Finding): boolean {
  if (!unmatched?.checks.includes(finding.check) || !applicationsOf(finding).includes(application)) return false;
  return (
    digest === digestOf([...finding.units.filter((unit) => applicationOf(unit) === application), ...finding.machines])
  );
}

/** Replaces each unmatched snooze by one of its finding. One that lasts until a change ends if there is none. */
function matchSnoozes(all: readonly Snooze[], { snapshot, diagnosis: { findings } }: Examination): Outcome {
  const outcome: Outcome = { hidden: [], ended: [], made: [] };
  for (const snooze of all) {
    const finding = findings.find((each) => isFindingOf(snooze, each));
    if (finding) {
      outcome.hidden.push(finding);
      outcome.made.push(newSnooze(snooze, [finding, ...sameFindingsAmong(findings)(traceOf(finding))], snapshot));
    }
    const mayReturn = snooze.until !== undefined || !couldSee(sourcesInReach(snapshot), snooze.mark);
    if (finding ?? !mayReturn) outcome.ended.push(snooze);
  }
  return outcome;
}

export interface Silenced extends VisibleFindings {
  readonly snoozedFindings: readonly Finding[];
}

/** Hides what is snoozed, or ignored on every application, and ends the snoozes that their findings have outgrown. */
export async function hideSnoozed(
  { store, settings }: ScheduleContext,
  model: Model,
  examination: Examination,
  all: readonly Snooze[],
): Promise<Silenced> {
  const ignores = settings.ignore.filter(({ models }) => matchesModel(models, model));
  const isIgnored = (finding: Finding, name: string): boolean =>
    ignores.some(({ check, application = name }) => application === name && check === finding.check);
  const [matched, unmatched] = [all.filter((each) => !each.unmatched), all.filter((each) => each.unmatched)];
  const outcomes = [applySnoozes(matched, examination), matchSnoozes(unmatched, examination)];

  const record = async ({ made, ended }: Outcome): Promise<void> => {
    await Promise.all(made.map((snooze) => snoozes.put(store, snoozeKey(model.uuid, snooze), snooze)));
    await Promise.all(ended.map((snooze) => store.delete(snoozeKey(model.uuid, snooze))));
  };
  // What cannot be stored is worked out again at the next look.
  await Promise.all(outcomes.map((outcome) => HopError.caught(record(outcome))));

  const { findings } = examination.diagnosis;
  const hidden = new Set(outcomes.flatMap((outcome) => outcome.hidden));
  const heeded = findings.filter((finding) => !applicationsOf(finding).every((name) => isIgnored(finding, name)));
  const shown = heeded.filter((finding) => !hidden.has(finding));
  const snoozedFindings = heeded.filter((finding) => hidden.has(finding));
  return {
    findings: shown,
    snoozedFindings,
    snoozed: snoozedFindings.length,
    ignored: findings.length - heeded.length,
  };
}
