import { systemClock, type Clock } from '../../ports/runtime';
import type { Model } from '../../snapshot/model';
import { startCluster, type SimCluster } from './cluster/server';
import { startController, type ControllerSpec, type SimController } from './controller/server';
import { endFailure, replacePod } from './healing';
import { sandboxControllers } from './models';
import { setStatus } from './over-time';
import {
  findUnit,
  podNamed,
  unitTag,
  type HookFailure,
  type Moment,
  type ReceivedWrite,
  type SimModel,
  type SimNode,
  type SimPod,
  type SimUnit,
} from './state';
import { World, type Scene } from './world';

export { deadlockedUnit, model, range, staleUnit } from './builders';
export { DAY, HOUR, MINUTE, SECOND } from '../../text/time';

export interface SimulationOptions {
  /** Without them, the sandbox's models. Make others with `model`. */
  readonly controllers?: readonly ControllerSpec[];
  /** Healing follows this clock; latency is in real time. */
  readonly clock?: Clock;
  readonly latencyMs?: number;
  /** The longest that a write takes to have its whole effect. */
  readonly healMs?: number;
}

/** Wherever a method takes a model, it is `NAME` or `CONTROLLER:NAME`. Unknown names throw. */
export interface Simulation {
  readonly controllers: readonly SimController[];
  readonly cluster: SimCluster;
  /** The cluster's, which all models share. */
  readonly nodes: SimNode[];
  /** Every write that a controller or the cluster received, accepted or not. */
  readonly writes: ReceivedWrite[];
  /** To add or remove a model, change its controller's `models`. */
  readonly models: readonly SimModel[];
  controller(name: string): SimController;
  /** The live state, to read or change. */
  model(model: string): SimModel;
  /** The model as the ports name it. */
  identity(model: string): Model;
  unit(model: string, unit: string): SimUnit;
  pod(model: string, pod: string): SimPod;
  /** The present, as the state counts time. */
  now(): Moment;
  failHook(model: string, unit: string, hook: string, retry?: HookFailure['retry']): void;
  /** Gives a unit a status that its charm sets again before every look. */
  repeatStatus(model: string, unit: string, status: string, message: string, how?: SimUnit['setsAgain']): void;
  /** Ends a hook's failure or such a status at once, with no write. */
  mendUnit(model: string, unit: string): void;
  /** Gives the pod a new UID at once, and mends nothing. */
  replacePod(model: string, pod: string): SimPod;
  close(): Promise<void>;
}

const DEFAULT_HEAL_MS = 1500;

function found<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Error(`The simulation has no ${what}.`);
  return value;
}

/** Starts simulated Juju controllers and one simulated Kubernetes API on loopback, over one shared state. */
export async function startSimulation(options: SimulationOptions = {}): Promise<Simulation> {
  const { controllers: specs = sandboxControllers(), clock = systemClock, latencyMs = 0 } = options;
  const world = new World(clock, options.healMs ?? DEFAULT_HEAL_MS);
  const [cluster, controllers] = await Promise.all([
    startCluster(world, latencyMs),
    Promise.all(specs.map((spec) => startController(world, { latencyMs, ...spec }))),
  ]);
  world.controllers.push(...controllers);

  const scene = (name: string): Scene => {
    world.settle();
    const named = world.findScene((model, controller) =>
      [model.name, `${controller.name}:${model.name}`].includes(name),
    );
    return found(named, `model ${name}`);
  };
  const unit = (model: string, name: string): SimUnit =>
    found(findUnit(scene(model).model, unitTag(name)), `unit ${name}`).unit;
  const pod = (model: string, name: string): SimPod => podNamed(scene(model).model, name);

  return {
    controllers,
    cluster,
    nodes: world.nodes,
    writes: world.writes,
    get models() {
      world.settle();
      return controllers.flatMap(({ models }) => models);
    },
    controller: (name) =>
      found(
        controllers.find((each) => each.name === name),
        `controller ${name}`,
      ),
    model: (name) => scene(name).model,
    identity(name) {
      const { controller, model } = scene(name);
      return { uuid: model.uuid, controller: controller.name, owner: model.owner, name: model.name, type: model.type };
    },
    unit,
    pod,
    now: () => world.now(),
    failHook(model, name, hook, retry = 'passes') {
      unit(model, name).failure = { hook, retry, since: world.now() };
    },
    repeatStatus(model, name, status, message, how = 'through-maintenance') {
      endFailure(scene(model), unit(model, name));
      setStatus(scene(model), unit(model, name), 'workload', status, message);
      unit(model, name).setsAgain = how;
    },
    mendUnit(model, name) {
      const { application, unit: own } = found(findUnit(scene(model).model, unitTag(name)), `unit ${name}`);
      endFailure(scene(model), own);
      if (own.setsAgain) setStatus(scene(model), own, 'workload', 'active', application.ready);
      own.setsAgain = undefined;
    },
    replacePod: (model, name) => replacePod(scene(model), pod(model, name)),
    async close() {
      await Promise.all([cluster, ...controllers].map((farEnd) => farEnd.stop()));
    },
  };
}
