import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import type { Advice } from '../diagnosis/finding';
import type { Thresholds } from '../diagnosis/thresholds';
import { joinAdvice } from '../diagnosis/join-advice';
import { fillExplanation } from '../knowledge/advice';
import { usualEndsFor } from '../knowledge/families';
import { requestedRelation, type RequestedRelation } from '../knowledge/relation-requests';
import { endpointsOf, optionsNamed } from '../knowledge/declared-names';
import { isServiceWord } from '../knowledge/neighbours';
import { mayDependOn } from '../knowledge/suppliers';
import { applicationNamed } from '../snapshot/applications';
import { groupBy, sortedNames, type Group } from '../snapshot/collections';
import { juju, relate } from '../snapshot/commands';
import { linksOf } from '../snapshot/links';
import type { Snapshot } from '../snapshot/snapshot';
import { listOf, oneLine, quoted } from '../text/wording';
import { candidatesFor, endpointText, type RelationCandidate } from '../conditions/relation-candidates';
import { gradedStatuses, type GradedStatus } from './shared/grades';
import { relateButton } from './shared/buttons';
import { applicationsOf, report, statusLines } from './shared/sighting';
import { occasionOf, sameFaultKeys } from './shared/status-wording';

const MOST_OFFERED = 3;

type Match = GradedStatus & { readonly request: RequestedRelation };

function matchesIn(snapshot: Snapshot, thresholds: Thresholds): Match[] {
  return gradedStatuses(snapshot, thresholds)
    .map((status): Match | undefined => {
      const request = requestedRelation(snapshot, status);
      // A relation that is known to be absent will not come by waiting.
      const settling = !snapshot.status.relations && status.severity === 'info';
      return request && { request, ...status, severity: settling ? 'info' : 'warning' };
    })
    .filter((match) => match !== undefined);
}

/** Whether the relations rule out that the one it asks for is among them under another name. */
function isSurelyAbsent(snapshot: Snapshot, match: Match): boolean {
  const isNamed = endpointOf(snapshot, match) !== undefined || match.request.words.some(isServiceWord);
  return snapshot.status.relations !== undefined && (isNamed || suppliersAmong(snapshot, match).length === 0);
}

function suppliersAmong(snapshot: Snapshot, { application }: Match): string[] {
  const ends = linksOf(snapshot, application).filter((end) => mayDependOn(snapshot, end));
  return sortedNames(ends.map(({ other }) => other.application));
}

function absenceOf(snapshot: Snapshot, match: Match): string {
  const { application, state } = match;
  const endpoint = endpointOf(snapshot, match);
  if (!snapshot.status.relations) return `The charm says ${quoted(state.message)}.`;
  if (endpoint !== undefined) return `Nothing is related to ${application}:${endpoint}.`;
  return isSurelyAbsent(snapshot, match)
    ? `The charm says ${quoted(state.message)}, and the model has no such relation.`
    : `The charm says ${quoted(state.message)}. It is related to ${listOf(suppliersAmong(snapshot, match), 4)}, so it wants another, or data that has not come.`;
}

function partnersText(
  snapshot: Snapshot,
  { application }: Match,
  candidates: readonly RelationCandidate[],
): string | undefined {
  const names = listOf(sortedNames(candidates.map(({ partner }) => partner.application)));
  if (snapshot.charms?.has(application))
    return names ? `${names} could satisfy it.` : 'No deployed application has an endpoint that fits.';
  if (!names) return undefined;
  return candidates.every(({ partner }) => partner.endpoint !== undefined)
    ? `The usual partner is deployed: ${names}.`
    : `Going by names alone, ${names} may satisfy it.`;
}

/** The charm that usually serves an endpoint, where we know one. */
function usualCharm(snapshot: Snapshot, application: string, endpoint = ''): string | undefined {
  return usualEndsFor(applicationNamed(snapshot, application), endpoint)[0]?.split(':')[0];
}

