import { sideOf } from '../../snapshot/past-states';
import type { State } from '../../snapshot/status';
import { MINUTE } from '../../text/time';
import { listOf, quoted } from '../../text/wording';

/** One thing that happened. `count` is how often it did so in a row, from `at` to `lastAt`. */
export interface HistoryEntry {
  readonly at: string;
  readonly what: string;
  readonly count: number;
  readonly lastAt: string;
}

type Dated = State & { readonly since: string };

export function describeState({ value, message }: State): string {
  return message === '' ? value : `${value}: ${quoted(message, 200)}`;
}

function hookOf({ value, message }: State): string | undefined {
  return value === 'executing' ? message.replace(/^running | hook(?: for .{0,200})?$/g, '') || 'a hook' : undefined;
}

const isSame = (a: State | undefined, b: State | undefined): boolean =>
  a?.value === b?.value && a?.message === b?.message;

/** Many charms pass through `maintenance` in every update-status hook, which Juju itself does not record. */
function isBlip(states: readonly Dated[], index: number, before: State | undefined): boolean {
  const [state, next] = [states[index], states.slice(index + 1).find(({ value }) => value !== 'maintenance')];
  if (state?.value !== 'maintenance' || !next || sideOf(next) === 'agent') return false;
  return (!before || isSame(before, next)) && Date.parse(next.since) - Date.parse(state.since) < MINUTE;
}

/** Without update-status, an agent's return to idle, and a workload that says again what it said before. */
function withoutNoise(all: readonly Dated[]): Dated[] {
  const states = all.filter((state) => hookOf(state) !== 'update-status');
  let workload: State | undefined;
  let isBroken = false;
  return states.filter((state, index) => {
    if (sideOf(state) === 'workload') {
      if (isSame(state, workload) || isBlip(states, index, workload)) return false;
      workload = state;
      return true;
    }
    const hasRecovered = isBroken && state.value === 'idle';
    if (state.value !== 'executing') isBroken = state.value === 'error' || state.value === 'failed';
    // The failure that follows says that the hook ran.
    const fails = state.value === 'executing' && states[index + 1]?.value === 'error';
    return state.value === 'idle' ? hasRecovered : !fails;
  });
}

/** What a unit's status history tells from `since` on. Earlier states serve to tell what is news. */
export function stepsOf(history: readonly State[], since: string): HistoryEntry[] {
  const dated = history.filter((state): state is Dated => state.since !== undefined);
  const steps: (HistoryEntry & { hooks?: Set<string> })[] = [];
  for (const state of withoutNoise(dated).filter((each) => Date.parse(each.since) >= Date.parse(since))) {
    const [at, hook, last] = [state.since, hookOf(state), steps.at(-1)];
    const what = state.value === 'idle' ? 'is out of error' : describeState(state);
    if (hook !== undefined) {
      const isBurst = last?.hooks && Date.parse(at) - Date.parse(last.lastAt) < 2 * MINUTE;
      const hooks = new Set([...(isBurst ? (last.hooks ?? []) : []), hook]);
      const step = { at: isBurst ? last.at : at, what: `ran ${listOf([...hooks], 4)}`, count: 1, lastAt: at, hooks };
      steps.splice(steps.length - (isBurst ? 1 : 0), 1, step);
    } else if (last?.what === what) {
      steps.splice(-1, 1, { ...last, count: last.count + 1, lastAt: at });
    } else {
      steps.push({ at, what, count: 1, lastAt: at });
    }
  }
  return steps.map(({ at, what, count, lastAt }) => ({ at, what, count, lastAt }));
}
