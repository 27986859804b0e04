import { randomUUID } from 'node:crypto';
import { dirname, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SocketModeReceiver, type App } from '@slack/bolt';
import { destination, pino, stdTimeFunctions } from 'pino';
import { listeningApp } from '../app/receiver';
import { createSchedule } from '../app/schedule';
import { createWorker } from '../app/worker';
import { botConfigSchema, type BotConfig } from '../config/bot';
import { ConfigError, loadConfig } from '../config/load';
import { workerSecretsOf } from '../config/site';
import { LocalQueue } from '../local/queue';
import { localSecrets as secrets } from '../local/secrets';
import { LocalStore } from '../local/store';
import { InputError } from '../ports/input-error';
import { systemClock as clock, type Log, type Metrics } from '../ports/runtime';
import { boltLogger } from '../slack/bolt-logger';
import type { Intake } from '../slack/listeners';
import { stopSignal } from './stopping';

const TICK_MS = 60_000;

/** Slack being out of reach is no reason to stop, but nor may the retries hold up a shutdown. */
const retryConfig = { forever: true, unref: true, maxTimeout: 30_000 };

/** Tries every secret, so that a missing one stops start-up and not somebody's request. Gives the app-level token. */
async function checkSecrets(config: BotConfig, path: string): Promise<string | undefined> {
  const appToken = config.slack?.appToken;
  if (config.slack && !appToken)
    throw new ConfigError(`Cannot use ${path}: slack.appToken: missing, and serve needs it`);
  for (const reference of workerSecretsOf(config)) await secrets.get(reference);
  return appToken && secrets.get(appToken);
}

async function connect(appToken: string, slackApiUrl: string, intake: Intake): Promise<App> {
  const logger = boltLogger(intake.log);
  const clientOptions = { slackApiUrl, retryConfig, timeout: 10_000 };
  const receiver = new SocketModeReceiver({ appToken, logger, installerOptions: { clientOptions } });
  const app = listeningApp(receiver, intake);
  try {
    await app.start();
    return app;
  } catch (error) {
    const reason = error instanceof Error ? error.message : 'the connection closed';
    throw new InputError(
      `Slack refused Socket Mode (${reason}). Check that slack.appToken is an app-level token with connections:write.`,
    );
  }
}

async function tickUntil(signal: AbortSignal, tick: (requestId: string) => Promise<void>, log: Log): Promise<void> {
  while (!signal.aborted) {
    const requestId = randomUUID();
    await tick(requestId).catch((err: unknown) => {
      log.error({ requestId, err }, 'the schedule failed');
    });
    // It rejects only when the signal aborts.
    await sleep(TICK_MS - (clock.now() % TICK_MS), undefined, { signal }).catch(() => undefined);
  }
}

/** Runs the receiver, the worker and the schedule in one process, until SIGTERM or SIGINT. */
export async function runServe({ config: path }: { config: string }): Promise<void> {
  const config = loadConfig(path, botConfigSchema);
  const appToken = await checkSecrets(config, path);
  const formatters = { level: (level: string) => ({ level }) };
  const log = pino({ base: undefined, timestamp: stdTimeFunctions.isoTime, formatters }, destination({ sync: true }));
  const metrics: Metrics = {
    record(metric, value, unit) {
      log.info({ metric, value, unit }, 'metric');
    },
  };

  // The unit that init writes sets the variable, since its service may not write beside its configuration.
  const directory = resolve(dirname(path), config.stateDirectory ?? (process.env.JUJU_CHECK_STATE || 'state'));
  const store = new LocalStore({ clock, directory, log });
  const queue = new LocalQueue({ clock, directory, log });
  const parts = { config, store, queue, clock, log, metrics };
  const worker = createWorker({ ...parts, secrets });
  try {
    queue.start(worker.handle);
    const app = config.slack && appToken ? await connect(appToken, config.slack.apiUrl, parts) : undefined;
    const signal = stopSignal();
    log.info({ directory }, app ? 'connected to Slack' : 'started without Slack');
    await tickUntil(signal, createSchedule(parts), log);
    log.info({}, 'stopping');
    await app?.stop();
  } finally {
    await queue.close();
    worker.close();
    store.close();
  }
  log.info({}, 'stopped');
}
