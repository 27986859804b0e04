import type { Advice, Lookup, Severity } from '../../diagnosis/finding';
import { sharedFailureOf } from '../../evidence/telling-line';
import { fillAdvice, fillExplanation, fillText, type Occasion } from '../../knowledge/advice';
import { optionsNamed } from '../../knowledge/declared-names';
import { familyOf } from '../../knowledge/families';
import { variantFor } from '../../knowledge/risks';
import { applicationNamed, isKubernetes } from '../../snapshot/applications';
import { groupBy, memoized, sortedNames, type Group } from '../../snapshot/collections';
import { jujuStatus, kubectl } from '../../snapshot/commands';
import { podNameOf } from '../../snapshot/pod-places';
import type { Snapshot } from '../../snapshot/snapshot';
import { activeUnitCount, unitCount } from '../../snapshot/statuses';
import { quoted } from '../../text/wording';
import { askedFor } from './asked-for';
import type { GradedStatus } from './grades';
import { unitLog, workloadLog } from './unit-advice';

/** Of one fault on many applications, this many get their own commands. */
const MOST_APPLICATIONS_ADVISED = 3;

/** What is known of some statuses beyond their own words. With no `cause`, nothing is. */
export interface StatusExplanation {
  /** The words after "db/0 is". */
  readonly is?: string;
  readonly cause?: string;
  readonly impact?: string;
  readonly avoid?: string;
  readonly advice: readonly Advice[];
  readonly lookups: readonly Lookup[];
}

/** How many of an application's other units are active. */
export function activePeers(snapshot: Snapshot, group: readonly GradedStatus[], application: string): number {
  const own = group.filter((each) => each.application === application && each.unit && each.state.value === 'active');
  return activeUnitCount(snapshot, application) - own.length;
}

/** The status that says most: a charm's own rule before a general one, and a fault before a wait. */
export function mostTelling(group: Group<GradedStatus>): GradedStatus {
  const rank = ({ said, means }: GradedStatus): number =>
    !said.rule ? 0 : (means === 'progress' || means === 'awaits' ? 1 : 3) + Number(said.isKnown);
  return group.reduce((best, each) => (each.severity === best.severity && rank(each) > rank(best) ? each : best));
}

export function occasionOf(
  snapshot: Snapshot,
  group: readonly GradedStatus[],
  { application, said }: GradedStatus,
): Occasion {
  const alike = group.filter((each) => each.application === application && each.said.rule === said.rule);
  const units = alike.flatMap(({ unit }) => unit ?? []);
  return { snapshot, application, units, rule: said.rule, captures: said.captures, verbatim: said.from === 'user' };
}

function whereToLook(occasion: Occasion, { means, state }: GradedStatus): Advice[] {
  const { snapshot, application, units } = occasion;
  const own = applicationNamed(snapshot, application);
  const unit = units[0] ?? own?.units.find(({ leader }) => leader) ?? own?.units[0];
  if (!unit)
    return [{ title: 'Look at the application', commands: [jujuStatus(snapshot, ['--relations'], [application])] }];
  if (state.value === 'error' && isKubernetes(snapshot)) {
    const pod = podNameOf(snapshot, unit);
    return [
      {
        title: 'See what its pod lacks',
        commands: [kubectl(snapshot, 'describe', ...(pod === undefined ? ['pods'] : ['pod', pod]))],
      },
    ];
  }
  const inspect = fillAdvice(occasion, familyOf(own)?.inspect).slice(0, 1);
  const ofWorkload =
    inspect.length === 0 && (means === 'fault' || means === 'degraded') ? workloadLog(snapshot, unit) : [];
  return [...inspect, unitLog(snapshot, unit), ...ofWorkload];
}

