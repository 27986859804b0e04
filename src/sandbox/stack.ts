import { randomUUID } from 'node:crypto';
import { createReceiver } from '../app/receiver';
import { createSchedule } from '../app/schedule';
import { createWorker } from '../app/worker';
import type { BotConfig } from '../config/bot';
import { LocalQueue } from '../local/queue';
import { LocalStore } from '../local/store';
import type { JobHandler, Queue } from '../ports/queue';
import { noLog, systemClock, type Clock, type Log, type Metrics, type Secrets } from '../ports/runtime';
import type { Store } from '../ports/store';
import type { ProxyOptions } from '../proxy/server/options';
import { startBastion, type Bastion } from './bastion';
import { configureBot, type ConfigChanges } from './bot-config';
import { forStandIns } from './directory';
import type { Receiver } from './gateway';
import { startSimulation, type Simulation, type SimulationOptions } from './simulation/index';
import { startFakeSlack, type FakeSlack } from './slack/index';

export interface StackOptions<Jobs extends Queue> {
  /** The one clock of the bot, the proxy, the simulation and the fake Slack. */
  readonly clock?: Clock;
  readonly store?: Store;
  readonly queue?: Jobs;
  readonly log?: Log;
  readonly metrics?: Metrics;
  readonly simulation?: SimulationOptions;
  readonly proxy?: Partial<ProxyOptions>;
  readonly config?: ConfigChanges;
  /** By reference, those that `config` names. */
  readonly secrets?: Readonly<Record<string, string>>;
  readonly signingSecret?: string;
}

export interface Stack<Jobs extends Queue = LocalQueue> {
  readonly slack: FakeSlack;
  readonly simulation: Simulation;
  readonly proxy: Bastion;
  readonly config: BotConfig;
  readonly secrets: Secrets;
  readonly store: Store;
  readonly queue: Jobs | LocalQueue;
  readonly receiver: Receiver;
  /** The worker. Give it to the queue's `start` or `drain`. */
  readonly handle: JobHandler;
  /** One run of the schedule. */
  readonly tick: () => Promise<void>;
  readonly close: () => Promise<void>;
}

/** The whole bot between a fake Slack and a simulated fleet. No job runs and nothing ticks until the caller says. */
export async function startStack<Jobs extends Queue = LocalQueue>(
  options: StackOptions<Jobs> = {},
): Promise<Stack<Jobs>> {
  const { clock = systemClock, log = noLog, metrics = { record: () => undefined } } = options;
  const { store = new LocalStore({ clock, log }), queue = new LocalQueue({ clock, log }) } = options;
  const started: { close(): unknown }[] = [];
  const keep = <Part extends { close(): unknown }>(part: Part): Part => {
    started.push(part);
    return part;
  };
  const close = async (): Promise<void> => {
    if (queue instanceof LocalQueue) await queue.stop();
    for (const part of started.splice(0).reverse()) await part.close();
  };

  try {
    const slack = keep(await startFakeSlack({ clock, signingSecret: options.signingSecret }));
    const simulation = keep(await startSimulation({ clock, ...options.simulation }));
    const proxy = keep(await startBastion(simulation, { clock, ...options.proxy }));
    const { config, secrets } = configureBot(
      { slack, proxy, cluster: simulation.cluster },
      options.config,
      options.secrets,
    );
    const ports = { config, store, queue, clock, log, metrics };
    const { handle } = keep(createWorker({ ...ports, secrets, adaptDirectory: forStandIns }));
    const receiver = createReceiver({ signingSecret: () => Promise.resolve(slack.signingSecret), queue, clock, log });
    const schedule = createSchedule(ports);
    const tick = (): Promise<void> => schedule(randomUUID());
    slack.sender.target = receiver;
    return { slack, simulation, proxy, config, secrets, store, queue, receiver, handle, tick, close };
  } catch (error) {
    await close();
    throw error;
  }
}
