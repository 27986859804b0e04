import { Controller } from '../../juju/controller';
import { sourceReaders } from '../../juju/sources';
import { HopError } from '../../ports/hop-error';
import type { Call, Catalogue, Models } from '../../ports/models';
import type { Clock } from '../../ports/runtime';
import type { Evidence } from '../../snapshot/evidence';
import type { History } from '../../snapshot/history';
import { joinLogs, type LogRecords } from '../../snapshot/log';
import type { Model } from '../../snapshot/model';
import { matchesModel } from '../../snapshot/model-pattern';
import type { JujuSourceName, Target } from '../../snapshot/sources';
import type { Charm, Status } from '../../snapshot/status';
import { UNKNOWN_MODEL, type Diagnostics, type ModelReference } from '../contract';
import { CallQueue } from './call-queue';
import { LostAgents } from './lost-agents';
import { ModelList } from './model-list';
import type { Limits, ProxyOptions } from './options';
import { failureOf, refuse } from './refusals';
import { sharedReads } from './shared-reads';

interface Member {
  readonly controller: Controller;
  readonly queue: CallQueue;
  readonly list: ModelList;
}

/** The same for a model that is not allowed as for one that does not exist. */
function unknownModel({ controller, uuid }: ModelReference): HopError {
  const next = "Check that it still exists, that the proxy's Juju user can read it, and that `models` allows it.";
  return refuse('not-found', `has no model ${uuid} on controller ${controller}`, next, { code: UNKNOWN_MODEL });
}

/** The proxy's controllers, each behind its own queue, and the models on them that it may serve. */
export class Fleet implements Models {
  readonly lostAgents: LostAgents;
  readonly #members = new Map<string, Member>();
  readonly #allowed: readonly string[];
  readonly #statuses = sharedReads<Status>();
  readonly #charms = sharedReads<Charm>();
  readonly #logs = sharedReads<string[]>();
  readonly #records = sharedReads<LogRecords>();
  readonly #histories = sharedReads<History>();
  readonly #evidence = sharedReads<Evidence>();

  constructor({ controllers, models = ['*'] }: ProxyOptions, limits: Limits, clock: Clock) {
    this.#allowed = models;
    this.lostAgents = new LostAgents(clock);
    for (const options of controllers) {
      const controller = new Controller(options, limits);
      const queue = new CallQueue(controller, limits);
      this.#members.set(options.name, { controller, queue, list: new ModelList(controller, queue, limits, clock) });
    }
  }

  async list(call: Call): Promise<Catalogue> {
    const parts = await Promise.all(
      [...this.#members].map(async ([controller, { list }]): Promise<Catalogue> => {
        try {
          return { models: this.#served(await list.all(call)), failures: [] };
        } catch (error) {
          return { models: [], failures: [{ controller, failure: failureOf(error) }] };
        }
      }),
    );
    return { models: parts.flatMap(({ models }) => models), failures: parts.flatMap(({ failures }) => failures) };
  }

  /** The model as its controller names it, if it may be served. */
  async find(reference: ModelReference): Promise<Model> {
    const model = await this.#members.get(reference.controller)?.list.find(reference.uuid);
    if (model && matchesModel(this.#allowed, model)) return model;
    throw unknownModel(reference);
  }

  status(model: Model, call: Call): Promise<Status> {
    return this.#statuses(model.uuid, call, async () => {
      const status = await this.run(model, call, (controller) => controller.status(model, { storage: true }));
      this.lostAgents.note(model, status);
      return status;
    });
  }

  evidence(model: Model, source: JujuSourceName, targets: readonly Target[], call: Call): Promise<Evidence> {
    return this.#evidence(`${model.uuid} ${source} ${JSON.stringify(targets)}`, call, () =>
      sourceReaders[source].byApi({ model, run: (work) => this.run(model, call, work) }, targets),
    );
  }

  /** By charm URL, leaving out any that could not be read. */
  async charms(model: Model, urls: readonly string[], call: Call): Promise<ReadonlyMap<string, Charm>> {
    const read = async (url: string): Promise<[string, Charm][]> => {
      const work = (): Promise<Charm> => this.run(model, call, (controller) => controller.charm(model, url));
      const charm = await HopError.caught(this.#charms(`${model.uuid} ${url}`, call, work));
      return charm instanceof HopError ? [] : [[url, charm]];
    };
    return new Map((await Promise.all(urls.map(read))).flat());
  }

  unitLog(model: Model, unit: string, call: Call): Promise<string[]> {
    return this.#logs(`${model.uuid} ${unit}`, call, () =>
      this.run(model, call, (controller) => controller.unitLog(model, unit)),
    );
  }

  async logRecords(model: Model, units: readonly string[], call: Call): Promise<LogRecords> {
    const read = (unit: string): Promise<LogRecords> =>
      this.#records(`${model.uuid} ${unit}`, call, () =>
        this.run(model, call, (controller) => controller.logRecords(model, unit)),
      );
    return joinLogs(await Promise.all(units.map(read)));
  }

  statusHistory(model: Model, unit: string, call: Call): Promise<History> {
    return this.#histories(`${model.uuid} ${unit}`, call, () =>
      this.run(model, call, (controller) => controller.statusHistory(model, unit)),
    );
  }

  /** Does the work when the model's controller has room for it. */
  async run<T>(model: Model, { lane }: Call, work: (controller: Controller) => Promise<T>): Promise<T> {
    const member = this.#members.get(model.controller);
    if (!member) throw unknownModel(model);
    return member.queue.run(lane, () => work(member.controller));
  }

  diagnose(call: Call): Promise<Diagnostics['controllers']> {
    return Promise.all(
      [...this.#members].map(async ([name, { controller, queue, list }]) => {
        try {
          const version = await queue.run('interactive', () => controller.ping());
          const shown = await list.all({ ...call, fresh: true });
          return { name, version, models: { shown: shown.length, served: this.#served(shown).length } };
        } catch (error) {
          return { name, failure: failureOf(error) };
        }
      }),
    );
  }

  close(): void {
    for (const { controller } of this.#members.values()) controller.close();
  }

  #served(models: readonly Model[]): Model[] {
    return models.filter((model) => matchesModel(this.#allowed, model));
  }
}
