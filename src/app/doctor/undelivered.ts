import { allUndelivered } from '../../operations/alerts/undelivered';
import type { Probe } from '../../operations/doctor';
import { HopError } from '../../ports/hop-error';
import type { Store } from '../../ports/store';
import { duration } from '../../text/wording';
import { failed } from './probe';

/** It names no pattern, which could give a model's name away, and says nothing of a store that cannot be read. */
export async function probeUndelivered(store: Store, now: number): Promise<Probe[]> {
  const all = await HopError.caught(allUndelivered(store));
  return (all instanceof HopError ? [] : all).map(({ channel, pattern, since, problem, next }) => {
    const which = pattern === undefined ? 'Alerts' : 'The alerts of one watch';
    return failed('Alerts', `${which} have not reached ${channel} for ${duration(now - since)}. ${problem}`, next);
  });
}
