import { X509Certificate } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type * as z from 'zod';
import { HopError } from '../ports/hop-error';
import type { History, PastState } from '../snapshot/history';
import { readModelMessage } from '../snapshot/juju-messages';
import type { LogRecords } from '../snapshot/log';
import type { Model } from '../snapshot/model';
import type { Certificate } from '../snapshot/relation-data';
import type { Charm, Status } from '../snapshot/status';
import { unitTag } from '../snapshot/units';
import { isJuju4 } from '../snapshot/version';
import type { ActionRun, WriteResult } from '../writes/senders';
import { actionRunSchema } from './action-run';
import { CharmArchives, type CharmCode } from './charm-code/archive';
import { nodesOf, readAtEach, type ControllerNode, type Merged } from './controller-nodes';
import { dialler, type Dial } from './dial';
import { refusal, unreadable } from './failures';
import { lastErrorsOf, type LogQuery } from './log-query';
import {
  charmInfoSchema,
  charmOriginSchema,
  historySchema,
  hookRetriesSchema,
  historyOf,
  MAX_HISTORY,
  modelListSchema,
  modelSummariesSchema,
  timeOf,
} from './replies';
import { sessionOpener, type ReadCall, type Session } from './session';
import { SessionPool } from './session-pool';
import { defaultJujuLimits, type ControllerOptions, type JujuLimits, type ControllerConfig } from './controller-config';
import { certificatesIn, summaryOf } from './sources/certificates';
import { asReadWith } from './status/assemble';
import { fromFullStatus } from './status/full-status';
import { readDebugLog, toLines, toRecords, type WireRecord } from './debug-log';
import { addRelationCall, resolveUnitCall, send, type WriteCall } from './write-calls';

const MAX_CACHED_CHARMS = 5000;

const CONTROLLER_PATH = '/api';
const pathOf = ({ uuid }: Model): string => `/model/${uuid}/api`;

/** One damaged storage record fails the whole call, so a refusal is followed by a call without storage. */
async function readFullStatus(session: Session, storage: boolean): Promise<unknown> {
  if (storage && session.offers('Client', 7)) {
    const reply = await HopError.caught(
      session.call('Client', 'FullStatus', { patterns: [], 'include-storage': true }),
    );
    if (!(reply instanceof HopError)) return reply;
    if (!/storage|filesystem|volume/.test(reply.failure.problem)) throw reply;
  }
  return session.call('Client', 'FullStatus', { patterns: [] });
}

/** One Juju controller, from 2.7 to 4.0. Reads reject with a `HopError`; writes are sent at most once. */
export class Controller {
  readonly #config: ControllerConfig;
  readonly #dial: Dial;
  readonly #pool: SessionPool;
  readonly #charms = new LRUCache<string, Charm>({ max: MAX_CACHED_CHARMS });
  readonly #archives: CharmArchives;
  /** The certificate of the node that was last dialled, in DER. Every model asks for its summaries, so they are kept. */
  #presented: { readonly raw: Buffer; summaries?: Certificate[] } | undefined;

