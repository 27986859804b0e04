// Carries out the steps of one destination's alerts. A step is stored only after the chat has taken it, so what fails
// is tried again, and a crash can repeat a reply but loses none.
import { isDeepStrictEqual } from 'node:util';
import { HopError } from '../../ports/hop-error';
import type { Call } from '../../ports/models';
import { policyOf, type Viewer } from '../access/policy';
import type { Bot } from '../bot';
import { lastTimesOf } from '../incidents/accounts';
import { pastIncidentsOf } from '../incidents/history';
import { reportOf } from '../surveys/survey';
import type { Assignment } from './assign';
import { nextStep, alertNotice, type Circumstances, type AlertStep } from './life';
import { alertKey, alerts, type Alert } from './record';
import { rememberThread } from './threads';

export interface DeliveryContext extends Circumstances {
  readonly survey: string;
  readonly viewer: Viewer;
  readonly call: Call;
}

export interface Progress {
  /** A message was posted, as opposed to edited. */
  readonly hasPosted: boolean;
  /** There is more to post, after a pause. */
  readonly hasMore: boolean;
  readonly failure?: HopError;
}

/** The alert with the finding that its message shows in full, from the report that the round stored. */
async function withFinding(
  bot: Bot,
  alert: Alert,
  { alert: before, members: [incident] }: Assignment,
  { survey, viewer }: DeliveryContext,
): Promise<Alert> {
  const { view } = alert;
  if (view.kind !== 'finding' || view.state !== 'open' || view.lingering !== undefined || !incident?.model)
    return alert;
  const { id, model, alarm } = incident;
  const [report, past] = await Promise.all([reportOf(bot, survey, model.uuid), pastIncidentsOf(bot.store, model.uuid)]);
  // A round that could not read the model has no report.
  const shown = before.view.finding?.id === alarm.id ? before.view.finding : undefined;
  const alike = report?.findings.filter((each) => each.id === alarm.id) ?? [];
  const finding = alike.find(({ summary }) => summary === view.summary) ?? alike[0] ?? shown;
  const lastTimes = await lastTimesOf(
    bot,
    viewer,
    [alarm],
    past.filter((each) => each.id !== id),
  );
  const { logs } = policyOf(bot.settings, model);
  return { ...alert, view: { ...view, finding, logs, lastTime: lastTimes.get(alarm.id) } };
}

/** Keeps an acknowledgement that came while the step was under way. */
async function save({ store }: Bot, before: Alert, next: Alert): Promise<Alert> {
  const write = (): Promise<Alert | undefined> =>
    alerts.update(store, alertKey(next), (latest = before) =>
      isDeepStrictEqual(latest.acknowledged, before.acknowledged)
        ? next
        : { ...next, acknowledged: latest.acknowledged },
    );
  // What has been said and not stored is said again, so a failure is worth a second try.
  return (await write().catch(write)) ?? next;
}

/** The alert as it is stored now, with its message if a post that seemed to fail went through. */
async function refreshed(bot: Bot, listed: Alert): Promise<Alert> {
  const alert = (await alerts.get(bot.store, alertKey(listed))) ?? listed;
  if (alert.message || alert.sentAt === undefined || alert.owner !== undefined) return alert;
  const message = await bot.chat.findAlert(alert.channel, alert.id, alert.sentAt);
  return message ? save(bot, alert, { ...alert, message, drawn: undefined }) : alert;
}

async function post(bot: Bot, before: Alert, next: Alert, now: number): Promise<Alert> {
  const sent = { ...next, sentAt: Math.min(next.sentAt ?? now, now) };
  await save(bot, before, sent);
  const message = await bot.chat.post({ channel: next.owner ?? next.channel }, alertNotice(next));
  return save(bot, sent, { ...sent, message });
}

/** Gives the alert as it now is, unless it has been forgotten. */
async function carryOut(
  bot: Bot,
  assignment: Assignment,
  step: AlertStep,
  context: DeliveryContext,
): Promise<Alert | undefined> {
  const { alert } = assignment;
  const { message } = alert;
  const [first] = step.say;
  if (!step.next) {
    await rememberThread(bot, alert);
    // Deleted first: where the bot can no longer edit, the alert must not be tried for ever.
    await bot.store.delete(alertKey(alert));
    if (message && first) await HopError.caught(bot.chat.update(message, first));
    return undefined;
  }
  const next = first?.kind === 'alert' ? await withFinding(bot, step.next, assignment, context) : step.next;
  if (!message) return post(bot, alert, next, context.now);
  for (const notice of step.say) {
    const thread = { channel: message.channel, thread: message.ts, broadcast: notice.kind === 'alert-raised' };
    await (notice.kind === 'alert' ? bot.chat.update(message, alertNotice(next)) : bot.chat.post(thread, notice));
  }
  return save(bot, alert, next);
}

function posts({ message }: Alert, { say }: AlertStep): boolean {
  return say.some(({ kind }) => kind !== 'alert' || !message);
}

/** Any other failure would meet the next alert too. */
function isOfOneMessage({ failure: { hop, fault } }: HopError): boolean {
  return fault === 'refused' || fault === 'too-large' || (hop === 'slack' && fault === 'not-found');
}

/** Posts one message at most, since Slack allows a channel about one a second, and makes every edit that needs none. */
export async function deliver(
  bot: Bot,
  assignments: readonly Assignment[],
  context: DeliveryContext,
): Promise<Progress> {
  const progress = { hasPosted: false, hasMore: false };
  const bringUpToDate = async ({ alert: listed, members }: Assignment): Promise<void> => {
    const isDue = (alert: Alert): boolean => {
      const step = nextStep(alert, members, context);
      const mustWait = progress.hasPosted && posts(alert, step);
      progress.hasMore ||= mustWait;
      return step.next !== alert && !mustWait;
    };
    let alert = isDue(listed) ? await refreshed(bot, listed) : undefined;
    while (alert && isDue(alert)) {
      const step = nextStep(alert, members, context);
      const isPost = posts(alert, step);
      alert = await carryOut(bot, { alert, members }, step, context);
      progress.hasPosted ||= isPost;
    }
  };

  let refusal: HopError | undefined;
  for (const assignment of assignments) {
    if (context.call.signal?.aborted) return { ...progress, hasMore: true };
    const failure = await HopError.caught(bringUpToDate(assignment));
    if (!failure) continue;
    if (!isOfOneMessage(failure)) return { ...progress, failure };
    if (failure.failure.fault === 'not-found') {
      // Someone has deleted the message. What is still open gets another.
      await bot.store.delete(alertKey(assignment.alert));
      progress.hasMore = true;
    } else refusal = failure;
  }
  return { ...progress, failure: refusal };
}
