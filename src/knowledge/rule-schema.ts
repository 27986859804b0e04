import * as z from 'zod';

// The parts that our own rules and users' rules share.

export const sentence = z.string().trim().min(1).max(600);

export const pattern = z
  .string()
  .min(1)
  .max(1000)
  .describe('A regular expression, found anywhere in the text in any letter case. (?<name>…) fills in {name}.');

export const ruleId = z
  .string()
  .max(60)
  .regex(/^[a-z][a-z\d-]*$/, 'expected lower-case letters, digits and hyphens');

export const workloadStates = [
  'active',
  'blocked',
  'waiting',
  'maintenance',
  'error',
  'unknown',
  'terminated',
] as const;

/** Mildest first. */
export const ratings = ['read', 'repair', 'rollout', 'disruptive', 'dangerous', 'secret'] as const;

export const rating = z
  .enum(ratings)
  .describe(
    [
      'read: It changes nothing.',
      'repair: It can do no harm in the state that a rule advises it for.',
      'rollout: It takes a refresh on to more units. Advised only while the others are well or refreshing.',
      'disruptive: It stops or moves something for a time. Advised only while the other units are well or say the same.',
      'dangerous: It can lose data. Advised only while every other unit says the same.',
      'secret: It gives out a secret. Never advised.',
    ].join('\n'),
  );

export const peerStates = z
  .array(z.string())
  .min(1)
  .describe(
    "States of the application's other units: `active`, `lost`, a rule's id or a meaning. Under `beside`, `other` is any.",
  );

export const adviceSchema = z
  .array(
    z.strictObject({
      title: sentence,
      commands: z
        .array(sentence)
        .max(10)
        .default([])
        .describe(
          '{model}, {application}, {unit}, {leader}, {primary}, {newest}, {machine}, {address}, {namespace} and {pod} are filled in and quoted. Where one has no value, a built-in rule leaves the command out, and a rule of yours keeps the placeholder.',
        ),
      each: z.boolean().optional().describe('Repeats the commands for each unit concerned, and not only the first.'),
      only: z.enum(['machines', 'kubernetes']).optional(),
      onTracks: z
        .strictObject({ of: z.string(), tracks: z.array(z.string()).min(1) })
        .optional()
        .describe('Left out where the application that `of` stands for, such as POSTGRESQL, is on another track.'),
      unlessShown: z
        .literal('primary')
        .optional()
        .describe('Left out where the status already shows which unit that is.'),
      risk: rating.optional().describe("How safe it is, where the ratings of the charm's own actions do not say."),
      despite: peerStates.optional().describe('More states of the other units in which it is safe.'),
    }),
  )
  .max(10)
  .describe('Best first, and what only reads before what changes anything.');

/** What a rule tells the reader. */
export const explanationShape = {
  cause: sentence.describe('Why it happens.'),
  usually: sentence
    .optional()
    .describe('Its usual causes, where the evidence does not say which. They are given as such.'),
  impact: sentence.optional().describe('What it costs, and what still works.'),
  avoid: sentence.optional().describe('A tempting step that does harm, and why.'),
  advice: adviceSchema.optional(),
};

export const whenShape = {
  status: z.array(z.enum(workloadStates)).min(1).optional(),
  message: pattern.optional(),
  forMinutes: z.number().nonnegative().optional().describe('It is no alarm until it has lasted this long.'),
  log: pattern.optional(),
};

export type Rating = z.infer<typeof rating>;
export type AdviceTemplate = z.infer<typeof adviceSchema>[number];
export type Explanation = z.infer<z.ZodObject<typeof explanationShape>>;
