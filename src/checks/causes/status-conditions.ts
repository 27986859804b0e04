// When a row of the table of causes applies, by what the effect's status says.
import type { Condition } from '../../diagnosis/causes';
import type { Symptom } from '../../diagnosis/symptoms';
import { asksForProvider } from '../../knowledge/certificate-messages';
import { readingOf } from '../../knowledge/readings';
import { requestedRelation } from '../../knowledge/relation-messages';
import { applicationNamed } from '../../snapshot/applications';
import type { Snapshot } from '../../snapshot/snapshot';
import { needsAttention, textOf, type ReportedStatus } from '../../snapshot/statuses';
import { CLAIM_PENDING, NO_NODE } from '../shared/scheduling';

const ABOUT_ITS_POD = /\b(container|pebble|pod|image|service|workload)s?\b/;
const ABOUT_ITS_PEERS = /\b(leader|leadership|peers?|quorum|members?|primary)\b/;
const ABOUT_STORAGE = /\b(storage|volume|disk|mount)/;
const OF_THE_WHOLE = /^(refresh|no-|not-joined|degraded|split)/;
const ABOUT_CERTIFICATES = /certificat|\btls\b/;

export function statusAt(snapshot: Snapshot, { application = '', unit }: Symptom): ReportedStatus | undefined {
  const state = unit?.workload ?? applicationNamed(snapshot, application)?.status;
  return state && { application, unit, state };
}

interface Said extends ReportedStatus {
  readonly text: string;
  readonly means: string | undefined;
  /** Neither blocked nor in error, so that nearly any fault nearby can be what holds it up. */
  readonly isPassing: boolean;
}

function said(holds: (status: Said, snapshot: Snapshot) => boolean): Condition {
  return (symptom, { snapshot }) => {
    const status = statusAt(snapshot, symptom);
    if (!status) return false;
    const { application, unit, state } = status;
    const means = readingOf(snapshot, status)?.rule.means;
    return holds({ application, unit, state, means, text: textOf(state), isPassing: !needsAttention(state) }, snapshot);
  };
}

export const passing = said(({ isPassing }) => isPassing);

export const waiting = said(({ state }) => state.value === 'waiting');

export const hookFailed = said(({ text }) => text.startsWith('hook failed'));

export const podFault = said(
  ({ state, text }) => state.value === 'error' || NO_NODE.test(text) || CLAIM_PENDING.test(text),
);

export const noCertificateProvider = said(({ state }) => asksForProvider(state));

export const onlyCertificatesMissing = said(
  (status, snapshot) =>
    ABOUT_CERTIFICATES.test(status.text) &&
    (requestedRelation(snapshot, status)?.endpoints ?? []).every((name) => ABOUT_CERTIFICATES.test(name)),
);

/** An application's status about its cluster, which a finding on some of its units has read too. */
export const aboutWholeCluster = said(({ unit, means = '' }) => !unit && OF_THE_WHOLE.test(means));

/** An active or blocked unit's message is about its cluster. Any other unit's is about that unit. */
export const mayBeAboutCluster = said(({ unit, state }) => !unit || ['active', 'blocked'].includes(state.value));

/** An application keeps the last status that its leader could set. */
export const mayBeOutOfDate = said(({ isPassing, unit, means }) => isPassing || (!unit && means === 'fault'));

export const mayFollowStorage = said(
  ({ isPassing, text, means }) => isPassing || means !== 'needs-person' || ABOUT_STORAGE.test(text),
);

export const mayFollowPod = said(({ text, means }) => means === 'fault' || ABOUT_ITS_POD.test(text));

export const mayFollowCertificates = said(
  ({ isPassing, text }) => isPassing || ABOUT_CERTIFICATES.test(text) || text.startsWith('waiting'),
);

export const mayFollowPeers = said(
  ({ isPassing, text }) =>
    ABOUT_ITS_PEERS.test(text) && (isPassing || /wait|insufficient|not enough|quorum|lost|unreachable/.test(text)),
);

export const mayFollowApplication = said(
  ({ isPassing, text, means }) =>
    means !== 'needs-person' && (isPassing || means === 'fault' || /wait|upgrad|refresh/.test(text)),
);

export const mayFollowRefresh = said(
  ({ isPassing, text, means }) => !isPassing && (means === undefined || /roll ?back|downgrad|version/.test(text)),
);
