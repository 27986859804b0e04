// What `--wait` waits for, and what of a model stands in its way.
import type { Examination } from '../collect/examine';
import { isAlarm, type Finding } from '../diagnosis/finding';
import type { Unsettled } from '../diagnosis/unsettled';
import { applicationNamed } from '../snapshot/applications';
import { groupBy } from '../snapshot/collections';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import { unitsOnMachine } from '../snapshot/statuses';
import { applicationOf } from '../snapshot/units';
import { listOf, unitRanges } from '../text/wording';
import { failing, type ReportOptions } from './options';

export interface Goal extends Pick<ReportOptions, 'failOn'> {
  /** Without these, every application. */
  readonly application?: readonly string[];
  /** The state in which an application is to end, by its name. */
  readonly expect?: ReadonlyMap<string, string>;
}

export interface Obstacles {
  readonly findings: readonly Finding[];
  readonly parts: readonly Unsettled[];
  /** Applications that are awaited and are absent, empty or in another state. A sentence each. */
  readonly unmet: readonly string[];
}

/** A leader may set its application's status and leave the units active. */
function isIn({ status, units }: Application, state: string): boolean {
  const allowed = status.value === state ? [state, 'active'] : [state];
  return units.length > 0 && units.every(({ workload }) => allowed.includes(workload.value));
}

function unmetIn(snapshot: Snapshot, { application: named = [], expect = new Map() }: Goal): string[] {
  const unmet = [...new Set([...named, ...expect.keys()])].flatMap((name) => {
    const [application, state] = [applicationNamed(snapshot, name), expect.get(name)];
    if (!application) return `${name}: there is no such application`;
    if (application.units.length === 0) return `${name}: it has no units`;
    return state === undefined || isIn(application, state) ? [] : `${name}: not every unit is ${state}`;
  });
  // A wait that starts before `juju deploy` has reached the controller, or on the wrong model, must not pass.
  const isEmpty = snapshot.status.applications.every(({ units }) => units.length === 0);
  return unmet.length === 0 && isEmpty ? ['The model has no units'] : unmet;
}

/** Whether an alarm is about this part. `--fail-on` then decides whether the part may stay as it is. */
function coveredBy(alarms: readonly Finding[]): (part: Unsettled) => boolean {
  const all = alarms.flatMap((alarm) => [alarm, ...alarm.effects]);
  const units = new Set(all.flatMap((each) => each.units));
  const applications = new Set(all.flatMap((each) => each.applications));
  const machines = new Set(alarms.flatMap((each) => each.machines));
  return ({ kind, name, application = '' }) =>
    kind === 'unit' ? units.has(name) : kind === 'machine' ? machines.has(name) : applications.has(application);
}

export function obstaclesTo(goal: Goal, { snapshot, diagnosis }: Examination): Obstacles {
  const { application: named, expect = new Map<string, string>(), failOn } = goal;
  const isAwaited = (name: string): boolean => !named || named.includes(name) || expect.has(name);
  const isExcused = (name = ''): boolean => {
    const [application, state = 'active'] = [applicationNamed(snapshot, name), expect.get(name)];
    return state !== 'active' && application !== undefined && isIn(application, state);
  };

  function counts({ applications, machines, effects }: Finding): boolean {
    if (applications.length === 0) return !named || machines.length === 0;
    const affected = [...applications, ...effects.flatMap((effect) => effect.applications)];
    return !applications.every(isExcused) && affected.some(isAwaited);
  }

  function matters({ kind, name, application, isOfWorkload }: Unsettled): boolean {
    if (kind === 'machine')
      return !named || unitsOnMachine(snapshot, name).some((unit) => isAwaited(applicationOf(unit.name)));
    return kind === 'model' || (isAwaited(application ?? '') && !(isOfWorkload && isExcused(application)));
  }

  const findings = diagnosis.findings.filter(counts);
  const isCovered = coveredBy(findings.filter(isAlarm));
  return {
    findings: failing(findings, failOn),
    parts: diagnosis.unsettled.filter((part) => matters(part) && !(part.isStopped && isCovered(part))),
    unmet: unmetIn(snapshot, goal),
  };
}

/** Why the wait goes on. Empty once the model has settled. */
export function reasonsOf({ findings, parts, unmet }: Obstacles): string[] {
  const states = [...groupBy(parts, ({ kind, state }) => `${kind} ${state}`).values()].map((group) => {
    const [{ kind, state }] = group;
    const names = group.map(({ name }) => name);
    const subject = kind === 'unit' ? unitRanges(names) : listOf(names);
    return `${kind === 'unit' || kind === 'application' ? '' : `${kind} `}${subject}: ${state}`;
  });
  return [...findings.map(({ summary }) => summary), ...states, ...unmet];
}
