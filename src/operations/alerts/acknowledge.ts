import { accessOf } from '../access/access';
import type { Bot, Request } from '../bot';
import { saveNote } from '../incidents/notes';
import { Refusal } from '../refusal';
import { acknowledgedBy, alertNotice } from './life';
import { alertKey, alerts } from './record';

/** Taking an alert on hides nothing, so it is for anyone who may look at one of its models from its channel. */
export async function acknowledge(bot: Bot, { id: request, at, asker }: Request, id: string): Promise<void> {
  const key = alertKey({ channel: asker.channel, id });
  const [access, found] = await Promise.all([accessOf(bot, asker), alerts.get(bot.store, key)]);
  access.requireLookAtAny(found?.models ?? []);

  const alert = await alerts.update(bot.store, key, (latest) => latest && acknowledgedBy(latest, asker.user));
  if (!alert?.acknowledged) throw new Refusal('That alert is no longer open.');
  const { by } = alert.acknowledged;
  const incidents = alert.members.flatMap(({ incident, open }) => (open ? incident : []));
  if (by === asker.user) await saveNote(bot.store, request, { at, by, incidents });
  if (alert.message) await bot.chat.update(alert.message, alertNotice(alert));
  if (by !== asker.user) await bot.chat.reply(asker, { kind: 'said', by, text: 'already has this alert.' }, 'asker');
}
