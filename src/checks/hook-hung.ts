import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import { isKubernetes } from '../snapshot/applications';
import { sortedNames, type Group } from '../snapshot/collections';
import { juju } from '../snapshot/commands';
import type { Snapshot } from '../snapshot/snapshot';
import { statusOfUnit } from '../snapshot/statuses';
import { runningHook } from '../snapshot/units';
import { listOf, quoted } from '../text/wording';
import { lockHoldersIn, type LockHolder } from './shared/machine-lock';
import { isOlder } from './shared/progress';
import { agentLines, lasting, report, statusLines, whoIs, type Sighting } from './shared/sighting';
import { unitLog } from './shared/unit-advice';

type Match = Sighting & LockHolder;

function describe(snapshot: Snapshot, group: Group<Match>): Wording {
  const [{ application, unit }] = group;
  const waiting = sortedNames(group.flatMap((each) => each.waiting));
  const onMachine = !isKubernetes(snapshot);
  const processes = { title: 'See what the hook waits for', commands: [juju(snapshot, 'ssh', unit.name, 'ps', 'axf')] };
  return {
    summary: `${application}: ${whoIs(group, 'has', 'have')} been in the ${runningHook(unit) ?? ''} hook${lasting(snapshot, unit.agent.since)}`,
    impact: onMachine
      ? `It holds the machine's lock, so no other hook or action runs there.${waiting.length > 0 ? ` It holds up ${listOf(waiting)}.` : ''}`
      : undefined,
    certainty: 'unknown',
    cause: unit.workload.message
      ? `The charm last said ${quoted(unit.workload.message)}, and the hook has not returned.`
      : 'The hook has not returned.',
    evidence: [
      ...agentLines(group.map((each) => each.unit)),
      ...statusLines(group.map((each) => statusOfUnit(each.unit))),
    ],
    advice: [unitLog(snapshot, unit, 'See where the hook stopped'), ...(onMachine ? [processes] : [])],
  };
}

export const hookHung: Check = {
  id: 'hook-hung',
  explanation: {
    finds: 'A unit that has been running the same hook for a long time.',
    matters: 'The hook holds the lock of its machine or operator, so no other hook or action runs there.',
    fix: "Read the unit's log to see what it waits for, and mend that. Ending the hook's process makes Juju retry it.",
  },
  needs: ['times'],
  find(snapshot, { hungHookMinutes }) {
    return report(
      lockHoldersIn(snapshot)
        .filter(({ unit }) => runningHook(unit) !== undefined && isOlder(snapshot, unit.agent.since, hungHookMinutes))
        .map((holder): Match => ({ ...holder, since: holder.unit.agent.since, severity: 'warning' })),
      ({ application, unit }) => `${application} ${runningHook(unit) ?? ''}`,
      (group) => describe(snapshot, group),
      ([{ unit }]) => ({ variety: runningHook(unit) }),
    );
  },
};
