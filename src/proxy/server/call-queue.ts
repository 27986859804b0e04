import pLimit, { type LimitFunction } from 'p-limit';
import type { Controller } from '../../juju/controller';
import { controllerFailure } from '../../juju/failures';
import { HopError } from '../../ports/hop-error';
import type { Call } from '../../ports/models';
import { oneAtATime, type Attempt } from './attempt';
import type { Limits } from './options';

function isSilence(error: unknown): error is HopError {
  return error instanceof HopError && ['unreachable', 'timeout'].includes(error.failure.fault);
}

/** What every call to one controller passes through. It caps them, and turns them away while the controller is dead. */
export class CallQueue {
  readonly #controller: Controller;
  readonly #limits: Limits;
  readonly #all: LimitFunction;
  readonly #background: LimitFunction;
  readonly #probe: () => Attempt<boolean>;
  /** Why the controller is in doubt, until it answers a ping. */
  #doubt: HopError | undefined;

  constructor(controller: Controller, limits: Limits) {
    this.#controller = controller;
    this.#limits = limits;
    this.#all = pLimit(limits.calls);
    this.#background = pLimit(Math.max(1, Math.floor(limits.calls * 0.75)));
    this.#probe = oneAtATime(limits.probeWaitMs, async () => {
      try {
        await controller.ping();
      } catch (error) {
        // Any answer, even a refusal, shows that it is alive.
        if (isSilence(error)) throw (this.#doubt = error);
      }
      this.#doubt = undefined;
      return true;
    });
  }

  async run<T>(lane: Call['lane'], work: () => Promise<T>): Promise<T> {
    if (this.#doubt) await this.#awaitProbe(this.#doubt);
    const queue = lane === 'background' ? this.#background : this.#all;
    if (queue.pendingCount >= this.#limits.waiting) throw this.#busy();
    const queuedAt = performance.now();
    const start = (): Promise<T> => this.#all(() => this.#start(queuedAt, work));
    return lane === 'background' ? this.#background(start) : start();
  }

  async #start<T>(queuedAt: number, work: () => Promise<T>): Promise<T> {
    if (this.#doubt) await this.#awaitProbe(this.#doubt);
    // By now the caller has given up, and the controller need not work for nobody.
    if (performance.now() - queuedAt > this.#limits.callMs) throw this.#busy();
    try {
      return await work();
    } catch (error) {
      if (isSilence(error)) this.#doubt = error;
      throw error;
    }
  }

  /** One ping at a time stands for all callers, so a dead controller costs them a moment and not a timeout each. */
  async #awaitProbe(doubt: HopError): Promise<void> {
    if (!(await this.#probe().inTime)) throw doubt;
  }

  #busy(): HopError {
    const { failure } = controllerFailure(this.#controller, 'busy', 'has too many calls waiting at the proxy');
    return new HopError({ ...failure, retryAfterSeconds: 30 });
  }
}
