import * as z from 'zod';
import { lossShape } from './loss-schema';
import {
  adviceSchema,
  explanationShape,
  pattern,
  peerStates,
  rating,
  ruleId,
  sentence,
  whenShape,
  workloadStates,
} from './rule-schema';

/** What a status can mean. The meaning decides which check reports it, and what it folds under. */
const meanings = {
  fine: 'Nothing is wrong, however it sounds.',
  progress: 'Work or a wait that ends by itself. The cause says what holds it up when it does not.',
  awaits: 'It waits for a related application, over `endpoint` where that is given.',
  'needs-relation': 'A relation is missing, on `endpoint` where that is given.',
  'needs-person': 'It wants an action, an option, a resource or trust.',
  fault: 'Something has failed, and stays so.',
  degraded: 'It serves, with less redundancy or with a part out of order.',
  'not-joined': 'This member is not in its cluster.',
  'no-primary': 'This member finds no primary.',
  'no-majority': 'The cluster has lost its majority, or never had one.',
  split: 'The cluster has split.',
  refreshing: 'A refresh is under way.',
  'refresh-paused': 'A refresh waits for a person.',
  'refresh-failed': 'A refresh has failed, or is refused.',
  'no-load-balancer': 'Its LoadBalancer Service has no address.',
  locked: 'A Vault that is sealed, or not yet set up to issue.',
} as const;

export type Meaning = keyof typeof meanings;

const name = z.string().regex(/^[a-z][\w-]*$/);
const names = z.array(name).min(1);
const tracks = z.array(z.string()).min(1).describe('The first part of the channel, such as 14 in 14/stable.');
const repository = z.string().describe('OWNER/NAME of the repository that sets the messages.');
const source = z.string().optional().describe('The file that sets the message. Every rule for a charm has one.');
const shared = z.unknown().optional().describe('Not read: a place for YAML anchors.');

const statuses = z.array(z.strictObject({ status: z.enum(workloadStates), message: z.string() })).min(1);
const actions = z.record(name, rating).optional().describe('How safe each is. Advice runs none that is not listed.');

export const statusRuleSchema = z.strictObject({
  id: ruleId,
  charms: names.optional().describe("Only these of the family's charms."),
  tracks: tracks.optional(),
  when: z.strictObject({ status: whenShape.status, message: pattern, forMinutes: whenShape.forMinutes }),
  means: z.enum(Object.keys(meanings) as Meaning[]).describe(
    Object.entries(meanings)
      .map(([meaning, text]) => `${meaning}: ${text}`)
      .join('\n'),
  ),
  is: sentence.optional().describe('For the headline, the words after "db/0 is", such as "sealed".'),
  severity: z.enum(['critical', 'warning']).optional().describe('When every unit shows it. Warning by default.'),
  endpoint: name.optional(),
  holdsRollout: z
    .boolean()
    .optional()
    .describe('For `refreshing`: the refresh must not go on past a unit that shows this.'),
  ...explanationShape,
  cause: explanationShape.cause.optional(),
  beside: z
    .array(z.strictObject({ peers: peerStates, ...explanationShape, is: sentence.optional() }))
    .optional()
    .describe("The first whose `peers` has another unit's state takes the place of the explanation."),
  action: z
    .strictObject({
      name,
      parameters: z.record(name, z.union([z.string(), z.number(), z.boolean()])).optional(),
      on: z
        .enum(['leader', 'unit', 'newest', 'named'])
        .describe(
          '`unit` shows the status, `newest` has the highest number, and `named` has the {number} that the message gives.',
        ),
    })
    .optional()
    .describe('An action that is safe for a button in this state. It must be rated `repair` or `rollout`.'),
  examples: statuses,
  lookAlikes: statuses.optional().describe('Statuses that it must not fit.'),
  repository: repository.optional(),
  source,
});

const logRuleSchema = z.strictObject({
  id: ruleId,
  charms: names.optional(),
  when: z.strictObject({ log: pattern }),
  ...explanationShape,
  cause: sentence.describe('The kind of cause. It quotes nothing from the log, since the log may be kept from Slack.'),
  weight: z
    .enum(['grave', 'wrapper', 'harmless'])
    .optional()
    .describe(
      'grave: No healthy unit keeps logging it.\nwrapper: It says only what failed, so any line that says why comes first.\nharmless: Healthy units log it.',
    ),
  follow: z
    .enum(['address', 'data', 'secret'])
    .optional()
    .describe('What it points at: an address that it names, a value from an option or a relation, or a Juju secret.'),
  there: sentence.optional().describe('What the owner of that address does, such as "refuses connections".'),
  retry: z.enum(['helps', 'useless']).optional().describe('Whether a retry of the hook can pass before a person acts.'),
  bug: z
    .strictObject({
      id: z.string().describe('Such as "LP 1910958" or "juju/juju#17694".'),
      mendedIn: z.array(z.string()).optional().describe('The first release of each series that has the fix.'),
      during: z.enum(['migration']).optional().describe('What it holds up, which is then reported as its effect.'),
    })
    .optional(),
  examples: z.array(z.strictObject({ log: z.string() })).min(1),
  repository: repository.optional(),
  source,
});

