// What the bot and the proxy say to each other.
import * as z from 'zod';
import { faults, hops } from '../ports/hop-error';
import { namespaceSchema, underlyingKinds, underlyingSchema } from '../snapshot/cluster';
import { evidenceSchema } from '../snapshot/evidence';
import { historySchema } from '../snapshot/history';
import { logRecordsSchema } from '../snapshot/log';
import { modelSchema } from '../snapshot/model';
import { jujuSourceNames, sources, targetSchema } from '../snapshot/sources';
import { charmSchema, statusSchema } from '../snapshot/status';
import { writeSchema } from '../writes/write';

export const MAX_BODY_BYTES = 256 * 1024;

/** Raise it with any change here that the other side must know of. */
export const PROTOCOL = 2;
export const PROTOCOL_HEADER = 'x-juju-check-protocol';

export const HEALTH_PATH = '/v1/health';
export const REQUEST_ID_HEADER = 'x-request-id';

/** Printable and short, so that an id is safe in a header and in a log. */
export function cleanRequestId(id: string): string {
  return id.slice(0, 128).replace(/[^!-~]/g, '_');
}

const failureSchema = z.object({
  hop: z.enum(hops),
  fault: z.enum(faults),
  problem: z.string(),
  next: z.string(),
  code: z.string().optional(),
  retryAfterSeconds: z.number().optional(),
});

/** The body of every reply whose status is not 200. */
export const errorReplySchema = z.object({ failure: failureSchema });

/** The `code` of a `not-found` failure for a model that this proxy does not have. */
export const UNKNOWN_MODEL = 'unknown-model';

const name = z.string().min(1).max(300);
const kubernetesName = name.regex(/^[a-z0-9][a-z0-9.-]*$/);
const unit = name.regex(/^[a-z][a-z0-9-]*\/\d+$/);

const anyRequest = z.object({
  lane: z.enum(['interactive', 'background']).default('interactive'),
  fresh: z.boolean().default(false),
});

/** The proxy looks the model up by itself, so a caller cannot pass off one model as another. */
const modelRequest = anyRequest.extend({ model: z.object({ controller: name, uuid: name }) });

const logReply = z.object({ lines: z.array(z.string()) });

const writeRequest = modelRequest.extend({
  write: writeSchema,
  by: z.object({ plan: name, people: z.array(name).max(20).readonly() }),
});

export const writeResultSchema = z.union([
  z.object({ outcome: z.literal('done'), reference: z.string().optional() }),
  z.object({ outcome: z.literal('refused'), reason: z.string(), partly: z.boolean().optional() }),
  z.object({ outcome: z.enum(['moved', 'unknown']), reason: z.string() }),
]);

const diagnosticsSchema = z.object({
  /** What the caller's token is for. */
  token: z.enum(['read', 'write']),
  certificateExpiresAt: z.iso.datetime(),
  /** The operations that are allowed on at least one pattern. */
  writes: z.array(z.string()),
  /** Whether it keeps the writes that it has sent across a restart. */
  remembersWrites: z.boolean(),
  controllers: z.array(
    z.object({
      name: z.string(),
      version: z.string().optional(),
      /** How many models the controller shows, and how many of them the allow-list lets through. */
      models: z.object({ shown: z.number(), served: z.number() }).optional(),
      failure: failureSchema.optional(),
    }),
  ),
  clusters: z.array(
    z.object({
      name: z.string(),
      /** Across all namespaces. */
      permissions: z.array(z.object({ verb: z.string(), resource: z.string(), allowed: z.boolean() })).optional(),
      failure: failureSchema.optional(),
    }),
  ),
});

export type Diagnostics = z.infer<typeof diagnosticsSchema>;
export type Role = Diagnostics['token'];
export type ModelReference = z.infer<typeof modelRequest>['model'];

/** Every route is a POST of JSON. */
export interface Route<Request extends z.ZodType = z.ZodType, Reply extends z.ZodType = z.ZodType> {
  readonly path: string;
  readonly request: Request;
  readonly reply: Reply;
  readonly tokens: readonly Role[];
}

function route<Request extends z.ZodType, Reply extends z.ZodType>(
  path: string,
  request: Request,
  reply: Reply,
  tokens: readonly Role[] = ['read'],
): Route<Request, Reply> {
  return { path: `/v1/${path}`, request, reply, tokens };
}

export const routes = {
  models: route(
    'models',
    anyRequest,
    z.object({
      models: z.array(modelSchema).readonly(),
      failures: z.array(z.object({ controller: z.string().optional(), failure: failureSchema })).readonly(),
    }),
  ),
  model: route('model', modelRequest, modelSchema),
  status: route('status', modelRequest, statusSchema),
  charms: route(
    'charms',
    modelRequest.extend({ urls: z.array(name).max(sources.charms.most) }),
    z.object({ charms: z.array(z.tuple([z.string(), charmSchema])) }),
  ),
  unitLog: route('unit-log', modelRequest.extend({ unit }), logReply),
  logRecords: route(
    'log-records',
    modelRequest.extend({ units: z.array(unit).max(sources.log.most).readonly() }),
    logRecordsSchema,
  ),
  statusHistory: route('status-history', modelRequest.extend({ unit }), historySchema),
  evidence: route(
    'evidence',
    modelRequest
      .extend({ source: z.enum(jujuSourceNames), targets: z.array(targetSchema).readonly() })
      .refine(({ source, targets }) => targets.length <= sources[source].most, { path: ['targets'] }),
    evidenceSchema,
  ),
  namespace: route('namespace', modelRequest, namespaceSchema),
  underlying: route('underlying', modelRequest.extend({ kind: z.enum(underlyingKinds) }), underlyingSchema),
  containerLog: route(
    'container-log',
    modelRequest.extend({ pod: kubernetesName, container: kubernetesName, previous: z.boolean() }),
    logReply,
  ),
  hookRetries: route('hook-retries', modelRequest, z.object({ retriesHooks: z.boolean() })),
  action: route(
    'action',
    modelRequest.extend({ plan: name }),
    z.object({ id: z.string(), status: z.string(), message: z.string(), output: z.array(z.string()).readonly() }),
  ),
  write: route('write', writeRequest, writeResultSchema, ['write']),
  cleanUp: route('clean-up', writeRequest, writeResultSchema, ['write']),
  diagnostics: route('diagnostics', anyRequest, diagnosticsSchema, ['read', 'write']),
};
