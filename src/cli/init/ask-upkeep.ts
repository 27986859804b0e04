// The last part of init: what makes the bot speak up by itself, and what shows when it has fallen silent or blind.
import { join } from 'node:path';
import * as z from 'zod';
import { botConfigSchema } from '../../config/bot';
import { HopError } from '../../ports/hop-error';
import { applyChanges, showChanges } from '../site/setup-change';
import { askSecret, askText, askUntil, askYes, say } from '../site/dialogue';
import { savePrivately, type SiteFiles } from '../site/files';
import { grantAccess, ownModelOf, servedBy } from '../site/juju-access';
import { grantTimer } from './grant-timer';
import { parameters, paths } from './layout';

const writtenSchema = z.object({
  access: z
    .array(z.looseObject({ look: z.looseObject({ channels: z.array(z.string()).optional() }).optional() }))
    .default([]),
  watches: z.unknown().optional(),
  digests: z.unknown().optional(),
  heartbeat: z.unknown().optional(),
  alertmanager: z.object({ watchdog: z.unknown().optional() }).optional(),
  grantsNewModels: z.unknown().optional(),
});

type Written = z.infer<typeof writtenSchema>;

const alertmanagerUrl = botConfigSchema.shape.alertmanager.unwrap().shape.urls.element;

function fitting(schema: z.ZodType): (answer: string) => Promise<boolean> {
  return (answer) => {
    const { error } = schema.safeParse(answer);
    if (error) say.problem(`That will not do: ${error.issues[0]?.message ?? 'invalid'}.`);
    return Promise.resolve(!error);
  };
}

async function askOrders({ bot }: SiteFiles, { access, watches, digests }: Written): Promise<void> {
  const [channel] = access.flatMap(({ look }) => look?.channels ?? []);
  if (channel === undefined) return;
  if (watches === undefined && (await askYes(`Watch every model, and alert in ${channel}?`))) {
    bot.set(['watches'], [{ channel, models: ['*'] }]);
  }
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  if (digests === undefined && (await askYes(`Post a digest in ${channel} on weekdays at 09:00 ${timeZone}?`))) {
    bot.set(['digests'], [{ channel, days: 'weekdays', at: '09:00', timeZone }]);
  }
}

async function askHeartbeat({ bot, folder }: SiteFiles, serve: boolean): Promise<void> {
  const question = 'Heartbeat: the URL of a service that pages when the bot stops calling it';
  const url = await askUntil(askSecret, question, fitting(z.url({ protocol: /^https?$/, error: 'expected a URL' })));
  if (url === undefined) return;
  savePrivately(join(folder, paths.heartbeat), url);
  bot.set(['heartbeat'], { url: serve ? `file:${paths.heartbeat}` : `ssm:${parameters.heartbeat}` });
}

async function askWatchdog({ bot }: SiteFiles, { alertmanager }: Written): Promise<void> {
  const watchdog = 'an always-firing alert, JujuCheckWatchdog, that stops with the bot';
  if (!alertmanager) {
    const url = await askUntil(
      askText,
      `Alertmanager: its URL, to send it every alarm and ${watchdog}`,
      fitting(alertmanagerUrl),
    );
    if (url !== undefined) bot.set(['alertmanager'], { urls: [url], watchdog: true });
  } else if (alertmanager.watchdog === undefined && (await askYes(`Send Alertmanager ${watchdog}?`))) {
    bot.set(['alertmanager', 'watchdog'], true);
  }
}

/** Gives whether all that was wanted was done. */
async function askOwnModels({ bot, proxy }: SiteFiles, { access }: Written): Promise<boolean> {
  say.step(
    "A controller's own model shows when one of its nodes is down. Its log has lines of every other model:",
    'the proxy could read them, and a rule keeps them out of Slack.',
  );
  if (!(await askYes("Let the proxy read each controller's own model?"))) return true;
  const rule = { models: ['controller'], logs: false };
  if (!access.some((each) => JSON.stringify(each) === JSON.stringify(rule))) bot.set(['access', access.length], rule);
  let complete = true;
  for (const controller of servedBy(proxy).controllers) {
    const models = await HopError.caught(ownModelOf(controller.name));
    if (models instanceof HopError) say.problem(models.failure.problem);
    const changes = models instanceof HopError ? undefined : grantAccess(controller, 'read', models);
    showChanges(changes ?? []);
    if (!changes || !(await applyChanges(changes))) complete = false;
  }
  return complete;
}

/** Asks once: `grantsNewModels` is written last, and only if nothing failed. Gives the parts that did. */
export async function askUpkeep(site: SiteFiles, serve: boolean): Promise<string[]> {
  const written = site.bot.written(writtenSchema);
  if (written.grantsNewModels !== undefined) return [];
  const hasOwnModels = await askOwnModels(site, written);

  const timer = [grantTimer(site.folder)];
  say.step('The proxy cannot see a model that is made later, until it is granted. A timer can do that:');
  showChanges(timer);
  const wantsTimer = await askYes('Install the timer?');
  const hasTimer = wantsTimer && (await applyChanges(timer));

  if (written.heartbeat === undefined) await askHeartbeat(site, serve);
  await askWatchdog(site, written);
  await askOrders(site, written);

  const failed = [
    ...(hasOwnModels ? [] : ["the controller's own model"]),
    ...(hasTimer === wantsTimer ? [] : ['the timer']),
  ];
  if (failed.length === 0) site.bot.set(['grantsNewModels'], hasTimer);
  return failed;
}
