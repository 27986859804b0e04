import pLimit from 'p-limit';
import { HopError } from '../../ports/hop-error';
import type { Call, Catalogue } from '../../ports/models';
import { eitherSignal } from '../../ports/runtime';
import { fullName, type Model } from '../../snapshot/model';
import { listOf } from '../../text/wording';

export interface Surroundings {
  /** It must not be cached: a model that is missing from it is taken not to exist. */
  list(): Promise<Catalogue>;
  mayLook(model: Model): boolean;
  readonly atOnce: number;
}

/** The rest of the fleet, for one question about one model. It is listed once, and only if it is needed. */
export class OtherModels {
  #catalogue?: Promise<Catalogue>;

  constructor(
    private readonly own: Model,
    readonly around: Surroundings,
    private readonly call: Call,
  ) {}

  /** `unread` says what could not be listed or read, and names no model that the asker may not look at. */
  async read<Result>(
    isWanted: (model: Model) => boolean,
    withinMs: number,
    work: (model: Model, call: Call) => Promise<Result[]>,
  ): Promise<{ results: Result[]; unread: string[] }> {
    const deadline = eitherSignal(this.call.signal, AbortSignal.timeout(withinMs));
    const { models, failures } = await (this.#catalogue ??= this.around.list());
    const failed = new Set<string>();
    const others = models.filter((model) => model.uuid !== this.own.uuid && isWanted(model));
    const results = await pLimit(this.around.atOnce).map(others, async (model) => {
      // A signal of its own, since Node warns of one that has many listeners.
      const signal = AbortSignal.any([deadline]);
      const call: Call = { ...this.call, lane: 'background', signal };
      const result = signal.aborted ? undefined : await HopError.caught(work(model, call));
      if (Array.isArray(result)) return result;
      failed.add(this.around.mayLook(model) ? fullName(model) : 'a model that you may not look at');
      return [];
    });
    const unread = failures.map(({ failure }) => failure.problem);
    if (failed.size > 0) unread.push(`I could not read ${listOf([...failed], 4)}.`);
    return { results: results.flat(), unread };
  }
}