  constructor(options: ControllerOptions, limits: Partial<JujuLimits> = {}) {
    this.#config = { ...options, limits: { ...defaultJujuLimits, ...limits } };
    this.#dial = dialler(this.#config, (raw) => {
      if (!this.#presented?.raw.equals(raw)) this.#presented = { raw };
    });
    this.#archives = new CharmArchives(this.#config);
    this.#pool = new SessionPool(sessionOpener(this.#config, this.#dial), this.#config.limits);
  }

  get name(): string {
    return this.#config.name;
  }

  /** Shows that the controller answers, and gives its version. */
  ping(): Promise<string | undefined> {
    return this.#read(CONTROLLER_PATH, async (session) => {
      await session.connection.ping();
      return session.serverVersion;
    });
  }

  async listModels(): Promise<Model[]> {
    const reply = await this.#read(CONTROLLER_PATH, (session) =>
      session.call('ModelManager', 'ListModels', { tag: session.userTag }),
    );
    return this.#parse(modelListSchema, 'ListModels', reply).map((model) => ({ ...model, controller: this.name }));
  }

  /** With `storage`, a controller that can is asked for that too. */
  async status(model: Model, { storage = false } = {}): Promise<Status> {
    const { reply, controllerVersion, access } = await this.#read(pathOf(model), async (session) => ({
      reply: await readFullStatus(session, storage),
      controllerVersion: session.serverVersion,
      access: session.modelAccess,
    }));
    let status: Status;
    try {
      status = asReadWith(access, fromFullStatus(reply));
    } catch {
      throw unreadable(this.#config, 'FullStatus');
    }
    status = { ...status, model: { ...status.model, controllerVersion } };
    if (!readModelMessage(status.model.status).migration) return status;
    const start = await HopError.caught(this.#migrationStart(model));
    return start instanceof HopError ? status : { ...status, model: { ...status.model, migratingSince: start } };
  }

  /** A URL holds a revision, so within one model its charm never changes. */
  async charm(model: Model, url: string): Promise<Charm> {
    const key = `${model.uuid} ${url}`;
    const cached = this.#charms.get(key);
    if (cached) return cached;
    const reply = await this.#read(pathOf(model), (session) => session.call('Charms', 'CharmInfo', { url }));
    const charm = this.#parse(charmInfoSchema, 'CharmInfo', reply);
    this.#charms.set(key, charm);
    return charm;
  }

  /** The download is shared and kept, and goes on if its caller stops waiting. */
  charmCode(model: Model, application: string, url: string): Promise<CharmCode> {
    return this.#archives.code(model.uuid, url, async () => {
      if (!(await this.#isJuju4(model))) {
        return `/model/${model.uuid}/charms?${new URLSearchParams({ url, file: '*' }).toString()}`;
      }
      const params = { application };
      const hash = await this.ask(model, {
        facade: 'Application',
        request: 'GetCharmURLOrigin',
        params,
        reply: charmOriginSchema,
      });
      const name = url.slice(Math.max(url.lastIndexOf('/'), url.indexOf(':')) + 1, url.lastIndexOf('-'));
      return `/model-${model.uuid}/charms/${encodeURIComponent(name)}-${hash}`;
    });
  }

  /** The controller's version, which costs no request once the model has been read. */
  version(model: Model): Promise<string> {
    return this.#read(pathOf(model), (session) => Promise.resolve(session.serverVersion ?? '0'));
  }

  /** What the controller presents and its authority. A public certificate is not Juju's to renew, and is left out. */
  async certificates(model: Model): Promise<Certificate[]> {
    if (!this.#presented) await this.version(model);
    if (this.#config.ca === undefined || !this.#presented) return [];
    return (this.#presented.summaries ??= [
      summaryOf(new X509Certificate(this.#presented.raw)),
      ...certificatesIn(this.#config.ca),
    ]);
  }

  async unitLog(model: Model, unit: string): Promise<string[]> {
    return toLines(await this.#log(model, lastErrorsOf(model, unit)));
  }

  logRecords(model: Model, unit: string): Promise<LogRecords> {
    return this.log(model, lastErrorsOf(model, unit));
  }

  async log(model: Model, query: LogQuery): Promise<LogRecords> {
    return toRecords(await this.#log(model, query));
  }

  async statusHistory(model: Model, unit: string): Promise<History> {
    const requests = [{ historyKind: 'unit', tag: unitTag(unit), filter: { size: MAX_HISTORY } }];
    const read = async (session: Session): Promise<PastState[]> => {
      const reply = await session.call('Client', 'StatusHistory', { requests });
      const [result] = this.#parse(historySchema, 'StatusHistory', reply).results;
      const error = result.error ?? result.history?.error;
      if (error) throw refusal(this.#config, 'StatusHistory', error.message, error.code);
      return result.history?.statuses ?? [];
    };
    const readAt = async (node: ControllerNode): Promise<PastState[]> => {
      if (node.config === this.#config) return this.#read(pathOf(model), read);
      const session = await sessionOpener(node.config, node.dial)(pathOf(model));
      return read(session).finally(() => {
        session.connection.close();
      });
    };
    const { items, gap } = await readAtEach(await this.#nodesWithLogs(model), readAt, ({ since }) => since);
    return historyOf(items, gap);
  }

  async retriesHooks(model: Model): Promise<boolean> {
    const reply = await this.#read(pathOf(model), (session) => session.call('ModelConfig', 'ModelGet', {}));
    return this.#parse(hookRetriesSchema, 'ModelGet', reply);
  }

  async action(model: Model, id: string): Promise<ActionRun> {
    const entities = [{ tag: `action-${id}` }];
    const reply = await this.#read(pathOf(model), (session) => session.call('Action', 'Actions', { entities }));
    const { error, ...run } = this.#parse(actionRunSchema, 'Actions', reply);
    if (error) throw refusal(this.#config, 'Actions', error.message, error.code);
    return run;
  }

  /** Each endpoint is `APPLICATION:ENDPOINT`. */
  addRelation(model: Model, endpoints: readonly [string, string]): Promise<WriteResult> {
    return this.write(model, addRelationCall(endpoints));
  }

  resolveUnit(model: Model, unit: string, { retry }: { readonly retry: boolean }): Promise<WriteResult> {
    return this.write(model, resolveUnitCall(unit, retry));
  }

  async ask<Answer>(model: Model, { facade, request, params, reply }: ReadCall<Answer>): Promise<Answer> {
    return this.#parse(
      reply,
      request,
      await this.#read(pathOf(model), (session) => session.call(facade, request, params)),
    );
  }

  async write(model: Model, call: WriteCall): Promise<WriteResult> {
    const result = await HopError.caught(this.#pool.use(pathOf(model), (session) => send(this.#config, session, call)));
    return result instanceof HopError ? { outcome: 'refused', reason: result.message } : result;
  }

  close(): void {
    this.#pool.close();
  }

  async #isJuju4(model: Model): Promise<boolean> {
    return isJuju4({ version: await this.version(model) });
  }

  /** Where to ask for logs and history: at every node of Juju 4, and at any one before it. */
  async #nodesWithLogs(model: Model): Promise<ControllerNode[]> {
    const any = [{ config: this.#config, dial: this.#dial }];
    if (this.#config.addresses.length < 2) return any;
    return (await this.#isJuju4(model)) ? nodesOf(this.#config) : any;
  }

  async #log(model: Model, query: LogQuery): Promise<Merged<WireRecord>> {
    const read = (node: ControllerNode): Promise<WireRecord[]> => readDebugLog(node, model, query);
    return readAtEach(await this.#nodesWithLogs(model), read, ({ ts }) => ts);
  }

  /** The status's own time moves at every step of a migration. On Juju 4 this one does too, so it is not asked for. */
  #migrationStart({ uuid }: Model): Promise<string | undefined> {
    return this.#read(CONTROLLER_PATH, async (session) => {
      if (isJuju4({ version: session.serverVersion })) return undefined;
      const reply = await session.call('ModelManager', 'ListModelSummaries', { 'user-tag': session.userTag });
      const { results } = this.#parse(modelSummariesSchema, 'ListModelSummaries', reply);
      const { start, end } = results?.find(({ result }) => result?.uuid === uuid)?.result?.migration ?? {};
      return end ? undefined : timeOf(start);
    });
  }

  /** A kept socket may have died unnoticed, as when the controller restarted, so a read gets one more try. */
  async #read<T>(path: string, work: (session: Session) => Promise<T>): Promise<T> {
    const reused = this.#pool.holds(path);
    try {
      return await this.#pool.use(path, work);
    } catch (error) {
      if (reused && error instanceof HopError && error.failure.fault === 'unreachable')
        return this.#pool.use(path, work);
      throw error;
    }
  }

  #parse<T>(schema: z.ZodType<T>, request: string, reply: unknown): T {
    const parsed = schema.safeParse(reply);
    if (!parsed.success) throw unreadable(this.#config, request);
    return parsed.data;
  }
}
