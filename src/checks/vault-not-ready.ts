import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import type { Group } from '../snapshot/collections';
import type { Snapshot } from '../snapshot/snapshot';
import { gradedStatuses, type GradedStatus } from './shared/grades';
import { report, statusLines, whoIs } from './shared/sighting';
import { explainStatuses } from './shared/status-explanation';
import { activePeers } from './shared/status-wording';

function isServing(snapshot: Snapshot, group: Group<GradedStatus>): boolean {
  return activePeers(snapshot, group, group[0].application) > 0;
}

function describe(snapshot: Snapshot, group: Group<GradedStatus>): Wording {
  const [{ application }] = group;
  const { is = 'not ready', impact, ...told } = explainStatuses(snapshot, group);
  // Only the leader issues.
  const isStandby = isServing(snapshot, group) && group.every(({ unit }) => unit && !unit.leader);
  return {
    ...told,
    summary: `${application}: ${whoIs(group)} ${is}`,
    impact:
      impact ??
      (isStandby
        ? 'Other units still serve, but with less redundancy.'
        : 'Its clients get no new certificates or secrets from it.'),
    evidence: statusLines(group),
  };
}

/** A Vault that waits for its keys will not get them by itself, so only a rule's own patience holds the alarm back. */
function isLocked({ said, severity }: GradedStatus): boolean {
  return said.means === 'locked' && (severity !== 'info' || said.rule?.when.forMinutes === undefined);
}

export const vaultNotReady: Check = {
  id: 'vault-not-ready',
  explanation: {
    finds: 'A Vault that is sealed, not initialised, not authorised, without a CA, or not running.',
    matters: 'It issues no certificates or secrets, so its clients wait. Only a person with the keys can change that.',
    fix: 'Initialise, unseal or authorise it, as the finding says. Keys and tokens must never pass through chat.',
  },
  needs: ['units'],
  find: (snapshot, thresholds) =>
    report(
      gradedStatuses(snapshot, thresholds)
        .filter(isLocked)
        .map((each): GradedStatus => ({ ...each, severity: 'warning' })),
      ({ application, said }) => `${application} ${said.rule?.id ?? ''}`,
      (group) => describe(snapshot, group),
      (group) => ({ severity: isServing(snapshot, group) ? 'warning' : 'critical' }),
    ),
};
