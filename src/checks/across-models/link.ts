// Joins the diagnoses of several models, so that one incident is told from its cause wherever it is felt.
import {
  compareSeverity,
  isAlarm,
  LONGEST_CAUSE,
  worstSeverity,
  type Diagnosis,
  type Finding,
} from '../../diagnosis/finding';
import { groupBy, sortedNames } from '../../snapshot/collections';
import { fullName, type ModelName } from '../../snapshot/model';
import { offeringModelFinder } from '../../snapshot/offers';
import type { Snapshot } from '../../snapshot/snapshot';
import { listOf, shorten } from '../../text/wording';
import { causesAcrossModels, type FarCause } from './causes';
import { withEmptyOffer } from './empty-offers';
import { tiesOf } from './ties';
import { withUnusedOffer } from './unused-offers';

interface Diagnosed {
  readonly snapshot: Snapshot;
  readonly diagnosis: Diagnosis;
}

interface Placed {
  readonly model: ModelName;
  readonly finding: Finding;
}

type Dependants = NonNullable<Finding['dependants']>;

const nameOf = (model: ModelName): string => fullName(model) ?? 'an unnamed model';

/** A summary starts with its subject, which need not be named twice. */
function withoutSubject(summary: string, subject: string): string {
  return summary.startsWith(`${subject}: `) ? summary.slice(subject.length + 2) : summary;
}

function asEffect(finding: Finding, { cause: far, offer, application, model }: FarCause<Placed>): Finding {
  const { id, summary, cause, certainty, trail, avoid, advice } = far.finding;
  const offered = `${offer.name} is an offer of ${application} in ${nameOf(model)}`;
  const behind = nameOf(far.model) === nameOf(model) ? '' : `, which is held up by a fault in ${nameOf(far.model)}`;
  const fault = behind ? summary : withoutSubject(summary, application);
  // Unless the offer's own status shows the fault, that the one follows from the other is inferred.
  const isInferred = !finding.applications.includes(offer.name);
  const own = finding.check === 'hook-failed' && finding.certainty !== 'unknown' ? ` Here: ${finding.cause}` : '';
  return {
    ...finding,
    causedIn: { model: nameOf(far.model), id },
    cause: shorten(`${offered}${behind} (${fault}). ${cause}${own}`, LONGEST_CAUSE),
    certainty: isInferred && certainty === 'shown' ? 'likely' : certainty,
    trail: [...finding.trail, { subject: offer.name, fact: offered, source: 'status' }, ...trail],
    avoid: avoid ?? finding.avoid,
    // A button acts on the model of the report that it is in.
    advice: [
      ...advice.map((each) => ({ ...each, button: undefined })),
      ...finding.advice.filter(({ kind }) => kind === 'retry-hook'),
    ],
  };
}

/** By model, from the alarms that one cause has elsewhere. */
export function dependantsOf(effects: readonly { model: ModelName; applications: readonly string[] }[]): Dependants {
  return [...groupBy(effects, ({ model }) => nameOf(model))].map(([model, own]) => ({
    model,
    applications: sortedNames(own.flatMap(({ applications }) => applications)),
  }));
}

/** `web in east:portal`. */
export function listDependants(dependants: Dependants): string {
  const each = dependants.map(({ model, applications }) =>
    applications.length > 0 ? `${listOf(applications, 3)} in ${model}` : model,
  );
  return listOf(each, 3);
}

/** A cause is as bad as the worst thing that it does. */
function asCause(finding: Finding, effects: readonly (readonly [Placed, FarCause<Placed>])[]): Finding {
  const dependants = dependantsOf(
    effects.map(([{ model }, { offer }]) => ({ model, applications: offer.applications })),
  );
  const severity = worstSeverity([finding, ...effects.map(([effect]) => effect.finding)]);
  return {
    ...finding,
    severity,
    dependants,
    impact: `${finding.impact} Through its offers it holds up ${listDependants(dependants)}.`.trimStart(),
  };
}

/** Gives each alarm that follows from another model's its `causedIn` and that cause, and the cause its `dependants`. */
export function linkModels<Each extends Diagnosed>(all: readonly Each[]): Each[] {
  if (all.length < 2) return [...all];
  const alarms = all.flatMap(({ snapshot, diagnosis }) =>
    diagnosis.findings
      .filter(isAlarm)
      .map((finding) => ({ model: snapshot.model, finding, ties: tiesOf(snapshot, finding) })),
  );
  const causes = causesAcrossModels(
    alarms,
    all.map(({ snapshot }) => snapshot.model),
  );
  const linked = new Map<Finding, Finding>();
  for (const [{ finding }, cause] of causes) linked.set(finding, asEffect(finding, cause));
  for (const [{ finding }, effects] of groupBy([...causes], ([, { cause }]) => cause))
    linked.set(finding, asCause(finding, effects));

  const providers = all.map(({ snapshot }) => snapshot).filter(({ status }) => status.offers);
  const offeringModel = offeringModelFinder(all.map(({ snapshot }) => ({ ...snapshot.model, snapshot })));
  const explained = (snapshot: Snapshot, finding: Finding): Finding => {
    if (!isAlarm(finding)) return finding;
    return finding.check === 'missing-relation'
      ? withUnusedOffer(snapshot, finding, providers)
      : withEmptyOffer(snapshot, finding, (url) => offeringModel(snapshot.model, url)?.snapshot);
  };
  return all.map((each) => {
    const findings = each.diagnosis.findings
      .map((finding) => linked.get(finding) ?? explained(each.snapshot, finding))
      .sort((a, b) => compareSeverity(a.severity, b.severity));
    return findings.every((finding, index) => finding === each.diagnosis.findings[index])
      ? each
      : { ...each, diagnosis: { ...each.diagnosis, findings } };
  });
}
