// The receiver loads this file, and zod's mini build keeps its cold start short.
import * as z from 'zod/mini';

/** Who asked, and where. */
const askerSchema = z.object({
  /** The workspace that the request came through. */
  team: z.string(),
  user: z.string(),
  /** The person's own workspace, where Slack says. It differs in a shared channel. */
  userTeam: z.optional(z.string()),
  channel: z.string(),
  thread: z.optional(z.string()),
  responseUrl: z.optional(z.string()),
});

/** `requestId` follows the work through every log. */
const common = { requestId: z.string() };

/** `id` is the same for every delivery of one request, and `at` is in epoch milliseconds. */
const asked = { ...common, id: z.string(), at: z.number(), asker: askerSchema };

const files = z.optional(z.array(z.object({ id: z.string(), mimetype: z.optional(z.string()) })));

/** What a person sent, which may hold a status. A slash command is no message, and has no `ts`. */
const messageSchema = z.object({ ts: z.optional(z.string()), text: z.string(), files });

const surveyed = { ...common, survey: z.string() };
const digestRun = { channel: z.string(), day: z.string() };

/** What can follow a survey, which is one look at each of many models. */
const sequelSchema = z.discriminatedUnion('type', [
  z.object({ ...surveyed, ...digestRun, type: z.literal('post-digest') }),
  z.object({ ...surveyed, ...asked, type: z.literal('post-fleet') }),
  z.object({ ...surveyed, type: z.literal('post-maintenance'), window: z.string() }),
  /** `pass` counts the times that the round has stopped for the chat to take more. */
  z.object({ ...surveyed, type: z.literal('finish-round'), pass: z.optional(z.number()) }),
]);

const modelSchema = z.object({
  uuid: z.string(),
  controller: z.string(),
  owner: z.string(),
  name: z.string(),
  type: z.enum(['iaas', 'caas']),
});

export const jobSchema = z.discriminatedUnion('type', [
  z.object({ ...asked, type: z.literal('command'), text: z.string(), message: z.optional(messageSchema) }),
  z.object({ ...asked, type: z.literal('click'), action: z.string(), value: z.string() }),
  z.object({ ...asked, type: z.literal('paste'), ...messageSchema.shape }),
  z.object({ ...common, type: z.literal('advance-plan'), plan: z.string(), turn: z.number() }),
  z.object({ ...surveyed, type: z.literal('start-digests'), runs: z.array(z.object(digestRun)) }),
  z.object({ ...surveyed, type: z.literal('end-maintenance'), window: z.string() }),
  z.object({ ...surveyed, type: z.literal('start-round') }),
  z.object({
    ...surveyed,
    type: z.literal('read-models'),
    models: z.array(modelSchema),
    /** The UUIDs of those that get no deep look. */
    shallow: z.optional(z.array(z.string())),
  }),
  z.object({ ...surveyed, type: z.literal('await-survey'), sequels: z.array(sequelSchema) }),
  /** `delivered` is whether its round is over, and every channel has had its alerts. */
  z.object({ ...common, type: z.literal('send-pages'), delivered: z.optional(z.boolean()) }),
  sequelSchema,
]);

export type Asker = z.infer<typeof askerSchema>;
export type Sequel = z.infer<typeof sequelSchema>;
export type Job = z.infer<typeof jobSchema>;
export type JobOf<Type extends Job['type']> = Extract<Job, { type: Type }>;

export type Lane = 'interactive' | 'background';

const interactive: readonly Job['type'][] = ['command', 'click', 'paste', 'advance-plan'];

/** Work that a person is waiting for never queues behind a digest. */
export function laneOf(job: Job): Lane {
  return interactive.includes(job.type) ? 'interactive' : 'background';
}
