import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { createDoctor, roundTrip } from '../app/doctor/index';
import { keptAsideProbes, probeKeptAside } from '../app/doctor/kept-aside';
import { probeUndelivered } from '../app/doctor/undelivered';
import { failed, passed, untested } from '../app/doctor/probe';
import { probeAppToken } from '../app/doctor/slack';
import { userChecksOf } from '../app/rules';
import { settingsOf } from '../app/settings';
import { botConfigSchema, type BotConfig } from '../config/bot';
import { ConfigError, loadConfig } from '../config/load';
import { loadSite, workerSecretsOf } from '../config/site';
import { keptAsideIn } from '../local/aside';
import { LocalStore } from '../local/store';
import { localSecrets } from '../local/secrets';
import { isProblem, probeLights, verdictOn, type Probe } from '../operations/doctor';
import { HopError } from '../ports/hop-error';
import type { Call } from '../ports/models';
import { noLog as log, systemClock as clock, type Secrets } from '../ports/runtime';
import { SlackApi } from '../slack/api';
import { newCall } from './live-fleet';
import { exitCodes } from './options';
import { probeUnreadModels } from './site/unread-models';
import { inert, paintFor, print } from './terminal';

export interface DoctorFlags {
  readonly config: string;
  readonly table?: string;
}

const ASK_IN_SLACK = 'Type /juju-check doctor in Slack.';
const CHECK_AWS = 'Check that it exists, and that AWS_REGION and your AWS sign-in are those of the stack.';

function isOnAws(config: BotConfig): boolean {
  return workerSecretsOf(config).some((reference) => reference.startsWith('ssm:'));
}

/** Applies every rule that a deploy or a start-up would. */
function readConfiguration(path: string): BotConfig {
  try {
    const config = loadConfig(path, botConfigSchema);
    settingsOf(config);
    userChecksOf(config.rules);
    return isOnAws(config) ? loadSite(path).config : config;
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    throw new ConfigError(`${error.message}. No hop can be tested until the configuration is mended.`);
  }
}

/** Parameter Store's own advice is for a function, not for a person's shell. */
async function parameterStore(): Promise<Secrets> {
  const secrets = new (await import('../aws/secrets')).SsmSecrets({ clock });
  return {
    async get(reference) {
      const secret = await HopError.caught(secrets.get(reference));
      if (secret instanceof HopError) throw new HopError({ ...secret.failure, next: CHECK_AWS });
      return secret;
    },
  };
}

async function probeTable(table: string, call: Call): Promise<Probe[]> {
  const store = new (await import('../aws/store')).DynamoStore({ table, clock });
  const probes = (await roundTrip(store, clock, call)).map((probe) =>
    probe.next ? { ...probe, next: CHECK_AWS } : probe,
  );
  return [...probes, ...(await probeKeptAside(store)), ...(await probeUndelivered(store, clock.now()))];
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK | constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Opens nothing: opening the store would lock and rewrite it under a running `serve`. */
function probeStateDirectory(directory: string): Probe {
  if (!existsSync(directory)) return untested('Store', `serve has not made ${directory} yet.`);
  if (!statSync(directory).isDirectory()) {
    return failed('Store', `${directory} is not a directory.`, 'Correct stateDirectory.');
  }
  const files = ['store.jsonl', 'queue.jsonl'].map((name) => join(directory, name)).filter((file) => existsSync(file));
  const closed = [directory, ...files].find((path) => !isWritable(path));
  if (closed === undefined) return passed('Store', `This user may write to ${directory}.`);
  const next = 'Run doctor as the user that runs serve. If you did, give the directory to that user.';
  return failed('Store', `This user may not write to ${closed}.`, next);
}

async function probeStore(config: BotConfig, { config: path, table }: DoctorFlags, call: Call): Promise<Probe[]> {
  if (table !== undefined) return probeTable(table, call);
  if (isOnAws(config))
    return [untested('Store', 'no table was named.', 'Add --table with the TableName of the deploy.')];
  const directory = resolve(dirname(path), config.stateDirectory ?? 'state');
  const probe = probeStateDirectory(directory);
  if (probe.outcome !== 'passed') return [probe];
  const undelivered = await probeUndelivered(LocalStore.copyOf(directory, clock), clock.now());
  return [probe, ...keptAsideProbes(keptAsideIn(directory)), ...undelivered];
}

/** Only a request from Slack can show that requests arrive. */
async function probeInbound(config: BotConfig): Promise<Probe[]> {
  if (!config.slack) return [];
  const hop = 'Slack to the bot';
  const { apiUrl, appToken } = config.slack;
  if (isOnAws(config)) return [untested(hop, 'the request URL, the signing secret and the queue.', ASK_IN_SLACK)];
  if (appToken === undefined) {
    return [
      failed(hop, 'slack.appToken is missing, and serve needs it.', 'Add it or, for AWS, use ssm:/NAME secrets.'),
    ];
  }
  const api = new SlackApi({ apiUrl, token: () => localSecrets.get(appToken), log });
  return [await probeAppToken(api), untested(hop, 'that requests reach serve.', ASK_IN_SLACK)];
}

/** Rejects with a `ConfigError` if the configuration cannot be used. */
export async function probeSetup(flags: DoctorFlags): Promise<Probe[]> {
  const config = readConfiguration(flags.config);
  const inboundSecret = isOnAws(config) ? config.slack?.signingSecret : config.slack?.appToken;
  const doctor = createDoctor({
    config,
    clock,
    secrets: isOnAws(config) ? await parameterStore() : localSecrets,
    log,
    probeStore: (call) => probeStore(config, flags, call),
    probeCatalogue: (catalogue) => probeUnreadModels(flags.config, catalogue),
    otherSecrets: inboundSecret === undefined ? [] : [inboundSecret],
  });
  return (await Promise.all([doctor(newCall('interactive'), () => true), probeInbound(config)])).flat();
}

export async function runDoctor(flags: DoctorFlags): Promise<number> {
  const probes = await probeSetup(flags);
  const paint = paintFor(process.stdout);
  print(`${paint('bold', verdictOn(probes))}\n`);
  for (const { hop, outcome, text, next } of probes) {
    print(`${probeLights[outcome]} ${paint('bold', inert(hop))}: ${inert(text)}`);
    if (next !== undefined) print(`   → ${inert(next)}`);
  }
  return probes.some(isProblem) ? exitCodes.failed : exitCodes.passed;
}
