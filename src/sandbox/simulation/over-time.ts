// What Juju and a charm do by themselves as time passes. It is worked out from the clock, so it needs no timers.
import { isAtLeast } from '../../snapshot/version';
import { SECOND } from '../../text/time';
import type { HookFailure, Moment, SimStatus, SimUnit } from './state';
import type { Scene } from './world';

/** Juju waits this long after the first failure, twice as long after each retry, and never more than the longest. */
const FIRST_DELAY = 5 * SECOND;
const LONGEST_DELAY = 300 * SECOND;

/** From the end of its delay, a retry takes this long to start and as long again to fail. */
const RETRY_STEP = 70;

/** More than anyone asks a controller for. */
const MOST_KEPT = 500;

type Entry = SimUnit['history'][number];

export function setStatus(
  { world, controller }: Scene,
  unit: SimUnit,
  of: Entry['of'],
  value: string,
  message = '',
): void {
  const isRepeat = of === 'workload' && unit.workload.value === value && unit.workload.message === message;
  if (isRepeat && !isAtLeast(controller.version, '4.0')) {
    unit.workload = { ...unit.workload, setAgainAt: world.now() };
    return;
  }
  unit.history = [...unit.history.slice(-MOST_KEPT), pastOf(unit[of], of)];
  unit[of] = { value, message, since: world.now() };
}

/** Up to 3.6 a repeat moves the time of the history's entry, and not that of the status. */
export function pastOf({ value, message, since, setAgainAt }: SimStatus, of: Entry['of']): Entry {
  return { of, value, message, since: setAgainAt ?? since };
}

/** Plays the update-status hook of each charm that sets its status there. */
export function setStatusesAgain(scene: Scene): void {
  for (const unit of scene.model.applications.flatMap(({ units }) => units)) {
    if (!unit.setsAgain || unit.failure) continue;
    const { value, message } = unit.workload;
    if (unit.setsAgain === 'through-maintenance') setStatus(scene, unit, 'workload', 'maintenance', 'Checking');
    setStatus(scene, unit, 'workload', value, message);
  }
}

/** When the last few of Juju's own retries began. They all fail, since nobody has mended anything. */
function retriesOf({ world, model }: Scene, unit: SimUnit, failure: HookFailure, most: number): Moment[] {
  const isRunning = unit.life === 'alive' && unit.agent.value === 'idle' && !failure.interrupted;
  if (!isRunning || model.retriesHooks === false) return [];
  const starts: Moment[] = [];
  for (let [delay, at] = [FIRST_DELAY, failure.since + FIRST_DELAY + RETRY_STEP]; at <= world.now();) {
    starts.push(at);
    delay = Math.min(2 * delay, LONGEST_DELAY);
    const period = delay + 2 * RETRY_STEP;
    // A hook that has failed for weeks has thousands of retries that nobody asks for.
    const skipped = delay === LONGEST_DELAY ? Math.floor((world.now() - at) / period) - most : 0;
    at += period * (1 + Math.max(skipped, 0));
  }
  return starts.slice(-most);
}

/** The agent's entries from a failure to the present. Juju never shows update-status as running. */
export function attemptsOf(scene: Scene, unit: SimUnit, failure: HookFailure, most = MOST_KEPT / 2): Entry[] {
  const { hook } = failure;
  const failed = (since: Moment): Entry => ({ of: 'agent', value: 'error', message: `hook failed: "${hook}"`, since });
  const retries = hook === 'update-status' ? [] : retriesOf(scene, unit, failure, most);
  const entries = retries.flatMap((since): Entry[] => [
    { of: 'agent', value: 'executing', message: `running ${hook} hook`, since },
    failed(since + RETRY_STEP),
  ]);
  return [failed(failure.since), ...entries.filter(({ since }) => since <= scene.world.now())];
}

/** The unit as Juju shows it: its error is dated by the last retry, and does not show while one runs. */
export function duringRetries(scene: Scene, unit: SimUnit): SimUnit {
  const last = unit.failure && attemptsOf(scene, unit, unit.failure, 1).at(-1);
  if (!unit.failure || !last) return unit;
  return last.value === 'error'
    ? { ...unit, failure: { ...unit.failure, since: last.since } }
    : { ...unit, agent: last, failure: undefined };
}
