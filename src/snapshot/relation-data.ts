// Relation data holds passwords and private keys, so a snapshot has only what was concluded from it.
import * as z from 'zod';
import { distinct, groupBy } from './collections';
import { applicationName, endpointName, message, unitName } from './fields';
import { timeSchema, type Status } from './status';

export const certificateSchema = z.object({
  /** Common names. */
  subject: message,
  issuer: message,
  /** The hosts and addresses that it is valid for. */
  names: z.array(message),
  notBefore: timeSchema,
  notAfter: timeSchema,
  /** Whether it is an authority's own, from a chain. */
  authority: z.boolean(),
  /** The unit that it was issued to, where the authority says. */
  unit: z.string().optional(),
});

/** What one side of a relation has sent to the other. A relation between two applications has two of these. */
export const relationDataSchema = z.object({
  id: z.number().optional(),
  /** The sender's application is absent where none of its units has joined. Across models it can be `remote-ID`. */
  from: z.object({ application: applicationName.optional(), endpoint: endpointName }),
  to: z.object({ application: applicationName.optional(), endpoint: endpointName }),
  /** The keys that the sender's leader has set for the application. Absent if they were not seen. */
  keys: z.array(message).optional(),
  /** The sender's units. `keys` leaves out the addresses that Juju sets for every unit. */
  units: z.array(z.object({ name: unitName, inScope: z.boolean(), keys: z.array(message) })),
  /** The ids of the Juju secrets that its values name. */
  secrets: z.array(z.string()),
  certificates: z.array(certificateSchema),
});

export type Certificate = z.infer<typeof certificateSchema>;
export type RelationData = z.infer<typeof relationDataSchema>;

/** The application at an end where no unit has joined, if the status allows only one. */
function withBothEnds({ relations = [] }: Status, data: RelationData): RelationData {
  if (data.from.application !== undefined && data.to.application !== undefined) return data;
  const [known, unknown] = data.from.application === undefined ? [data.to, data.from] : [data.from, data.to];
  const candidates = relations.flatMap(({ endpoints }) => {
    const own = endpoints.find((each) => each.application === known.application && each.name === known.endpoint);
    const far = endpoints.find((each) => each !== own) ?? own;
    return own && far && (far.name ?? unknown.endpoint) === unknown.endpoint ? [far.application] : [];
  });
  const named = { ...unknown, application: candidates.length === 1 ? candidates[0] : undefined };
  return unknown === data.from ? { ...data, from: named } : { ...data, to: named };
}

/** Several units can each have seen a part of what was sent. */
export function mergedRelationData(status: Status, parts: readonly RelationData[]): RelationData[] {
  const named = parts.map((part) => withBothEnds(status, part));
  const keyOf = ({ id, from, to }: RelationData): string =>
    [id, from.application, from.endpoint, to.application, to.endpoint].join(' ');
  return [...groupBy(named, keyOf).values()].map((same) => ({
    ...same[0],
    keys: same.findLast(({ keys }) => keys)?.keys,
    units: distinct(
      same.flatMap(({ units }) => units),
      ({ name }) => name,
    ),
    secrets: distinct(same.flatMap(({ secrets }) => secrets)),
    certificates: distinct(
      same.flatMap(({ certificates }) => certificates),
      (each) => JSON.stringify(each),
    ),
  }));
}
