import { isKubernetes, isLeftOutOfPods } from '../snapshot/applications';
import { memoized } from '../snapshot/collections';
import type { Snapshot } from '../snapshot/snapshot';
import { listOf } from '../text/wording';

type WhyMissing = (snapshot: Snapshot) => string | undefined;

/** An empty model has nothing to miss. */
function isEmpty({ status }: Snapshot): boolean {
  return status.applications.length === 0;
}

const units: WhyMissing = ({ status }) => {
  if (!status.unitsOmitted) return undefined;
  const hasSome = status.applications.some((each) => each.units.length > 0);
  return hasSome ? 'Some units are missing from the status.' : 'The status has no Unit section.';
};

/** For each thing that a check can need, why a snapshot lacks it. */
const whyMissing = {
  units,
  machines(snapshot) {
    if (isKubernetes(snapshot) || isEmpty(snapshot) || snapshot.status.machines) return undefined;
    return 'The status has no Machine section.';
  },
  relations(snapshot) {
    if (isEmpty(snapshot) || snapshot.status.relations) return undefined;
    return 'The status lists no relations; juju status --relations shows them.';
  },
  'relation-states'({ status: { relations = [] } }) {
    if (relations.length === 0 || relations.some(({ status }) => status)) return undefined;
    return 'This format leaves out the status of relations; the table of juju status --relations has it.';
  },
  times(snapshot) {
    const { applications } = snapshot.status;
    if (applications.every((each) => each.units.length === 0)) return units(snapshot);
    const isTimed = applications.some((each) => each.units.some(({ agent }) => agent.since !== undefined));
    if (snapshot.now !== undefined && isTimed) return undefined;
    return 'The status does not say how long each state has lasted; juju status --format json does.';
  },
  date: ({ now }) =>
    now === undefined ? 'The input has no date to tell how long a pod has been as it is.' : undefined,
  pods(snapshot) {
    if (!isKubernetes(snapshot) || snapshot.namespace?.pods) return undefined;
    if (snapshot.clusterFailure !== undefined) return snapshot.clusterFailure;
    return isEmpty(snapshot) ? undefined : 'The pods were not read, so only what Juju says of them was checked.';
  },
  'every-pod'(snapshot) {
    const left = snapshot.status.applications.filter((each) => each.scale && isLeftOutOfPods(snapshot, each.name));
    if (left.length === 0) return undefined;
    return `The list of pods looks filtered: it has none for ${listOf(left.map(({ name }) => name))}.`;
  },
  nodes: ({ nodes, unread }) => (nodes ? undefined : (unread?.nodes ?? 'The nodes were not read.')),
  log: ({ log, unread }) => unread?.log ?? (log ? undefined : 'No log was read.'),
  // These are fetched only when a finding asks, so only a look-up that failed is a blind spot.
  'asked-log': ({ unread }) => unread?.log,
  'asked-services': ({ unread }) => unread?.services,
  'asked-claims': ({ unread }) => unread?.claims,
  certificates({ now, relationData, unread }) {
    const isUndated = now === undefined && relationData?.some(({ certificates }) => certificates.length > 0);
    return isUndated ? 'The input has no date to tell how long its certificates have left.' : unread?.relationData;
  },
} satisfies Record<string, WhyMissing>;

export type CheckInput = keyof typeof whyMissing;

/** Gives the reason for the first of some needs that the snapshot does not meet. Each is judged once. */
export function unmetNeedsIn(snapshot: Snapshot): (needs: readonly CheckInput[]) => string | undefined {
  const reasonFor = memoized((need: CheckInput) => whyMissing[need](snapshot));
  return (needs) => {
    const unmet = needs.map(reasonFor).find((reason) => reason !== undefined);
    return unmet !== undefined && snapshot.status.isFromLog ? snapshot.status.gaps?.[0] : unmet;
  };
}
