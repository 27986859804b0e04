import { isAtLeast } from '../../snapshot/version';
import { addUnit, electLeader } from './builders';
import { attemptsOf, setStatus } from './over-time';
import { successorOf } from './pods';
import { podOfUnit, type SimApplication, type SimPod, type SimRelation, type SimUnit } from './state';
import { agentVersion, type Scene } from './world';

/** From this version a unit can finish dying without its pod, and an operator needs no volume to keep its hooks. */
export const OPERATOR_FIXES = '2.9.20';

export function canRunHooks(scene: Scene, application: SimApplication, unit: SimUnit): boolean {
  if (application.stuck || unit.hiddenFailure || ['lost', 'failed'].includes(unit.agent.value)) return false;
  if (unit.providerId === undefined || podOfUnit(scene.model, unit)) return true;
  if (application.kind !== 'podspec') return false;
  // An older operator looks for the pod by name first, and takes any pod of that name for the unit's.
  const hasNamesake = scene.model.barePods.some(({ name }) => name === unit.providerId);
  return isAtLeast(agentVersion(scene), hasNamesake ? '2.8.0' : OPERATOR_FIXES);
}

/** Removes a dying unit if its agent can run its last hooks. */
export function finishDying(scene: Scene, application: SimApplication, unit: SimUnit): void {
  if (unit.life === 'alive' || unit.failure || !canRunHooks(scene, application, unit)) return;
  const pod = podOfUnit(scene.model, unit);
  scene.model.pods = scene.model.pods.filter((each) => each !== pod);
  for (const each of scene.model.applications) {
    each.units = each.units.filter((other) => other !== unit && other.principal !== unit.name);
    electLeader(each);
  }
}

export function endFailure(scene: Scene, unit: SimUnit): void {
  if (!unit.failure) return;
  unit.history.push(...attemptsOf(scene, unit, unit.failure));
  unit.agent = { value: 'idle', message: '', since: scene.world.now() };
  unit.failure = undefined;
}

/** The agent acts on `juju resolved`. One that cannot run hooks leaves the request pending. */
export function resolveFailure(scene: Scene, application: SimApplication, unit: SimUnit, retry: boolean): void {
  const { failure } = unit;
  if (!failure) return;
  failure.resolved = true;
  scene.world.after(1 / 2, () => {
    if (unit.failure !== failure || !canRunHooks(scene, application, unit)) return;
    endFailure(scene, unit);
    if (retry && failure.retry === 'fails') unit.failure = { ...failure, since: scene.world.now(), resolved: false };
    else if (failure.interrupted) setStatus(scene, unit, 'workload', 'active', application.ready);
    else finishDying(scene, application, unit);
  });
}

/** The agent of the dying unit with this provider id starts again, as an operator has it do every three seconds. */
export function retryDying(scene: Scene, providerId: string): void {
  for (const application of scene.model.applications) {
    const unit = application.units.find((each) => each.providerId === providerId && each.life !== 'alive');
    if (!unit) continue;
    if (!unit.failure) finishDying(scene, application, unit);
    else if (scene.model.retriesHooks !== false) resolveFailure(scene, application, unit, true);
  }
}

export function replacePod({ world, model }: Scene, pod: SimPod): SimPod {
  const successor = successorOf(pod, world.now());
  model.pods = model.pods.map((each) => (each === pod ? successor : each));
  return successor;
}

/** Starts a unit's removal. A podspec unit loses its pod first, which is what strands it on an old Juju. */
export function destroyUnit(scene: Scene, application: SimApplication, unit: SimUnit, force = false): void {
  unit.life = 'dying';
  if (application.kind === 'podspec') {
    const pod = podOfUnit(scene.model, unit);
    scene.model.pods = scene.model.pods.filter((each) => each !== pod);
    unit.address = undefined;
    setStatus(scene, unit, 'workload', 'terminated', 'unit stopped by the cloud');
  }
  scene.world.after(1 / 2, () => {
    if (force) {
      endFailure(scene, unit);
      setStatus(scene, unit, 'agent', 'idle');
    }
    finishDying(scene, application, unit);
  });
}

/** Adds or removes pods until there are as many as the scale. Stale units have none, so they do not count. */
export function applyScale(scene: Scene, application: SimApplication): void {
  const { world, model } = scene;
  const podIds = new Set(model.pods.flatMap(({ name, uid }) => [name, uid]));
  const running = application.units.filter(({ life, providerId = '' }) => life === 'alive' && podIds.has(providerId));
  for (const unit of running.slice(application.scale)) destroyUnit(scene, application, unit);
  let number = Math.max(-1, ...application.units.map(({ name }) => Number(name.split('/')[1])));
  for (let count = running.length; count < application.scale; count++) {
    addUnit(model, application, { number: ++number, since: world.now() });
  }
  electLeader(application);
}

const isActive = ({ units }: SimApplication): boolean =>
  units.length > 0 && units.every(({ workload, failure }) => workload.value === 'active' && !failure);

function activate(scene: Scene, application: SimApplication): void {
  const { applications } = scene.model;
  for (const unit of application.units) setStatus(scene, unit, 'workload', 'active', application.ready);
  const isDone = (name: string): boolean => applications.some((each) => each.name === name && isActive(each));
  for (const each of applications) {
    if (each.waitsFor.includes(application.name) && each.waitsFor.every(isDone) && !isActive(each))
      activate(scene, each);
  }
}

/** A charm that was blocked for want of the relation recovers only if the other side works. */
function takeRelation(scene: Scene, application: SimApplication, { ends }: SimRelation): void {
  const other = scene.model.applications.find(
    (each) => each !== application && ends.some((end) => end.application === each.name),
  );
  if (other && isActive(other)) activate(scene, application);
  else for (const unit of application.units) setStatus(scene, unit, 'workload', 'waiting', 'Waiting for relation data');
}

/** The relation joins. A requirer of certificates recovers only if the provider works and speaks its protocol. */
export function joinRelation(scene: Scene, relation: SimRelation): void {
  const side = (role: string): SimApplication | undefined => {
    const end = relation.ends.find(
      ({ endpoint }) => endpoint.role === role && endpoint.interface === 'tls-certificates',
    );
    return scene.model.applications.find(({ name }) => name === end?.application);
  };
  scene.world.after(1 / 3, () => {
    if (relation.status.value !== 'joining') return;
    relation.status = { value: 'joined', message: '', since: scene.world.now() };
    for (const { application: name, endpoint } of relation.ends) {
      const application = scene.model.applications.find((each) => each.name === name);
      if (application?.needsRelation === endpoint.name) takeRelation(scene, application, relation);
    }
    const [provider, requirer] = [side('provider'), side('requirer')];
    if (!provider || !requirer) return;
    if (isActive(provider) && provider.certificates === requirer.certificates) activate(scene, requirer);
    else for (const unit of requirer.units) setStatus(scene, unit, 'workload', 'waiting', 'Waiting for certificates');
  });
}
