// Records what the client and a real controller say to each other, and plays the controller's side back.
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { WebSocketServer } from 'ws';
import { dialler } from '../../src/juju/dial';
import { defaultJujuLimits } from '../../src/juju/controller-config';
import { issueCertificate } from '../../src/local/certificate';
import { listenOnLoopback } from '../../src/sandbox/simulation/listener';
import { patience, type JujuUnderTest } from './juju';

/** Stands for every right password. */
export const RECORDED_PASSWORD = 'recorded-password';

/** One call with its frames less their ids or, with no `request`, one debug-log socket with all its messages. */
export interface Exchange {
  readonly path: string;
  /** `user-NAME:PASSWORD`. */
  readonly as: string;
  readonly request?: { type: string; version: number; request: string; params: Record<string, unknown> };
  /** Or `{ http }`, where the socket was refused with that status. */
  readonly reply: Record<string, unknown> | object[];
}

/** A file of JSON lines: this, and then one exchange on each. */
interface Heading {
  readonly user: string;
  readonly reader?: string;
  readonly scratch: readonly string[];
}

const isLog = (path) => /^\/model\/[^/]+\/log\?/.test(path);
const basic = ({ headers }) => atob((headers.authorization ?? '').replace('Basic ', ''));
const loginOf = ({ type, params }) => (type === 'Admin' ? `${params['auth-tag']}:${params.credentials}` : undefined);

/** How many logins and pings there are depends on timing, so one of each stands for the rest. */
const isRepeatable = ({ request }) => ['Admin', 'Pinger'].includes(request?.type);
/** A recorded history answers a request for any number of entries. */
const keyOf = ({ path, as, request }) =>
  JSON.stringify(request?.type === 'Pinger' ? request : [path, as, request], (key, value) =>
    key === 'size' ? undefined : value,
  );

/** A controller's door on loopback. `admit` gives an HTTP status to refuse with, or what to do with the socket. */
async function listen(admit) {
  const { ca, ...tls } = await issueCertificate(['juju-apiserver']);
  const sockets = new WebSocketServer({ noServer: true });
  const server = createServer(tls).on('upgrade', async (request, raw, head) => {
    raw.on('error', () => raw.destroy());
    const serve = await admit(request);
    if (typeof serve === 'number') raw.end(`HTTP/1.1 ${serve} Refused\r\nContent-Length: 0\r\n\r\n`);
    else sockets.handleUpgrade(request, raw, head, (socket) => serve(socket.on('error', () => raw.destroy())));
  });
  const { address, stop } = await listenOnLoopback(server);
  return { site: { addresses: [address], ca }, stop };
}

function relay(upstream, request, exchanges: Exchange[]) {
  const path = request.url;
  let as = basic(request);
  const asked = new Map();
  const messages = [];
  if (isLog(path)) exchanges.push({ path, as, reply: messages });
  return (socket) => {
    socket.on('message', (data) => {
      const { 'request-id': id, ...frame } = JSON.parse(data);
      as = loginOf(frame) ?? as;
      asked.set(id, frame);
      upstream.send(String(data));
    });
    upstream.on('message', (data) => {
      const { 'request-id': id, ...frame } = JSON.parse(data);
      if (isLog(path)) messages.push(frame);
      else exchanges.push({ path, as, request: asked.get(id), reply: frame });
      socket.send(String(data));
    });
    socket.on('close', () => upstream.terminate());
    upstream.on('close', () => socket.close()).resume();
  };
}

function withoutSecrets(passwords: string[]) {
  return (key, value) => {
    if (key === 'servers') return [];
    if (key === 'public-dns-name') return undefined;
    if (key === 'credentials' && passwords.includes(value)) return RECORDED_PASSWORD;
    const password = key === 'as' ? passwords.find((each) => value.endsWith(`:${each}`)) : undefined;
    return password ? value.slice(0, -password.length) + RECORDED_PASSWORD : value;
  };
}

/** Puts a relay before the controller. Closing it writes the file, with no password and no address of the controller. */
export async function recorded(target: JujuUnderTest, file: string): Promise<JujuUnderTest> {
  const { options, reader, scratch } = target;
  if (!('user' in options)) throw new Error('Only a login with a user and a password can be recorded.');
  const site = { ...options, limits: { ...defaultJujuLimits, ...patience } };
  const dial = dialler(site);
  const exchanges: Exchange[] = [];
  const door = await listen(async (request) => {
    const { authorization } = request.headers;
    try {
      return relay(await dial(request.url, authorization && { authorization }), request, exchanges);
    } catch (error) {
      const http = Number(/HTTP (\d+)/.exec(error.message)?.[1] ?? 502);
      exchanges.push({ path: request.url, as: basic(request), reply: { http } });
      return http;
    }
  });
  async function close() {
    await door.stop();
    const keys = exchanges.map(keyOf);
    const kept = exchanges.filter((each, index) => !isRepeatable(each) || keys.indexOf(keys[index]) === index);
    const heading: Heading = { user: options.user, reader: reader?.user, scratch };
    const redact = withoutSecrets([options.password, reader?.password].filter(Boolean));
    writeFileSync(file, [heading, ...kept].map((line) => `${JSON.stringify(line, redact)}\n`).join(''));
  }
  return { ...target, options: { ...options, ...door.site }, close };
}

export function readRecording(file: string | URL): Heading & { exchanges: Exchange[] } {
  const [heading, ...exchanges] = readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return { ...heading, exchanges };
}

/** Answers only the recorded requests. One that was made twice gets its replies in order. */
export async function replayed(file: string | URL) {
  const { user, reader, scratch, exchanges } = readRecording(file);
  const unsent = new Set(exchanges);
  const unexpected = [];
  const find = (asked) => {
    const fitting = exchanges.filter((each) => keyOf(each) === keyOf(asked));
    const exchange = fitting.find((each) => unsent.has(each)) ?? fitting.at(-1);
    if (!exchange) unexpected.push(asked);
    unsent.delete(exchange);
    return exchange?.reply ?? { error: `not in the recording: ${keyOf(asked)}` };
  };
  const door = await listen((request) => {
    const path = request.url;
    let as = basic(request);
    const wasRefused = exchanges.some((each) => each.path === path && each.reply.http);
    const opening = isLog(path) || wasRefused ? find({ path, as }) : undefined;
    if (opening && !Array.isArray(opening)) return opening.http ?? 500;
    return (socket) => {
      for (const message of opening ?? []) socket.send(`${JSON.stringify(message)}\n`);
      if (opening) socket.close();
      socket.on('message', (data) => {
        const { 'request-id': id, ...frame } = JSON.parse(data);
        as = loginOf(frame) ?? as;
        socket.send(JSON.stringify({ 'request-id': id, ...find({ path, as, request: frame }) }));
      });
    };
  });
  return {
    options: { name: 'recorded', ...door.site, user, password: RECORDED_PASSWORD },
    reader: reader && { user: reader, password: RECORDED_PASSWORD },
    scratch,
    unsent,
    unexpected,
    close: door.stop,
  };
}
