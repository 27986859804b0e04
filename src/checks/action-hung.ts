import type { Check } from '../diagnosis/check';
import type { Draft } from '../diagnosis/draft';
import { isJuju2, juju } from '../snapshot/commands';
import { taskRunningIn } from '../snapshot/juju-messages';
import type { Snapshot } from '../snapshot/snapshot';
import { runningHook } from '../snapshot/units';
import { oneLine } from '../text/wording';
import { lockHoldersIn, type LockHolder } from './shared/machine-lock';
import { isOlder } from './shared/progress';
import { lasting, stateText } from './shared/sighting';

function draftOf(snapshot: Snapshot, { application, unit }: LockHolder): Draft {
  const { since } = unit.agent;
  const action = taskRunningIn(unit.agent)?.action;
  const what = action === undefined ? 'a command' : `the action ${oneLine(action, 80)}`;
  const list = isJuju2(snapshot)
    ? juju(snapshot, 'show-action-status')
    : juju(snapshot, 'operations', '--units', unit.name, '--status', 'running');
  return {
    severity: 'warning',
    variety: action,
    applications: [application],
    units: [unit.name],
    since,
    summary: `${application}: ${unit.name} has been running ${what}${lasting(snapshot, since)}`,
    cause: 'Someone started it, and it has not ended.',
    certainty: 'unknown',
    avoid: 'Cancelling it before you know what it does: a restore or an upgrade that is cut short can lose data.',
    evidence: [`${unit.name}: ${stateText(unit.agent)}`],
    advice: [{ title: 'Find the task, and see when it last logged progress', commands: [list] }],
  };
}

export const actionHung: Check = {
  id: 'action-hung',
  explanation: {
    finds: 'A unit that has been running the same action, or a command from juju exec, for hours.',
    matters: 'Hooks wait behind it, and a hook that had failed reads as well meanwhile.',
    fix: 'See whether the task still makes progress. Cancel it only if it is safe to cut short.',
  },
  needs: ['times'],
  find: (snapshot, { actionMinutes }) =>
    lockHoldersIn(snapshot)
      .filter(({ unit }) => runningHook(unit) === undefined && taskRunningIn(unit.agent))
      .filter(({ unit }) => isOlder(snapshot, unit.agent.since, actionMinutes))
      .map((holder) => draftOf(snapshot, holder)),
};
