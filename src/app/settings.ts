import type { BotConfig } from '../config/bot';
import { defaultThresholds, type Thresholds } from '../diagnosis/thresholds';
import { channelOfWebhook, type Settings } from '../operations/settings';

export function thresholdsOf({ thresholds }: BotConfig): Thresholds {
  return { ...defaultThresholds, ...thresholds };
}

export function settingsOf(config: BotConfig): Settings {
  const { slack, access, ignore, alertmanager, grantsNewModels, timing, requestsPerMinute } = config;
  const webhooks = config.webhooks.map(({ url, models, digest }) => ({
    channel: channelOfWebhook(url),
    models,
    digest,
  }));
  return {
    ...{ access, ignore, grantsNewModels, timing, requestsPerMinute },
    workspace: slack?.workspace,
    contacts: slack?.contacts,
    digests: [...config.digests, ...webhooks.flatMap(({ digest, ...hook }) => (digest ? { ...hook, ...digest } : []))],
    watches: [...config.watches, ...webhooks.map(({ channel, models }) => ({ channel, models }))],
    pagedModels: alertmanager?.models,
    watchdog: alertmanager?.watchdog ?? false,
    hasHeartbeat: config.heartbeat !== undefined,
  };
}
