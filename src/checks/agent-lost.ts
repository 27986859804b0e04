import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import type { Advice } from '../diagnosis/finding';
import type { Thresholds } from '../diagnosis/thresholds';
import { isKubernetes, isLeftOutOfPods } from '../snapshot/applications';
import type { Group } from '../snapshot/collections';
import { juju } from '../snapshot/commands';
import { lostSince } from '../snapshot/episodes';
import { agentPod } from '../snapshot/pod-places';
import { hasAllPods } from '../snapshot/pods';
import type { Snapshot } from '../snapshot/snapshot';
import type { Unit } from '../snapshot/status';
import { machineNamed, unitsNotActiveAndIdle, unitCount } from '../snapshot/statuses';
import { earliest } from '../snapshot/times';
import { isAtLeast } from '../snapshot/version';
import { isAgentLost } from '../conditions/hook-resolution';
import { clustersOf } from './shared/clusters';
import { restartPodAdvice } from './shared/buttons';
import { isYounger } from './shared/progress';
import { agentLines, applicationsOf, lasting, report, whoIs, type Sighting } from './shared/sighting';
import { agentHome, checkController, statusHistory } from './shared/unit-advice';

/** Fewer agents than this can all be lost by chance. */
const MANY_AGENTS = 3;

type Match = Sighting & { readonly application: string; readonly unit: Unit };

/** An agent is away for a moment while its pod is replaced, as in any upgrade. */
function isRestarting(snapshot: Snapshot, application: string, unit: Unit, thresholds: Thresholds): boolean {
  const pod = agentPod(snapshot, application, unit);
  return isYounger(snapshot, pod?.deletedAt ?? pod?.createdAt, thresholds.pendingPodMinutes);
}

function causeOf(snapshot: Snapshot, { application, unit, severity }: Match): string {
  if (severity === 'info') return 'Its pod is being replaced, and the agent should be back shortly.';
  if (isKubernetes(snapshot)) {
    const pod = agentPod(snapshot, application, unit);
    if (pod)
      return `Its pod ${pod.name} is there. Usual causes: the agent has stopped, or cannot reach the controller.`;
    const isGone = hasAllPods(snapshot) && !isLeftOutOfPods(snapshot, application);
    return isGone ? 'Its pod is gone.' : 'Usual causes: its pod is gone or restarting, or cannot reach the controller.';
  }
  return machineNamed(snapshot, unit.machine)?.agent.value === 'started'
    ? "Its machine is up. Usual causes: the unit's agent has stopped, or cannot log in to the controller."
    : 'Usual causes: its agent has stopped, or its machine is off or cannot reach the controller.';
}

/** From 2.9 the machine's agent runs its units' agents. */
function restartAgent(snapshot: Snapshot, { name, machine }: Unit): Advice[] {
  if (machine === undefined || isKubernetes(snapshot)) return [];
  const nested = isAtLeast(snapshot.status.model.version ?? '3', '2.9.0');
  const service = `jujud-${nested ? `machine-${machine}` : `unit-${name}`}`.replaceAll('/', '-');
  const command = juju(snapshot, 'ssh', machine, 'sudo', 'systemctl', 'restart', service);
  return [{ title: 'Restart its agent; the workload keeps running', commands: [command] }];
}

function isEveryUnit(snapshot: Snapshot, group: Group<Match>): boolean {
  return group[0].severity !== 'info' && group.length >= unitCount(snapshot, group[0].application);
}

/** A cluster whose majority rests on the lost units may be well or out, and someone should find out which. */
function majorityAtStake(snapshot: Snapshot, application: string, thresholds: Thresholds): string {
  const cluster = clustersOf(snapshot, thresholds).find((each) => each.application.name === application);
  if (!cluster?.needsMajority || cluster.members.length < 2) return '';
  const { members, gone, unreached } = cluster;
  const needed = Math.floor(members.length / 2) + 1;
  const isAtStake = members.length - gone.length - unreached.length < needed;
  return isAtStake ? `The cluster needs ${needed} of its ${members.length} members, so find out soon.` : '';
}

function describe(snapshot: Snapshot, group: Group<Match>, everyAgent: boolean, thresholds: Thresholds): Wording {
  const [first] = group;
  const { application, unit } = first;
  const hidden = unit.agent.value === 'lost' ? '' : ' Juju 4 does not show this on a unit whose hook has failed.';
  return {
    summary: `${applicationsOf(group)}: ${whoIs(group, 'has', 'have')} lost contact with the controller${lasting(snapshot, earliest(group.map((each) => lostSince(snapshot, each.unit))))}`,
    impact: everyAgent ? undefined : majorityAtStake(snapshot, application, thresholds),
    certainty: everyAgent || first.severity === 'info' ? 'likely' : 'unknown',
    cause: everyAgent
      ? 'Every agent in the model is lost at once, which points to the controller or the network to it.'
      : `${causeOf(snapshot, first)}${hidden}`,
    evidence: agentLines(group.map((each) => each.unit)),
    advice: everyAgent
      ? [checkController(snapshot)]
      : [
          agentHome(snapshot, application, unit),
          ...restartAgent(snapshot, unit),
          ...restartPodAdvice(snapshot, unit),
          statusHistory(snapshot, unit),
        ],
    lookups: [{ kind: 'status-history', unit: unit.name }],
  };
}

export const agentLost: Check = {
  id: 'agent-lost',
  explanation: {
    finds: 'A unit whose agent is not connected to the controller.',
    matters: 'It runs no hooks, and nothing is known of its workload.',
    fix: 'Check its machine or pod and restart the agent. If every agent is lost at once, check the controller.',
  },
  needs: ['units'],
  find(snapshot, thresholds) {
    const lost = unitsNotActiveAndIdle(snapshot)
      .filter(({ unit }) => isAgentLost(snapshot, unit))
      .map(({ application, unit }): Match => {
        const restarting = isRestarting(snapshot, application, unit, thresholds);
        return { application, unit, severity: restarting ? 'info' : 'warning' };
      });
    const homes = new Set(
      lost.flatMap((each) => (each.severity === 'info' ? [] : [each.unit.machine ?? each.application])),
    );
    const everyAgent =
      homes.size >= MANY_AGENTS &&
      !snapshot.status.unitsOmitted &&
      snapshot.status.applications.every(({ units }) => units.every((unit) => isAgentLost(snapshot, unit)));
    return report(
      lost,
      ({ application }) => (everyAgent ? '' : application),
      (group) => describe(snapshot, group, everyAgent, thresholds),
      (group) => (everyAgent || isEveryUnit(snapshot, group) ? { severity: 'critical' } : {}),
    );
  },
};
