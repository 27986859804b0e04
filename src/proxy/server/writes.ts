import { HopError } from '../../ports/hop-error';
import type { Call } from '../../ports/models';
import type { Clock, Log } from '../../ports/runtime';
import { fullName, type Model } from '../../snapshot/model';
import { matchesModel } from '../../snapshot/model-pattern';
import { MINUTE } from '../../text/time';
import type { ActionRun, WriteResult } from '../../writes/senders';
import { kindOfWrite, type Write } from '../../writes/write';
import { writeId, type Ledger } from './ledger';
import type { AllowedWrites, Limits } from './options';
import { refuse, shuttingDown } from './refusals';
import { sendersFor, type FarEnds } from './senders';
import { blockOn, lostTooBriefly, workUnderWay } from './write-guards';
import { overHourlyLimit, repeatedTooSoon, unsettledDoubt, type SentWrites } from './write-limits';
import { snapshotForWrite } from './write-snapshot';

interface Parts extends FarEnds {
  readonly ledger: Ledger;
  readonly allowed: AllowedWrites;
  readonly actions: readonly string[];
  readonly limits: Limits;
  readonly clock: Clock;
  readonly log: Log;
}

/** One step of one plan. */
export interface PlanStep {
  readonly model: Model;
  readonly plan: string;
  readonly write: Write;
}

const INTERRUPTED: WriteResult = { outcome: 'unknown', reason: 'The proxy stopped while it was sending this write.' };

/** The only code that changes a model. It takes one write at a time for each, and judges it on a new snapshot. */
export class Writes {
  readonly #parts: Parts;
  /** By model UUID, the end of the latest write. It never rejects. */
  readonly #turns = new Map<string, Promise<unknown>>();
  #closed = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Rejects with a `HopError` only if nothing was sent. `onSend` is called just before anything is. */
  async write(step: PlanStep, call: Call, onSend: () => void): Promise<WriteResult> {
    this.#requireAllowed(step);
    return this.#inTurn(step.model, () => this.#attempt(step, { ...call, lane: 'interactive', fresh: true }, onSend));
  }

