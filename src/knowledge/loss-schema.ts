// How a charm bears the loss of a unit. `safe` and the fixes that restart something go by this.
import * as z from 'zod';
import { adviceSchema, pattern, sentence } from './rule-schema';

const names = z.array(z.string().regex(/^[a-z][\w-]*$/)).min(1);

const ways = {
  replicas: 'The other units serve meanwhile.',
  local: 'A unit serves only its own machine, so nothing else misses it.',
  pauses: 'Some clients lose the service whichever unit goes. `why` says why.',
  unseen: 'It rests on something that no status shows. `why` says what, and `ask` how to find out.',
} as const;

const lossSchema = z.strictObject({
  charms: names.optional().describe("Only these of the family's charms."),
  with: z
    .array(names)
    .min(1)
    .optional()
    .describe('Only where, for each of these lists, one of its charms is related to the application.'),
  bears: z.enum(Object.keys(ways) as (keyof typeof ways)[]).describe(
    Object.entries(ways)
      .map(([way, text]) => `${way}: ${text}`)
      .join('\n'),
  ),
  majority: z
    .enum(['always', 'unless-two'])
    .optional()
    .describe('It needs more than half of its members, though `cluster` does not say so.'),
  primary: pattern.optional().describe('The message of a unit whose role must move, where `cluster` has no `primary`.'),
  members: pattern.optional().describe('A message whose (?<count>…) is how many members the cluster itself counts.'),
  leaderServes: z.boolean().optional().describe("Juju's leader is the unit that clients use."),
  failover: sentence.optional().describe('What clients meet when the primary goes, if not a short pause.'),
  restart: sentence.optional().describe('For `local`: what pauses when a unit restarts and its machine stays up.'),
  afterwards: sentence.optional().describe('What a person must do for a unit that has restarted.'),
  why: sentence.optional(),
  ask: adviceSchema.optional().describe('Commands that only read, and show what no status does.'),
  source: z.string().optional().describe('The file or page that says so, where it is not plain from the workload.'),
});

export const lossShape = {
  unitLoss: z
    .array(lossSchema)
    .min(1)
    .describe('What happens when a unit goes for a while. The first entry that fits is taken.'),
  preChecks: z
    .array(
      z.strictObject({
        action: z.string(),
        charms: names.optional(),
        tracks: z.array(z.string()).min(1).optional(),
      }),
    )
    .optional()
    .describe("The action to run before a refresh, for when the charm's metadata was not read. The first that fits."),
};

export type LossRule = z.infer<typeof lossSchema>;
