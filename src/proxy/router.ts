import { LRUCache } from 'lru-cache';
import { HopError } from '../ports/hop-error';
import type { Call, Catalogue } from '../ports/models';
import { eitherSignal } from '../ports/runtime';
import { fullName, type Model } from '../snapshot/model';
import { routes, UNKNOWN_MODEL } from './contract';
import type { ProxyConnection } from './connection';

const CATALOGUE_CACHE_MS = 15_000;

/** A proxy that is alive answers for its list well within this, however slow its controllers are. */
const LIST_TIMEOUT_MS = 10_000;

const MAX_ROUTES = 50_000;

function isUnknownModel(error: unknown): boolean {
  return error instanceof HopError && error.failure.code === UNKNOWN_MODEL;
}

/** Knows which proxy has which model. */
export class Router {
  readonly #connections: readonly ProxyConnection[];
  readonly #homes = new LRUCache<string, ProxyConnection>({ max: MAX_ROUTES });
  readonly #catalogues: LRUCache<ProxyConnection, Catalogue>;

  constructor(connections: readonly ProxyConnection[]) {
    this.#connections = connections;
    this.#catalogues = new LRUCache({
      max: Math.max(connections.length, 1),
      ttl: CATALOGUE_CACHE_MS,
      ttlResolution: 0,
    });
  }

  /** Where two proxies list one model, the first has it. */
  async list(call: Call): Promise<Catalogue> {
    const parts = await Promise.all(
      this.#connections.map(async (connection) => ({ connection, ...(await this.#listOf(connection, call)) })),
    );
    const models = new Map<string, Model>();
    for (const { connection, models: listed } of parts) {
      for (const model of listed.filter(({ uuid }) => !models.has(uuid))) {
        models.set(model.uuid, model);
        this.#homes.set(model.uuid, connection);
      }
    }
    return { models: [...models.values()], failures: parts.flatMap(({ failures }) => failures) };
  }

  async through<T>(model: Model, call: Call, work: (connection: ProxyConnection) => Promise<T>): Promise<T> {
    const connection = this.#homes.get(model.uuid) ?? (await this.#locate(model, call));
    try {
      return await work(connection);
    } catch (error) {
      // Another proxy may reach the same controller.
      if (error instanceof HopError && error.failure.hop === 'proxy') this.#homes.delete(model.uuid);
      throw error;
    }
  }

  async #listOf(connection: ProxyConnection, call: Call): Promise<Catalogue> {
    const cached = this.#catalogues.get(connection);
    if (cached && !call.fresh) return cached;
    const timeoutMs = Math.min(connection.timeoutMs, LIST_TIMEOUT_MS);
    const catalogue = await connection
      .send(routes.models, {}, call, { timeoutMs })
      .catch((error: unknown): Catalogue => {
        if (error instanceof HopError) return { models: [], failures: [{ failure: error.failure }] };
        throw error;
      });
    // Other failures are quick to find again, but waiting for a silent proxy would hold up the rest each time.
    const silent = catalogue.failures.some(({ failure }) => failure.hop === 'proxy' && failure.fault === 'timeout');
    const keep = catalogue.failures.length === 0 || (silent && this.#connections.length > 1 && !call.signal?.aborted);
    if (keep) this.#catalogues.set(connection, catalogue);
    else this.#catalogues.delete(connection);
    return catalogue;
  }

  /** Asks every proxy at once and takes the first that has the model, so that a dead one holds nothing up. */
  async #locate(model: Model, call: Call): Promise<ProxyConnection> {
    const [first, second] = this.#connections;
    if (first && !second) return first;
    const found = new AbortController();
    const signal = eitherSignal(call.signal, found.signal);
    try {
      const connection = await Promise.any(
        this.#connections.map((each) => each.send(routes.model, { model }, { ...call, signal }).then(() => each)),
      );
      this.#homes.set(model.uuid, connection);
      return connection;
    } catch (error) {
      // A proxy that could not answer may be the one that has it.
      const errors: unknown[] = error instanceof AggregateError ? error.errors : [error];
      const telling = errors.find((each) => !isUnknownModel(each));
      if (telling instanceof Error) throw telling;
      throw new HopError({
        hop: 'proxy',
        fault: 'not-found',
        code: UNKNOWN_MODEL,
        problem: `No proxy has the model ${fullName(model)}.`,
        next: "Check that it still exists, and that a proxy's `models` allows it.",
      });
    } finally {
      found.abort();
    }
  }
}
