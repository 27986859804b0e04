import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { botConfigSchema, type BotConfig } from './bot';
import { loadConfig, parseConfig } from './load';

const ids = (prefix: string): z.ZodArray<z.ZodString> =>
  z.array(z.string().regex(new RegExp(`^${prefix}-[0-9a-f]+$`), `expected an id such as ${prefix}-0123abcd`)).min(1);

const placementSchema = z.strictObject({
  vpc: z.strictObject({ subnetIds: ids('subnet'), securityGroupIds: ids('sg') }).optional(),
});

/** The name also goes into a role, where a wildcard would widen it. */
const parameter = z.string().regex(/^ssm:\/[\w./-]+$/, 'on AWS, expected ssm:/NAME of letters, digits and _./-');

const secretsSchema = z.object({
  slack: z.object({ botToken: parameter, signingSecret: parameter }).optional(),
  webhooks: z.array(z.object({ url: parameter })),
  heartbeat: z.object({ url: parameter }).optional(),
  proxies: z.array(z.object({ readToken: parameter, writeToken: parameter.optional() })),
  clusters: z.array(z.object({ token: parameter })),
  alertmanager: z.object({ token: parameter.optional() }).optional(),
});

/** Everything that one site's deployment to AWS is made from. */
export interface Site extends z.infer<typeof placementSchema> {
  readonly config: BotConfig;
  /** Absent without Slack. */
  readonly signingSecret?: string;
  readonly workerSecrets: readonly string[];
}

/** The references to every secret that the worker uses. */
export function workerSecretsOf({ slack, proxies, clusters, alertmanager, webhooks, heartbeat }: BotConfig): string[] {
  const proxyTokens = proxies.flatMap(({ readToken, writeToken }) => [readToken, writeToken ?? readToken]);
  const others = [...clusters, alertmanager].flatMap((service) => service?.token ?? []);
  const addresses = [...webhooks, heartbeat].flatMap((each) => each?.url ?? []);
  return [...new Set([slack?.botToken ?? [], proxyTokens, others, addresses].flat())];
}

/** Reads the bot's configuration, and the optional `aws.yaml` beside it. */
export function loadSite(path: string): Site {
  const config = loadConfig(path, botConfigSchema);
  const { slack } = parseConfig(config, secretsSchema, path);
  const placement = join(dirname(path), 'aws.yaml');
  return {
    ...(existsSync(placement) && loadConfig(placement, placementSchema)),
    config,
    signingSecret: slack?.signingSecret,
    workerSecrets: workerSecretsOf(config),
  };
}
