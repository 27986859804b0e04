import type { RemedyRequest } from '../../diagnosis/remedy-request';
import type { Situation } from '../../remedies/plan';
import { DAY } from '../../text/time';
import { accessOf } from '../access/access';
import { findModel } from '../access/find-model';
import type { Bot, Request } from '../bot';
import { ALL_PLANS, hasWritten, isFor, planKey, plans, plansOf, pointers, type PlanRecord } from './record';

export const LATELY_DAYS = 30;
const MAX_SHOWN = 15;
const MAX_READ = 100;

export function timesLately(records: readonly PlanRecord[], request: RemedyRequest, now: number): number {
  return records.filter(
    (record) => isFor(record, request) && record.proposed.at > now - LATELY_DAYS * DAY && hasWritten(record),
  ).length;
}

/** The hooks that were retried in the last day without that fixing them. */
export function retriedHooks(records: readonly PlanRecord[], now: number): Situation['retried'] {
  return records
    .filter(({ proposed, state }) => proposed.at > now - DAY && state !== 'fixed')
    .flatMap(({ plan, steps }) => plan.steps.filter((_, index) => steps[index] === 'done'))
    .flatMap(({ write }) => (write.operation === 'retry-hook' ? [write] : []));
}

/** A plan that Slack refused to post was never proposed to anyone. */
const wasProposed = ({ ts, confirmed }: PlanRecord): boolean => ts !== undefined || confirmed !== undefined;

/** The newest that the asker may see: at least `wanted` of them, if there are as many. */
async function visiblePlans(bot: Bot, { asker }: Request, wanted: number): Promise<PlanRecord[]> {
  const [access, all] = await Promise.all([
    accessOf(bot, asker),
    pointers.list(bot.store, ALL_PLANS, { descending: true }),
  ]);
  const visible: PlanRecord[] = [];
  for (let read = 0; read < all.length && visible.length < wanted; read += MAX_READ) {
    const records = await Promise.all(
      all.slice(read, read + MAX_READ).map(({ id }) => plans.get(bot.store, planKey(id))),
    );
    visible.push(
      ...records
        .filter((record) => record !== undefined)
        .filter((record) => wasProposed(record) && access.mayLook(record.model)),
    );
  }
  return visible;
}

export async function showHistory(bot: Bot, request: Request, name?: string, from = 0): Promise<void> {
  const model = name === undefined ? undefined : (await findModel(bot, request, name, 'history'))?.model;
  if (name !== undefined && !model) return;
  const end = from + MAX_SHOWN;
  const all = model
    ? (await plans.list(bot.store, plansOf(model.uuid), { descending: true, limit: end + MAX_READ })).filter(
        wasProposed,
      )
    : await visiblePlans(bot, request, end + 1);
  const records = all.slice(from, end);
  await bot.chat.reply(request.asker, { kind: 'history', records, model, from, hasMore: all.length > end }, 'asker');
}
