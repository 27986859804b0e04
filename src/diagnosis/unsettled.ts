// The one definition of a settled model, for the verdict and for `--wait`. It is judged from states and not from
// findings, so that a state which no check knows is never taken for a good one.
import { readMessage } from '../knowledge/messages';
import { isReady } from '../snapshot/pods';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application, Machine, State, Unit } from '../snapshot/status';
import { isAgentUp, isLeaving, runningHook } from '../snapshot/units';
import { count } from '../text/wording';

/** One part of a model that has not come to rest in working order. */
export interface Unsettled {
  readonly kind: 'model' | 'application' | 'unit' | 'machine' | 'pod';
  readonly name: string;
  readonly application?: string;
  readonly state: string;
  /** It has stopped in a bad state, as a blocked unit has, and is not on its way to another. */
  readonly isStopped?: boolean;
  /** It is only the workload that is not well: Juju has nothing left to do for it. */
  readonly isOfWorkload?: boolean;
}

type Reason = Pick<Unsettled, 'state' | 'isStopped' | 'isOfWorkload'> | undefined;

const REMOVAL = { state: 'being removed' };

const worded = ({ value, message }: State): string => (message ? `${value}: ${message}` : value || 'no state');

function unitReason(snapshot: Snapshot, application: string, unit: Unit): Reason {
  const { agent, workload, upgradingFrom } = unit;
  if (isLeaving(unit)) return REMOVAL;
  if (['allocating', 'rebooting'].includes(agent.value)) return { state: agent.value };
  // Juju runs update-status every few minutes for ever.
  if (agent.value === 'executing' && runningHook(unit) !== 'update-status')
    return { state: agent.message || agent.value };
  if (upgradingFrom !== undefined) return { state: `still on ${upgradingFrom}` };
  const isNormal =
    ['active', 'unknown'].includes(workload.value) ||
    readMessage(snapshot, { application, state: workload }).isCalledNormal;
  if (!isNormal) {
    const isPassing = ['maintenance', 'waiting', 'allocating'].includes(workload.value);
    return { state: worded(workload), isStopped: !isPassing, isOfWorkload: true };
  }
  return isAgentUp(unit) ? undefined : { state: `agent ${worded(agent)}`, isStopped: true };
}

function applicationReason(application: Application, showsAllUnits: boolean): Reason {
  if (isLeaving(application)) return REMOVAL;
  const { scale = 0, units } = application;
  const live = units.filter(({ workload }) => workload.value !== 'terminated').length;
  return showsAllUnits && live < scale ? { state: `${count(live, 'unit')} of ${scale}` } : undefined;
}

function machineReason(machine: Machine): Reason {
  if (isLeaving(machine)) return REMOVAL;
  const { value } = machine.agent;
  return value === 'started' ? undefined : { state: value, isStopped: value !== 'pending' };
}

export function* unsettledParts(snapshot: Snapshot): Generator<Unsettled> {
  const { status, namespace } = snapshot;
  const { model, applications, machines = [], unitsOmitted = false } = status;
  if (model.status && ['busy', 'destroying'].includes(model.status.value)) {
    yield { kind: 'model', name: model.name ?? '', state: worded(model.status) };
  }
  for (const each of applications) {
    for (const unit of each.units) {
      const reason = unitReason(snapshot, each.name, unit);
      if (reason) yield { kind: 'unit', name: unit.name, application: each.name, ...reason };
    }
    const reason = applicationReason(each, !unitsOmitted);
    if (reason) yield { kind: 'application', name: each.name, application: each.name, ...reason };
  }
  for (const machine of machines) {
    const reason = machineReason(machine);
    if (reason) yield { kind: 'machine', name: machine.id, ...reason };
  }
  for (const pod of namespace?.pods ?? []) {
    if (pod.role === 'other' || /^(?:Failed|Succeeded)$/.test(pod.phase) || isReady(pod)) continue;
    yield {
      kind: 'pod',
      name: pod.name,
      application: pod.application,
      state: 'not ready',
      isStopped: true,
      isOfWorkload: true,
    };
  }
}

export function isSettled(snapshot: Snapshot): boolean {
  return unsettledParts(snapshot).next().done === true;
}