/** A `legacy` authority makes the keys itself, and a `requests` one signs what it is sent. Juju lets either pair with both. */
const protocol = z.enum(['legacy', 'requests']);

const knownCharmSchema = z.strictObject({
  name,
  tracks: tracks.optional().describe('Where two charms share the name, the tracks that are this one.'),
  toldBy: name.optional().describe('Where two charms share the name, an endpoint that only this one has.'),
  needsCertificates: z
    .strictObject({
      protocol,
      system: name.describe('Charms of one system must share an authority.'),
      role: z.enum(['datastore', 'control-plane']).optional(),
      order: z.number().describe('Lower ones are related first.'),
      impact: sentence,
    })
    .optional()
    .describe('Only for a charm that cannot work without them.'),
  issuesCertificates: z
    .strictObject({
      protocol,
      endpoint: name,
      suggested: z.boolean().optional().describe('The one to deploy where a model has none.'),
      renewedByHand: z.string().optional().describe('How a person renews a certificate, where no charm does.'),
    })
    .optional(),
});

export const familySchema = z.strictObject({
  name: sentence.describe('The workload, as people call it.'),
  repository,
  shared,
  charms: z.array(knownCharmSchema).min(1),
  cluster: z
    .strictObject({
      primary: pattern.optional().describe('The message of the one unit that takes writes.'),
      majority: z.enum(['always', 'machines']).optional().describe('Where it needs more than half of its members.'),
      impact: sentence.optional().describe('What fails, and what still works, with no primary or majority.'),
      avoid: sentence.optional(),
      advice: adviceSchema.optional().describe('How to get a primary or a majority back.'),
    })
    .optional(),
  inspect: adviceSchema.optional().describe('Where to look when no rule says: a reading action, or its own log.'),
  ...lossShape,
  partners: z
    .record(name, z.array(z.string().regex(/^[a-z][a-z\d-]*:[\w-]+$/)))
    .optional()
    .describe('For each endpoint, its usual partners as CHARM:ENDPOINT, the best first.'),
  actions,
  rules: z.array(statusRuleSchema).default([]).describe('The first that fits a status is taken.'),
  exceptions: z.array(logRuleSchema).optional(),
});

/** The wording of a library that many charms share. */
export const wordingSchema = z.strictObject({
  repository: repository.optional(),
  shared,
  actions,
  rules: z.array(statusRuleSchema),
});

const phraseSchema = z.strictObject({
  id: ruleId,
  when: z.strictObject({ status: whenShape.status, message: pattern }),
  examples: statuses.describe('Statuses that tell of no fault.'),
  lookAlikes: statuses.describe('Statuses that still tell of one.'),
});

/** Words that any charm may use. */
export const vocabularySchema = z.strictObject({
  shared,
  standIns: z
    .record(z.string().regex(/^[A-Z][A-Z\d-]*$/), names)
    .describe('For each name in capitals in advice, the charms that it stands for. NAME-UNIT is one of their units.'),
  harmless: z.array(phraseSchema).describe('Phrases that are taken out of a message before the rules read it.'),
  rules: z.array(statusRuleSchema),
});

const topic = z.enum([
  'pod',
  'peers',
  'storage',
  'certificates',
  'configuration',
  'action',
  'refresh',
  'rollback',
  'dependency',
  'own-work',
  'wait',
  'only-a-wait',
  'shortage',
  'refresh-under-way',
  'setting-up',
  'wants-relation',
  'wants-trust',
  'gives-command',
  'forbids-action',
  'forbids-change',
  'option-instead-of-relation',
  'no-certificate',
  'no-certificate-authority',
  'kubernetes-not-started',
  'not-started',
  'no-container',

  'container-error',
]);

export const topicsSchema = z.strictObject({
  topics: z.record(
    topic,
    z.strictObject({
      when: z.array(phraseSchema.shape.when).min(1),
      examples: statuses,
      lookAlikes: statuses.optional(),
    }),
  ),
  relationLists: z.array(pattern),
  services: z.array(z.strictObject({ words: names, endpoints: names, charms: z.array(name) })),
});

export const logRulesSchema = z.strictObject({
  repository: repository.optional(),
  shared,
  rules: z.array(logRuleSchema),
});

export type StatusRule = z.infer<typeof statusRuleSchema>;
export type Topic = z.infer<typeof topic>;
export type LogRule = z.infer<typeof logRuleSchema>;
export type KnownCharm = z.infer<typeof knownCharmSchema>;
export type CertificateNeed = NonNullable<KnownCharm['needsCertificates']>;
export type Protocol = z.infer<typeof protocol>;
export type Family = z.infer<typeof familySchema>;
