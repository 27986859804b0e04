import type { BotConfig } from '../config/bot';
import { withMigrations } from '../migrations/index';
import { policyOf } from '../operations/access/policy';
import { answer } from '../operations/answer';
import type { Bot } from '../operations/bot';
import { postDigest } from '../operations/digests/post';
import { startDigests } from '../operations/digests/start';
import { endMaintenance, postMaintenance } from '../operations/maintenance/end';
import { advance } from '../operations/plans/advance';
import type { ScheduleContext } from '../operations/schedule-context';
import { showFleet } from '../operations/surveys/fleet';
import { readModels } from '../operations/surveys/read-models';
import { awaitSurvey } from '../operations/surveys/survey';
import { firstSeenIn } from '../operations/watches/first-seen';
import { pageAndSendHeartbeat } from '../operations/watches/heartbeat';
import { finishRound, startRound } from '../operations/watches/round';
import type { Directory } from '../ports/chat';
import { laneOf, type Job } from '../ports/job';
import { MAX_ATTEMPTS, type Delivery, type JobHandler } from '../ports/queue';
import type { Secrets } from '../ports/runtime';
import { SlackApi } from '../slack/api';
import { SlackChat } from '../slack/chat';
import { slackDirectory } from '../slack/directory';
import { checksModel, route } from '../slack/router';
import { withWebhooks, type Messaging } from '../webhooks/chat';
import { ping } from '../webhooks/client';
import { createDoctor, roundTrip } from './doctor/index';
import { probeKeptAside } from './doctor/kept-aside';
import { probeUndelivered } from './doctor/undelivered';
import { linesWantedBy, userChecksOf } from './rules';
import { readPaste } from './saved/paste';
import { statusIn } from './saved/status-in-text';
import { pagerOf } from './pager';
import { settingsOf, thresholdsOf } from './settings';
import { connectSources } from './sources';

export interface WorkerOptions extends Omit<ScheduleContext, 'settings'> {
  readonly config: BotConfig;
  readonly secrets: Secrets;
  /** Stands between the bot and what Slack says of people and channels. */
  readonly adaptDirectory?: (directory: Directory) => Directory;
}

export interface Worker {
  readonly handle: JobHandler;
  readonly close: () => void;
}

function work(bot: Bot, job: Job, { attempt, signal }: Delivery): Promise<void> {
  const call = { requestId: job.requestId, lane: laneOf(job), signal };
  bot.log.info({ requestId: job.requestId, type: job.type, attempt }, 'job started');
  switch (job.type) {
    case 'command':
    case 'click':
    case 'paste':
    case 'post-fleet': {
      const request = { id: job.id, at: job.at, asker: job.asker, call };
      const isLast = attempt >= MAX_ATTEMPTS;
      return job.type === 'post-fleet'
        ? answer(bot, request, isLast, () => showFleet(bot, request, job.survey))
        : answer(bot, request, isLast, () => route(bot, request, job));
    }
    case 'advance-plan':
      return advance(bot, job, call, attempt > 1);
    case 'read-models':
      return readModels(bot, job, call);
    case 'await-survey':
      return awaitSurvey(bot, job);
    case 'start-digests':
      return startDigests(bot, job, call);
    case 'post-digest':
      return postDigest(bot, job);
    case 'start-round':
      return startRound(bot, job, call);
    case 'finish-round':
      return finishRound(bot, job, call);
    case 'send-pages':
      return pageAndSendHeartbeat(bot, job, call);
    case 'end-maintenance':
      return endMaintenance(bot, job, call);
    case 'post-maintenance':
      return postMaintenance(bot, job);
  }
}

function connectSlack({
  config: { slack },
  secrets,
  clock,
  log,
  adaptDirectory,
}: WorkerOptions): Messaging | undefined {
  if (!slack) return undefined;
  const api = new SlackApi({ apiUrl: slack.apiUrl, token: () => secrets.get(slack.botToken), log });
  const directory = slackDirectory(api, clock);
  return { chat: new SlackChat(api), directory: adaptDirectory?.(directory) ?? directory };
}

export function createWorker({ config, secrets, adaptDirectory, ...context }: WorkerOptions): Worker {
  const settings = settingsOf(config);
  const { close, ...sources } = connectSources(config, secrets);
  const { heartbeat } = config;
  const { clock, log } = context;
  const store = withMigrations(context.store);
  const bot: Bot = {
    ...context,
    ...sources,
    store,
    settings,
    thresholds: thresholdsOf(config),
    userChecks: userChecksOf(config.rules),
    firstSeen: (model) => firstSeenIn(store, model),
    mayQuoteLog: (model) => policyOf(settings, model).logs,
    ...withWebhooks(secrets, connectSlack({ config, secrets, adaptDirectory, ...context })),
    pager: pagerOf(config, secrets, log),
    heartbeat: heartbeat && (() => ping(secrets, heartbeat.url)),
    readPaste: (inputs) => readPaste(inputs, clock.now(), linesWantedBy(config.rules)),
    statusIn,
    doctor: createDoctor({
      config,
      secrets,
      clock,
      log,
      probeStore: async (call) => [
        ...(await roundTrip(store, clock, call)),
        ...(await probeKeptAside(store)),
        ...(await probeUndelivered(store, clock.now())),
      ],
    }),
  };
  const handle: JobHandler = async (job, delivery) => {
    // A check would ask for these only once it had the list of models. One that fails is reported where it is needed.
    const tokens = Promise.allSettled((checksModel(job) ? config.clusters : []).map(({ token }) => secrets.get(token)));
    await work(bot, job, delivery).finally(() => tokens);
  };
  return { handle, close };
}