function explainOne(snapshot: Snapshot, group: Group<GradedStatus>): StatusExplanation {
  const status = mostTelling(group);
  const { said, application, means, state } = status;
  const occasion = occasionOf(snapshot, group, status);
  const told = variantFor(occasion) ?? said.rule;
  const known = fillExplanation(occasion, told ?? {});
  const is = told?.is && fillText(occasion, told.is);
  if (known.advice.length > 0 && said.from !== 'vocabulary') {
    const readsLog = known.advice.some(({ kind }) => kind === 'read-log');
    const needsLog =
      !readsLog &&
      known.advice.flatMap(({ commands }) => commands).length < 4 &&
      means !== 'needs-person' &&
      means !== 'locked' &&
      means !== 'refresh-paused';
    const log = needsLog ? occasion.units.slice(0, 1).map((unit) => unitLog(snapshot, unit)) : [];
    return { ...known, is, advice: [...known.advice, ...log], lookups: [] };
  }

  // No rule that was read from source says what to do, so the message itself has to.
  const mayAsk = means === 'needs-person' || (means === undefined && state.value === 'blocked');
  const asked =
    state.value === 'error'
      ? undefined
      : askedFor(snapshot, status, mayAsk || optionsNamed(snapshot, status).length > 0);
  const advice = [...(asked?.advice ?? []), ...known.advice];
  const lookups: Lookup[] = mayAsk || asked ? [{ kind: 'charms' }] : [];
  return {
    is,
    cause:
      !said.isKnown && asked && means === 'needs-person' && known.advice.length === 0
        ? asked.cause
        : (known.cause ?? asked?.cause),
    impact: known.impact,
    avoid: known.avoid ?? asked?.avoid,
    advice: [...advice, ...whereToLook(occasion, status).slice(asked ? -1 : 0)],
    lookups: isKubernetes(snapshot) && !mayAsk ? [...lookups, { kind: 'services' }, { kind: 'claims' }] : lookups,
  };
}

/** Joins the steps that several applications share, under one title each. */
export function joinAdvice(advice: readonly Advice[]): Advice[] {
  return [...groupBy(advice, ({ title, button }) => button ?? title).values()].map((alike) => ({
    ...alike[0],
    commands: [...new Set(alike.flatMap(({ commands }) => commands))],
  }));
}

export function explainStatuses(snapshot: Snapshot, group: Group<GradedStatus>): StatusExplanation {
  const [first = group, ...rest] = [...groupBy(group, ({ application }) => application).values()];
  const main = explainOne(snapshot, first);
  const others = rest.slice(0, MOST_APPLICATIONS_ADVISED - 1).flatMap((own) => explainOne(snapshot, own).advice);
  return { ...main, advice: joinAdvice([...main.advice, ...others]) };
}

/** Critical where the rule says that the service is down, and every unit of some application shows it. */
export function severityOfStatuses(snapshot: Snapshot, group: Group<GradedStatus>): Severity {
  const grave = group.filter(({ said, severity }) => severity !== 'info' && said.rule?.severity === 'critical');
  const isDown = [...groupBy(grave, ({ application }) => application)].some(
    ([application, own]) => own.some(({ unit }) => !unit) || own.length >= unitCount(snapshot, application),
  );
  return isDown ? 'critical' : group[0].severity;
}

/** `: “its message”`, or `; db/0 says “its message”` where the units disagree. */
export function saying(group: Group<GradedStatus>): string {
  const { unit, state } = mostTelling(group);
  const alike = group.every((each) => each.state.message === state.message);
  return state.message && `${alike ? ':' : `; ${unit?.name ?? 'it'} says`} ${quoted(state.message, 100)}`;
}

/** A key that the applications of one charm share when they say the same things, or any that log the same failure, so that they are one finding. */
export function sameFaultKeys<Status extends GradedStatus>(
  snapshot: Snapshot,
  statuses: readonly Status[],
): (status: Status) => string {
  const keys = new Map<string, string>();
  const gistOf = memoized((message: string) => message.slice(0, 200).replace(/\d+/g, '0'));
  for (const [application, own] of groupBy(statuses, (each) => each.application)) {
    const said = own.map(({ state }) => `${state.value} ${gistOf(state.message)}`);
    const charm = applicationNamed(snapshot, application)?.charm;
    const logged = sharedFailureOf(
      snapshot,
      own.flatMap(({ unit }) => unit ?? []),
    );
    keys.set(application, logged ?? (charm === undefined ? application : `${charm}\n${sortedNames(said).join('\n')}`));
  }
  return ({ application }) => keys.get(application) ?? application;
}

/** The same, with an application's own status apart from its units', since each has a cause of its own. */
export function byFaultAndLevel(
  snapshot: Snapshot,
  statuses: readonly GradedStatus[],
): (status: GradedStatus) => string {
  const sameFault = sameFaultKeys(snapshot, statuses);
  return (status) => `${sameFault(status)} ${String(!status.unit)}`;
}
