import { isAtLeast } from '../../../snapshot/version';
import type { LogLine } from '../state';
import { between } from './facades';
import { JujuError, toWire } from './juju-error';
import { accountInHeader, BAD_LOGIN, modelBehind, type SocketTarget } from './login';

const LEVELS = ['TRACE', 'DEBUG', 'INFO', 'WARNING', 'ERROR'];

const fitsEntity = (entity: string, pattern: string): boolean =>
  pattern.endsWith('*') ? entity.startsWith(pattern.slice(0, -1)) : entity === pattern;

const fitsModule = (module: string, prefix: string): boolean => module === prefix || module.startsWith(`${prefix}.`);

function count(query: URLSearchParams, key: string): number {
  const value = query.get(key) ?? '0';
  if (!/^\d+$/.test(value)) throw new JujuError(`${key} value "${value}" is not a valid unsigned number`);
  return Number(value);
}

function select(socketTarget: SocketTarget, query: URLSearchParams): LogLine[] {
  const level = query.get('level') ?? 'TRACE';
  if (!LEVELS.includes(level)) throw new JujuError(`level value "${level}" is not one of ${LEVELS.join(', ')}`);
  const passes = (name: string, fits: (pattern: string) => boolean): boolean =>
    (!query.has(`include${name}`) || query.getAll(`include${name}`).some(fits)) &&
    !query.getAll(`exclude${name}`).some(fits);
  const start = Date.parse(query.get('startTime') ?? '1970-01-01T00:00:00Z');
  const lines = (modelBehind(socketTarget)?.log ?? [])
    .filter(
      (line) =>
        LEVELS.indexOf(line.level) >= LEVELS.indexOf(level) && Date.parse(socketTarget.world.iso(line.at)) >= start,
    )
    .filter(({ entity }) => passes('Entity', (pattern) => fitsEntity(entity, pattern)))
    .filter(({ module }) => passes('Module', (prefix) => fitsModule(module, prefix)))
    .sort((one, other) => one.at - other.at);
  const backlog = query.get('replay') === 'true' ? 0 : count(query, 'backlog');
  const maxLines = count(query, 'maxLines');
  // Juju 2 stops after `maxLines`; later versions take it for a backlog.
  if (isAtLeast(socketTarget.controller.version, '3.0')) return lines.slice(-(maxLines || backlog));
  return lines.slice(-backlog).slice(0, maxLines || undefined);
}

/** The messages of a debug-log socket, and whether the controller closes it after them. */
export function debugLog(
  socketTarget: SocketTarget,
  authorization: string,
  query: URLSearchParams,
): { messages: string[]; end: boolean } {
  const line = (message: object): string => `${JSON.stringify(message)}\n`;
  try {
    if (!modelBehind(socketTarget) && isAtLeast(socketTarget.controller.version, '4.0')) {
      throw new JujuError('authorization failed: permission denied', 'unauthorized access');
    }
    if (!modelBehind(socketTarget) || !accountInHeader(socketTarget, authorization)) {
      throw new JujuError(`authentication failed: ${BAD_LOGIN}`, 'unauthorized access');
    }
    const records = select(socketTarget, query).map(({ entity, at, level, module, message }) => ({
      tag: entity,
      ts: socketTarget.world.iso(at),
      sev: level,
      mod: module,
      loc: '',
      msg: message,
      ...between(socketTarget.controller.version, '2.9', undefined, { lab: null }),
    }));
    return { messages: [{}, ...records].map(line), end: query.get('noTail') === 'true' };
  } catch (error) {
    return { messages: [line({ error: toWire(error) })], end: true };
  }
}
