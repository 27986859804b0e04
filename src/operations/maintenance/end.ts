import { compare } from '../../diagnosis/change';
import type { JobOf } from '../../ports/job';
import type { Call } from '../../ports/models';
import { standingAccess } from '../access/access';
import { cannotPost, tellPrivately } from '../access/invitation';
import type { Bot } from '../bot';
import type { Notice, NoticeOf } from '../notices';
import { failuresFor } from '../surveys/failures';
import type { ModelReading, Reading, SurveyResults } from '../surveys/readings';
import { resultsOf, startSurvey } from '../surveys/survey';
import { unlisted, unreadOf, worstFirst, type Unread } from '../surveys/tally';
import { POSTING_LEASE } from '../time';
import { coversModel, openWindows, windowKey, windows, type Window } from './windows';

export async function endMaintenance(bot: Bot, job: JobOf<'end-maintenance'>, call: Call): Promise<void> {
  const { requestId, survey } = job;
  const window = await windows.get(bot.store, windowKey(job.window));
  if (!window) return;
  const catalogue = await bot.models.list({ ...call, fresh: true });
  await startSurvey(bot, {
    id: survey,
    requestId,
    models: catalogue.models.filter((model) => coversModel(window, model)),
    failures: failuresFor([window.pattern], catalogue),
    sequels: [{ type: 'post-maintenance', requestId, survey, window: window.id }],
  });
}

type Broken = NoticeOf<'maintenance-over'>['broken'][number];

/** What is new or worse. Where the model could not be read before, that may be any of its alarms. */
function brokenSince(before: Reading | undefined, { model, reading }: ModelReading): Broken[] {
  if (!('look' in reading)) return [];
  const { fresh, open } = compare(before && 'look' in before ? before.look.alarms : [], reading.look);
  const worse = open.filter(({ change }) => change === 'worse');
  return [
    ...fresh.map((alarm) => ({ model, alarm, worse: false })),
    ...worse.map(({ alarm }) => ({ model, alarm, worse: true })),
  ];
}

function missingSince(before: readonly ModelReading[], after: SurveyResults): Unread[] {
  const listed = new Set(after.readings.map(({ model }) => model.uuid));
  const models = before.map(({ model }) => model).filter(({ uuid }) => !listed.has(uuid));
  return models.length > 0 ? [{ reason: 'No controller lists them now.', models, partly: false }] : [];
}

async function summarise(bot: Bot, window: Window, survey: string): Promise<Notice | undefined> {
  const [before, after, mayShow, open] = await Promise.all([
    resultsOf(bot, window.id),
    resultsOf(bot, survey),
    standingAccess(bot, window),
    openWindows(bot),
  ]);
  if (!after) return undefined;
  const earlier = (before?.readings ?? []).filter(({ model }) => mayShow(model));
  const byUuid = new Map(earlier.map(({ model, reading }) => [model.uuid, reading]));
  const readings = after.readings.filter(({ model }) => mayShow(model));
  return {
    kind: 'maintenance-over',
    window,
    broken: readings.flatMap((each) => brokenSince(byUuid.get(each.model.uuid), each)).sort(worstFirst),
    unread: [...unlisted(after.failures), ...missingSince(earlier, after), ...unreadOf(readings)],
    stillCovered: readings.filter(({ model }) => open.some((other) => coversModel(other, model))).length,
  };
}

export async function postMaintenance(bot: Bot, job: JobOf<'post-maintenance'>): Promise<void> {
  const { store, clock } = bot;
  const key = windowKey(job.window);
  const window = await windows.update(store, key, (latest) =>
    latest && (latest.leaseUntil ?? 0) <= clock.now()
      ? { ...latest, leaseUntil: clock.now() + POSTING_LEASE }
      : undefined,
  );
  if (!window) return;
  try {
    const notice = await summarise(bot, window, job.survey);
    if (!notice) return;
    await bot.chat.post(window, notice);
  } catch (error) {
    if (!cannotPost(error)) {
      await windows.put(store, key, { ...window, leaseUntil: undefined });
      throw error;
    }
    const text = `The maintenance of ${window.pattern} is over, but I cannot post in its channel.`;
    await tellPrivately(bot, window.by, { kind: 'problem', text, channel: window.channel });
  }
  await store.delete(key);
}
