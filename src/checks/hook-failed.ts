import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import type { Advice } from '../diagnosis/finding';
import { buttonFor } from '../diagnosis/remedy-request';
import { sharedFailureOf, tellingLineOf } from '../evidence/telling-line';
import { applicationNamed, kindOf } from '../snapshot/applications';
import { groupBy, sortedNames, type Group } from '../snapshot/collections';
import { juju, logName } from '../snapshot/commands';
import { failedRunOf } from '../snapshot/failed-hooks';
import { saysHookFailed } from '../snapshot/juju-messages';
import { ageOf, type Snapshot } from '../snapshot/snapshot';
import { applicationsNotActiveAndIdle, unitCount } from '../snapshot/statuses';
import { earliest, timeBetween } from '../snapshot/times';
import { isLeaving } from '../snapshot/units';
import { MINUTE } from '../text/time';
import { count, duration, listOf, oneLine } from '../text/wording';
import { MAX_STEPS, operatorLogCommand, retryCommand } from '../snapshot/fix-commands';
import { canRetry, failuresOf, resolutionObstacles, type Failure } from '../conditions/hook-resolution';
import { applicationsOf, lasting, linesOfFirst, report, type Sighting } from './shared/sighting';

const MOST_LOGS = 3;
const MOST_BUTTONS = 3;

type Match = Sighting & Failure & { readonly application: string };

function evidenceOf(snapshot: Snapshot, { unit }: Failure): string {
  const { message } = saysHookFailed(unit.workload) ? unit.workload : unit.agent;
  // Juju 4.0 leaves the workload's time as it was before the failure.
  const age = ageOf(snapshot, unit.agent.since);
  const name = isLeaving(unit) ? `${unit.name} (dying)` : unit.name;
  return `${name}: ${oneLine(message)}${age === undefined || unit.agent.value === 'executing' ? '' : `, ${duration(age)} ago`}`;
}

/** The status dates only the last retry, so it tells for how long only where earlier failures are known. */
function summaryOf(snapshot: Snapshot, group: Group<Match>): string {
  const [{ unit, hook }] = group;
  const start = earliest(group.map((each) => failedRunOf(snapshot, each.unit)?.start));
  const isRepeated = timeBetween(start, earliest(group.map((each) => each.unit.agent.since))) > MINUTE;
  const time = isRepeated ? lasting(snapshot, start) : '';
  const what =
    group.length === 1 ? `${unit.name} ${time && 'has '}failed its ${hook} hook` : count(group.length, 'failed hook');
  return `${applicationsOf(group)}: ${what}${time}`;
}

function impactOf(snapshot: Snapshot, failures: readonly Match[]): string[] {
  const these = failures.length === 1 ? 'The unit' : 'These units';
  if (failures.every(({ unit }) => isLeaving(unit))) return [`${these} cannot finish leaving the model.`];
  const leader = failures.find(({ unit }) => unit.leader);
  const isPartial = leader && failures.length > 1 && failures.length < unitCount(snapshot, leader.application);
  return isPartial ? [`The leader, ${leader.unit.name}, is among them.`] : [];
}

function readLogs(snapshot: Snapshot, group: Group<Match>): Advice {
  const commands = group.slice(0, MOST_LOGS).map(({ application, unit }) => {
    const own = applicationNamed(snapshot, application);
    return own && kindOf(snapshot, own) === 'podspec'
      ? operatorLogCommand(snapshot, application)
      : juju(
          snapshot,
          'debug-log',
          '--include',
          logName(snapshot, unit),
          '--replay',
          '--no-tail',
          '--level',
          'WARNING',
        );
  });
  return { kind: 'read-log', title: 'Read why it failed', commands: [...new Set(commands)] };
}

function retries(snapshot: Snapshot, group: Group<Match>, when: string, premature?: true): Advice[] {
  const byApplication = [...groupBy(group.filter(canRetry), ({ application }) => application)];
  return byApplication.slice(0, MOST_BUTTONS).map(([application, own], at) => ({
    kind: 'retry-hook',
    title: `${at === 0 ? `${when}retry` : 'Retry'} the hook${byApplication.length > 1 ? ` of ${application}` : ''}${own.length > MAX_STEPS ? `, ${MAX_STEPS} units at a time` : ''}`,
    commands: own.slice(0, MAX_STEPS).map(({ unit }) => retryCommand(snapshot, unit.name)),
    button: { ...buttonFor({ remedy: 'retry-hook', application }), premature },
  }));
}

/** A service is taken for down when no unit of it runs hooks, unless they failed only at their periodic look. */
function isOutage(snapshot: Snapshot, group: Group<Match>): boolean {
  const stopped = group.filter(({ unit, hook }) => !isLeaving(unit) && hook !== 'update-status');
  return [...groupBy(stopped, ({ application }) => application)].some(
    ([name, own]) =>
      own.length >= (applicationNamed(snapshot, name)?.units.filter((unit) => !isLeaving(unit)).length ?? 0),
  );
}

function describe(snapshot: Snapshot, group: Group<Match>): Wording {
  const hooks = listOf(sortedNames(group.map(({ hook }) => hook)), 4);
  const obstacles = new Set(group.flatMap(({ obstacle }) => (obstacle ? resolutionObstacles[obstacle] : [])));
  const isUseless = group.some(({ unit }) => tellingLineOf(snapshot, unit)?.signature.known?.rule.retry === 'useless');
  return {
    summary: summaryOf(snapshot, group),
    impact: [...impactOf(snapshot, group), ...obstacles].join(' '),
    cause: `The charm exited with an error in ${hooks}.`,
    certainty: 'unknown',
    evidence: linesOfFirst(group, (failure) => evidenceOf(snapshot, failure)),
    advice: [
      readLogs(snapshot, group),
      ...(isUseless
        ? retries(snapshot, group, 'A retry is useless until that is mended. Then ', true)
        : retries(snapshot, group, 'Once the cause is mended, ')),
    ],
  };
}

export const hookFailed: Check = {
  id: 'hook-failed',
  explanation: {
    finds:
      "Units whose charm exited with an error in a hook, with the exception from the unit's log where it can be read.",
    matters: 'Such a unit runs no other hook, so it ignores every change, and if it is dying it cannot leave.',
    fix: 'Mend the cause, then retry with juju resolved. Skip a hook only on a dying unit whose retry failed.',
  },
  needs: ['units', 'asked-log'],
  find(snapshot) {
    const keys = new Map<string, string>();
    const failures = applicationsNotActiveAndIdle(snapshot).flatMap((application) => {
      const own = failuresOf(snapshot, application).map(({ unit, hook, obstacle }): Match => {
        return { unit, hook, obstacle, application: application.name, severity: 'warning' };
      });
      // Applications that fail with the same error, or those of one charm in the same hooks, are one incident.
      const error = sharedFailureOf(
        snapshot,
        own.map(({ unit }) => unit),
      );
      const hooks = sortedNames(own.map(({ hook }) => hook)).join();
      if (own.length > 0) keys.set(application.name, error ?? `${application.charm ?? application.name} ${hooks}`);
      return own;
    });
    return report(
      failures,
      ({ application }) => keys.get(application),
      (group) => describe(snapshot, group),
      (group) => ({
        severity: isOutage(snapshot, group) ? 'critical' : 'warning',
        variety: sortedNames(group.map(({ hook }) => hook)).join(),
        whenFolded: () => ({ advice: retries(snapshot, group, 'Last, ', true)[0] }),
      }),
    );
  },
};
