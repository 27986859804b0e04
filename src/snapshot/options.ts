import * as z from 'zod';
import { word } from './fields';

/** One option of an application's configuration. Its value can be a password, so it is never kept. */
export const optionSchema = z.object({
  name: word,
  /** Such as `string`, `int` or `secret`. */
  type: z.string(),
  /** `user` if a person set it to something other than its default. */
  source: z.enum(['user', 'default', 'unset']),
  /** The id of the Juju secret that its value names. */
  secret: z.string().optional(),
});

export type Option = z.infer<typeof optionSchema>;
