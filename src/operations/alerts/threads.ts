import * as z from 'zod';
import type { Posted } from '../../ports/chat';
import type { Key } from '../../ports/store';
import { modelSchema } from '../../snapshot/model';
import { maskSecrets } from '../../text/mask';
import { DAY } from '../../text/time';
import { accessOf } from '../access/access';
import type { Bot, Request } from '../bot';
import { KEPT_DAYS } from '../incidents/history';
import { saveNote } from '../incidents/notes';
import { Refusal } from '../refusal';
import { Records } from '../storage/records';
import { alerts, ALERTS, MAX_ALERT_MODELS, type Alert } from './record';

const threadSchema = z.object({ incidents: z.array(z.string()), models: z.array(modelSchema), at: z.number() });

type Thread = z.infer<typeof threadSchema>;

/** What each forgotten alert was about, since a note often comes days after the end. */
const threads = new Records(threadSchema, ({ at }) => at + KEPT_DAYS * DAY);

const keyOf = ({ channel, ts }: Posted): Key => ({ partition: 'alert-threads', sort: `${channel}#${ts}` });

function threadOf({ members, models, view }: Alert): Thread {
  return { incidents: members.map(({ incident }) => incident), models, at: view.at };
}

export async function rememberThread({ store }: Bot, alert: Alert): Promise<void> {
  if (alert.message?.ts) await threads.put(store, keyOf(alert.message), threadOf(alert));
}

async function threadAt({ store }: Bot, message: Posted): Promise<Thread | undefined> {
  const live = await alerts.list(store, ALERTS, { prefix: `${message.channel}#` });
  const alert = live.find((each) => each.message?.ts === message.ts);
  return alert ? threadOf(alert) : threads.get(store, keyOf(message));
}

/** Keeps a note with the incidents of the alert in whose thread it was said. */
export async function addNote(bot: Bot, { id, at, asker }: Request, text: string): Promise<void> {
  const { channel, thread: ts, user: by } = asker;
  const [access, thread] = await Promise.all([accessOf(bot, asker), ts && threadAt(bot, { channel, ts })]);
  if (!thread)
    throw new Refusal('A note is kept with an alert. Reply in its thread with "@juju-check note" and your words.');
  const { incidents, models } = thread;
  access.requireLookAtAny(models);
  const onlyIn = models.length > MAX_ALERT_MODELS ? channel : undefined;
  await saveNote(bot.store, id, { at, by, text: maskSecrets(text), incidents, models, onlyIn });
  await bot.chat.reply(asker, { kind: 'said', text: '📝 Noted. It is kept with this incident.' }, 'channel');
}
