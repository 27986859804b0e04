import type { Check } from '../diagnosis/check';
import type { Draft, Wording } from '../diagnosis/draft';
import { juju } from '../snapshot/commands';
import { consumersOf, offeringModelOf } from '../snapshot/offers';
import type { Snapshot } from '../snapshot/snapshot';
import type { RemoteApplication } from '../snapshot/status';
import { shellLine } from '../text/shell';
import { listOf, quoted } from '../text/wording';
import {
  offerEvidence,
  offerFailureOf,
  offeringModelAdvice,
  offeringModelName,
  whereOffered,
} from './shared/consumed-offers';
import { checkController } from './shared/unit-advice';

function explain(snapshot: Snapshot, remote: RemoteApplication): Pick<Wording, 'cause' | 'certainty' | 'advice'> {
  const { name, url: offer = 'OFFER-URL' } = remote;
  const { failure, said } = offerFailureOf(snapshot, remote);
  const saying = said === undefined ? '.' : `: ${quoted(said, 300)}`;
  const where = whereOffered(snapshot, remote);
  const model = offeringModelName(snapshot, remote) ?? 'OFFERING-MODEL';
  const look = { title: 'Look at the offer', commands: [shellLine('juju', 'offers', '-m', model, '--format', 'yaml')] };
  switch (failure) {
    case 'removed': {
      const title = 'Once it is offered again, consume it anew, then add its relations back';
      const commands = [juju(snapshot, 'remove-saas', name), juju(snapshot, 'consume', offer, name)];
      return {
        cause: `The offer ${where}, or that model, was removed.`,
        certainty: 'shown',
        advice: [look, { title, commands }],
      };
    }
    case 'refused': {
      const title = `Have an admin of ${model} give consume access back to the user who consumed it`;
      const { controller } = offeringModelOf(snapshot.model, offer) ?? {};
      const onController = controller ? ['-c', controller] : [];
      const grant = shellLine('juju', 'grant', ...onController, 'USER', 'consume', offer.replace(/^[^:/]*:/, ''));
      return {
        cause: `The offering controller refuses this model's permission to consume it${saying}`,
        certainty: 'shown',
        advice: [
          { ...look, title: 'See who has access to the offer' },
          { title, commands: [grant] },
        ],
      };
    }
    case 'unreachable': {
      const title = "Test the route from this controller to the offering one's API port";
      return {
        cause: `This controller cannot reach the one that makes the offer${saying}`,
        certainty: 'shown',
        advice: [{ ...checkController(snapshot), title }],
      };
    }
    case 'application':
      return {
        cause: `Its application ${where} is in error${saying}`,
        certainty: 'likely',
        advice: [offeringModelAdvice(snapshot, remote)],
      };
    case undefined: {
      const title = "Read the offer's message, which the table leaves out";
      return {
        cause: `This status does not say whether its application ${where} has failed, or Juju cannot get at it.`,
        certainty: 'unknown',
        advice: [{ title, commands: [juju(snapshot, 'status', '--format', 'yaml')] }, look],
      };
    }
  }
}

function draftOf(snapshot: Snapshot, remote: RemoteApplication): Draft {
  const { name, status } = remote;
  const consumers = listOf(consumersOf(snapshot, name));
  return {
    severity: 'warning',
    variety: offerFailureOf(snapshot, remote).failure,
    applications: [name],
    units: [],
    since: status.since,
    summary: `${name}: the consumed offer ${status.value === 'terminated' ? 'is gone' : 'is in error'}`,
    impact: consumers && `${consumers} can no longer rely on it.`,
    ...explain(snapshot, remote),
    evidence: [offerEvidence(remote)],
  };
}

export const offerGone: Check = {
  id: 'offer-gone',
  explanation: {
    finds: 'A consumed offer (SAAS) that was removed from its own model, or that is in error.',
    matters: 'The applications related to it have lost that service, and their status may not say so.',
    fix: 'For an error, fix what its message names: access to the offer, the route to its controller, or its application. Consume a removed offer anew.',
  },
  needs: [],
  find: (snapshot) =>
    snapshot.status.remoteApplications
      .filter(({ status }) => status.value === 'terminated' || status.value === 'error')
      .map((remote) => draftOf(snapshot, remote)),
};
