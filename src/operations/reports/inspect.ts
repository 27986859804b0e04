import { followOffers } from '../../collect/follow-offers';
import { isAlarm, type Finding } from '../../diagnosis/finding';
import { HopError } from '../../ports/hop-error';
import type { Call } from '../../ports/models';
import { fullName, type Model } from '../../snapshot/model';
import type { Bot } from '../bot';
import { Refusal } from '../refusal';
import { hideSnoozed, type Silenced } from '../snoozes/hide';
import { snoozesOnAny, type Snooze } from '../snoozes/record';
import { examine, type Examination, type ExamineOptions } from '../../collect/examine';
import { findByRef, type FindingRef } from './finding-ref';

interface Inspection extends ExamineOptions {
  readonly known?: readonly Snooze[];
  /** With it, offers are followed to the models that the asker may look at. */
  readonly mayLook?: (model: Model) => boolean;
}

/**
 * Examines a model, and hides what is snoozed or ignored. Its snoozes are read unless they are `known`. If they cannot
 * be, none hides anything.
 */
export async function inspect(
  bot: Bot,
  model: Model,
  call: Call,
  { known, mayLook, ...options }: Inspection = {},
): Promise<Examination & { visible: Silenced }> {
  const [examination, snoozes] = await Promise.all([
    examine(bot, model, call, options).then((own) => (mayLook ? followOffers(bot, own, call, mayLook) : own)),
    known ?? HopError.caught(snoozesOnAny(bot, [model])),
  ]);
  bot.metrics.record('Checks', 1, 'Count');
  bot.metrics.record('Alarms', examination.diagnosis.findings.filter(isAlarm).length, 'Count');
  const visible = await hideSnoozed(bot, model, examination, snoozes instanceof HopError ? [] : snoozes);
  return { ...examination, visible };
}

/** The finding that a button was drawn for, as it is now. */
export async function findAgain(
  bot: Bot,
  model: Model,
  ref: FindingRef,
  call: Call,
): Promise<Examination & { finding: Finding }> {
  const examination = await examine(bot, model, call);
  const finding = findByRef(examination.diagnosis.findings, ref);
  if (finding) return { ...examination, finding };
  throw new Refusal(
    examination.snapshot.clusterFailure ?? `${fullName(model)} no longer shows that finding. Check it again.`,
  );
}
