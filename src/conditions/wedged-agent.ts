import { kindOf } from '../snapshot/applications';
import { isNodeReady, type Pod } from '../snapshot/cluster';
import { podOf } from '../snapshot/pods';
import { ageOf, type Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { failedHook, isLeaving, numberOf } from '../snapshot/units';
import { MINUTE } from '../text/time';
import { whyModelIsBusy } from './busy-model';
import { isRefreshing } from './refresh';
import { isWell } from './unit-health';
import { judgeLoss } from './unit-loss';

/** An agent that has only just dropped out, or whose pod has only just started, may come back by itself. */
const MIN_WEDGED_MINUTES = 5;

export type PodRestart = { readonly unit: Unit; readonly pod: Pod } | { readonly obstacle: string };

/** An agent that is in a hook or an action is never wedged in this sense, however long it has been there. */
export function isWedged({ agent }: Unit): boolean {
  return agent.value === 'lost' || agent.value === 'failed';
}

function whyNotApplication(snapshot: Snapshot, application: Application): string | undefined {
  const { name } = application;
  if (snapshot.namespace?.pods === undefined) return "The model's pods could not be read.";
  if (kindOf(snapshot, application) !== 'sidecar') return `${name} is not a sidecar charm.`;
  if (snapshot.model.name === 'controller') return 'A pod of the controller is never restarted from here.';
  if (isLeaving(application)) return `${name} is being removed.`;
  if (isRefreshing(snapshot, application)) {
    return `${name} is part way through a refresh, so the pod could return on another revision.`;
  }
  return undefined;
}

function whyNotUnit(snapshot: Snapshot, application: Application, unit: Unit): string | undefined {
  const { name, units, scale = 0 } = application;
  if (!isWedged(unit)) return `The agent of ${unit.name} is ${unit.agent.value}, and not lost or failed.`;
  if (isLeaving(unit) || numberOf(unit) >= scale) {
    return `${unit.name} is being removed, so its pod would not return.`;
  }
  const hook = failedHook(unit);
  if (hook !== undefined) return `${unit.name} has failed ${hook}, and deleting its pod could skip that hook.`;
  if (units.length < scale) return `${name} has ${units.length} of its ${scale} units.`;
  const unwell = units.find((other) => other !== unit && !(isWell(snapshot, other) && podOf(snapshot, other)));
  if (unwell) return `${unwell.name} is not well either, so a restart could be an outage.`;
  const { verdict, why } = judgeLoss(snapshot, application, [unit]);
  return verdict === 'unsafe' || verdict === 'disrupts' ? why : undefined;
}

function whyNotPod(snapshot: Snapshot, unit: Unit, pod: Pod): string | undefined {
  if (pod.deletedAt !== undefined) return `${pod.name} is being deleted already.`;
  if (pod.ownerKind !== 'StatefulSet') return `No StatefulSet owns ${pod.name}, so nothing would bring it back.`;
  if (pod.phase !== 'Running') return `${pod.name} has not started, which a restart does not mend.`;
  const node = snapshot.nodes?.find(({ name }) => name === pod.node);
  if (node && !isNodeReady(node)) {
    return `Node ${node.name} is not Ready, so ${pod.name} would stay terminating with no replacement.`;
  }
  if (snapshot.nodes?.every((each) => each.cordoned || !isNodeReady(each))) {
    return `Every node is cordoned or not Ready, so a new ${pod.name} would have nowhere to run.`;
  }
  if (node?.cordoned && pod.claims.length > 0) {
    return `Node ${node.name} is cordoned, and the volumes of ${pod.name} may not be able to leave it.`;
  }
  // Juju does not date `lost`, so for that this is only a first test, and the proxy goes by its own sightings.
  const ages = [pod.createdAt, unit.agent.since].map((time) => ageOf(snapshot, time) ?? 0);
  if (Math.min(...ages) >= MIN_WEDGED_MINUTES * MINUTE) return undefined;
  return `The agent of ${unit.name} may yet come back by itself. Give it ${MIN_WEDGED_MINUTES} minutes.`;
}

/** Whether a sidecar unit's pod may be deleted, to give it a new agent. The proxy also asks the cluster. */
export function podRestartOf(snapshot: Snapshot, application: Application, unit: Unit): PodRestart {
  const obstacle =
    whyModelIsBusy(snapshot) ?? whyNotApplication(snapshot, application) ?? whyNotUnit(snapshot, application, unit);
  if (obstacle !== undefined) return { obstacle };
  const pod = podOf(snapshot, unit);
  if (!pod) return { obstacle: `${unit.name} has no pod.` };
  const ofPod = whyNotPod(snapshot, unit, pod);
  return ofPod === undefined ? { unit, pod } : { obstacle: ofPod };
}
