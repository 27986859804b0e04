import type { Controller } from '../../juju/controller';
import { controllerFailure } from '../../juju/failures';
import type { Call } from '../../ports/models';
import type { Clock } from '../../ports/runtime';
import type { Model } from '../../snapshot/model';
import { attempt, oneAtATime, type Attempt } from './attempt';
import type { CallQueue } from './call-queue';
import type { Limits } from './options';

/** The models that one controller shows. */
export class ModelList {
  readonly #controller: Controller;
  readonly #queue: CallQueue;
  readonly #limits: Limits;
  readonly #clock: Clock;
  readonly #refresh: () => Attempt<Model[]>;
  #byUuid = new Map<string, Model>();
  /** When the latest reading ended, unless it failed. */
  #readAt: number | undefined;

  constructor(controller: Controller, queue: CallQueue, limits: Limits, clock: Clock) {
    this.#controller = controller;
    this.#queue = queue;
    this.#limits = limits;
    this.#clock = clock;
    this.#refresh = oneAtATime(limits.listWaitMs, () => this.#read());
  }

  /** Answers within `listWaitMs`. A reading that takes longer goes on, for the next caller. */
  async all({ fresh }: Call): Promise<Model[]> {
    const { listCacheMs, listWaitMs } = this.#limits;
    const age = this.#readAt === undefined ? Infinity : this.#clock.now() - this.#readAt;
    if (!fresh && age < listCacheMs) return [...this.#byUuid.values()];
    const models = await (fresh ? attempt(listWaitMs, this.#read()) : this.#refresh()).inTime;
    if (models) return models;
    // A controller that is always slow would otherwise never be listed.
    if (!fresh && this.#readAt !== undefined) return [...this.#byUuid.values()];
    throw controllerFailure(this.#controller, 'timeout', `did not list its models within ${listWaitMs / 1000} s`);
  }

  /** A model never changes its name, so only an unknown UUID costs a call. */
  async find(uuid: string): Promise<Model | undefined> {
    if (!this.#byUuid.has(uuid)) await this.#refresh().result;
    return this.#byUuid.get(uuid);
  }

  async #read(): Promise<Model[]> {
    try {
      // People and digests share the list, so it never waits behind a digest.
      const models = await this.#queue.run('interactive', () => this.#controller.listModels());
      this.#byUuid = new Map(models.map((model) => [model.uuid, model]));
      this.#readAt = this.#clock.now();
      return models;
    } catch (error) {
      this.#readAt = undefined;
      throw error;
    }
  }
}
