import { likeliest, type Symptom, type SymptomIndex } from '../../diagnosis/symptoms';
import { suspectsOf } from '../../evidence/investigate';
import { applicationsAwaited } from '../../knowledge/awaited';
import { deployedNamed } from '../../knowledge/neighbours';
import { readMessage } from '../../knowledge/messages';
import { requestedRelation } from '../../knowledge/relation-requests';
import { suppliersOf } from '../../knowledge/suppliers';
import { applicationNamed } from '../../snapshot/applications';
import { memoized, perObject, sortedNames } from '../../snapshot/collections';
import { episodeOf } from '../../snapshot/episodes';
import { linksOf } from '../../snapshot/links';
import { consumedOfferNamed } from '../../snapshot/offers';
import { perSnapshot } from '../../snapshot/snapshot';
import { needsAttention, statusOfUnit, type ReportedStatus } from '../../snapshot/statuses';
import { earliest } from '../../snapshot/times';
import { failedHook } from '../../snapshot/units';
import { MINUTE } from '../../text/time';
import { agentFaults, clusterOutages, offerFaults, serviceFaults } from './groups';
import { statusAt } from './status-conditions';

// Causes at the far end of a relation. Each application is judged once, however many clients it has.

const SERVES_CLIENTS = /cert|secrets|pki|kv|unseal/;

/** A client can notice an outage before its server's charm does, at its next update-status. */
const NOTICING_TIME = 10 * MINUTE;

function pairOf(applications: readonly string[]): string {
  return sortedNames(applications).join(' ');
}

const relationFaults = perObject(
  (others: SymptomIndex) =>
    new Map(others.foundBy(['relation-broken']).map((each) => [pairOf(each.found.draft.applications), each])),
);

/** An application is out when its leader is, or all of its units. One sick follower explains nothing elsewhere. */
const outagesAmong = perObject((others: SymptomIndex) =>
  memoized((name: string) => {
    if (consumedOfferNamed(others.snapshot, name)) return others.on(name, offerFaults);
    const units = applicationNamed(others.snapshot, name)?.units ?? [];
    const troubles = units.map((unit) => others.on(unit.name, serviceFaults));
    const ofLeader = troubles[units.findIndex(({ leader }) => leader)];
    const ofAll = troubles.every(Boolean) ? troubles : [];
    return likeliest([others.within(name, clusterOutages), ofLeader, ...ofAll, others.on(name, serviceFaults)]);
  }),
);

/** For want of certificates or secrets, charms say that they wait for all sorts of things. */
const starvations = perObject((others: SymptomIndex) =>
  memoized((name: string) =>
    likeliest(
      linksOf(others.snapshot, name).map(({ other: { application, name: endpoint = 'certificates' } }) => {
        const outage = outagesAmong(others)(application);
        if (outage?.found.check.id === 'vault-not-ready' && SERVES_CLIENTS.test(endpoint)) return outage;
        return others.within(application, ['missing-certificates-relation']);
      }),
    ),
  ),
);

/** When an application's first unit went wrong, in epoch milliseconds. NaN where the input has no times. */
const onsets = perObject(({ snapshot }: SymptomIndex) =>
  memoized((name: string) => {
    const { units = [], status } = applicationNamed(snapshot, name) ?? {};
    const unwell = units.filter(({ workload }) => workload.value !== 'active').map(statusOfUnit);
    const statuses = unwell.length > 0 || !status ? unwell : [{ application: name, state: status }];
    return Date.parse(earliest(statuses.map((each) => episodeOf(snapshot, each).presumedStart)) ?? '');
  }),
);

/** For a message that names nothing: a supplier that is out, and that did not go wrong after its client. */
const failedSuppliers = perObject((others: SymptomIndex) =>
  memoized((name: string) => {
    const onsetOf = onsets(others);
    const suspects = suppliersOf(others.snapshot, name).filter(({ application, isCertain }) =>
      isCertain ? !(onsetOf(application) > onsetOf(name) + NOTICING_TIME) : onsetOf(application) < onsetOf(name),
    );
    return likeliest(suspects.map(({ application }) => outagesAmong(others)(application)));
  }),
);

