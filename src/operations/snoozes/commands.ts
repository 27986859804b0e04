import { traceOf } from '../../diagnosis/change';
import { fullName } from '../../snapshot/model';
import { matchesModel } from '../../snapshot/model-pattern';
import { DAY } from '../../text/time';
import { accessOf } from '../access/access';
import { findModel } from '../access/find-model';
import type { Bot, Request } from '../bot';
import { Refusal } from '../refusal';
import { refOf, type FindingRef } from '../reports/finding-ref';
import { findAgain } from '../reports/inspect';
import { sameFindingsAmong } from './hide';
import { newSnooze, snoozeKey, SNOOZES, snoozes, snoozesOnAny } from './record';

const spans = { day: DAY, week: 7 * DAY, change: undefined };

export type SnoozeSpan = keyof typeof spans;

/** With no span, it asks for one. */
export async function snooze(
  bot: Bot,
  request: Request,
  uuid: string,
  ref: FindingRef,
  span?: SnoozeSpan,
): Promise<void> {
  const { asker, at, call } = request;
  const found = await findModel(bot, request, uuid);
  if (!found) return;
  const { model, access } = found;
  access.requireSilence(model);
  if (span === undefined) {
    await bot.chat.reply(asker, { kind: 'snooze-choice', model, finding: refOf(ref) }, 'asker');
    return;
  }
  const { finding, snapshot, diagnosis } = await findAgain(bot, model, ref, call);
  const length = spans[span];
  const alike = sameFindingsAmong(diagnosis.findings)(traceOf(finding));
  const made = newSnooze({ model, by: asker.user, at, until: length && at + length }, [finding, ...alike], snapshot);
  await snoozes.put(bot.store, snoozeKey(model.uuid, made), made);
  await bot.chat.reply(asker, { kind: 'snoozed', snooze: made }, access.audience);
}

export async function listSnoozes(bot: Bot, { asker, call }: Request): Promise<void> {
  const [access, all, { models }] = await Promise.all([
    accessOf(bot, asker),
    snoozes.list(bot.store, SNOOZES),
    bot.models.list(call),
  ]);
  const mayLookAt = (pattern: string): boolean =>
    models.some((model) => matchesModel([pattern], model) && access.mayLook(model));
  const ignores = bot.settings.ignore.flatMap(
    ({ check, application = 'any application', models: patterns, reason }) => {
      const shown = patterns.filter(mayLookAt);
      return shown.length > 0 ? [`${check} on ${application} in ${shown.join(', ')}: ${reason}`] : [];
    },
  );
  const visible = all.filter(({ model }) => access.mayLook(model));
  await bot.chat.reply(asker, { kind: 'snoozes', snoozes: visible, ignores }, 'asker');
}

export async function liftSnooze(bot: Bot, { asker }: Request, uuid: string, ref: FindingRef): Promise<void> {
  const [access, all] = await Promise.all([accessOf(bot, asker), snoozesOnAny(bot, [{ uuid }])]);
  const lifted = all.find((each) => snoozeKey(uuid, each).sort === snoozeKey(uuid, ref).sort);
  if (!lifted) throw new Refusal('That snooze has already ended.');
  access.requireSilence(lifted.model);
  await bot.store.delete(snoozeKey(uuid, lifted));
  const subject = ref.application === '' ? '' : `${ref.application} in `;
  const text = `lifted the snooze of ${ref.check} on ${subject}${fullName(lifted.model)}.`;
  await bot.chat.reply(asker, { kind: 'said', by: asker.user, text }, access.audience);
}
