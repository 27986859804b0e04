import { IANAZone } from 'luxon';
import * as z from 'zod';
import type { Thresholds } from '../diagnosis/thresholds';
import { rulesFileSchema } from '../knowledge/user-rules';
import { authority, distinctBy, httpsUrl, modelPatterns, secretReference } from './fields';

const slackId = (initials: string, what: string): z.ZodString =>
  z
    .string()
    .regex(new RegExp(`^[${initials}][A-Z0-9]+$`), `expected the id of ${what}, such as ${initials[0]}0123ABCD`);

const channel = slackId('CG', 'a channel');

const people = z.strictObject({
  users: z.array(slackId('UW', 'a person')).default([]),
  groups: z.array(slackId('S', 'a user group')).default([]),
});

const slack = z.strictObject({
  workspace: slackId('T', 'a workspace').describe('Requests from any other workspace are refused.'),
  botToken: secretReference,
  signingSecret: secretReference.optional(),
  appToken: secretReference.optional().describe('The app-level token, for `juju-check serve` only.'),
  apiUrl: z.url({ protocol: /^https?$/ }).default('https://slack.com/api/'),
  contacts: people.optional().describe('Whom a refusal tells people to ask, where no rule names anyone.'),
});

const proxy = z.strictObject({
  name: z.string().min(1),
  url: httpsUrl,
  ca: authority.optional(),
  readToken: secretReference,
  writeToken: secretReference.optional().describe('Without it the bot can fix nothing through this proxy.'),
});

const cluster = z.strictObject({
  name: z.string().min(1),
  server: httpsUrl,
  ca: authority.optional(),
  token: secretReference,
});

const accessRule = z.strictObject({
  models: modelPatterns,
  look: people
    .extend({ channels: z.array(channel).default([]), everyone: z.boolean().default(false) })
    .optional()
    .describe('These people anywhere, and anyone of the workspace in these channels.'),
  fix: people.optional(),
  approval: z.boolean().optional().describe('Whether a second person must approve each fix.'),
  logs: z.boolean().optional().describe('Whether log lines may reach Slack.'),
  sharedChannels: z.boolean().optional().describe('Whether details may go to externally shared channels.'),
});

const minutes = z.number().nonnegative().optional();

const thresholds = z.strictObject({
  stuckInitWarningMinutes: minutes,
  stuckInitCriticalMinutes: minutes,
  staleUnitMinutes: minutes,
  hungHookMinutes: minutes,
  actionMinutes: minutes,
  agentStartMinutes: minutes,
  pendingPodMinutes: minutes,
  relationMinutes: minutes,
  scaleMinutes: minutes,
  newPodMinutes: minutes,
  settleMinutes: minutes,
  waitMinutes: minutes,
  removalMinutes: minutes,
  migrationMinutes: minutes,
} satisfies Record<keyof Thresholds, unknown>);

/** A person writes a path, and the loader puts what the file holds in its place. */
const rulesFile = z.union([z.string(), rulesFileSchema]).transform((value, context) => {
  if (typeof value !== 'string') return value;
  context.addIssue({ code: 'custom', message: 'expected a file that has been read' });
  return z.NEVER;
});

const ignore = z.strictObject({
  models: modelPatterns,
  check: z.string().min(1),
  application: z.string().min(1).optional(),
  reason: z.string().min(1),
});

const digestTimes = z.strictObject({
  days: z.enum(['daily', 'weekdays']).default('daily'),
  at: z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'expected a time such as "09:00"'),
  timeZone: z.string().refine((zone) => IANAZone.isValidZone(zone), 'expected a time zone such as Europe/London'),
});

const digest = z.strictObject({ channel, models: modelPatterns.default(['*']), ...digestTimes.shape });

const webhook = z.strictObject({
  url: secretReference,
  models: modelPatterns.default(['*']),
  digest: digestTimes.optional(),
});

const watch = z.strictObject({
  channel,
  models: modelPatterns.default(['*']),
  mention: people
    .extend({ severity: z.enum(['critical', 'warning']).default('critical') })
    .optional()
    .describe('Whom an alert mentions, if it is at least this severe.'),
});

const alertmanagerUrl = z
  .url({ protocol: /^https?$/, error: 'expected an http:// or https:// URL' })
  .refine((url) => !/[@?#]/.test(url), 'expected no credentials or query: use `user` and `token`');

const alertmanager = z.strictObject({
  urls: z.array(alertmanagerUrl).min(1).describe('Every instance of the cluster, without /api/v2.'),
  ca: authority.optional(),
  token: secretReference.optional().describe('A bearer token or, with `user`, the password of basic authentication.'),
  user: z.string().min(1).optional(),
  models: modelPatterns.default(['*']),
  labels: z
    .record(z.string().regex(/^[a-zA-Z_]\w*$/, 'expected a label name'), z.string().min(1))
    .default({})
    .describe('Added to every alert, for routing.'),
  watchdog: z.boolean().default(false).describe('Whether to keep JujuCheckWatchdog firing while the bot runs.'),
});

const seconds = z.int().positive();

const timing = z.strictObject({
  lookSeconds: seconds.max(900).default(15).describe('Between looks at a model while a fix runs.'),
  patienceSeconds: seconds
    .optional()
    .describe("How long a fix waits for the model, in place of the remedy's own time."),
  digestSeconds: seconds.max(900).default(180).describe('How long a digest waits for slow controllers.'),
  watchSeconds: seconds.default(300).describe('Between looks at a watched model.'),
  acknowledgeSeconds: seconds.default(900).describe('Before a critical alert that nobody has taken is raised again.'),
  flapSeconds: seconds.default(3600).describe('A finding that comes back within this long is the same alert.'),
  requestSeconds: seconds.max(120).default(30).describe('How long to wait for a proxy or a cluster.'),
});

const keys = z.strictObject({
  slack: slack.optional(),
  proxies: distinctBy('name', proxy).min(1),
  clusters: distinctBy('name', cluster).default([]).describe('Clusters that the bot reaches without a proxy.'),
  access: z.array(accessRule).default([]).describe('Where several rules match a model, the strictest wins.'),
  thresholds: thresholds.default({}),
  rules: z.array(rulesFile).default([]).describe('Files of your own rules.'),
  ignore: z.array(ignore).default([]),
  digests: distinctBy('channel', digest).default([]),
  watches: z.array(watch).default([]),
  alertmanager: alertmanager.optional(),
  webhooks: distinctBy('url', webhook).default([]).describe('Each gets alerts and digests as {"text": MARKDOWN}.'),
  heartbeat: z
    .strictObject({ url: secretReference })
    .optional()
    .describe('Requested after each round that was finished and delivered.'),
  grantsNewModels: z
    .boolean()
    .default(false)
    .describe("Whether something grants each new model to the proxy's Juju user."),
  timing: timing.prefault({}),
  requestsPerMinute: z.int().positive().max(1000).default(120).describe('From one person.'),
  stateDirectory: z.string().optional().describe('Where `juju-check serve` keeps its store and queue.'),
});

export const botConfigSchema = keys.superRefine((config, context) => {
  if (config.slack) return;
  if (config.watches.length + config.digests.length > 0) {
    context.addIssue({ code: 'custom', path: ['slack'], message: 'missing, and watches and digests need it' });
  } else if (!config.alertmanager && config.webhooks.length === 0) {
    context.addIssue({
      code: 'custom',
      path: ['slack'],
      message: 'missing, and there is no alertmanager or webhook in its place',
    });
  }
});

export type BotConfig = z.infer<typeof botConfigSchema>;
