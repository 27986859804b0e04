import { applicationNamed } from './applications';
import { append, concatenated, memoized, type Group } from './collections';
import { textOf } from './juju-messages';
import { perSnapshot, type Snapshot } from './snapshot';
import type { Application, Machine, State, Unit } from './status';
import { applicationOf, isLeaving } from './units';

/** What a unit says of its workload, or what an application says that none of its units does. */
export interface ReportedStatus {
  readonly application: string;
  readonly unit?: Unit;
  readonly state: State;
}

export function statusOfUnit(unit: Unit): ReportedStatus {
  return { application: applicationOf(unit.name), unit, state: unit.workload };
}

export function needsAttention({ value }: State): boolean {
  return value === 'blocked' || value === 'error';
}

/** Juju derives an application's status from its units unless the leader sets one. A table may cut or omit its message. */
function repeatsUnit({ status, units }: Application): boolean {
  const text = textOf(status).replace(/\.\.\.$/, '');
  return units.some(
    ({ workload }) => workload.value === status.value && (status.value === 'error' || textOf(workload).includes(text)),
  );
}

/** Nearly every unit of a large model is active and idle, and most checks need look only at the others. */
const notActiveAndIdleIn = perSnapshot(({ status }) => {
  const applications: Application[] = [];
  const units: { application: string; unit: Unit }[] = [];
  for (const application of status.applications) {
    const before = units.length;
    for (const unit of application.units) {
      const isQuiet =
        unit.workload.value === 'active' && unit.agent.value === 'idle' && unit.upgradingFrom === undefined;
      if (!isQuiet || isLeaving(unit)) units.push({ application: application.name, unit });
    }
    const isQuiet = application.status.value === 'active' && !isLeaving(application) && application.scale !== 0;
    if (!isQuiet || units.length > before) applications.push(application);
  }
  return { applications, units };
});

/** The units that are anything but active, idle, staying and on their application's charm. */
export function unitsNotActiveAndIdle(snapshot: Snapshot): readonly { application: string; unit: Unit }[] {
  return notActiveAndIdleIn(snapshot).units;
}

/** The applications that have such a unit, or that are themselves not active, leaving or scaled to nothing. */
export function applicationsNotActiveAndIdle(snapshot: Snapshot): readonly Application[] {
  return notActiveAndIdleIn(snapshot).applications;
}

/** All but the active ones. */
export const statusesOf = perSnapshot((snapshot): ReportedStatus[] =>
  concatenated(
    applicationsNotActiveAndIdle(snapshot).map((each): ReportedStatus[] => [
      ...each.units
        .filter(({ workload }) => workload.value !== 'active')
        .map((unit) => ({ application: each.name, unit, state: unit.workload })),
      ...(each.status.value === 'active' || repeatsUnit(each) ? [] : [{ application: each.name, state: each.status }]),
    ]),
  ),
);

export const unitsOf = perSnapshot(({ status }) => {
  const all: { application: string; unit: Unit }[] = [];
  for (const { name, units } of status.applications) for (const unit of units) all.push({ application: name, unit });
  return all;
});

const unitsByName = perSnapshot(({ status }) => {
  const byName = new Map<string, Unit>();
  for (const { units } of status.applications) units.forEach((unit) => byName.set(unit.name, unit));
  return byName;
});

export function unitNamed(snapshot: Snapshot, name: string | undefined): Unit | undefined {
  return name === undefined ? undefined : unitsByName(snapshot).get(name);
}

const machinesById = perSnapshot(({ status: { machines = [] } }) => {
  const byId = new Map<string, Machine>();
  for (const machine of machines) byId.set(machine.id, machine);
  return byId;
});

export function machineNamed(snapshot: Snapshot, id: string | undefined): Machine | undefined {
  return id === undefined ? undefined : machinesById(snapshot).get(id);
}

export function unitCount(snapshot: Snapshot, application: string): number {
  return applicationNamed(snapshot, application)?.units.length ?? 0;
}

const unitsByMachine = perSnapshot(({ status }) => {
  const byMachine = new Map<string | undefined, Group<Unit>>();
  for (const { units } of status.applications) for (const unit of units) append(byMachine, unit.machine, unit);
  return byMachine;
});

export function unitsOnMachine(snapshot: Snapshot, id: string): readonly Unit[] {
  return unitsByMachine(snapshot).get(id) ?? [];
}

const activeCounts = perSnapshot((snapshot) =>
  memoized(
    (name: string) =>
      applicationNamed(snapshot, name)?.units.filter(({ workload }) => workload.value === 'active').length ?? 0,
  ),
);

export function activeUnitCount(snapshot: Snapshot, application: string): number {
  return activeCounts(snapshot)(application);
}