/** The endpoint that it asks for, if that is known to be one. A listed name may be a service, such as "messaging". */
function endpointOf(snapshot: Snapshot, { application, request, said }: Match): string | undefined {
  const declared = endpointsOf(snapshot, application);
  return request.endpoints.find(
    (name) =>
      name === said.rule?.endpoint ||
      (declared.size > 0 ? declared.has(name) : usualCharm(snapshot, application, name) !== undefined),
  );
}

function adviceFor(snapshot: Snapshot, match: Match, candidates: readonly RelationCandidate[]): Advice[] {
  const { application, said } = match;
  const endpoint = endpointOf(snapshot, match);
  const add: Advice[] = candidates.slice(0, MOST_OFFERED).map((each) => ({
    kind: 'relate',
    title: `Relate it to ${endpointText(each.partner)}`,
    commands: [relate(snapshot, endpointText(each.own), endpointText(each.partner))],
    button: relateButton(snapshot, each),
  }));
  const usual = usualCharm(snapshot, application, endpoint);
  const general: Advice = {
    kind: 'relate',
    title: `Relate it to an APPLICATION that fits${usual === undefined ? '' : `, such as ${usual}`}, deploying one if need be`,
    commands: [relate(snapshot, endpointText({ application, endpoint }), 'APPLICATION')],
  };
  const options = optionsNamed(snapshot, match);
  const configure = {
    title: 'Or configure it, as its message allows',
    commands: [juju(snapshot, 'config', application, ...options.slice(0, 1).map((name) => `${name}=VALUE`))],
  };
  const look = { title: 'See which relations exist', commands: [juju(snapshot, 'status', '--relations')] };
  return [
    ...(add.length > 0 ? add : [general]),
    ...(said.speaksOf('option-instead-of-relation') ? [configure] : []),
    ...(snapshot.status.relations ? [] : [look]),
  ];
}

function describe(snapshot: Snapshot, group: Group<Match>): Wording {
  const [first] = group;
  const { application, request, state, said } = first;
  const candidates = candidatesFor(snapshot, application, request);
  const wanted = request.endpoints.length > 0 ? oneLine(request.endpoints.join(', '), 120) : quoted(state.message, 80);
  const known = fillExplanation(
    occasionOf(snapshot, group, first),
    said.rule?.means === 'needs-relation' ? said.rule : {},
  );
  const advised = [...groupBy(group, (each) => each.application).values()].slice(0, MOST_OFFERED);
  const own = advised.flatMap(([each]) =>
    adviceFor(snapshot, each, candidatesFor(snapshot, each.application, each.request)),
  );
  const isShown = isSurelyAbsent(snapshot, first);
  const isRelating = ({ kind }: Advice): boolean => kind === 'relate';
  // A rule's own command names a partner in general, and one that was found in the model is better.
  const others = known.advice.filter((each) => candidates.length === 0 || !isRelating(each));
  return {
    summary: `${applicationsOf(group)}: missing relation (${wanted})`,
    impact: known.impact,
    cause: [known.cause ?? absenceOf(snapshot, first), partnersText(snapshot, first, candidates)]
      .filter(Boolean)
      .join(' '),
    certainty: isShown ? 'shown' : 'likely',
    avoid: known.avoid,
    evidence: statusLines(group),
    advice: joinAdvice([...(others.some(isRelating) ? [] : own), ...others]),
    lookups: [{ kind: 'charms' }, ...(isShown ? [] : [{ kind: 'relation-data', application } as const])],
  };
}

export const missingRelation: Check = {
  id: 'missing-relation',
  explanation: {
    finds: 'A unit or application whose charm asks for a relation that the model does not have.',
    matters: 'The charm will not start or configure its workload without it, however long you wait.',
    fix: 'Add the relation with juju relate. The finding names the applications that fit.',
  },
  needs: ['relations'],
  find(snapshot, thresholds) {
    const matches = matchesIn(snapshot, thresholds);
    const sameFault = sameFaultKeys(snapshot, matches);
    return report(
      matches,
      (match) => `${sameFault(match)} ${match.request.endpoints.join()}`,
      (group) => describe(snapshot, group),
    );
  },
};
