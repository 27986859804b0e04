import * as z from 'zod';
import { remedyRequestSchema, type RemedyRequest } from '../../diagnosis/remedy-request';
import type { Key } from '../../ports/store';
import { baselineSchema } from '../../remedies/fixed';
import { planSchema } from '../../remedies/plan';
import { modelSchema, type Model } from '../../snapshot/model';
import { DAY } from '../../text/time';
import { kindOfWrite, type Write } from '../../writes/write';
import type { ScheduleContext } from '../schedule-context';
import { Records } from '../storage/records';

export const HISTORY_DAYS = 400;

const MAX_LATEST = 100;

const signature = z.object({ user: z.string(), at: z.number() });

/** How a plan that has begun to run can end. */
const runEndings = ['fixed', 'fault-remains', 'not-fixed', 'failed', 'outcome-unknown', 'stopped', 'outdated'] as const;

export type RunEnding = (typeof runEndings)[number];

const planRecordSchema = z.object({
  /** `UUID.SERIAL`, where the serial sorts by time. */
  id: z.string(),
  model: modelSchema,
  plan: planSchema,
  channel: z.string(),
  thread: z.string().optional(),
  /** The plan's message, once it is posted. */
  ts: z.string().optional(),
  /** `confirmed` is the wait for an approver. */
  state: z.enum([
    ...['proposed', 'confirmed', 'running', 'verifying', 'cleaning-up'],
    ...runEndings,
    ...['cancelled', 'expired'],
  ] as const),
  proposed: signature,
  confirmed: signature.optional(),
  approved: signature.optional(),
  cancelled: signature.optional(),
  stopped: signature.optional(),
  /** The id of the last click that counted. */
  decidedIn: z.string().optional(),
  /** Whom to mention. Present if a second person must approve. */
  approvers: z.object({ users: z.array(z.string()).readonly(), groups: z.array(z.string()).readonly() }).optional(),
  /** How often this remedy was run on this application lately. */
  timesLately: z.number(),
  /** When a waiting plan expires, or a running one may start no more writes. */
  deadline: z.number(),
  /** The steps begun so far. `sending` is recorded first, so after a crash it means "perhaps sent". */
  steps: z.array(z.enum(['sending', 'done', 'skipped', 'unknown', 'refused', 'partly-refused', 'taken-back'])),
  /** How many of the steps have been cleaned up after. */
  cleanedUp: z.number().optional(),
  /** The state that it takes once it has cleaned up. */
  ending: z.enum(runEndings).optional(),
  baseline: baselineSchema.optional(),
  /** Like the baseline, from just before the first write. */
  unwellBefore: z.array(z.string()).optional(),
  failedAt: z.record(z.string(), z.string()).optional(),
  /** The charm of each of the plan's applications when it was proposed. */
  charms: z.record(z.string(), z.string()).optional(),
  /** The proxy has asked that the next step wait until then. */
  notBefore: z.number().optional(),
  /** Counts the jobs that have advanced it, so that a repeated job finds its turn taken. */
  turn: z.number(),
  /** When the next turn should start. */
  dueAt: z.number(),
  /** While a worker has the turn. */
  leaseUntil: z.number().optional(),
  /** When the present wait for the model began. */
  waitingSince: z.number(),
  /** The signs of progress that this wait has seen, and when the last new one came. */
  progress: z.object({ signs: z.array(z.string()), at: z.number() }).optional(),
  goodLooks: z.number(),
  lastGoodLookAt: z.number().optional(),
  /** What it is waiting for, or how it ended. */
  note: z.string().optional(),
  next: z.string().optional(),
  /** What its action returned, masked, where logs may be shown. */
  output: z.array(z.string()).readonly().optional(),
  offer: remedyRequestSchema.optional(),
  endedAt: z.number().optional(),
});

export type PlanRecord = z.infer<typeof planRecordSchema>;

export const plans = new Records(planRecordSchema, ({ proposed }) => proposed.at + HISTORY_DAYS * DAY);

/** Plans are filed by model. These find them all by time, and those that have not ended. */
export const pointers = new Records(z.object({ id: z.string(), at: z.number() }), ({ at }) => at + HISTORY_DAYS * DAY);
export const ALL_PLANS = 'all-plans';
export const OPEN_PLANS = 'open-plans';

export function plansOf(uuid: string): string {
  return `plans#${uuid}`;
}

export function planKey(id: string): Key {
  const [uuid = '', serial] = id.split('.');
  return { partition: plansOf(uuid), sort: serial || 'none' };
}

export function pointerKey(partition: typeof ALL_PLANS | typeof OPEN_PLANS, id: string): Key {
  return { partition, sort: planKey(id).sort };
}

export function isWaiting({ state }: PlanRecord): boolean {
  return state === 'proposed' || state === 'confirmed';
}

export function isUnderWay({ state }: PlanRecord): boolean {
  return state === 'running' || state === 'verifying' || state === 'cleaning-up';
}

/** The writes that may have left something in the model, such as placeholder pods. */
export function toCleanUp({ plan, steps, cleanedUp = 0 }: PlanRecord): Write[] {
  return plan.steps
    .filter((_, index) => index >= cleanedUp && index < steps.length && steps[index] !== 'refused')
    .map(({ write }) => write)
    .filter((write) => kindOfWrite(write).cleanUp);
}

/** Whether Stop would still keep a write from being sent, or take one back. */
export function canStop(record: PlanRecord): boolean {
  return record.state === 'running' || (record.state === 'verifying' && toCleanUp(record).length > 0);
}

/** Whether any write may have reached the model. */
export function hasWritten({ steps }: PlanRecord): boolean {
  return steps.some((step) => step !== 'skipped' && step !== 'refused');
}

/** Whether a plan is of this remedy, and has what the request names among its targets. */
export function isFor({ plan }: PlanRecord, { remedy, application, machine = '' }: RemedyRequest): boolean {
  return (
    plan.request.remedy === remedy &&
    (plan.applications.includes(application) || plan.machines?.includes(machine) === true)
  );
}

export function latestPlans({ store }: ScheduleContext, { uuid }: Pick<Model, 'uuid'>): Promise<PlanRecord[]> {
  return plans.list(store, plansOf(uuid), { descending: true, limit: MAX_LATEST });
}
