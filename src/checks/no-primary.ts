import type { Check } from '../diagnosis/check';
import type { Draft } from '../diagnosis/draft';
import type { Advice } from '../diagnosis/finding';
import { joinAdvice } from '../diagnosis/join-advice';
import { fillAdvice, fillExplanation } from '../knowledge/advice';
import { familyOf } from '../knowledge/families';
import { isKubernetes } from '../snapshot/applications';
import { sortedNames } from '../snapshot/collections';
import { juju } from '../snapshot/commands';
import { firstStartOf } from '../snapshot/episodes';
import type { Snapshot } from '../snapshot/snapshot';
import { machineNamed, needsAttention, statusOfUnit, unitsOnMachine } from '../snapshot/statuses';
import { applicationOf } from '../snapshot/units';
import { count, listOf } from '../text/wording';
import { clustersOf, isStopped, type Cluster } from './shared/clusters';
import { firstLines, lasting, machinesText, statusLines } from './shared/sighting';
import { explainStatuses } from './shared/status-explanation';
import { agentHome, unitLog } from './shared/unit-advice';

const MOST_ADVICE = 4;

/** The lost members' machines, if nothing else is on them. A machine with more on it is a wider fault than this one. */
function ownMachines(snapshot: Snapshot, { application, gone }: Cluster): string[] {
  const ids = sortedNames(gone.map(({ machine }) => machine));
  const isOwn = (id: string): boolean =>
    machineNamed(snapshot, id)?.agent.value === 'down' &&
    (!id.includes('/') || machineNamed(snapshot, id.split('/')[0])?.agent.value === 'started') &&
    unitsOnMachine(snapshot, id).every(({ name, principal }) => applicationOf(principal ?? name) === application.name);
  return ids.every(isOwn) ? ids : [];
}

function ofLostMembers(
  snapshot: Snapshot,
  { application, gone, members }: Cluster,
  machines: readonly string[],
): { cause: string; advice: Advice[] } {
  const left = members.length - gone.length;
  const down = machines.length > 0 ? machinesText(machines, 'Machine') : listOf(gone.map(({ name }) => name));
  const title = `Bring ${gone.length - Math.floor((members.length - 1) / 2) === 1 ? (gone.length === 1 ? 'it' : 'one of them') : 'them'} back; the cluster then recovers by itself`;
  const commands =
    machines.length > 0
      ? [juju(snapshot, 'show-machine', ...machines.slice(0, 5))]
      : gone.slice(0, 1).flatMap((unit) => agentHome(snapshot, application.name, unit).commands);
  return {
    cause: `${down} ${(machines.length || gone.length) === 1 ? 'is' : 'are'} down, so the ${left === 1 ? 'last member has' : `${left} members that are left have`} no majority.`,
    advice: [{ title, commands }],
  };
}

function draftOf(snapshot: Snapshot, cluster: Cluster): Draft {
  const { application, known, members, gone, unreached, alarms, complaints, outage } = cluster;
  const { name } = application;
  const told = [
    ...complaints,
    ...alarms.filter((each) => !complaints.includes(each) && (isStopped(each) || !needsAttention(each.state))),
  ];
  const [first, ...rest] = told;
  const said = first && explainStatuses(snapshot, [first, ...rest]);
  const occasion = { snapshot, application: name, units: told.flatMap(({ unit }) => unit ?? []) };
  const general = fillExplanation(occasion, known ?? {});
  const machines = outage === 'members-gone' && !isKubernetes(snapshot) ? ownMachines(snapshot, cluster) : [];
  const lost = outage === 'members-gone' ? ofLostMembers(snapshot, cluster, machines) : undefined;

  const lacks =
    outage === 'no-majority' || (known?.primary === undefined && outage !== 'no-primary')
      ? 'no majority'
      : 'no primary';
  const since = firstStartOf(snapshot, [...told, ...gone.map(statusOfUnit)]);
  const missing =
    gone.length > 0
      ? `; ${gone.length} of ${count(members.length, 'member')} ${gone.length === 1 ? 'is' : 'are'} gone`
      : '';
  const unclaimed = members.length > 1 ? `None of its ${members.length} members says that it is the primary.` : '';
  const isClaimed = known?.primary === undefined || cluster.primaries.length > 0;
  const opening =
    outage === 'no-majority' ? 'Too few members are in contact to form a quorum.' : isClaimed ? '' : unclaimed;
  const names = listOf(unreached.map((unit) => unit.name));
  const unknown = names && `Juju has lost contact with ${names}, and cannot tell whether the workload runs there.`;
  const impact =
    (outage === 'no-majority' ? said?.impact : undefined) ??
    general.impact ??
    said?.impact ??
    'Writes fail. Reads may still work on a member that runs.';
  const look = members
    .slice(0, 1)
    .flatMap((unit) => [...fillAdvice(occasion, familyOf(application)?.inspect), unitLog(snapshot, unit)]);
  const advice = joinAdvice(
    lost
      ? [...lost.advice, ...general.advice.filter(({ commands }) => commands.length > 0)]
      : [...(said?.advice ?? look), ...general.advice],
  );
  const units = outage === 'unclaimed' ? members : [...gone, ...unreached, ...occasion.units];
  return {
    // With no complaint, the word may only be missing from a filtered or outdated status.
    severity: outage === 'unclaimed' ? 'warning' : 'critical',
    variety: lacks,
    applications: [name],
    units: units.map((unit) => unit.name),
    machines,
    since,
    summary: `${name}: ${lacks}${lasting(snapshot, since)}${missing}`,
    impact: outage === 'unclaimed' ? `If that is so: ${impact}` : impact,
    cause: lost?.cause ?? [opening, said?.cause, unknown].filter(Boolean).join(' '),
    certainty: lost ? 'likely' : (said?.certainty ?? 'unknown'),
    // A rule's warning goes with its own steps.
    avoid:
      (lost ? undefined : said?.avoid) ??
      general.avoid ??
      'Removing units or forcing a primary: the member that you drop may hold the newest data.',
    evidence: firstLines([
      ...statusLines(told),
      ...statusLines((outage === 'unclaimed' ? members : [...gone, ...unreached]).map(statusOfUnit)),
    ]),
    advice: advice.slice(0, MOST_ADVICE),
    lookups: said?.lookups,
    whenFolded: () => ({ impact: `${name} has ${lacks}.` }),
  };
}

export const noPrimary: Check = {
  id: 'no-primary',
  explanation: {
    finds: 'A cluster that has no primary, or that has lost its majority or never formed one.',
    matters: 'It takes no writes, and its clients wait, often while its application still reads active.',
    fix: 'Bring lost members back before anything else. Force a primary only once you know which member has the newest data.',
  },
  needs: ['units'],
  times: (snapshot, thresholds) =>
    clustersOf(snapshot, thresholds).flatMap(({ known, primaries, members }) =>
      known?.primary !== undefined && primaries.length === 0 && members.length > 1 ? members.map(statusOfUnit) : [],
    ),
  find: (snapshot, thresholds) =>
    clustersOf(snapshot, thresholds)
      .filter(({ outage }) => outage !== undefined)
      .map((cluster) => draftOf(snapshot, cluster)),
};
