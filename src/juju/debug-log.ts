import type { WebSocket } from 'ws';
import * as z from 'zod';
import { HopError } from '../ports/hop-error';
import type { LogRecords } from '../snapshot/log';
import type { Model } from '../snapshot/model';
import { unitOfTag } from '../snapshot/units';
import { maskLines } from '../text/mask';
import type { ControllerNode, Merged } from './controller-nodes';
import { jsonOf } from './dial';
import { controllerFailure, dropped, refusal, timedOut, unreadable } from './failures';
import { LogKeeper, shortened } from './log/keeper';
import { unitInModule } from './log/units';
import type { LogQuery } from './log-query';
import { errorSchema, timeOf } from './replies';
import { basicAuthorization } from './session';
import type { ControllerConfig } from './controller-config';

export const MAX_LOG_LINES = 30;

const LEVELS = ['TRACE', 'DEBUG', 'INFO', 'WARNING', 'ERROR', 'CRITICAL'];

const greetingSchema = z.object({ error: errorSchema.nullish() });
const recordSchema = z.object({ tag: z.string(), ts: z.string(), sev: z.string(), mod: z.string(), msg: z.string() });

export type WireRecord = z.infer<typeof recordSchema>;

/** JAAS may not pass the filters on, so they are applied here too. */
function fits({ entities, level, isWanted }: LogQuery, { tag, sev, mod, msg }: WireRecord): boolean {
  const isAsked = (entity: string): boolean =>
    entity.endsWith('*') ? tag.startsWith(entity.slice(0, -1)) : tag === entity;
  if (LEVELS.indexOf(sev) < LEVELS.indexOf(level) || (entities.length > 0 && !entities.some(isAsked))) return false;
  return isWanted({ entity: tag, level: sev, module: mod, message: msg });
}

/** Reads until the controller closes the socket, as `noTail` asks it to. */
function readRecords(config: ControllerConfig, socket: WebSocket, query: LogQuery): Promise<WireRecord[]> {
  let timer: NodeJS.Timeout | undefined;
  return new Promise<WireRecord[]>((resolve, reject) => {
    const records: WireRecord[] = [];
    let greeted = false;
    timer = setTimeout(() => {
      reject(timedOut(config, 'the request for a log', config.limits.callMs));
    }, config.limits.callMs);
    socket.on('message', (data) => {
      if (!greeted) {
        const greeting = greetingSchema.safeParse(jsonOf(data)).data;
        if (!greeting) reject(unreadable(config, 'the request for a log'));
        else if (greeting.error) reject(refusal(config, 'the log', greeting.error.message, greeting.error.code));
        greeted = true;
        return;
      }
      const record = recordSchema.safeParse(jsonOf(data)).data;
      if (!record) reject(unreadable(config, 'the request for a log'));
      else if (fits(query, record) && records.push({ ...record, msg: shortened(record.msg) }) > query.backlog)
        records.shift();
    });
    socket.on('error', (error) => {
      reject(dropped(config, error));
    });
    // Juju ends the stream without a closing handshake, so the close code tells nothing.
    socket.on('close', () => {
      if (greeted) resolve(records);
      else reject(dropped(config));
    });
    socket.resume();
  }).finally(() => {
    clearTimeout(timer);
    socket.terminate();
  });
}

async function openLog({ config, dial }: ControllerNode, path: string): Promise<WebSocket> {
  const socket = await HopError.caught(dial(path, { authorization: basicAuthorization(config) }));
  if (!(socket instanceof HopError)) return socket;
  if ('user' in config || socket.failure.code !== '401') throw socket;
  const next = 'Upgrade JAAS, or read the log with `juju debug-log`.';
  throw controllerFailure(config, 'forbidden', 'is a JAAS that gives no logs to service accounts', next);
}

/** The records are not yet masked. */
export async function readDebugLog(node: ControllerNode, model: Model, query: LogQuery): Promise<WireRecord[]> {
  const search = new URLSearchParams({ backlog: String(query.backlog), noTail: 'true', level: query.level });
  for (const entity of query.entities) search.append('includeEntity', entity);
  return readRecords(node.config, await openLog(node, `/model/${model.uuid}/log?${search.toString()}`), query);
}

export function toLines({ items, gap }: Merged<WireRecord>): string[] {
  const lines = items.map(({ ts, sev, mod, msg }) => `${ts.replace(/\.\d+/, '')} ${sev} ${mod} ${msg.trimEnd()}`);
  return [...maskLines(lines), ...(gap === undefined ? [] : [`(${gap})`])].slice(-MAX_LOG_LINES);
}

/** The same records as a saved log gives. */
export function toRecords({ items, gap }: Merged<WireRecord>): LogRecords {
  const keeper = new LogKeeper();
  const writers = new Map(items.map(({ tag }) => [tag, { entity: tag, unit: unitOfTag(tag) }]));
  for (const { tag, ts, sev: level, mod: module, msg: message } of items) {
    const [time, clock] = [timeOf(ts), Date.parse(ts)];
    keeper.add({ writer: writers.get(tag) ?? {}, unit: unitInModule(module), time, clock, level, module, message });
  }
  return { records: keeper.records(), gap };
}
