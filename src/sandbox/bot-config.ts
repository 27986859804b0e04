import type * as z from 'zod';
import { botConfigSchema, type BotConfig } from '../config/bot';
import { parseConfig } from '../config/load';
import type { Secrets } from '../ports/runtime';
import { APPROVER, OPERATOR, OPS, TEAM, VIEWER } from './slack/workspace';

type Written = z.input<typeof botConfigSchema>;

/** Each key replaces the sandbox's own, but for `slack` and `timing`, which are merged into it. */
export type ConfigChanges = Partial<Omit<Written, 'slack'>> & { readonly slack?: Partial<Written['slack']> };

/** Where the bot's far ends are listening, and what they will accept. */
export interface FarEnds {
  readonly slack: { readonly apiUrl: string; readonly botToken: string; readonly signingSecret: string };
  readonly proxy: {
    readonly url: string;
    readonly ca: string;
    readonly readToken: string;
    readonly writeToken: string;
  };
  readonly cluster: { readonly server: string; readonly ca: string; readonly readToken: string };
}

const fixers = { users: [OPERATOR, APPROVER] };

const access: Written['access'] = [
  { models: ['*'], look: { users: [OPERATOR, APPROVER, VIEWER], channels: [OPS] }, fix: fixers, logs: true },
  { models: ['prod-blog'], approval: true },
];

/** A remedy must end within ten seconds, whether it works or not, and an alert arrive as soon. */
const timing = {
  lookSeconds: 1,
  patienceSeconds: 6,
  digestSeconds: 10,
  watchSeconds: 3,
  acknowledgeSeconds: 60,
  flapSeconds: 120,
  requestSeconds: 10,
};

/** The bot's configuration, checked as a real one is, and the secrets that it refers to. None is on disk. */
export function configureBot(
  farEnds: FarEnds,
  changes: ConfigChanges = {},
  others: Readonly<Record<string, string>> = {},
): { config: BotConfig; secrets: Secrets } {
  const { slack, proxy, cluster } = farEnds;
  const values = new Map(Object.entries(others));
  const secret = (name: string, value: string): string => {
    values.set(`env:${name}`, value);
    return `env:${name}`;
  };
  const written: Written = {
    proxies: [
      {
        name: 'sandbox',
        url: proxy.url,
        ca: proxy.ca,
        readToken: secret('PROXY_READ_TOKEN', proxy.readToken),
        writeToken: secret('PROXY_WRITE_TOKEN', proxy.writeToken),
      },
    ],
    clusters: [
      { name: 'sandbox', server: cluster.server, ca: cluster.ca, token: secret('CLUSTER_TOKEN', cluster.readToken) },
    ],
    access,
    ...changes,
    slack: {
      workspace: TEAM,
      apiUrl: slack.apiUrl,
      botToken: secret('SLACK_BOT_TOKEN', slack.botToken),
      signingSecret: secret('SLACK_SIGNING_SECRET', slack.signingSecret),
      contacts: fixers,
      ...changes.slack,
    },
    timing: { ...timing, ...changes.timing },
  };
  const get = (reference: string): Promise<string> => {
    const value = values.get(reference);
    return value === undefined ? Promise.reject(new Error(`The sandbox has no ${reference}.`)) : Promise.resolve(value);
  };
  return { config: parseConfig(written, botConfigSchema), secrets: { get } };
}
