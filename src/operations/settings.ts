export interface People {
  readonly users: readonly string[];
  readonly groups: readonly string[];
}

/** A key that is left out has no say. */
export interface AccessRule {
  readonly models: readonly string[];
  readonly look?: People & { readonly channels: readonly string[]; readonly everyone: boolean };
  readonly fix?: People;
  readonly approval?: boolean;
  readonly logs?: boolean;
  readonly sharedChannels?: boolean;
}

export interface Settings {
  /** Absent without Slack. */
  readonly workspace?: string;
  readonly contacts?: People;
  readonly access: readonly AccessRule[];
  readonly ignore: readonly {
    readonly models: readonly string[];
    readonly check: string;
    readonly application?: string;
    readonly reason: string;
  }[];
  readonly digests: readonly {
    readonly channel: string;
    readonly models: string[];
    readonly days: 'daily' | 'weekdays';
    readonly at: string;
    readonly timeZone: string;
  }[];
  readonly watches: readonly {
    readonly channel: string;
    readonly models: string[];
    readonly mention?: People & { readonly severity: 'critical' | 'warning' };
  }[];
  /** Patterns of the models whose alarms go to Alertmanager, if there is one. */
  readonly pagedModels?: readonly string[];
  /** Whether Alertmanager is also sent an alert that always fires. */
  readonly watchdog: boolean;
  readonly hasHeartbeat: boolean;
  readonly grantsNewModels: boolean;
  readonly timing: {
    readonly lookSeconds: number;
    readonly patienceSeconds?: number;
    readonly digestSeconds: number;
    readonly watchSeconds: number;
    readonly acknowledgeSeconds: number;
    readonly flapSeconds: number;
  };
  readonly requestsPerMinute: number;
}

const WEBHOOK = 'webhook ';

/** A webhook stands among the channels of `watches` and `digests`, named by the reference to its address. */
export function channelOfWebhook(reference: string): string {
  return WEBHOOK + reference;
}

/** The reference to its address, if the channel is a webhook. */
export function webhookOf(channel: string): string | undefined {
  return isWebhook(channel) ? channel.slice(WEBHOOK.length) : undefined;
}

export const isWebhook = (channel: string): boolean => channel.startsWith(WEBHOOK);
