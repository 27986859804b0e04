import { readFile, readdir } from 'node:fs/promises';
import { extname } from 'node:path';
import fastify, { type FastifyInstance, type FastifyRequest } from 'fastify';
import { InputError } from '../ports/input-error';
import { chatRoutes } from './chat-routes';
import { faultRoutes } from './faults';
import { EVENTS_PATH, gatewayEvent, type Receiver } from './gateway';
import type { Simulation } from './simulation/index';
import type { FakeSlack } from './slack/index';
import { SlackError } from './slack/workspace';

export const MAX_BODY_BYTES = 1024 * 1024;

export interface ServerOptions {
  readonly port: number;
  readonly receiver: Receiver;
  readonly slack: FakeSlack;
  /** The bot answers in another Slack, so the page is off. */
  readonly elsewhere: boolean;
  readonly simulation: Pick<Simulation, 'writes' | 'models' | 'failHook' | 'repeatStatus' | 'mendUnit'>;
}

// The build copies this folder next to the bundled code.
const PAGE = new URL('./page/', import.meta.url);
const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];
const POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const mediaTypes: Record<string, string> = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};

/** The sandbox's one public port: Slack's request URL, the page, the record of writes and the faults. */
export async function startServer(options: ServerOptions): Promise<{ url: string; close(): Promise<void> }> {
  const server = fastify({ forceCloseConnections: true, bodyLimit: MAX_BODY_BYTES });
  server.setErrorHandler((error, _request, reply) => {
    if (!(error instanceof InputError || error instanceof SlackError)) throw error;
    return reply.code(400).send({ message: error.message });
  });
  await server.register((scope, _options, done) => {
    eventsRoute(scope, options.receiver);
    done();
  });
  await server.register(async (scope) => {
    keepLocal(scope);
    chatRoutes(scope, options.slack, options.elsewhere);
    scope.get('/sandbox/writes', () => options.simulation.writes);
    faultRoutes(scope, options.simulation);
    await pageRoutes(scope);
  });
  return { url: await listen(server, options.port), close: () => server.close() };
}

function eventsRoute(server: FastifyInstance, receiver: Receiver): void {
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('*', { parseAs: 'string' }, (_request, body, done) => {
    done(null, body);
  });
  server.post<{ Body: string | undefined }>(EVENTS_PATH, async ({ headers, body = '' }, reply) => {
    const flat = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, value?.toString()]));
    const result = await receiver(gatewayEvent(flat, body));
    for (const [name, value] of Object.entries(result.headers ?? {})) reply.header(name, value);
    return reply.code(result.statusCode).send(result.body);
  });
}

/** These routes ask for no signature, so no other site that is open in the same browser may reach them. */
function keepLocal(server: FastifyInstance): void {
  server.addHook('onRequest', async (request, reply) => {
    reply.headers({ 'content-security-policy': POLICY, 'cache-control': 'no-store' });
    if (!isLocal(request)) await reply.code(403).send({ message: 'The sandbox answers only its own page.' });
  });
}

function isLocal({ hostname, host, headers: { origin } }: FastifyRequest): boolean {
  return LOOPBACK.includes(hostname) && (origin === undefined || origin === `http://${host}`);
}

async function pageRoutes(server: FastifyInstance): Promise<void> {
  for (const name of await readdir(PAGE)) {
    const content = await readFile(new URL(name, PAGE));
    const type = `${mediaTypes[extname(name)] ?? 'text/plain'}; charset=utf-8`;
    server.get(name === 'index.html' ? '/' : `/page/${name}`, (_request, reply) => reply.type(type).send(content));
  }
}

async function listen(server: FastifyInstance, port: number): Promise<string> {
  try {
    return await server.listen({ host: '127.0.0.1', port });
  } catch (error) {
    const code = error instanceof Error && 'code' in error ? error.code : undefined;
    if (code !== 'EADDRINUSE' && code !== 'EACCES') throw error;
    const problem = code === 'EADDRINUSE' ? 'is in use' : 'is not open to this user';
    throw new InputError(`Port ${port} on 127.0.0.1 ${problem}. Set PORT to another one.`, { cause: error });
  }
}
