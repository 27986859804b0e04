// Juju's smaller replies, read into snapshot types. FullStatus has the folder `status`.
import * as z from 'zod';
import type { History, PastState } from '../snapshot/history';
import { withoutRepeats } from '../snapshot/past-states';
import type { Charm } from '../snapshot/status';
import { maskSecrets } from '../text/mask';

export const errorSchema = z.object({ message: z.string(), code: z.string().optional() });

/** ISO 8601 in UTC. Go's zero time stands for none. */
export function timeOf(text: string | null | undefined): string | undefined {
  const time = Date.parse(text ?? '');
  return time > 0 ? new Date(time).toISOString() : undefined;
}

const listedSchema = z
  .object({
    uuid: z.guid(),
    name: z.string(),
    type: z.string().optional(),
    'owner-tag': z.string().optional(),
    qualifier: z.string().optional(),
  })
  .transform((model) => ({
    uuid: model.uuid,
    owner: model.qualifier ?? model['owner-tag']?.replace(/^user-/, '') ?? '',
    name: model.name,
    type: model.type === 'caas' ? ('caas' as const) : ('iaas' as const),
  }));

export const modelListSchema = z
  .object({ 'user-models': z.array(z.object({ model: listedSchema })).nullable() })
  .transform((reply) => (reply['user-models'] ?? []).map(({ model }) => model));

const endpointsSchema = z
  .record(z.string(), z.object({ interface: z.string(), optional: z.boolean().default(false) }))
  .nullish();

type Endpoint = Charm['endpoints'][number];

function endpointsOf(role: Endpoint['role'], endpoints: z.infer<typeof endpointsSchema>): Endpoint[] {
  return Object.entries(endpoints ?? {}).map(([name, endpoint]) => ({ name, role, ...endpoint }));
}

/** Every charm provides this without declaring it. */
const jujuInfo = { 'juju-info': { interface: 'juju-info', optional: true } };

const namesSchema = z.record(z.string(), z.unknown()).nullish();

/** An action's parameters, from their JSON Schema. Defaults are left behind. */
export const parametersSchema = z
  .object({ properties: namesSchema, required: z.array(z.string()).nullish() })
  .catch({})
  .transform(({ properties, required }) =>
    Object.keys(properties ?? {}).map((name) => ({ name, required: required?.includes(name) ?? false })),
  );

export const charmInfoSchema = z
  .object({
    meta: z.object({
      subordinate: z.boolean().default(false),
      provides: endpointsSchema,
      requires: endpointsSchema,
      peers: endpointsSchema,
    }),
    config: namesSchema,
    actions: z.object({ specs: z.record(z.string(), z.object({ params: parametersSchema })).nullish() }).nullish(),
  })
  .transform(({ meta, config, actions }): Charm => ({
    subordinate: meta.subordinate,
    endpoints: [
      ...endpointsOf('provider', { ...meta.provides, ...jujuInfo }),
      ...endpointsOf('requirer', meta.requires),
      ...endpointsOf('peer', meta.peers),
    ],
    options: Object.keys(config ?? {}),
    actions: Object.keys(actions?.specs ?? {}),
    parameters: Object.fromEntries(Object.entries(actions?.specs ?? {}).map(([name, { params }]) => [name, params])),
  }));

/** Juju 4 serves an archive by the start of its hash. */
export const charmOriginSchema = z
  .object({ 'charm-origin': z.object({ hash: z.string().regex(/^[\da-f]{7,128}$/) }) })
  .transform((reply) => reply['charm-origin'].hash.slice(0, 7));

const migrationSchema = z.object({ start: z.string().nullish(), end: z.string().nullish() });

export const modelSummariesSchema = z.object({
  results: z
    .array(z.object({ result: z.object({ uuid: z.string(), migration: migrationSchema.nullish() }).nullish() }))
    .nullable(),
});

/** A charm that sets its status at each update-status fills this many entries in half a day, or a day. */
export const MAX_HISTORY = 300;

export function historyOf(entries: readonly PastState[], gap?: string): History {
  return {
    states: withoutRepeats(entries.slice(-MAX_HISTORY)),
    isCut: entries.length >= MAX_HISTORY || undefined,
    gap,
  };
}

const subjects = new Map<string | undefined, PastState['of']>([
  ['workload', 'workload'],
  ['juju-unit', 'agent'],
]);

/** Whose status an entry of a history is, by Juju's word for its kind. */
export function subjectOfKind(kind: string | undefined): PastState['of'] {
  return subjects.get(kind);
}

const pastStateSchema = z
  .object({
    status: z.string(),
    info: z.string().default(''),
    since: z.string().nullish(),
    kind: z.string().optional(),
  })
  .transform(({ status, info, since, kind }): PastState => {
    const time = timeOf(since);
    return { value: status, message: maskSecrets(info), ...(time && { since: time }), of: subjectOfKind(kind) };
  });

export const historySchema = z.object({
  results: z.tuple([
    z.object({
      history: z.object({ statuses: z.array(pastStateSchema).nullish(), error: errorSchema.nullish() }).nullish(),
      error: errorSchema.nullish(),
    }),
  ]),
});

/** The rest of a model's configuration can hold passwords, so nothing else is kept. */
export const hookRetriesSchema = z
  .object({ config: z.object({ 'automatically-retry-hooks': z.object({ value: z.boolean() }).optional() }) })
  .transform(({ config }) => config['automatically-retry-hooks']?.value ?? true);
