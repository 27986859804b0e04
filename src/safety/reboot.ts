import { charmNameOf } from '../knowledge/families';
import { isKubernetes } from '../snapshot/applications';
import type { Snapshot } from '../snapshot/snapshot';
import type { Unit } from '../snapshot/status';
import { machineNamed, unitsOf } from '../snapshot/statuses';
import { listOf, quoted } from '../text/wording';
import { MAX_TARGETS } from './planned-change';
import { stopsOf, TOO_MANY, unitsCalled, type Misfit, type PlacedReason, type Removal, type Target } from './target';

const isOn = (id: string | undefined, host: string): boolean => id === host || id?.startsWith(`${host}/`) === true;

/** With its containers, and the subordinates of both. */
function onMachine(snapshot: Snapshot, name: string, host: string): Target {
  const units = unitsOf(snapshot).flatMap(({ unit }) => (isOn(unit.machine, host) ? unit : []));
  return { name, host, stops: stopsOf(snapshot, units) };
}

function underUnit(snapshot: Snapshot, unit: Unit): Target | Misfit {
  if (isKubernetes(snapshot)) return { name: unit.name, host: unit.name, stops: stopsOf(snapshot, [unit]) };
  if (unit.machine === undefined) return { problem: `The status gives no machine for ${unit.name}.` };
  return onMachine(snapshot, unit.name, unit.machine);
}

function targetsCalled(snapshot: Snapshot, typed: string): (Target | Misfit)[] {
  const units = unitsCalled(snapshot, typed);
  if (units.length > 0) return units.map((unit) => underUnit(snapshot, unit));
  const id = typed.replace(/^machine-(?=\d)/, '');
  const machine = onMachine(snapshot, id, id);
  if (machine.stops.length > 0 || machineNamed(snapshot, id)) return [machine];
  const problem = isKubernetes(snapshot)
    ? `The model has no unit ${quoted(typed)}. For a Kubernetes node, ask about "drain".`
    : `The model has no machine or unit ${quoted(typed)}.`;
  return [{ problem }];
}

/** Before Juju 3 a controller is no application, and only its machines' votes show it. */
function controllerReasons(snapshot: Snapshot, together: readonly Target[]): PlacedReason[] {
  const { machines = [], applications } = snapshot.status;
  if (applications.some((each) => charmNameOf(each) === 'juju-controller')) return [];
  const voters = machines.filter(({ vote }) => vote === 'has-vote' || vote === 'removing-vote');
  const goes = (id: string): boolean => together.some(({ host }) => isOn(id, host));
  const going = voters.filter(({ id }) => goes(id)).map(({ id }) => id);
  const reason = { snapshot, application: 'controller' };
  if (voters.length === 0 && snapshot.model.name === 'controller') {
    return [{ ...reason, verdict: 'unknown', why: 'The status does not show which machines run the controller.' }];
  }
  if (going.length === 0) return [];
  if (voters.length === 1) {
    return [
      { ...reason, verdict: 'disrupts', why: 'It is the only controller, so no model is managed until it is back.' },
    ];
  }
  const left = voters.filter(({ id, agent }) => agent.value === 'started' && !goes(id)).length;
  const stay = `Without ${going.length === 1 ? 'machine' : 'machines'} ${listOf(going)}, ${left} of its ${voters.length} voters would work`;
  return 2 * left > voters.length
    ? [{ ...reason, verdict: 'safe', why: `${stay}, which is a majority.` }]
    : [{ ...reason, verdict: 'unsafe', why: `${stay}, so it would lose its majority.` }];
}

/** On Kubernetes, a unit's reboot is the restart of its pod. */
export function rebootOf(snapshot: Snapshot, names: readonly string[]): Removal | Misfit {
  if (names.reduce((sum, name) => sum + (unitsCalled(snapshot, name).length || 1), 0) > MAX_TARGETS) return TOO_MANY;
  const found = names.flatMap((name) => targetsCalled(snapshot, name));
  const misfit = found.find((each) => 'problem' in each);
  const targets = found.filter((each) => 'host' in each);
  return misfit ?? { targets, otherReasons: (together) => controllerReasons(snapshot, together) };
}
