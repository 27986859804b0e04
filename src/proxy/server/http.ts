// What holds for every request: who may send it, how it is limited and logged, and how a failure is told.
import { randomUUID } from 'node:crypto';
import type { Server } from 'node:https';
import rateLimit from '@fastify/rate-limit';
import { fastify, type FastifyInstance, type FastifyRequest } from 'fastify';
import type * as z from 'zod';
import { HopError, type HopFailure } from '../../ports/hop-error';
import type { Log } from '../../ports/runtime';
import { maskSecrets } from '../../text/mask';
import {
  cleanRequestId,
  HEALTH_PATH,
  MAX_BODY_BYTES,
  PROTOCOL,
  PROTOCOL_HEADER,
  REQUEST_ID_HEADER,
  routes,
  type Route,
} from '../contract';
import type { ProxyCredentials } from './options';
import { refuse, shuttingDown } from './refusals';
import type { Caller } from './tokens';

/** How long a caller may take to shake hands, and again to send its request. */
const RECEIVE_MS = 15_000;

const SEE_ROUTES = 'See its routes in docs/proxy.md.';

/** The routes that change a model, with the message of their last line in the log. */
const auditedEndings = new Map<string | undefined, string>([
  [routes.write.path, 'write ended'],
  [routes.cleanUp.path, 'clean-up ended'],
]);

const statusOfFault: Partial<Record<HopFailure['fault'], number>> = {
  refused: 400,
  unauthorized: 401,
  forbidden: 403,
  'not-found': 404,
  'too-large': 413,
  busy: 429,
  unreachable: 503,
};

export interface Context {
  readonly requestId: string;
  readonly caller: Caller;
  /** Aborts if the caller hangs up. */
  readonly signal: AbortSignal;
  /** Adds to the request's line in the log. */
  note(fields: Record<string, unknown>): void;
  /** Writes an audit line now, with what has been noted. */
  audit(message: string): void;
}

export interface Http {
  readonly app: FastifyInstance<Server>;
  serve<Request extends z.ZodType, Reply extends z.ZodType>(
    route: Route<Request, Reply>,
    handle: (body: z.output<Request>, context: Context) => Promise<z.output<Reply>>,
  ): void;
}

interface HttpOptions {
  readonly tls: ProxyCredentials['tls'];
  readonly requestsPerMinute: number;
  readonly log: Log;
  recognise(header: string | undefined): Caller | undefined;
  isClosing(): boolean;
}

/** Fastify's own refusals. Their messages can quote the body, so they are not passed on. */
function asRefusal(error: unknown): HopError | undefined {
  if (error instanceof HopError) return error;
  const status = error instanceof Error && 'statusCode' in error ? Number(error.statusCode) : 500;
  if (status === 413)
    return refuse('too-large', `takes no request of more than ${MAX_BODY_BYTES} bytes`, 'Ask for less.');
  return status < 500 ? refuse('refused', 'takes only JSON', SEE_ROUTES) : undefined;
}

/** A caller that names no protocol, such as curl, is served. */
function protocolMismatch({ headers }: FastifyRequest): HopError | undefined {
  const theirs = Number(headers[PROTOCOL_HEADER] ?? PROTOCOL);
  if (theirs === PROTOCOL) return undefined;
  const what = `speaks protocol ${PROTOCOL}, and the bot ${theirs}`;
  return refuse('refused', what, `Upgrade the ${theirs > PROTOCOL ? 'proxy' : 'bot'}.`);
}

function parseBody<Request extends z.ZodType>(schema: Request, body: unknown): z.output<Request> {
  const parsed = schema.safeParse(body ?? {});
  if (parsed.success) return parsed.data;
  const where = parsed.error.issues[0]?.path.join('.') || 'the body';
  throw refuse('refused', `cannot use the request: ${where} is not valid`, SEE_ROUTES);
}