/** A blocked charm is not explained by one that is only waiting for it. */
export function supplierAwaited(symptom: Symptom, others: SymptomIndex): Symptom | undefined {
  const reported = statusAt(others.snapshot, symptom);
  if (!reported) return undefined;
  const { unit, state } = reported;
  const principal =
    state.value === 'waiting' && unit?.principal !== undefined ? others.on(unit.principal, serviceFaults) : undefined;
  const cause = likeliest([farCause(others, reported), principal]);
  if (!cause?.unit || state.value !== 'blocked' || cause.unit.workload.value !== 'waiting') return cause;
  const waitsForIt = applicationsAwaited(others.snapshot, {
    application: cause.application ?? '',
    state: cause.unit.workload,
  });
  return waitsForIt.includes(reported.application) ? undefined : cause;
}

function farCause(others: SymptomIndex, reported: ReportedStatus): Symptom | undefined {
  const { application, state } = reported;
  if (state.value === 'error') return undefined;
  const said = readMessage(others.snapshot, reported);
  const { means } = said;
  const depends = means === 'awaits' || !needsAttention(state) || said.speaksOf('dependency', 'wants-relation');

  const named = depends ? applicationsAwaited(others.snapshot, reported) : [];
  if (named.length > 0) {
    return likeliest(
      named.flatMap((other) => [relationFaults(others).get(pairOf([application, other])), outagesAmong(others)(other)]),
    );
  }
  if (means !== 'awaits' && said.speaksOf('own-work')) return undefined;
  const waits = !needsAttention(state) || said.speaksOf('only-a-wait');
  // What a person must set, or a cluster's own trouble, does not come from a supplier.
  const mayFollow =
    means === undefined ? depends || state.since !== undefined : /^(awaits|progress|fault)$/.test(means);
  return (
    (waits ? starvations(others)(application) : undefined) ??
    (mayFollow ? failedSuppliers(others)(application) : undefined)
  );
}

/** A fault of the unit or application that a unit's telling line points at. */
export function suspectInLog({ unit }: Symptom, others: SymptomIndex): Symptom | undefined {
  const suspects = unit ? suspectsOf(others.snapshot, unit) : [];
  return likeliest(
    suspects.map((name) => (name.includes('/') ? others.on(name, serviceFaults) : outagesAmong(others)(name))),
  );
}

/** What keeps a unit of this application from running its hooks for a relation that is being removed. */
const holders = perObject((others: SymptomIndex) =>
  memoized((name: string) => {
    const units = applicationNamed(others.snapshot, name)?.units ?? [];
    const failed = units.find((unit) => /-relation-(departed|broken)$/.test(failedHook(unit) ?? ''));
    return failed
      ? others.on(failed.name, ['hook-failed'])
      : others.within(name, ['stale-terminated-units', ...agentFaults, 'removal-stuck']);
  }),
);

const leavingPairs = perSnapshot(({ status: { relations = [] } }) => {
  const leaving = relations.filter(({ status }) => status?.value === 'broken');
  return new Set(leaving.map(({ endpoints }) => pairOf(endpoints.map(({ application }) => application))));
});

export function holderOfRelation({ found: { draft } }: Symptom, others: SymptomIndex): Symptom | undefined {
  const isLeaving = leavingPairs(others.snapshot).has(pairOf(draft.applications));
  return isLeaving ? likeliest(draft.applications.map(holders(others))) : undefined;
}

export function offerAtEitherEnd({ found }: Symptom, others: SymptomIndex): Symptom | undefined {
  return likeliest(found.draft.applications.map((name) => others.on(name, ['offer-gone'])));
}

/** An offer takes its relations with it. */
export function offerNamed(symptom: Symptom, others: SymptomIndex): Symptom | undefined {
  const { snapshot } = others;
  const reported = statusAt(snapshot, symptom);
  if (!reported || !others.anywhere(['offer-gone'])) return undefined;
  const names = deployedNamed(snapshot, reported.application, requestedRelation(snapshot, reported)?.words ?? []);
  return likeliest(names.map((name) => others.on(name, ['offer-gone'])));
}
