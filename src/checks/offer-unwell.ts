import type { Check } from '../diagnosis/check';
import type { Draft } from '../diagnosis/draft';
import { subjectsNamed } from '../diagnosis/subjects';
import type { Thresholds } from '../diagnosis/thresholds';
import { episodeOf } from '../snapshot/episodes';
import { consumersOf } from '../snapshot/offers';
import type { Snapshot } from '../snapshot/snapshot';
import type { RemoteApplication } from '../snapshot/status';
import { listOf, quoted } from '../text/wording';
import { offerEvidence, offeringModelAdvice, whereOffered } from './shared/consumed-offers';
import { isOlder } from './shared/progress';
import { lasting, varietyOf } from './shared/sighting';

/** An offer that nothing is related to does no harm. */
function unwellOffers(snapshot: Snapshot): RemoteApplication[] {
  return snapshot.status.remoteApplications.filter(
    ({ name, status }) =>
      ['blocked', 'waiting', 'maintenance'].includes(status.value) &&
      (!snapshot.status.relations || consumersOf(snapshot, name).length > 0),
  );
}

function draftOf(snapshot: Snapshot, remote: RemoteApplication, { waitMinutes }: Thresholds): Draft {
  const { name, status: state } = remote;
  const { start, presumedStart } = episodeOf(snapshot, { application: name, state });
  const consumers = consumersOf(snapshot, name);
  const is = state.value === 'maintenance' ? 'in maintenance' : state.value;
  return {
    severity: state.value === 'blocked' || isOlder(snapshot, presumedStart, waitMinutes) ? 'warning' : 'info',
    variety: varietyOf({ application: name, state }),
    subjects: subjectsNamed('application', [name]),
    applications: [name, ...consumers],
    units: [],
    since: start,
    summary: `${name}: the consumed offer ${start === undefined ? 'is' : 'has been'} ${is}${lasting(snapshot, start)}`,
    impact: consumers.length > 0 ? `${listOf(consumers)} may not get what it provides.` : undefined,
    cause: `Its application ${whereOffered(snapshot, remote)} is ${is}${state.message ? `: ${quoted(state.message, 300)}` : '.'}`,
    certainty: state.message ? 'likely' : 'unknown',
    evidence: [offerEvidence(remote)],
    advice: [offeringModelAdvice(snapshot, remote)],
  };
}

export const offerUnwell: Check = {
  id: 'offer-unwell',
  explanation: {
    finds: 'A consumed offer (SAAS) whose application, in another model, is blocked or has long been waiting.',
    matters: 'The applications related to it may lack that service, and often still read active.',
    fix: 'Check the model that makes the offer, and fix the application there. Nothing in this model needs to change.',
  },
  needs: [],
  times: (snapshot) => unwellOffers(snapshot).map(({ name, status }) => ({ application: name, state: status })),
  find: (snapshot, thresholds) => unwellOffers(snapshot).map((remote) => draftOf(snapshot, remote, thresholds)),
};
