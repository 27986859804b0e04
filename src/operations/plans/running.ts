import type { Model } from '../../snapshot/model';
import { matchesModel } from '../../snapshot/model-pattern';
import { accessOf } from '../access/access';
import type { Bot, Request } from '../bot';
import type { ScheduleContext } from '../schedule-context';
import { isUnderWay, OPEN_PLANS, planKey, plans, plansOf, pointers, type PlanRecord } from './record';

/** The plans that have been confirmed and have not ended, on one model or on all. */
export async function runningPlans({ store }: ScheduleContext, model?: Model): Promise<PlanRecord[]> {
  const keys = (await pointers.list(store, OPEN_PLANS))
    .map(({ id }) => planKey(id))
    .filter(({ partition }) => model === undefined || partition === plansOf(model.uuid));
  const records = await Promise.all(keys.map((key) => plans.get(store, key)));
  return records.filter((record) => record !== undefined).filter(isUnderWay);
}

/** Answers "stop". Only a plan's own button stops it, so that nobody stops one that they have not seen. */
export async function showRunningPlans(bot: Bot, { asker }: Request, pattern = '*'): Promise<void> {
  const [access, all] = await Promise.all([accessOf(bot, asker), runningPlans(bot)]);
  const records = all.filter(({ model }) => access.mayLook(model) && matchesModel([pattern], model));
  await bot.chat.reply(asker, { kind: 'running-plans', records }, 'asker');
}
