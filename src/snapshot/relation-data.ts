// Relation data holds passwords and private keys, so a snapshot has only what was concluded from it.
import * as z from 'zod';
import { applicationName, endpointName, message, unitName } from './fields';
import { timeSchema } from './status';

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
});

/** What one side of a relation has sent to the other. A relation between two applications has two of these. */
export const relationDataSchema = z.object({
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
