// The file that `juju-check collect` writes for a model: its snapshot, which holds only what is masked or concluded.
import * as z from 'zod';
import { parseShape } from '../../input/shape';
import { InputError } from '../../ports/input-error';
import { namespaceSchema, underlyingSchema } from '../../snapshot/cluster';
import { evidenceSchema } from '../../snapshot/evidence';
import { kubernetesName, word } from '../../snapshot/fields';
import { logRecordSchema } from '../../snapshot/log';
import type { Snapshot } from '../../snapshot/snapshot';
import { statusSchema, timeSchema } from '../../snapshot/status';

/** The first key of the file. Its value is the version of the format. */
export const COLLECTED_KEY = 'juju-check-snapshot';

const FORMAT = 1;

export interface Collected {
  readonly snapshot: Snapshot;
  /** Nobody asked for this model. It makes an offer that another waits for. */
  readonly isEvidenceOnly?: boolean;
}

/** What only the bot adds to a snapshot. */
type BotOnly = 'firstSeen' | 'retriesHooks';

function toMap<Value>(entries: [string, Value][] | undefined): Map<string, Value> | undefined {
  return entries && new Map(entries);
}

/** The compiler asks here for any field that a snapshot gains. */
function collectedSchema(): z.ZodType<Collected> {
  const { histories, charms, actions, options, relationData, secrets, messageSources, controllerCertificates } =
    evidenceSchema.shape;
  const quotable = z.boolean();
  const containerLog = { pod: kubernetesName, container: word, previous: z.boolean(), lines: z.array(z.string()) };
  const snapshot = {
    now: timeSchema,
    model: z.object({ controller: word, owner: word, name: word }),
    status: statusSchema,
    namespace: namespaceSchema.optional(),
    clusterFailure: z.string().optional(),
    nodes: underlyingSchema.shape.nodes,
    log: z.object({ records: z.array(logRecordSchema), quotable }).optional(),
    containerLogs: z.array(z.object({ ...containerLog, quotable })).optional(),
    histories: histories.transform(toMap),
    charms: charms.transform(toMap),
    actions: actions.transform(toMap),
    options: options.transform(toMap),
    relationData,
    secrets,
    messageSources,
    controllerCertificates,
    unread: z.record(z.string(), z.string()).optional(),
  } satisfies Record<Exclude<keyof Snapshot, BotOnly>, z.ZodType>;
  return z.object({ snapshot: z.object(snapshot), isEvidenceOnly: z.boolean().optional() });
}

export function collectedText(collected: Collected): string {
  const mapsAsLists = (_: string, value: unknown): unknown => (value instanceof Map ? [...value] : value);
  return `${JSON.stringify({ [COLLECTED_KEY]: FORMAT, ...collected }, mapsAsLists, 1)}\n`;
}

/** Throws an `InputError`. */
export function readCollected(document: unknown): Collected {
  const what = 'what juju-check collect saved';
  const format = parseShape(z.object({ [COLLECTED_KEY]: z.number() }), document, what)[COLLECTED_KEY];
  if (format > FORMAT) throw new InputError('A later version of juju-check collected this. Upgrade to read it.');
  return parseShape(collectedSchema(), document, what);
}
