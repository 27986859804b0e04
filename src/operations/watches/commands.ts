import { fullName, type Model } from '../../snapshot/model';
import { matchesModel } from '../../snapshot/model-pattern';
import { accessOf, type Access } from '../access/access';
import { findModel } from '../access/find-model';
import { postOrAskForInvitation, requireOpenChannel } from '../access/invitation';
import { OrderRights, standInFor, tellOwner } from '../access/standing-orders';
import type { Bot, Request } from '../bot';
import { Refusal } from '../refusal';
import { allWatches, saveWatch, watchKey, type Watch } from './record';
import { wakeDueWatches } from './schedule';

const MAX_PATTERN = 200;

interface Target {
  readonly access: Access;
  readonly pattern: string;
  readonly uuid?: string;
  readonly models: readonly Model[];
}

/** A name that fits one model becomes its full name. One that fits none is a slip, unless it has a wildcard. */
async function targetOf(
  bot: Bot,
  request: Request,
  typed: string,
  mention: Watch['mention'],
): Promise<Target | undefined> {
  const [access, catalogue] = await Promise.all([accessOf(bot, request.asker), bot.models.list(request.call)]);
  const named = catalogue.models.filter((model) => matchesModel([typed], model));
  const models = named.filter((model) => access.mayLook(model));
  if (typed.includes('*') || models.length > 1) {
    if (models.length === 0) access.requireLook(named[0] ?? standInFor(typed));
    return { access, pattern: typed, models };
  }
  const found = await findModel(bot, request, typed, { do: 'watch', mention });
  return found && { access, pattern: fullName(found.model), uuid: found.model.uuid, models: [found.model] };
}

/** Watching a pattern again replaces whom its alerts mention. */
export async function watch(bot: Bot, request: Request, typed: string, mention?: Watch['mention']): Promise<void> {
  if (typed.length > MAX_PATTERN) throw new Refusal(`A pattern may have at most ${MAX_PATTERN} characters.`);
  const target = await targetOf(bot, request, typed, mention);
  if (!target) return;
  requireOpenChannel(target.access);
  const { channel, user: by } = request.asker;
  const made = { channel, pattern: target.pattern, uuid: target.uuid, by, mention };
  const replaced = (await watchesHere(bot, request)).find(
    (each) => each.by !== undefined && watchKey(each).sort === watchKey(made).sort,
  );
  if (replaced?.by !== undefined)
    (await OrderRights.of(bot, request)).requireChange('watch', [made.pattern], replaced.by);
  await postOrAskForInvitation(bot, { channel }, { kind: 'watching', watch: made, models: target.models.length });
  await saveWatch(bot, made);
  if (replaced) await tellOwner(bot, request, replaced, `replaced your watch on ${replaced.pattern}`, replaced.mention);
  await wakeDueWatches(bot, request.call.requestId);
}

async function watchesHere(bot: Bot, { asker }: Request): Promise<Watch[]> {
  return (await allWatches(bot)).filter(({ channel }) => channel === asker.channel);
}

/** Stops the watch of that pattern or, if there is none, each that lies within it. It works for a model that is gone. */
export async function unwatch(bot: Bot, request: Request, typed: string): Promise<void> {
  const { asker } = request;
  const [rights, all] = await Promise.all([OrderRights.of(bot, request), watchesHere(bot, request)]);
  const here = all.filter(({ pattern, by }) => rights.maySee(pattern, by));
  const byUuid = rights.catalogue.models.find(({ uuid }) => uuid === typed);
  const wanted = byUuid ? fullName(byUuid) : typed;
  const exact = here.filter(({ pattern }) => pattern.toLowerCase() === wanted.toLowerCase());
  const within = exact.length > 0 ? exact : here.filter(({ pattern }) => matchesModel([wanted], standInFor(pattern)));
  const chosen = within.filter(({ by }) => by !== undefined);
  if (chosen.length === 0) {
    throw new Refusal(
      within.length > 0
        ? 'That watch is set in my configuration, and only a change there can stop it.'
        : `I have no watch on "${typed}" in this channel. "watch list" shows the patterns.`,
    );
  }
  for (const { pattern, by = '' } of chosen) rights.requireChange('watch', [pattern], by);
  for (const each of chosen) {
    await bot.store.delete(watchKey(each));
    await tellOwner(bot, request, each, `stopped your watch on ${each.pattern}`, each.mention);
  }
  const text = `stopped the watch on ${chosen.map(({ pattern }) => pattern).join(', ')}.`;
  await bot.chat.reply(asker, { kind: 'said', by: asker.user, text }, 'channel');
}

export async function listWatches(bot: Bot, request: Request): Promise<void> {
  const [rights, all] = await Promise.all([OrderRights.of(bot, request), watchesHere(bot, request)]);
  const watches = all.filter(({ pattern, by }) => rights.maySee(pattern, by));
  await bot.chat.reply(request.asker, { kind: 'watches', watches, hidden: all.length - watches.length }, 'asker');
}
