import { HopError, isTransient } from '../../ports/hop-error';
import type { JobOf } from '../../ports/job';
import type { Call } from '../../ports/models';
import { standingAccess } from '../access/access';
import { cannotPost, tellPrivately } from '../access/invitation';
import type { Bot } from '../bot';
import type { Notice, NoticeOf } from '../notices';
import type { Lease } from '../storage/leases';
import { failuresFor } from '../surveys/failures';
import { follow, hasShifted } from '../surveys/follow';
import { listFleet } from '../surveys/listing';
import type { ModelReading, SurveyReading, SurveyResults } from '../surveys/readings';
import { resultsOf, startSurvey } from '../surveys/survey';
import { explainAbsence, unreadOf, worstFirst, type Unread } from '../surveys/tally';
import { coversModel, readMaintenance, windowKey, windowLeases, windows, type Window } from './windows';

export async function endMaintenance(bot: Bot, job: JobOf<'end-maintenance'>, call: Call): Promise<void> {
  const { requestId, survey } = job;
  const window = await windows.get(bot.store, windowKey(job.window));
  if (!window) return;
  const listing = await listFleet(bot, { ...call, fresh: true });
  await startSurvey(bot, {
    id: survey,
    requestId,
    models: listing.models.filter((model) => coversModel(window, model)),
    answered: listing.answered,
    failures: failuresFor([window.pattern], listing),
    sequels: [{ type: 'post-maintenance', requestId, survey, window: window.id }],
  });
}

type Broken = NoticeOf<'maintenance-over'>['broken'][number];

/** What is new, worse or on another unit. Where the model could not be read before, that may be any of its alarms. */
function brokenSince(before: SurveyReading | undefined, { model, reading }: ModelReading): Broken[] {
  if (!('look' in reading)) return [];
  const known = before && 'look' in before ? [...before.look.alarms, ...before.look.snoozed] : [];
  const { fresh, open } = follow(known, reading.look);
  const changed = open.flatMap(({ alarm, earlier, change }) => {
    const worse = change === 'worse' && alarm.check === earlier.check;
    return worse || hasShifted(earlier, alarm) ? [{ model, alarm, worse }] : [];
  });
  return [...fresh.map((alarm) => ({ model, alarm, worse: false })), ...changed].filter(({ alarm }) => !alarm.snoozed);
}

function missingSince(before: readonly ModelReading[], after: SurveyResults): Unread[] {
  const listed = new Set(after.readings.map(({ model }) => model.uuid));
  const absent = before.map(({ model }) => model).filter(({ uuid }) => !listed.has(uuid));
  const { unread, vanished: models } = explainAbsence(absent, after);
  return models.length > 0 ? [...unread, { reason: 'No controller lists them now.', models, partly: false }] : unread;
}

async function summarise(bot: Bot, window: Window, survey: string): Promise<Notice | undefined> {
  const [before, after, mayShow, inMaintenance] = await Promise.all([
    resultsOf(bot, window.id),
    resultsOf(bot, survey),
    standingAccess(bot, window),
    readMaintenance(bot),
  ]);
  if (!after) return undefined;
  const earlier = (before?.readings ?? []).filter(({ model }) => mayShow(model));
  const byUuid = new Map(earlier.map(({ model, reading }) => [model.uuid, reading]));
  const readings = after.readings.filter(({ model }) => mayShow(model));
  return {
    kind: 'maintenance-over',
    window,
    broken: readings.flatMap((each) => brokenSince(byUuid.get(each.model.uuid), each)).sort(worstFirst),
    unread: [...missingSince(earlier, after), ...unreadOf(readings)],
    stillCovered: readings.filter(({ model }) => inMaintenance(model)).length,
  };
}

export async function postMaintenance(bot: Bot, job: JobOf<'post-maintenance'>): Promise<void> {
  const key = windowKey(job.window);
  const post = async ({ value: window, release }: Lease<Window>): Promise<void> => {
    try {
      const notice = await summarise(bot, window, job.survey);
      if (!notice) {
        await release();
        return;
      }
      await bot.chat.post(window, notice);
    } catch (error) {
      if (!(error instanceof HopError) || isTransient(error)) throw error;
      const problem = cannotPost(error) ? 'post in its channel.' : `say what it left broken. ${error.message}`;
      const text = `The maintenance of ${window.pattern} is over, but I cannot ${problem}`;
      await tellPrivately(bot, window.by, { kind: 'problem', text, channel: window.channel });
    }
    await bot.store.delete(key);
  };
  await windowLeases.hold(bot, key, () => true, post);
}
