// What `--format json` prints. Other programs rely on these shapes: keys may be added, and never renamed or removed.
// The commands import only the types, so that none pays for building the schemas.
import * as z from 'zod';
import { certainties, severities, trailSources, verdicts } from '../../diagnosis/finding';
import { safetyVerdicts } from '../../conditions/safety-verdict';

const names = z.array(z.string());
const versioned = { schemaVersion: z.literal(1) };
const verdict = z.enum(verdicts).describe('Only healthy is green');
const health = z.enum(['critical', 'warning', 'unsettled', 'partial', 'healthy']);

const findingSchema = z.object({
  id: z.string().describe('The same from one look to the next'),
  check: z.string(),
  severity: z.enum(severities),
  applications: names,
  units: names.describe('Never cut short'),
  machines: names,
  summary: z.string(),
  since: z.string().optional().describe('When its episode began, in ISO 8601, where that is known'),
  impact: z.string(),
  cause: z.string(),
  certainty: z
    .enum(certainties)
    .describe('shown: the evidence states the cause. likely: it is inferred. unknown: only the symptom is known'),
  trail: z
    .array(z.object({ subject: z.string(), fact: z.string(), source: z.enum(trailSources) }))
    .describe('The steps from the symptom to the cause'),
  causedIn: z
    .object({ model: z.string(), id: z.string() })
    .optional()
    .describe('The finding in another model that it follows from'),
  dependants: z
    .array(z.object({ model: z.string(), applications: z.array(z.string()) }))
    .optional()
    .describe('What it holds up in other models'),
  avoid: z.string().optional().describe('A tempting action that would do harm'),
  evidence: names,
  effects: z
    .array(z.object({ check: z.string(), applications: names, units: names }))
    .describe('The other faults that this one explains'),
  remedies: z.array(z.object({ title: z.string(), commands: names })).describe('Best first'),
});

export const reportSchema = z.object({
  ...versioned,
  model: z.object({ name: z.string().nullable(), version: z.string().nullable() }),
  verdict,
  counts: z.object({ applications: z.int(), units: z.int() }),
  findings: z.array(findingSchema).describe('Worst first'),
  notChecked: z.array(z.object({ check: z.string(), reason: z.string() })),
  gaps: names.optional().describe('What a status that looks cut lacks'),
  unsettled: names.optional().describe('With --wait, why the model has not settled'),
});

const unread = z.array(
  z.object({
    name: z.string().nullable().describe('A model or a controller; null for a whole proxy'),
    reason: z.string(),
  }),
);

export const fleetSchema = z.object({
  ...versioned,
  verdict,
  models: z.array(reportSchema.extend({ name: z.string().nullable() })).describe('Worst first'),
  unread,
});

const aboutModel = { ...versioned, model: z.string() };

export const showSchema = z.object({
  ...aboutModel,
  kind: z.string(),
  name: z.string(),
  health,
  facts: z.array(z.object({ label: z.string(), lines: names })),
  findings: z.array(findingSchema),
});

export const logsSchema = z.object({
  ...aboutModel,
  unit: z.string(),
  gap: z.string().optional().describe('Why some may be missing'),
  errors: z.array(
    z.object({
      time: z.string().optional(),
      level: z.string(),
      module: z.string().optional(),
      message: z.string(),
      count: z.int(),
      firstTime: z.string().optional(),
    }),
  ),
});

export const changesSchema = z.object({
  ...aboutModel,
  since: z.string(),
  notes: names,
  changes: z.array(
    z.object({ at: z.string(), subject: z.string(), what: z.string(), count: z.int(), lastAt: z.string() }),
  ),
});

export const findSchema = z.object({
  ...versioned,
  placements: z.array(
    z.object({
      model: z.string(),
      application: z.string(),
      charm: z.string().optional(),
      channel: z.string().optional(),
      revision: z.number().optional(),
      units: z.int(),
      health,
      finding: z.string().optional(),
    }),
  ),
  unread,
});

const byModel = z.array(z.object({ model: z.string(), applications: names }));
const safety = z.enum(safetyVerdicts);

export const safeSchema = z.object({
  ...aboutModel,
  verdict: safety.describe('The worst of the reasons. With several targets, of taking them all at once'),
  reasons: z
    .array(
      z.object({
        application: z.string().nullable().describe('null for the model as a whole'),
        model: z.string(),
        verdict: safety,
        why: z.string(),
        commands: names.describe('They tell what no status shows'),
        dependants: byModel.describe('Who needs it, where it pauses'),
        possibleDependants: byModel.describe('Related to it, where the status does not tell who needs whom'),
      }),
    )
    .describe('Worst first'),
  order: z.array(names).describe('Groups of targets that can go one after another'),
  waitFor: names.describe('For each group, what to wait for before the next'),
  verdictInOrder: safety.optional().describe('Of following the order'),
  heldBack: names.describe('The targets that are unsafe even alone, and so in no group'),
  notes: names,
});

type DeepReadonly<T> = { readonly [Key in keyof T]: DeepReadonly<T[Key]> };

export type JsonOf<Schema extends z.ZodType> = DeepReadonly<z.infer<Schema>>;
