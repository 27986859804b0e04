import { createHash } from 'node:crypto';
import pLimit from 'p-limit';
import * as z from 'zod';
import { causeLabel } from '../../diagnosis/doubt';
import { compareSeverity } from '../../diagnosis/finding';
import { HopError } from '../../ports/hop-error';
import type { Call } from '../../ports/models';
import type { Page } from '../../ports/pager';
import type { Key } from '../../ports/store';
import { groupBy, type Group } from '../../snapshot/collections';
import { fullName } from '../../snapshot/model';
import { MINUTE, SECOND } from '../../text/time';
import { count } from '../../text/wording';
import type { Bot } from '../bot';
import { foldIncidents } from '../incidents/across-models';
import { incidents, INCIDENTS, isUnder, type Incident } from '../incidents/record';
import { isWebhook } from '../settings';
import { Records } from '../storage/records';
import { alerts, ALERTS } from './record';

/** A page outlasts three missed rounds. */
const ROUNDS_TO_EXPIRE = 4;
const SHORTEST_LIFE = 20 * MINUTE;
const WRITES_AT_ONCE = 25;

/** Alertmanager ignores an end that is still ahead on its own clock, so an end is dated this far back. */
const CLOCK_SKEW = MINUTE;

const WATCHDOG = {
  labels: { alertname: 'JujuCheckWatchdog', severity: 'none' },
  summary: 'juju-check is running',
  cause: 'This always fires. If it stops, no model is being watched.',
};

const FIRING = 'firing';

const firingSchema = z.object({
  labels: z.record(z.string(), z.string()),
  summary: z.string(),
  cause: z.string().optional(),
  message: z.object({ channel: z.string(), ts: z.string() }).optional(),
  since: z.number(),
});

type Firing = z.infer<typeof firingSchema>;

/** What the pager has been sent and has not yet been told is over. */
const firing = new Records(firingSchema);

function keyOf({ labels }: Firing): Key {
  return { partition: FIRING, sort: createHash('sha256').update(JSON.stringify(labels)).digest('hex') };
}

/** Only `severity` can change while an incident lasts, and the model's name if it migrates. */
function describe(group: Group<Incident>): Omit<Firing, 'message'> {
  const [{ model, outage, alarm, began }] = group;
  const { check } = began;
  const { severity, summary, cause, doubt, since } = alarm;
  if (outage !== undefined || !model) {
    const models = group.filter((incident) => incident.model).length;
    const labels = { alertname: 'JujuCheckBlind', check, severity, unread: outage ?? '' };
    return {
      labels,
      summary: `Cannot fully check ${models > 0 ? count(models, 'model') : 'some models'}`,
      cause: summary,
      since,
    };
  }
  const labels = {
    alertname: 'JujuCheckAlarm',
    check,
    severity,
    model: fullName(model),
    finding: began.finding ?? group[0].id,
    controller: model.controller,
    juju_model: model.name,
    juju_model_uuid: model.uuid,
    ...(began.application !== undefined && { juju_application: began.application }),
  };
  const described = doubt ? `${causeLabel(doubt)}: ${cause ?? ''}` : cause;
  return { labels, summary: `${fullName(model)}: ${summary}`, cause: described, since };
}

async function wanted({ store, settings }: Bot): Promise<Firing[]> {
  const [all, posted] = await Promise.all([incidents.list(store, INCIDENTS), alerts.list(store, ALERTS)]);
  const messages = new Map(
    posted.flatMap(({ members, message, owner }) =>
      message && owner === undefined && !isWebhook(message.channel)
        ? members.map(({ incident }) => [incident, message] as const)
        : [],
    ),
  );
  const paged = all.filter(
    (incident) => incident.state === 'open' && incident.lasting && isUnder(settings.pagedModels ?? [], incident),
  );
  const models = new Map(all.flatMap(({ model }) => (model ? [[model.uuid, model] as const] : [])));
  const open = foldIncidents(paged, [...models.values()]).sort((a, b) =>
    compareSeverity(a.alarm.severity, b.alarm.severity),
  );
  return [...groupBy(open, (incident) => incident.outage ?? incident).values()].map((group) => ({
    ...describe(group),
    message: group.map(({ id }) => messages.get(id)).find((message) => message !== undefined),
  }));
}

/**
 * Sends every open incident again, and resolves whatever was sent before and is no longer wanted: gone, snoozed, in
 * maintenance or of another severity. A failure is not retried, since the next round sends it all again. Says
 * whether all was taken.
 */
export async function sendPages(bot: Bot, call: Call): Promise<boolean> {
  const { store, clock, settings, pager } = bot;
  if (!pager) return true;
  const [open, sent] = await Promise.all([wanted(bot), firing.list(store, FIRING)]);
  const keysOf = (pages: readonly Firing[]): Set<string> => new Set(pages.map((page) => keyOf(page).sort));
  const [openKeys, sentKeys] = [keysOf(open), keysOf(sent)];
  const over = sent.filter((page) => !openKeys.has(keyOf(page).sort));
  const limit = pLimit(WRITES_AT_ONCE);
  // Recorded before it is sent, so that no page is left that nothing would resolve.
  await limit.map(
    open.filter((page) => !sentKeys.has(keyOf(page).sort)),
    (page) => firing.put(store, keyOf(page), page),
  );

  const now = clock.now();
  const until = now + Math.max(ROUNDS_TO_EXPIRE * settings.timing.watchSeconds * SECOND, SHORTEST_LIFE);
  const resolved = over.map((page) => ({ ...page, until: Math.min(Math.max(now - CLOCK_SKEW, page.since), now) }));
  const pages: Page[] = [...open.map((page) => ({ ...page, until })), ...resolved];
  if (settings.watchdog) pages.push({ ...WATCHDOG, since: now, until });
  if (pages.length === 0) return true;
  const failure = await HopError.caught(pager.send(pages, call));
  if (failure) {
    bot.log.error({ requestId: call.requestId, ...failure.failure }, 'no Alertmanager took the alarms');
    bot.metrics.record('Failures', 1, 'Count');
    return false;
  }
  await limit.map(over, (page) => store.delete(keyOf(page)));
  return true;
}
