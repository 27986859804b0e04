import { applicationsOf, changeOf, couldSee, indexByIncident, traceOf, type Trace } from '../../diagnosis/change';
import type { Finding } from '../../diagnosis/finding';
import { sourcesInReach } from '../../diagnosis/reach';
import { HopError } from '../../ports/hop-error';
import type { Model } from '../../snapshot/model';
import { matchesModel } from '../../snapshot/model-pattern';
import type { Examination } from '../../collect/examine';
import type { Sifted } from '../reports/report';
import type { ScheduleContext } from '../schedule-context';
import { measure, newSnooze, snoozeKey, snoozes, type CurrentSnooze, type Snooze } from './record';
import { checkIdsOf, isAbout, stillHides } from './released';

type IsIgnored = (finding: Finding, application: string) => boolean;

/** What a look makes of a model's snoozes. */
interface Outcome {
  readonly hidden: Finding[];
  readonly ended: Snooze[];
  readonly made: CurrentSnooze[];
}

/** Gives the findings that are the same incident as an earlier one. */
export function incidentsAmong(findings: readonly Finding[]): (earlier: Trace) => Finding[] {
  const like = indexByIncident(findings.map((finding) => ({ ...traceOf(finding), finding })));
  return (earlier) => like(earlier).map(({ finding }) => finding);
}

function applySnoozes(all: readonly CurrentSnooze[], { snapshot, diagnosis }: Examination): Outcome {
  const outcome: Outcome = { hidden: [], ended: [], made: [] };
  if (all.length === 0) return outcome;
  const findingsLike = incidentsAmong(diagnosis.findings);
  const effectsLike = indexByIncident(diagnosis.findings.flatMap(({ effects }) => effects.map(traceOf)));
  for (const snooze of all) {
    const [first, ...rest] = findingsLike(snooze.mark);
    const now = first && measure([first, ...rest], snapshot);
    const change = now && changeOf(snooze.mark, now.mark);
    const isUnchanged = now ? change === 'same' && now.digest === snooze.digest : effectsLike(snooze.mark).length > 0;
    const holds = snooze.until === undefined ? isUnchanged : change !== 'worse';
    if (holds && first) outcome.hidden.push(first, ...rest);
    // With a source missing, a finding can look gone or different when it is neither.
    if (!holds && couldSee(sourcesInReach(snapshot), snooze.mark)) outcome.ended.push(snooze);
  }
  return outcome;
}

/** A snooze of version 0.1 is replaced, at the first look that finds what it hid, by one of that finding as it is. */
function applyReleased(
  all: readonly Exclude<Snooze, CurrentSnooze>[],
  { snapshot, diagnosis: { findings } }: Examination,
  isIgnored: IsIgnored,
): Outcome {
  const outcome: Outcome = { hidden: [], ended: [], made: [] };
  if (all.length === 0) return outcome;
  const findingsLike = incidentsAmong(findings);
  const replaced = new Set<Snooze>();
  for (const finding of findings) {
    const hiding = all.filter((snooze) => isAbout(snooze, finding) && stillHides(snooze, finding));
    const isCovered = (name: string): boolean =>
      isIgnored(finding, name) || hiding.some(({ application }) => application === name);
    if (!hiding[0] || !applicationsOf(finding).every(isCovered)) continue;
    outcome.hidden.push(finding);
    outcome.made.push(newSnooze(hiding[0], [finding, ...findingsLike(traceOf(finding))], snapshot));
    for (const snooze of hiding) replaced.add(snooze);
  }
  for (const snooze of all.filter((each) => couldSee(sourcesInReach(snapshot), each))) {
    const about = findings.filter((finding) => isAbout(snooze, finding));
    const holds = about.length === 0 ? snooze.until !== undefined : about.some((each) => stillHides(snooze, each));
    if (replaced.has(snooze) || !holds) outcome.ended.push(snooze);
  }
  return outcome;
}

/** Hides what is snoozed, or ignored on every application, and ends the snoozes that their findings have outgrown. */
export async function hideSnoozed(
  { store, settings }: ScheduleContext,
  model: Model,
  examination: Examination,
  all: readonly Snooze[],
): Promise<Sifted> {
  const ignores = settings.ignore.filter(({ models }) => matchesModel(models, model));
  const isIgnored: IsIgnored = (finding, name) =>
    ignores.some(({ check, application = name }) => application === name && checkIdsOf(finding).includes(check));
  const outcomes = [
    applySnoozes(
      all.filter((snooze) => 'mark' in snooze),
      examination,
    ),
    applyReleased(
      all.filter((snooze) => 'was' in snooze),
      examination,
      isIgnored,
    ),
  ];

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
  return { findings: shown, snoozed: heeded.length - shown.length, ignored: findings.length - heeded.length };
}
