import { randomBytes, randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import { WebSocketServer, type WebSocket } from 'ws';
import { issueCertificate, type IssuedCertificate } from '../../../local/certificate';
import { publishIssued } from '../issued';
import { afterLatency, countCall, listenOnLoopback, type FarEnd } from '../listener';
import type { ControllerState, SimModel } from '../state';
import type { World } from '../world';
import { debugLog } from './debug-log';
import { charmArchive } from './evidence';
import { accountInHeader, modelBehind, type Account, type SocketTarget } from './login';
import { requestSchema, Session } from './session';

export interface ControllerSpec {
  readonly name: string;
  readonly version: string;
  readonly models: readonly SimModel[];
  readonly latencyMs?: number;
  readonly archiveMs?: number;
  /** Without it, a new one for `juju-apiserver`. */
  readonly certificate?: IssuedCertificate;
}

export interface SimController extends ControllerState, FarEnd, Account {
  /** Each is `HOST:PORT`. */
  readonly addresses: string[];
  readonly ca: string;
  /** An account that may look but not write. */
  readonly reader: Account;
  /** How much longer a charm's archive takes. */
  archiveMs?: number;
}

const MAX_REQUEST_BYTES = 1024 * 1024;

const ROUTE = /^\/(?:api|model\/([^/]+)\/(api|log))$/;

const CHARM_ROUTE = /^\/model[/-]([^/]+)\/charms\b/;

function parseRequest(data: unknown): ReturnType<typeof requestSchema.parse> | undefined {
  try {
    return requestSchema.parse(JSON.parse(String(data)));
  } catch {
    return undefined;
  }
}

function serveApi(socket: WebSocket, socketTarget: SocketTarget, controller: SimController): void {
  const session = new Session(socketTarget);
  socket.on('message', (data) => {
    const request = parseRequest(data);
    if (!request) {
      socket.terminate();
      return;
    }
    countCall(controller, `${request.type}.${request.request}`);
    const reply = JSON.stringify(session.answer(request));
    afterLatency(controller, () => {
      socket.send(reply);
    });
  });
}

function serveLog(
  socket: WebSocket,
  socketTarget: SocketTarget,
  request: IncomingMessage,
  query: URLSearchParams,
): void {
  const { messages, end } = debugLog(socketTarget, request.headers.authorization ?? '', query);
  for (const message of messages) socket.send(message);
  if (end) socket.close(1000);
}

function serveCharm(socketTarget: SocketTarget, request: IncomingMessage, response: ServerResponse): void {
  const model = modelBehind(socketTarget);
  if (!accountInHeader(socketTarget, request.headers.authorization)) {
    response.writeHead(401).end();
    return;
  }
  const archive = model && charmArchive({ ...socketTarget, model }, new URL(request.url ?? '', 'https://controller'));
  response.writeHead(archive ? 200 : 404).end(archive);
}

export async function startController(world: World, spec: ControllerSpec): Promise<SimController> {
  const { ca, cert, key } = spec.certificate ?? (await issueCertificate(['juju-apiserver']));
  await Promise.all(spec.models.flatMap(({ applications }) => applications.map((each) => publishIssued(world, each))));
  const server = createServer({ cert, key });
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_REQUEST_BYTES });
  const { address, ...farEnd } = await listenOnLoopback(server);
  const newPassword = (): string => randomBytes(16).toString('hex');
  const controller: SimController = {
    ...farEnd,
    name: spec.name,
    uuid: randomUUID(),
    version: spec.version,
    upgrading: false,
    latencyMs: spec.latencyMs ?? 0,
    archiveMs: spec.archiveMs,
    models: [...spec.models],
    addresses: [address],
    ca,
    user: 'juju-check',
    password: newPassword(),
    access: 'write',
    reader: { user: 'juju-check-reader', password: newPassword(), access: 'read' },
  };
  const doorOf = ({ socket }: IncomingMessage, modelUuid: string | undefined): SocketTarget => ({
    world,
    controller,
    accounts: [controller, controller.reader],
    port: socket.localPort ?? 0,
    modelUuid,
  });
  server.on('request', (request, response) => {
    const modelUuid = CHARM_ROUTE.exec(request.url ?? '')?.[1];
    if (modelUuid === undefined) {
      response.writeHead(400).end('Bad Request\n');
      return;
    }
    countCall(controller, 'CharmArchive');
    afterLatency({ latencyMs: controller.latencyMs + (controller.archiveMs ?? 0) }, () => {
      serveCharm(doorOf(request, modelUuid), request, response);
    });
  });
  server.on('upgrade', (request, raw, head) => {
    const [path = '', query] = (request.url ?? '').split('?');
    const [matched, modelUuid, service] = ROUTE.exec(path) ?? [];
    raw.on('error', () => raw.destroy());
    if (matched === undefined) {
      raw.end('HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n');
      return;
    }
    const socketTarget = doorOf(request, modelUuid);
    if (service === 'log') countCall(controller, 'DebugLog');
    afterLatency(controller, () => {
      sockets.handleUpgrade(request, raw, head, (socket) => {
        socket.on('error', () => raw.destroy());
        if (service === 'log') serveLog(socket, socketTarget, request, new URLSearchParams(query));
        else serveApi(socket, socketTarget, controller);
      });
    });
  });
  return controller;
}
