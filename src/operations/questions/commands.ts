import type { Model } from '../../snapshot/model';
import type { Snapshot } from '../../snapshot/snapshot';
import { MINUTE, SECOND } from '../../text/time';
import { describeFailures, findModel, findModels, type Found } from '../access/find-model';
import { policyOf } from '../access/policy';
import type { Bot, Request } from '../bot';
import { Refusal } from '../refusal';
import { examine } from '../../collect/examine';
import { DEFAULT_SPAN, readTimeline } from './changes';
import { detailsOf } from './details';
import { readErrors } from './errors';
import { choicesFor, partNamed, unitToRead } from './part';
import { search, unreadSentences } from './placements';
import type { Question } from './question';
import { readSafety } from './safety';
import type { PlannedChange } from '../../safety/planned-change';
import type { Misfit } from '../../safety/target';

/** Within the worker's minute, with time left to answer. */
const SEARCH_MS = 35 * SECOND;

/** What set an incident off comes shortly before it. */
const LEAD_UP = 30 * MINUTE;
const MODELS_AT_ONCE = 24;

type AboutPart = Extract<Question, { name: string }>;

function askWhich(bot: Bot, { asker }: Request, model: Model, snapshot: Snapshot, question: AboutPart): Promise<void> {
  const choices = choicesFor(snapshot, question.name, question.do === 'logs' ? 'unit' : 'any');
  return bot.chat.reply(asker, { kind: 'which-part', model, do: question.do, ...choices }, 'asker');
}

async function showPart(bot: Bot, request: Request, { model, access }: Found, question: AboutPart): Promise<void> {
  const examination = await examine(bot, model, request.call);
  const part = partNamed(examination.snapshot, question.name);
  if (!part) return askWhich(bot, request, model, examination.snapshot, question);
  const { logs } = policyOf(bot.settings, model);
  const details = detailsOf(examination, part);
  await bot.chat.reply(
    request.asker,
    { kind: 'details', model, details, logs, askedBy: request.asker.user },
    access.audience,
  );
}

async function showLogs(bot: Bot, request: Request, { model }: Found, question: AboutPart): Promise<void> {
  if (!policyOf(bot.settings, model).logs) {
    throw new Refusal(
      'The configuration keeps the logs of this model out of Slack. Run juju-check logs where you have a Juju login.',
    );
  }
  const snapshot = { model, status: await bot.models.status(model, request.call) };
  const unit = unitToRead(snapshot, question.name);
  if (unit === undefined) return askWhich(bot, request, model, snapshot, question);
  const log = await readErrors(bot.models, model, unit, request.call);
  await bot.chat.reply(request.asker, { kind: 'errors', model, ...log }, 'asker');
}

async function showChanges(
  bot: Bot,
  { asker, call }: Request,
  { model, access }: Found,
  { span: asked = DEFAULT_SPAN, since }: Extract<Question, { do: 'changes' }>,
): Promise<void> {
  const span = since === undefined ? asked : Math.max(bot.clock.now() - since + LEAD_UP, asked);
  const timeline = await readTimeline(bot, model, span, call);
  await bot.chat.reply(asker, { kind: 'changes', model, span, timeline, askedBy: asker.user }, access.audience);
}

/** Gives what is wrong with the names in the question, if it could not be answered. */
export async function showSafety(
  bot: Bot,
  { asker, call }: Request,
  { model, access }: Found,
  planned: PlannedChange,
): Promise<Misfit | undefined> {
  const around = {
    list: () => bot.models.list({ ...call, fresh: true }),
    mayLook: (each: Model) => access.mayLook(each),
    atOnce: MODELS_AT_ONCE,
  };
  const safety = await readSafety(bot, model, planned, around, call);
  if ('problem' in safety) return safety;
  await bot.chat.reply(asker, { kind: 'safety', safety, askedBy: asker.user }, access.audience);
  return undefined;
}

export async function answerQuestion(bot: Bot, request: Request, name: string, question: Question): Promise<void> {
  const found = await findModel(bot, request, name, question);
  if (!found) return;
  if (question.do === 'safe') {
    const misfit = await showSafety(bot, request, found, question);
    if (misfit) throw new Refusal(misfit.problem);
    return;
  }
  if (question.do === 'changes') return showChanges(bot, request, found, question);
  return (question.do === 'show' ? showPart : showLogs)(bot, request, found, question);
}

/** It may read a whole fleet, so its calls leave the controllers room for other people. */
export async function findApplications(
  bot: Bot,
  request: Request,
  pattern: string,
  patterns: readonly string[],
): Promise<void> {
  const { models, failures, access } = await findModels(bot, request, patterns);
  const limits = { atOnce: MODELS_AT_ONCE, deadline: AbortSignal.timeout(SEARCH_MS) };
  const call = { ...request.call, lane: 'background' } as const;
  const result = await search(bot, models, pattern, call, limits);
  const gaps = [...describeFailures(failures), ...unreadSentences(result)];
  const audience = result.placements.length > 0 ? access.audience : 'asker';
  await bot.chat.reply(
    request.asker,
    { kind: 'placements', search: result, gaps, askedBy: request.asker.user },
    audience,
  );
}