export async function createHttp(options: HttpOptions): Promise<Http> {
  const { tls, requestsPerMinute, log } = options;
  const callers = new WeakMap<FastifyRequest, Caller>();
  const notes = new WeakMap<FastifyRequest, Record<string, unknown>>();
  const note = (request: FastifyRequest, fields: Record<string, unknown>): void => {
    notes.set(request, { ...notes.get(request), ...fields });
  };
  const fieldsOf = (request: FastifyRequest): Record<string, unknown> => ({
    requestId: request.id,
    route: request.routeOptions.url,
    from: request.ip,
    token: callers.get(request)?.token,
    ...(auditedEndings.has(request.routeOptions.url) && { audit: true }),
    ...notes.get(request),
  });

  const app = fastify({
    https: { ...tls, handshakeTimeout: RECEIVE_MS },
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: RECEIVE_MS,
    return503OnClosing: false,
    genReqId: ({ headers }) => cleanRequestId(String(headers[REQUEST_ID_HEADER] ?? randomUUID())),
  });

  app.addHook('onRequest', (request, _reply, done) => {
    const caller = options.recognise(request.headers.authorization);
    if (caller) callers.set(request, caller);
    if (options.isClosing()) done(shuttingDown());
    else if (caller || request.routeOptions.url === HEALTH_PATH) done(protocolMismatch(request));
    else done(refuse('unauthorized', 'does not know this token', "Compare the bot's token with the proxy's `tokens`."));
  });

  await app.register(rateLimit, {
    max: requestsPerMinute,
    timeWindow: 60_000,
    keyGenerator: (request) => callers.get(request)?.token ?? '',
    errorResponseBuilder: (_request, { ttl }) =>
      refuse('busy', `takes at most ${requestsPerMinute} requests a minute with one token`, 'Try again in a minute.', {
        retryAfterSeconds: Math.ceil(ttl / 1000),
      }),
  });

  // Not `onResponse`, which is skipped when the caller has hung up: a write is audited whatever becomes of it.
  app.addHook('onSend', (request, reply, _payload, done) => {
    const fields = { ...fieldsOf(request), status: reply.statusCode, ms: Math.round(reply.elapsedTime) };
    const message = auditedEndings.get(request.routeOptions.url) ?? 'request';
    if (request.routeOptions.url !== HEALTH_PATH) log[reply.statusCode === 200 ? 'info' : 'warn'](fields, message);
    void reply.header(PROTOCOL_HEADER, PROTOCOL);
    if (options.isClosing()) void reply.header('connection', 'close');
    done();
  });

  // Fastify times a request only if it has this hook.
  app.addHook('onResponse', () => Promise.resolve());

  app.setErrorHandler((error, request, reply) => {
    const failure = asRefusal(error)?.failure;
    if (failure) {
      note(request, { failure });
      return reply.code(failure.hop === 'proxy' ? (statusOfFault[failure.fault] ?? 502) : 502).send({ failure });
    }
    note(request, { error: maskSecrets(error instanceof Error ? (error.stack ?? '') : String(error)) });
    const bug = refuse('bad-reply', 'failed unexpectedly', `Look for request ${request.id} in its log.`);
    return reply.code(500).send({ failure: bug.failure });
  });

  app.setNotFoundHandler(() => {
    throw refuse('refused', 'has no such route', SEE_ROUTES);
  });

  app.get(HEALTH_PATH, { config: { rateLimit: false } }, () => ({ ok: true }));

  return {
    app,
    serve(route, handle) {
      app.post(route.path, (request, reply) => {
        const caller = callers.get(request);
        if (!caller || !route.tokens.includes(caller.role)) {
          const what = `needs a ${route.tokens.join(' or ')} token for this`;
          throw refuse('forbidden', what, "Check `readToken` and `writeToken` in the bot's configuration.");
        }
        const hungUp = new AbortController();
        reply.raw.once('close', () => {
          if (!reply.raw.writableEnded) hungUp.abort();
        });
        return handle(parseBody(route.request, request.body), {
          requestId: request.id,
          caller,
          signal: hungUp.signal,
          note: (fields) => {
            note(request, fields);
          },
          audit: (message) => {
            log.info(fieldsOf(request), message);
          },
        });
      });
    },
  };
}
