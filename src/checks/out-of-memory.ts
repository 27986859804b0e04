import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import type { Group } from '../snapshot/collections';
import { isJuju2, juju } from '../snapshot/commands';
import type { Snapshot } from '../snapshot/snapshot';
import { crashLog, exitText, isCrashing, lastExit, workloadContainers } from './shared/crashes';
import {
  byOwner,
  describePod,
  findPodFaults,
  ownersOf,
  podsOf,
  podWording,
  type PodFault,
  type PodSigns,
} from './shared/pod-faults';
import { isYounger } from './shared/progress';

/** A single kill is worth a remark for this long. */
const RECENT_MINUTES = 60;

function signs(snapshot: Snapshot): PodSigns {
  return {
    inPod(pod) {
      const killed = workloadContainers(pod).filter((each) => lastExit(each)?.reason === 'OOMKilled');
      const failing = killed.find((each) => isCrashing(snapshot, each) || each.state?.kind === 'terminated');
      const container =
        failing ?? killed.find((each) => isYounger(snapshot, lastExit(each)?.finishedAt, RECENT_MINUTES));
      return container && { container, severity: failing ? 'warning' : 'info', detail: exitText(container) };
    },
    inMessage: ({ isOutOfMemory }) => (isOutOfMemory ? 'warning' : undefined),
  };
}

function describe(snapshot: Snapshot, group: Group<PodFault>): Wording {
  const [first] = group;
  const { application, container, severity } = first;
  const what = container?.name ? `container ${container.name}` : 'a container';
  const limit = describePod(snapshot, 'Find its memory limit, then raise it or make the workload use less', first);
  const constraints =
    application === undefined
      ? []
      : [juju(snapshot, isJuju2(snapshot) ? 'get-constraints' : 'constraints', application)];
  const { advice, lookups } = crashLog(snapshot, first);
  return {
    ...podWording(snapshot, group),
    summary: `${ownersOf(group)}: ${what} ${severity === 'info' ? 'ran' : 'runs'} out of memory in ${podsOf(group)}`,
    certainty: 'shown',
    cause: 'The kernel killed it for want of memory (OOMKilled).',
    advice: [{ ...limit, commands: [...limit.commands, ...constraints] }, ...(lookups.length > 0 ? [advice] : [])],
    lookups,
  };
}

export const outOfMemory: Check = {
  id: 'out-of-memory',
  explanation: {
    finds: 'A container that the kernel killed for using too much memory.',
    matters: 'It loses its work each time, and a restart with the same limit ends the same way.',
    fix: "Raise the memory limit, in the charm's configuration or the application's constraints, or reduce the load.",
  },
  needs: ['pods'],
  find: findPodFaults(signs, byOwner, describe),
};
