import { fullName } from '../../snapshot/model';
import { DAY, HOUR } from '../../text/time';
import { accessOf } from '../access/access';
import { findModels } from '../access/find-model';
import { postOrAskForInvitation, requireOpenChannel } from '../access/invitation';
import { tellOwner } from '../access/standing-orders';
import type { Bot, Request } from '../bot';
import { Refusal } from '../refusal';
import { listFailuresOf } from '../surveys/listing';
import { startSurvey } from '../surveys/survey';
import { coversModel, openWindows, wakeWindow, windowKey, windows, type Window } from './windows';

export const MAX_WINDOW_DAYS = 7;

export async function beginMaintenance(
  bot: Bot,
  request: Request,
  { pattern, span, reason }: { pattern: string; span: number; reason: string },
): Promise<void> {
  if (span > MAX_WINDOW_DAYS * DAY) throw new Refusal(`Maintenance can last at most ${MAX_WINDOW_DAYS} days.`);
  const { id, at, asker, call } = request;
  const { access, models, failures } = await findModels(bot, request, [pattern]);
  for (const model of models) access.requireSilence(model);
  requireOpenChannel(access);

  const until = at + span;
  const { user: by, channel } = asker;
  const window = { id, pattern, reason, by, channel, until, dueAt: until, models: models.map(({ uuid }) => uuid) };
  // Stored before it is announced, so that nobody reads of a window that does not hold.
  await windows.put(bot.store, windowKey(id), window);
  try {
    await postOrAskForInvitation(bot, asker, { kind: 'windows', windows: [window], fresh: true });
  } catch (error) {
    if (error instanceof Refusal) await bot.store.delete(windowKey(id));
    throw error;
  }
  const outcome = { answered: [], failures: listFailuresOf({ failures }) };
  await startSurvey(bot, { id, requestId: call.requestId, models, ...outcome, sequels: [], keepUntil: until + DAY });
  if (failures.length > 0) {
    const problems = failures.map(({ failure }) => failure.problem).join(' ');
    throw new Refusal(`${problems} The window does not cover the models there: repeat the command once they are back.`);
  }
}

/** For the button under an answer of `safe`: a window on each model that the change reaches, or on none. */
export async function beginMaintenanceOf(
  bot: Bot,
  request: Request,
  uuids: readonly string[],
  reason: string,
): Promise<void> {
  const { access, models } = await findModels(bot, request, uuids);
  for (const model of models) access.requireSilence(model);
  const open = await openWindows(bot);
  const uncovered = models.filter(
    (model) => !open.some((window) => coversModel(window, model) && !window.id.startsWith(request.id)),
  );
  if (uncovered.length === 0) throw new Refusal('That is in maintenance already. "maintenance list" shows until when.');
  for (const model of uncovered) {
    const id = `${request.id}-${models.indexOf(model)}`;
    await beginMaintenance(bot, { ...request, id }, { pattern: fullName(model), span: HOUR, reason });
  }
}

/** The open windows that the asker set here, or that cover a model that they may look at. */
async function visibleWindows(bot: Bot, { asker, call }: Request): Promise<{ window: Window; require: () => void }[]> {
  const [access, open, { models }] = await Promise.all([accessOf(bot, asker), openWindows(bot), bot.models.list(call)]);
  return open.flatMap((window) => {
    const covered = models.filter((model) => coversModel(window, model));
    const own = window.by === asker.user && window.channel === asker.channel;
    if (!own && !covered.some((model) => access.mayLook(model))) return [];
    const require = (): void => {
      for (const model of covered) access.requireSilence(model);
    };
    return [{ window, require }];
  });
}

export async function listMaintenance(bot: Bot, request: Request): Promise<void> {
  const visible = await visibleWindows(bot, request);
  await bot.chat.reply(
    request.asker,
    { kind: 'windows', windows: visible.map(({ window }) => window), fresh: false },
    'asker',
  );
}

/**
 * Ends one window, or those that were set with a pattern or, with neither, those set in this channel. Where that would
 * end several and not all are the asker's, it asks which.
 */
export async function cutMaintenanceShort(
  bot: Bot,
  request: Request,
  { pattern, window: id }: { pattern?: string; window?: string },
): Promise<void> {
  const { asker, call } = request;
  const chosen = (await visibleWindows(bot, request)).filter(({ window }) => {
    if (id !== undefined) return window.id === id;
    return pattern === undefined
      ? window.channel === asker.channel
      : window.pattern.toLowerCase() === pattern.toLowerCase();
  });
  if (chosen.length > 1 && chosen.some(({ window }) => window.by !== asker.user)) {
    return bot.chat.reply(asker, { kind: 'which-window', windows: chosen.map(({ window }) => window) }, 'asker');
  }
  if (chosen.length === 0)
    throw new Refusal('No such maintenance is under way. "maintenance list" shows the patterns.');
  for (const { require } of chosen) require();
  const now = bot.clock.now();
  for (const { window } of chosen) {
    await windows.put(bot.store, windowKey(window.id), { ...window, until: now, dueAt: now });
    await wakeWindow(bot, window.id, call.requestId);
    await tellOwner(bot, request, window, `ended your maintenance of ${window.pattern}`);
  }
  await bot.chat.reply(
    asker,
    { kind: 'said', by: asker.user, text: 'ended the maintenance. I am checking its models.' },
    'channel',
  );
}
