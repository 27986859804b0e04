import { LRUCache } from 'lru-cache';
import type { Clock } from '../../ports/runtime';
import { DAY } from '../../text/time';
import type { ControllerState, Moment, ReceivedWrite, SimModel, SimNode } from './state';

/** One model and what surrounds it. */
export interface Scene {
  readonly world: World;
  readonly controller: ControllerState;
  readonly model: SimModel;
}

export function agentVersion({ controller, model }: Scene): string {
  return model.version ?? controller.version;
}

/** The state that the controllers and the cluster share, and its time. It sets no timers, so a test's clock rules it. */
export class World {
  readonly controllers: ControllerState[] = [];
  readonly nodes: SimNode[] = [1, 2, 3].map((number) => ({ name: `node-${number}`, state: 'ready', since: -90 * DAY }));
  readonly writes: ReceivedWrite[] = [];
  private readonly start: number;
  private readonly pending: { due: Moment; effect: () => void }[] = [];
  /** Writing a time is slow, and a list of pods has the same few thousands of times over. */
  private readonly times = new LRUCache<Moment, string>({
    max: 1000,
    memoMethod: (moment) => new Date(this.start + moment).toISOString(),
  });
  /** Set while an effect runs, so that what it does is dated when it fell due, not when someone looked. */
  private replaying?: Moment;

  constructor(
    private readonly clock: Clock,
    private readonly healMs: number,
  ) {
    this.start = clock.now();
  }

  now(): Moment {
    return this.replaying ?? this.clock.now() - this.start;
  }

  iso(moment: Moment): string {
    return this.times.memo(moment);
  }

  /** Queues an effect for when this share of the healing time has passed. */
  after(share: number, effect: () => void): void {
    this.pending.push({ due: this.now() + Math.floor(share * this.healMs), effect });
    this.pending.sort((one, other) => one.due - other.due);
  }

  /** Applies what has fallen due. Everything that reads the state calls it first. */
  settle(): void {
    const now = this.now();
    for (let next = this.pending[0]; next && next.due <= now; next = this.pending[0]) {
      this.pending.shift();
      this.replaying = next.due;
      next.effect();
      this.replaying = undefined;
    }
  }

  findScene(test: (model: SimModel, controller: ControllerState) => boolean): Scene | undefined {
    for (const controller of this.controllers) {
      const model = controller.models.find((each) => test(each, controller));
      if (model) return { world: this, controller, model };
    }
    return undefined;
  }
}
