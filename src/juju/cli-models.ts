import pLimit, { type LimitFunction } from 'p-limit';
import * as z from 'zod';
import { HopError } from '../ports/hop-error';
import { InputError } from '../ports/input-error';
import type { Call, Catalogue, Models } from '../ports/models';
import { memoized } from '../snapshot/collections';
import type { Evidence } from '../snapshot/evidence';
import type { History } from '../snapshot/history';
import { joinLogs, type LogRecords } from '../snapshot/log';
import { fullName, type Model } from '../snapshot/model';
import type { JujuSourceName, Target } from '../snapshot/sources';
import type { Status } from '../snapshot/status';
import { maskLines } from '../text/mask';
import type { JujuCommand } from './cli-command';
import { lastErrorsOf } from './log-query';
import { sourceReaders } from './sources';
import { historyByClient } from './sources/history';
import { logByClient, logLinesByClient } from './sources/log';
import { json, type Client } from './sources/reader';
import { asReadWith, given } from './status/assemble';
import { readStatus } from './status/read';
import { withTable } from './status/with-table';

const CONTROLLERS_AT_ONCE = 8;

/** For each controller, as many as the proxy allows. Each is a process, and a login of its own. */
export const COMMANDS_AT_ONCE = 12;

/** The client keeps trying a dead controller for minutes. */
const LIST_TIMEOUT_MS = 30_000;

const nodesSchema = z.object({ total: z.number().optional() }).nullish();

const controllersSchema = z.object({
  controllers: z
    .record(
      z.string(),
      z.object({
        'ca-cert': z.string().optional(),
        'current-model': z.string().optional(),
        'controller-machines': nodesSchema,
        'controller-nodes': nodesSchema,
      }),
    )
    .nullish(),
  'current-controller': z.string().nullish(),
});

const modelsSchema = z.object({
  models: z
    .array(
      z.object({
        name: z.string(),
        'model-uuid': z.string(),
        'model-type': z.string().optional(),
        'agent-version': z.string().optional(),
        access: z.string().optional(),
      }),
    )
    .nullable(),
});

export interface Controllers {
  readonly names: readonly string[];
  readonly current?: string;
  /** By controller, the model that `juju switch` last chose there. */
  readonly currentModels: ReadonlyMap<string, string | undefined>;
}

/** The models that the user's own `juju` client can reach, with its logins. It only ever reads. */
export class CliModels implements Models {
  readonly #controllers = new Map<string, Pick<Client, 'nodes' | 'ca'>>();
  /** By model UUID, from the list of models or from its last status. */
  readonly #versions = new Map<string, string | undefined>();
  /** The user's own, by model UUID. */
  readonly #access = new Map<string, string | undefined>();

  readonly #turnsAt = memoized<string, LimitFunction>(() => pLimit(COMMANDS_AT_ONCE));

  constructor(private readonly juju: JujuCommand) {}

  async controllers(): Promise<Controllers> {
    const known = await this.ask(['controllers', '--format=json'], json(controllersSchema));
    const entries = Object.entries(known.controllers ?? {});
    for (const [name, each] of entries)
      this.#controllers.set(name, {
        nodes: (each['controller-machines'] ?? each['controller-nodes'])?.total,
        ca: each['ca-cert'],
      });
    return {
      names: entries.map(([name]) => name),
      current: given(known['current-controller']),
      currentModels: new Map(entries.map(([name, controller]) => [name, controller['current-model']])),
    };
  }

  async list(): Promise<Catalogue> {
    const known = await HopError.caught(this.controllers());
    return known instanceof HopError
      ? { models: [], failures: [{ failure: known.failure }] }
      : this.listOn(known.names);
  }

  async listOn(controllers: readonly string[]): Promise<Catalogue> {
    const catalogues = await pLimit(CONTROLLERS_AT_ONCE).map(controllers, async (controller): Promise<Catalogue> => {
      const models = await HopError.caught(this.modelsOf(controller));
      return models instanceof HopError
        ? { models: [], failures: [{ controller, failure: models.failure }] }
        : { models, failures: [] };
    });
    return {
      models: catalogues.flatMap(({ models }) => models),
      failures: catalogues.flatMap(({ failures }) => failures),
    };
  }

  /** The JSON has the times, and only the table has the states of relations. Without the table, a report says so. */
  async status(model: Model, call: Call): Promise<Status> {
    const { ask } = this.clientFor(model, call);
    const words = ['status', '-m', fullName(model)];
    const [document, table] = await Promise.all([
      ask([...words, '--format=json', '--utc'], readStatus),
      HopError.caught(ask([...words, '--format=tabular', '--relations'], readStatus)),
    ]);
    this.#versions.set(model.uuid, document.model.version);
    return asReadWith(this.#access.get(model.uuid), table instanceof HopError ? document : withTable(document, table));
  }

  evidence(model: Model, source: JujuSourceName, targets: readonly Target[], call: Call): Promise<Evidence> {
    return sourceReaders[source].byClient(this.clientFor(model, call), targets);
  }

  async unitLog(model: Model, unit: string, call: Call): Promise<string[]> {
    return maskLines((await logLinesByClient(this.clientFor(model, call), lastErrorsOf(model, unit))).lines);
  }

  async logRecords(model: Model, units: readonly string[], call: Call): Promise<LogRecords> {
    const client = this.clientFor(model, call);
    return joinLogs(await Promise.all(units.map((unit) => logByClient(client, lastErrorsOf(model, unit)))));
  }

  statusHistory(model: Model, unit: string, call: Call): Promise<History> {
    return historyByClient(this.clientFor(model, call), unit);
  }

  private clientFor(model: Model, { signal }: Call): Client {
    return {
      model,
      version: this.#versions.get(model.uuid),
      ...this.#controllers.get(model.controller),
      ask: (words, read) => this.#turnsAt(model.controller)(() => this.ask(words, read, signal)),
    };
  }

  private async modelsOf(controller: string): Promise<Model[]> {
    const words = ['models', '-c', controller, '--format=json'];
    const { models } = await this.ask(words, json(modelsSchema), AbortSignal.timeout(LIST_TIMEOUT_MS));
    for (const { 'model-uuid': uuid, 'agent-version': version, access } of models ?? []) {
      this.#versions.set(uuid, version ?? this.#versions.get(uuid));
      this.#access.set(uuid, access);
    }
    // Juju 4 has no `owner` key, but every version puts the owner before the name.
    return (models ?? []).map(({ name, 'model-uuid': uuid, 'model-type': type }) => ({
      uuid,
      controller,
      owner: name.slice(0, Math.max(name.lastIndexOf('/'), 0)),
      name: name.slice(name.lastIndexOf('/') + 1),
      type: type === 'caas' ? 'caas' : 'iaas',
    }));
  }

  private async ask<T>(
    words: readonly string[],
    read: (output: string, warning?: string) => T,
    signal?: AbortSignal,
  ): Promise<T> {
    let warning: string | undefined;
    const output = await this.juju(words, signal, undefined, (said) => (warning = said));
    try {
      return read(output, warning);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const problem = `"juju ${words.join(' ')}" printed ${output.trim() ? `something unexpected. ${error.message}` : 'nothing.'}`;
      throw new HopError({ hop: 'controller', fault: 'bad-reply', problem, next: 'Run that command to see more.' });
    }
  }
}
