// When a row of the table of causes applies, by what the effect's status says.
import type { Condition } from '../../diagnosis/causes';
import type { Symptom } from '../../diagnosis/symptoms';
import { readMessage, type StatusMessage } from '../../knowledge/messages';
import { requestedRelation } from '../../knowledge/relation-requests';
import { applicationNamed } from '../../snapshot/applications';
import { saysHookFailed } from '../../snapshot/juju-messages';
import { readPodMessage } from '../../snapshot/pod-messages';
import type { Snapshot } from '../../snapshot/snapshot';
import { needsAttention, type ReportedStatus } from '../../snapshot/statuses';

const OF_THE_WHOLE = /^(refresh|no-|not-joined|degraded|split)/;
const CERTIFICATE_ENDPOINT = /certificat|\btls\b/;

export function statusAt(
  snapshot: Snapshot,
  { application = '', unit }: Pick<Symptom, 'application' | 'unit'>,
): ReportedStatus | undefined {
  const state = unit?.workload ?? applicationNamed(snapshot, application)?.status;
  return state && { application, unit, state };
}

interface ReadStatus extends ReportedStatus {
  readonly said: StatusMessage;
  readonly means: string | undefined;
  /** Neither blocked nor in error, so that nearly any fault nearby can be what holds it up. */
  readonly isPassing: boolean;
}

function whereStatus(holds: (status: ReadStatus, snapshot: Snapshot) => boolean): Condition {
  return (symptom, { snapshot }) => {
    const status = statusAt(snapshot, symptom);
    if (!status) return false;
    const { application, unit, state } = status;
    const said = readMessage(snapshot, status);
    return holds({ application, unit, state, said, means: said.means, isPassing: !needsAttention(state) }, snapshot);
  };
}

export const passing = whereStatus(({ isPassing }) => isPassing);

export const waiting = whereStatus(({ state }) => state.value === 'waiting');

export const hookFailed = whereStatus(({ state }) => saysHookFailed(state));

export const podFault = whereStatus(({ state }, snapshot) => {
  const { hasNoNode, isClaimPending } = readPodMessage(snapshot, state.message);
  return state.value === 'error' || hasNoNode || isClaimPending;
});

export const noCertificateProvider = whereStatus(({ said }) => said.speaksOf('no-certificate-authority'));

export const onlyCertificatesMissing = whereStatus(
  (status, snapshot) =>
    status.said.speaksOf('certificates') &&
    (requestedRelation(snapshot, status)?.endpoints ?? []).every((name) => CERTIFICATE_ENDPOINT.test(name)),
);

/** An application's status about its cluster, which a finding on some of its units has read too. */
export const aboutWholeCluster = whereStatus(({ unit, means = '' }) => !unit && OF_THE_WHOLE.test(means));

/** An active or blocked unit's message is about its cluster. Any other unit's is about that unit. */
export const mayBeAboutCluster = whereStatus(({ unit, state }) => !unit || ['active', 'blocked'].includes(state.value));

/** An application keeps the last status that its leader could set. */
export const mayBeOutOfDate = whereStatus(({ isPassing, unit, means }) => isPassing || (!unit && means === 'fault'));

export const mayFollowStorage = whereStatus(
  ({ isPassing, said, means }) => isPassing || means !== 'needs-person' || said.speaksOf('storage'),
);

export const mayFollowBug = whereStatus(({ means }) => means !== 'needs-person' && means !== 'locked');

export const mayFollowPod = whereStatus(({ said, means }) => means === 'fault' || said.speaksOf('pod'));

export const mayFollowCertificates = whereStatus(
  ({ isPassing, said }) => isPassing || said.speaksOf('certificates', 'only-a-wait'),
);

export const mayFollowPeers = whereStatus(
  ({ isPassing, said }) => said.speaksOf('peers') && (isPassing || said.speaksOf('wait', 'shortage')),
);

export const mayFollowApplication = whereStatus(
  ({ isPassing, said, means }) =>
    means !== 'needs-person' && (isPassing || means === 'fault' || said.speaksOf('wait', 'refresh')),
);

export const mayFollowRefresh = whereStatus(
  ({ isPassing, said, means }) => !isPassing && (means === undefined || said.speaksOf('rollback')),
);
