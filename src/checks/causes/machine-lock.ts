import type { Follow } from '../../diagnosis/causes';
import { likeliest, type SymptomIndex } from '../../diagnosis/symptoms';
import { groupBy, perObject } from '../../snapshot/collections';
import { episodeOf } from '../../snapshot/episodes';
import { timeBetween } from '../../snapshot/times';
import { isLeaving } from '../../snapshot/units';
import { MINUTE } from '../../text/time';

/** A unit that was waiting this long before the lock was taken has a cause of its own. */
const HEAD_START = 10 * MINUTE;

const holdersByMachine = perObject((others: SymptomIndex) =>
  groupBy(others.foundBy(['hook-hung', 'action-hung']), ({ unit }) => unit?.machine),
);

/** A hook or an action that does not end holds its machine's lock, so no other unit there can get on. */
export const holderOfMachineLock: Follow = ({ application = '', unit }, others) => {
  if (unit?.machine === undefined) return undefined;
  const holder = likeliest(holdersByMachine(others).get(unit.machine) ?? []);
  if (!holder || holder.unit === unit) return undefined;
  if (unit.agent.value !== 'idle' || isLeaving(unit)) return holder;
  const { start } = episodeOf(others.snapshot, { application, unit, state: unit.workload });
  return timeBetween(start, holder.unit?.agent.since) > HEAD_START ? undefined : holder;
};
