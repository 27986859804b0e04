import { readMessage, type StatusMessage } from '../knowledge/messages';
import { ratingOf } from '../knowledge/risks';
import { isReady, podOf } from '../snapshot/pods';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application, State, Unit } from '../snapshot/status';
import { applicationOf, isLeaving, newestUnit, numberOf } from '../snapshot/units';
import type { ActionParameters } from '../snapshot/fix-commands';

/** Whatever a rule says. Juju's own `juju-` actions run any command, and the rest force, restore or give out a secret. */
const NEVER = /^juju-|force|restore|really|password|secret|credential|token|kubeconfig/;

export interface SafeAction {
  readonly unit: string;
  readonly action: string;
  readonly parameters: ActionParameters;
  /** The status that calls for it. */
  readonly state: State;
}

function isNeverRun(action: string, parameters: ActionParameters): boolean {
  return [action, ...Object.keys(parameters)].some((name) => NEVER.test(name));
}

interface CallForAction {
  readonly state: State;
  readonly shownBy?: Unit;
  readonly said: StatusMessage;
}

/** The statuses of an application for which a rule names an action. */
export function callsForAction(snapshot: Snapshot, { name, status, units }: Application): CallForAction[] {
  const states = [...units.map((shownBy) => ({ state: shownBy.workload, shownBy })), { state: status }];
  return states.flatMap((each) => {
    const said = readMessage(snapshot, { application: name, state: each.state });
    return said.rule?.action ? [{ ...each, said }] : [];
  });
}

function receiverOf({ units }: Application, { said, shownBy }: CallForAction): Unit | undefined {
  const on = said.rule?.action?.on;
  if (on === 'leader') return units.find(({ leader }) => leader);
  if (on === 'newest') return newestUnit(units);
  const { number } = said.captures;
  return number === undefined ? shownBy : units.find((unit) => numberOf(unit) === Number(number));
}

/** An action behind a hook or on a lost agent would wait, and a refresh must not go on past a unit that is unwell. */
function isFit(snapshot: Snapshot, unit: Unit, calls: readonly CallForAction[]): boolean {
  const pod = podOf(snapshot, unit);
  const means = readMessage(snapshot, { application: applicationOf(unit.name), state: unit.workload }).means;
  // A charm can be active and say that it is degraded.
  const tellsOfNoFault = means === undefined || ['fine', 'refreshing', 'refresh-paused'].includes(means);
  const isActive = unit.workload.value === 'active' && tellsOfNoFault && (!pod || isReady(pod));
  return unit.agent.value === 'idle' && !isLeaving(unit) && (isActive || calls.some(({ shownBy }) => shownBy === unit));
}

/** The action that our knowledge marks as safe for the application's present state, with its fixed parameters. */
export function safeActionOf(snapshot: Snapshot, application: Application): SafeAction | { obstacle: string } {
  const { name, units, scale = 0 } = application;
  const calls = callsForAction(snapshot, application);
  const [call] = calls;
  const named = call?.said.rule?.action;
  if (!call || !named) return { obstacle: `No action is known to be safe for ${name} as it is now.` };
  const { name: action, parameters = {} } = named;
  const rating = ratingOf(application, action);
  if ((rating !== 'repair' && rating !== 'rollout') || isNeverRun(action, parameters))
    return { obstacle: `${action} is never run from here.` };
  if (snapshot.charms?.get(name)?.actions?.includes(action) === false) {
    return { obstacle: `The charm of ${name} has no action ${action}.` };
  }
  if (units.length < scale) return { obstacle: `${name} has ${units.length} of its ${scale} units.` };
  const unfit = units.find((unit) => !isFit(snapshot, unit, calls));
  if (unfit) return { obstacle: `${unfit.name} is not active and idle, so ${action} must wait.` };
  const receiver = receiverOf(application, call);
  if (!receiver) return { obstacle: `The unit on which ${action} must run is not in ${name}.` };
  return { unit: receiver.name, action, parameters, state: call.state };
}
