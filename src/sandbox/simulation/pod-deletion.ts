// What follows the deletion of a pod: an operator's restart, a sidecar's, or the end of a Deployment's unit.
import { isAtLeast } from '../../snapshot/version';
import { applyScale, destroyUnit, endFailure, finishDying, OPERATOR_FIXES, replacePod } from './healing';
import { setStatus } from './over-time';
import { podEvent, putInCondition } from './pods';
import { podOfUnit, type SimApplication, type SimPod, type SimUnit } from './state';
import { agentVersion, type Scene } from './world';

const runningHook = ({ agent }: SimUnit): string | undefined => /^running (\S+) hook$/.exec(agent.message)?.[1];

function startContainers({ world, model }: Scene, { afterInit }: SimApplication, pod: SimPod): void {
  if (pod.init) pod.init.state = 'completed';
  for (const container of pod.containers) {
    Object.assign(container, { state: 'running', since: world.now() });
    model.events.push(podEvent(pod, world.now(), 'Started', `Started container ${container.name}`));
  }
  if (afterInit === 'crash-loop' || afterInit === 'image-pull') putInCondition(pod, afterInit);
}

/** Remote init runs before the interrupted hook, which then counts as failed until Juju retries it. */
function freeInit(scene: Scene, application: SimApplication, unit: SimUnit): void {
  const { world, model } = scene;
  const pod = podOfUnit(model, unit);
  if (pod?.init?.state !== 'running') return;
  startContainers(scene, application, pod);
  const hook = runningHook(unit);
  setStatus(scene, unit, 'agent', 'idle');
  if (application.afterInit === 'agent-fails') {
    setStatus(scene, unit, 'agent', 'failed', 'resolver loop error');
    return;
  }
  const failure = hook === undefined ? undefined : ({ hook, since: world.now(), retry: 'passes' } as const);
  // The pod's start sets the agent to idle, and with no automatic retry nothing sets it to error again.
  if (failure && model.retriesHooks === false) {
    unit.hiddenFailure = { ...failure, interrupted: true };
    return;
  }
  unit.failure ??= failure;
  world.after(1 / 3, () => {
    if (failure) endFailure(scene, unit);
    setStatus(scene, unit, 'workload', 'active', application.ready);
  });
}

/** An operator with no volume deploys its charm again, and on the other stuck units those hooks come before the init. */
function deadlocksAgain(scene: Scene, application: SimApplication, operator: SimPod): SimUnit[] {
  if (operator.claims.length > 0 || application.redeployed) return [];
  application.redeployed = true;
  const stuck = application.units.filter((unit) => podOfUnit(scene.model, unit)?.init?.state === 'running');
  return stuck.some(runningHook) ? stuck.filter((unit) => !runningHook(unit)) : [];
}

function startOperator(scene: Scene, application: SimApplication, pod: SimPod): void {
  if (application.stuck === 'for-good') return;
  application.stuck = undefined;
  const lostHooks = pod.claims.length === 0 && !isAtLeast(agentVersion(scene), OPERATOR_FIXES);
  const stillStuck = deadlocksAgain(scene, application, pod);
  for (const unit of application.units) {
    if (unit.hiddenFailure) Object.assign(unit, { failure: unit.hiddenFailure, hiddenFailure: undefined });
    if (lostHooks) setStatus(scene, unit, 'agent', 'failed', 'resolver loop error');
    else if (unit.life !== 'alive') finishDying(scene, application, unit);
    else if (!stillStuck.includes(unit)) freeInit(scene, application, unit);
    else if (unit === stillStuck[0]) setStatus(scene, unit, 'agent', 'executing', 'running config-changed hook');
  }
}

/** The new pod has a new agent, which mends only an agent that was at fault itself. */
function startSidecar(scene: Scene, application: SimApplication, pod: SimPod): void {
  const unit = application.units.find(({ name }) => name === pod.unit);
  if (!unit || application.stuck || !['lost', 'failed'].includes(unit.agent.value)) return;
  for (const action of scene.model.actions) {
    if (action.unit === unit.name && action.status === 'running')
      Object.assign(action, { status: 'failed', message: 'action terminated' });
  }
  startContainers(scene, application, pod);
  setStatus(scene, unit, 'agent', 'idle');
  setStatus(scene, unit, 'workload', 'active', application.ready);
}

/** The pod terminates and its owner replaces it. */
export function deletePod(scene: Scene, pod: SimPod): void {
  const { world, model } = scene;
  if (pod.deletedAt !== undefined) return;
  pod.deletedAt = world.now();
  model.events.push(podEvent(pod, world.now(), 'Killing', `Stopping container ${pod.containers[0]?.name ?? ''}`));
  const application = model.applications.find(({ name }) => name === pod.application);
  const unit = application?.units.find(({ providerId }) => providerId === pod.uid);
  world.after(1 / 3, () => {
    if (application && unit) {
      destroyUnit(scene, application, unit);
      applyScale(scene, application);
      return;
    }
    const successor = replacePod(scene, pod);
    world.after(1 / 3, () => {
      if (application && pod.role === 'operator') startOperator(scene, application, successor);
      else if (application?.kind === 'sidecar') startSidecar(scene, application, successor);
    });
  });
}
