import { examine } from '../../collect/examine';
import type { RemedyRequest } from '../../diagnosis/remedy-request';
import { remedies } from '../../remedies';
import { fullName, type Model } from '../../snapshot/model';
import { findModel } from '../access/find-model';
import { postOrAskForInvitation, requireOpenChannel } from '../access/invitation';
import { fixersOf, policyOf } from '../access/policy';
import type { Bot, Request } from '../bot';
import { windowOn } from '../maintenance/windows';
import { Refusal } from '../refusal';
import type { ScheduleContext } from '../schedule-context';
import { draw } from './draw';
import { retriedHooks, timesLately } from './history';
import {
  ALL_PLANS,
  isFor,
  isUnderWay,
  latestPlans,
  OPEN_PLANS,
  planKey,
  plans,
  pointerKey,
  pointers,
  type PlanRecord,
} from './record';
import { charmsOf, snapshotFor } from './situation';
import { TO_CONFIRM } from './timing';

/** Why no fix may run on the model now, if that is so. */
export async function maintenanceOn(bot: ScheduleContext, model: Model): Promise<string | undefined> {
  const window = await windowOn(bot, model);
  return window && `${fullName(model)} is in maintenance (${window.reason}), so I fix nothing there.`;
}

async function post(bot: Bot, record: PlanRecord): Promise<void> {
  const { store } = bot;
  const { id } = record;
  const pointer = { id, at: record.proposed.at };
  await pointers.put(store, pointerKey(OPEN_PLANS, id), pointer);
  await plans.create(store, planKey(id), record);
  const stored = (await plans.get(store, planKey(id))) ?? record;
  if (stored.ts !== undefined) return;

  const posted = await postOrAskForInvitation(bot, stored, { kind: 'plan', record: stored });
  await pointers.put(store, pointerKey(ALL_PLANS, id), pointer);
  const known = await plans.update(store, planKey(id), (latest) => latest && { ...latest, ts: posted.ts });
  // Someone may have pressed a button before the message's place was stored.
  if (known?.state !== 'proposed') await draw(bot, id);
}

/** Answers a remedy's button with a plan or a runbook, worked out from the model as it is now. */
export async function propose(bot: Bot, request: Request, uuid: string, asked: RemedyRequest): Promise<void> {
  const { asker, at, call } = request;
  const found = await findModel(bot, request, uuid);
  if (!found) return;
  const { model, access } = found;
  const remedy = remedies[asked.remedy];
  const fresh = { ...call, fresh: true };
  const [{ snapshot }, earlier] = await Promise.all([
    remedy.tellsCause
      ? examine(bot, model, fresh, { deep: false })
      : snapshotFor(bot, model, asked, fresh).then((read) => ({ snapshot: read })),
    latestPlans(bot, model),
  ]);
  // Made from the click, so that a second delivery of it finds the same plan, which may be running by then.
  const id = `${model.uuid}.${at.toString(36).padStart(9, '0')}${request.id.slice(0, 12)}`;
  const own = earlier.find((record) => record.id === id);
  if (own) return post(bot, own);
  const running = earlier.filter((record) => isUnderWay(record) && isFor(record, asked));
  if (running.length > 0) return bot.chat.reply(asker, { kind: 'running-plans', records: running }, 'asker');
  const situation = { snapshot, thresholds: bot.thresholds, retried: retriedHooks(earlier, at) };
  const proposal = remedy.propose(asked, situation);
  if (proposal.kind === 'none') throw new Refusal(proposal.reason);
  if (proposal.kind === 'runbook') {
    await bot.chat.reply(
      asker,
      { kind: 'runbook', model, runbook: proposal.runbook, askedBy: asker.user },
      access.audience,
    );
    return;
  }

  access.requireFix(model);
  requireOpenChannel(access);
  const maintenance = await maintenanceOn(bot, model);
  if (maintenance !== undefined) throw new Refusal(maintenance);
  const policy = policyOf(bot.settings, model);
  const deadline = at + TO_CONFIRM;
  await post(bot, {
    id,
    model,
    plan: proposal.plan,
    charms: charmsOf(proposal.plan, snapshot),
    channel: asker.channel,
    thread: asker.thread,
    state: 'proposed',
    proposed: { user: asker.user, at },
    approvers: policy.approval ? fixersOf(policy) : undefined,
    timesLately: timesLately(earlier, asked, at),
    deadline,
    steps: [],
    turn: 0,
    dueAt: deadline,
    waitingSince: at,
    goodLooks: 0,
  });
}
