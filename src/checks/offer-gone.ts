import type { Check } from '../diagnosis/check';
import type { Draft } from '../diagnosis/draft';
import { sortedNames } from '../snapshot/collections';
import { juju } from '../snapshot/commands';
import { linksOf } from '../snapshot/links';
import type { Snapshot } from '../snapshot/snapshot';
import type { RemoteApplication } from '../snapshot/status';
import { shellLine } from '../text/shell';
import { listOf, quoted } from '../text/wording';
import { stateText } from './shared/sighting';

function draftOf(snapshot: Snapshot, { name, url, status }: RemoteApplication): Draft {
  const consumers = listOf(sortedNames(linksOf(snapshot, name).map(({ other }) => other.application)));
  const removed = status.value === 'terminated';
  const offer = url ?? 'OFFER-URL';
  const look = { title: 'Look at the offer', commands: [shellLine('juju', 'show-offer', offer)] };
  const consume = {
    title: 'Once it is offered again, consume it anew, then add its relations back',
    commands: [juju(snapshot, 'remove-saas', name), juju(snapshot, 'consume', offer, name)],
  };
  return {
    severity: 'warning',
    variety: status.value,
    applications: [name],
    units: [],
    summary: `${name}: the consumed offer ${removed ? 'is gone' : 'is in error'}`,
    impact: `${consumers || 'Whatever is related to it'} can no longer rely on it.`,
    cause: removed
      ? 'The offer, or the model that made it, was removed.'
      : `The offering application is failing, or its controller cannot be reached${status.message ? `: ${quoted(status.message)}` : '.'}`,
    evidence: [`SAAS ${name}${url === undefined ? '' : ` (${url})`}: ${stateText(status)}`],
    advice: removed ? [look, consume] : [look],
  };
}

export const offerGone: Check = {
  id: 'offer-gone',
  explanation: {
    finds: 'A consumed offer (SAAS) that was removed from its own model, or that is in error.',
    matters: 'The applications related to it have lost that service, and their status may not say so.',
    fix: 'Offer the application again, then remove the SAAS entry, consume the new offer and relate to it.',
  },
  needs: [],
  find: (snapshot) =>
    snapshot.status.remoteApplications
      .filter(({ status }) => status.value === 'terminated' || status.value === 'error')
      .map((remote) => draftOf(snapshot, remote)),
};
