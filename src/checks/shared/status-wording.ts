import type { Severity } from '../../diagnosis/finding';
import { sharedFailureOf } from '../../evidence/telling-line';
import type { Occasion } from '../../knowledge/advice';
import { applicationNamed } from '../../snapshot/applications';
import { groupBy, memoized, sortedNames, type Group } from '../../snapshot/collections';
import type { Snapshot } from '../../snapshot/snapshot';
import { activeUnitCount, unitCount } from '../../snapshot/statuses';
import { count, quoted } from '../../text/wording';
import type { GradedStatus } from './grades';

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

/** What is left of an application beside these units, where that is not plain from the summary. */
export function peersLeft(snapshot: Snapshot, group: Group<GradedStatus>): string | undefined {
  const [{ application, unit, state }] = group;
  if (!unit || unitCount(snapshot, application) === 1) return undefined;
  const peers = activePeers(snapshot, group, application);
  if (peers > 0) return `${count(peers, 'other unit is', 'other units are')} active.`;
  return state.value === 'active' ? undefined : `No unit of ${application} is active.`;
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
