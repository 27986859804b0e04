import { accessOf } from '../access/access';
import { cannotPost, requireOpenChannel } from '../access/invitation';
import { policyOf } from '../access/policy';
import type { Bot, Request } from '../bot';
import { Refusal } from '../refusal';
import type { Settings } from '../settings';
import { scheduleTurn } from './advance';
import { approversOf, needsApproval, requireSomeoneToApprove, requireThirdPerson } from './approval';
import { draw } from './draw';
import { maintenanceOn } from './propose';
import { canStop, isUnderWay, isWaiting, planKey, plans, type PlanRecord } from './record';
import { timeToRun, TO_APPROVE } from './timing';

export type Decision = 'confirm' | 'approve' | 'cancel' | 'stop';

const DOUBLE_CLICK_MS = 2000;

type Signature = PlanRecord['proposed'];

function start(settings: Settings, record: PlanRecord, now: number): PlanRecord {
  return {
    ...record,
    state: 'running',
    deadline: now + timeToRun(settings, record.plan),
    dueAt: now,
    waitingSince: now,
  };
}

/** The plan after the decision, or nothing if it is past the point where that decision counts. */
function apply(settings: Settings, record: PlanRecord, decision: Decision, by: Signature): PlanRecord | undefined {
  if (decision === 'stop')
    return canStop(record) && !record.stopped ? { ...record, stopped: by, dueAt: by.at } : undefined;
  if (!isWaiting(record)) return undefined;
  if (by.at >= record.deadline) return { ...record, state: 'expired', endedAt: by.at };
  if (decision === 'cancel') return { ...record, state: 'cancelled', cancelled: by, endedAt: by.at };

  const policy = policyOf(settings, record.model);
  if (decision === 'approve') {
    if (record.state !== 'confirmed') return undefined;
    requireThirdPerson(policy, record, by.user);
    return start(settings, { ...record, approved: by }, by.at);
  }
  if (record.state !== 'proposed') return undefined;
  if (!needsApproval(policy, record)) return start(settings, { ...record, confirmed: by }, by.at);
  const deadline = by.at + TO_APPROVE;
  const approvers = approversOf(policy, { ...record, confirmed: by });
  return { ...record, state: 'confirmed', confirmed: by, approvers, deadline, dueAt: deadline };
}

function whyTooLate({ state, stopped, endedAt }: PlanRecord, decision: Decision): string {
  if (decision === 'stop' && endedAt === undefined) {
    return stopped ? 'This plan is already stopping.' : 'This plan has no write left to stop.';
  }
  switch (state) {
    case 'proposed':
      return 'This plan has not been confirmed yet.';
    case 'confirmed':
      return 'This plan is already confirmed, and waits for a second person.';
    case 'running':
    case 'verifying':
    case 'cleaning-up':
      return 'This plan is already running.';
    case 'expired':
      return 'This plan has expired, and nothing was changed. Check the model again for a new one.';
    default:
      return 'This plan has already ended. Check the model again for a new one.';
  }
}

/** An edit notifies nobody, so approvers are mentioned in a new message too. */
async function callApprovers({ chat }: Bot, record: PlanRecord): Promise<void> {
  const place = { channel: record.channel, thread: record.thread ?? record.ts };
  try {
    await chat.post(place, { kind: 'approval-wanted', record });
  } catch (error) {
    if (!cannotPost(error)) throw error;
  }
}

/** Draws the plan's message again, as it is stored. */
export async function showProgress(bot: Bot, { asker }: Request, id: string): Promise<void> {
  const [access, record] = await Promise.all([accessOf(bot, asker), plans.get(bot.store, planKey(id))]);
  if (record?.channel === asker.channel && access.mayLook(record.model)) await draw(bot, id);
}

/** Takes a click on Confirm, Approve, Cancel or Stop. Of many at once, one conditional write picks the one that counts. */
export async function decide(bot: Bot, request: Request, id: string, decision: Decision): Promise<void> {
  const { asker, call } = request;
  const [access, found] = await Promise.all([accessOf(bot, asker), plans.get(bot.store, planKey(id))]);
  if (found?.id !== id || found.channel !== asker.channel) {
    throw new Refusal('I know no such plan in this channel. Check the model again for a new one.');
  }
  access.requireFix(found.model);
  if ((decision === 'confirm' || decision === 'approve') && isWaiting(found) && found.decidedIn !== request.id) {
    requireOpenChannel(access);
    const maintenance = await maintenanceOn(bot, found.model);
    if (maintenance !== undefined) throw new Refusal(maintenance);
    if (decision === 'confirm') await requireSomeoneToApprove(bot, found, asker.user);
  }

  const by = { user: asker.user, at: bot.clock.now() };
  const changed = await plans.update(bot.store, planKey(id), (latest) => {
    const next = latest && apply(bot.settings, latest, decision, by);
    return next && { ...next, decidedIn: request.id };
  });
  const record = changed ?? (await plans.get(bot.store, planKey(id))) ?? found;
  if (changed)
    bot.log.info({ requestId: call.requestId, plan: id, user: asker.user, state: record.state }, 'plan decided');

  // The second half of a double click needs no answer.
  const { confirmed } = record;
  if (
    !changed &&
    record.decidedIn !== request.id &&
    decision === 'confirm' &&
    confirmed?.user === asker.user &&
    Math.abs(request.at - confirmed.at) < DOUBLE_CLICK_MS
  )
    return;
  // A click that counted comes again if a crash or a rate limit left the rest of this undone.
  if (record.decidedIn !== request.id) throw new Refusal(whyTooLate(record, decision));
  if (isUnderWay(record)) await scheduleTurn(bot, record, call.requestId);
  await draw(bot, id);
  if (record.state === 'confirmed') await callApprovers(bot, record);
  if (record.state === 'expired') throw new Refusal(whyTooLate(record, decision));
}