  /** Takes back what a write left behind. No limit holds it up, and it needs no snapshot. */
  async cleanUp(step: PlanStep, call: Call): Promise<WriteResult> {
    const { ledger } = this.#parts;
    const { model, write } = step;
    const id = writeId(step);
    if (!ledger.find(id)) this.#requireAllowed(step);
    return this.#inTurn(model, async () => {
      const sent = ledger.find(id)?.result;
      const senders = sendersFor(this.#parts, model, { ...call, lane: 'interactive', fresh: true });
      const reference = sent?.outcome === 'done' ? sent.reference : undefined;
      const result = (await kindOfWrite(write).cleanUp?.send(write, senders, reference)) ?? { outcome: 'done' };
      // A write whose outcome is unknown may still land, so the sweep goes over it once more.
      const isOver = sent !== undefined && sent.outcome !== 'unknown';
      if (result.outcome === 'done' && isOver) await ledger.amend(id, { cleanedUp: true });
      return result;
    });
  }

  /** The action that a plan has enqueued. No other can be read, since an action's output often holds a password. */
  async actionOf(model: Model, plan: string, call: Call): Promise<ActionRun> {
    const { result } = this.#parts.ledger.ofPlan(model, plan).find(({ write }) => 'action' in write) ?? {};
    const id = result?.outcome === 'done' ? result.reference : undefined;
    if (id === undefined) throw refuse('refused', 'knows of no action of this plan', 'See `juju operations`.');
    return this.#parts.fleet.run(model, call, (controller) => controller.action(model, id));
  }

  /** Cleans up after the plans whose bot never asked for it. What fails is tried again at the next sweep. */
  async sweep(): Promise<void> {
    const { ledger, clock, log } = this.#parts;
    for (const entry of ledger.all()) {
      const { id, at, model, plan, write, cleanedUp } = entry;
      const minutes = kindOfWrite(write).cleanUp?.afterMinutes ?? Infinity;
      if (cleanedUp || this.#closed || clock.now() < at + minutes * MINUTE) continue;
      const result = await HopError.caught(this.cleanUp(entry, { requestId: 'sweep', lane: 'background' }));
      const ending = result instanceof HopError ? { failure: result.failure } : result;
      const isDone = !(result instanceof HopError) && ['done', 'moved'].includes(result.outcome);
      if (isDone) await ledger.amend(id, { cleanedUp: true });
      log[isDone ? 'info' : 'warn']({ audit: true, model: fullName(model), plan, write, ...ending }, 'clean-up ended');
    }
  }

  /** Takes no more writes, and resolves when those that it has taken have ended. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all(this.#turns.values());
  }

  #requireAllowed({ model, write }: PlanStep): void {
    const { operation } = write;
    if (!matchesModel(this.#parts.allowed[operation] ?? [], model)) {
      const next = `To allow it, add the model to \`writes.${operation}\` in the proxy's configuration.`;
      throw refuse('forbidden', `does not allow ${operation} on ${fullName(model)}`, next);
    }
    if ('action' in write && !this.#parts.actions.includes(write.action)) {
      const next = "To allow it, add it to `actions` in the proxy's configuration.";
      throw refuse('forbidden', `does not allow the action ${write.action}`, next);
    }
  }

  async #inTurn({ uuid }: Model, work: () => Promise<WriteResult>): Promise<WriteResult> {
    if (this.#closed) throw shuttingDown();
    const result = (this.#turns.get(uuid) ?? Promise.resolve()).then(work);
    const turn = result.catch(() => undefined);
    this.#turns.set(uuid, turn);
    await turn;
    if (this.#turns.get(uuid) === turn) this.#turns.delete(uuid);
    return result;
  }

  #sentWrites(): SentWrites {
    return { entries: this.#parts.ledger.all(), now: this.#parts.clock.now() };
  }

  async #attempt(step: PlanStep, call: Call, onSend: () => void): Promise<WriteResult> {
    const { fleet, ledger, limits, clock } = this.#parts;
    const { model, plan, write } = step;
    const id = writeId(step);
    const repeated = ledger.find(id);
    if (repeated) return repeated.result ?? INTERRUPTED;
    const doubt = unsettledDoubt(this.#sentWrites(), model, write);
    if (doubt) throw doubt;

    const kind = kindOfWrite(write);
    const unit = kind.stopsAgentOf?.(write);
    const [snapshot, block] = await Promise.all([
      snapshotForWrite(this.#parts, model, kind.needs?.(write) ?? [], call),
      kind.bypassesBlocks ? blockOn(fleet, model, call) : undefined,
    ]);
    if (block) throw block;
    const earlier = ledger
      .ofPlan(model, plan)
      .filter((entry) => entry.write.operation === write.operation && entry.result?.outcome === 'done');
    const reason =
      kind.objection(write, snapshot, { earlier: earlier.map((entry) => entry.write) }) ??
      (unit === undefined ? undefined : await workUnderWay(fleet, model, unit, call));
    if (reason !== undefined) return { outcome: 'moved', reason };
    const early = unit === undefined ? undefined : lostTooBriefly(fleet, model, unit, limits);
    if (early) throw early;

    const commit = async (): Promise<void> => {
      if (call.signal?.aborted) throw refuse('timeout', 'sent nothing, since its caller had gone', 'Try again.');
      const sent = this.#sentWrites();
      const limit = repeatedTooSoon(sent, model, write, limits) ?? overHourlyLimit(sent, limits);
      if (limit) throw limit;
      await ledger.add({ id, at: sent.now, model, plan, write });
      onSend();
    };
    const result = await kind.send(write, sendersFor(this.#parts, model, call, commit), snapshot);
    await ledger.amend(id, { result, endedAt: clock.now() });
    return result;
  }
}
