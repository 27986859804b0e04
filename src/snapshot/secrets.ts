import * as z from 'zod';
import { message, word } from './fields';
import { timeSchema } from './status';

/** What is known of a Juju secret without its content. */
export const secretSchema = z.object({
  /** Without `secret:`. */
  id: word,
  /** The name that a person gave it, or its owner's label. */
  label: message.optional(),
  /** An application or a unit. Absent for a secret that a person added to the model. */
  owner: word.optional(),
  /** The applications and units that may read it. Absent where the controller does not say. */
  readers: z.array(word).optional(),
  expiresAt: timeSchema.optional(),
});

export type Secret = z.infer<typeof secretSchema>;
