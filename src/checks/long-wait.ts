import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import type { Group } from '../snapshot/collections';
import { firstStartOf, isAnyMixed } from '../snapshot/episodes';
import type { Snapshot } from '../snapshot/snapshot';
import { gradedStatuses, isLongWait, type GradedStatus } from './shared/grades';
import { applicationsOf, lasting, report, statusLines, whoIs } from './shared/sighting';
import { explainStatuses } from './shared/status-explanation';
import { byFaultAndLevel, mostTelling, peersLeft, saying, severityOfStatuses } from './shared/status-wording';

function describe(snapshot: Snapshot, group: Group<GradedStatus>): Wording {
  const { state } = mostTelling(group);
  const told = explainStatuses(snapshot, group);
  const since = firstStartOf(snapshot, group);
  const time = lasting(snapshot, since);
  const doing =
    state.value === 'maintenance' ? 'in maintenance' : state.value === 'active' ? 'active but waiting' : 'waiting';
  const lasted = isAnyMixed(snapshot, group) ? `unwell${time}, and now ${doing}` : `${doing}${time}`;
  const what = time ? `${whoIs(group, 'has been', 'have been')} ${lasted}` : `${whoIs(group)} stuck ${doing}`;
  return {
    ...told,
    since,
    summary: `${applicationsOf(group)}: ${what}${saying(group)}`,
    impact: told.impact ?? peersLeft(snapshot, group),
    cause: time ? told.cause : `${told.cause} No hook is running that could end the wait.`,
    evidence: statusLines(group),
  };
}

export const longWait: Check = {
  id: 'long-wait',
  explanation: {
    finds: 'A unit or application that has been waiting or in maintenance for longer than a deploy or a restart takes.',
    matters: 'Juju sets no limit on a wait and shows it as harmless, while the workload does not serve there.',
    fix: "Look at what it waits for, which the finding names where it can, and then at the unit's log.",
  },
  needs: ['times'],
  find(snapshot, thresholds) {
    const waits = gradedStatuses(snapshot, thresholds).filter(isLongWait);
    return report(
      waits,
      byFaultAndLevel(snapshot, waits),
      (group) => describe(snapshot, group),
      (group) => ({ severity: severityOfStatuses(snapshot, group) }),
    );
  },
};
