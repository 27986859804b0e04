import { join } from 'node:path';
import * as z from 'zod';
import { failed, passed } from '../../app/doctor/probe';
import { probeAppToken, probeSlack } from '../../app/doctor/slack';
import { botConfigSchema } from '../../config/bot';
import { isProblem, type Probe } from '../../operations/doctor';
import { HopError } from '../../ports/hop-error';
import { noLog } from '../../ports/runtime';
import { SlackApi } from '../../slack/api';
import { askSecret, askText, askUntil, say, sayProbes } from '../site/dialogue';
import { readSecret, savePrivately, type SiteFiles } from '../site/files';
import { print } from '../terminal';
import { paths, placeholders } from './layout';
import { createAppLink } from './next-steps';

/** One of the app's secrets. */
interface AppSecret {
  readonly file: string;
  readonly question: string;
  readonly test: (value: string) => Promise<Probe[]>;
}

const slackSchema = z.object({ slack: botConfigSchema.shape.slack.unwrap().extend({ workspace: z.string() }) });
const identitySchema = z.object({ team_id: botConfigSchema.shape.slack.unwrap().shape.workspace });

/** Bare, or in the channel's link. */
const CHANNEL_ID = /\b[CG][A-Z0-9]{2,}\b/;

function apiWith({ bot }: SiteFiles, token: string): SlackApi {
  const { apiUrl } = bot.written(slackSchema).slack;
  return new SlackApi({ apiUrl, token: () => Promise.resolve(token), log: noLog });
}

/** The first token that passes also names the workspace. */
async function testBotToken(site: SiteFiles, token: string): Promise<Probe[]> {
  const api = apiWith(site, token);
  const { workspace } = site.bot.written(slackSchema).slack;
  if (workspace !== placeholders.workspace) return probeSlack(api, workspace);
  const identity = await HopError.caught(api.call('auth.test', {}, identitySchema));
  const team = identity instanceof HopError ? workspace : identity.team_id;
  const probes = await probeSlack(api, team);
  if (!probes.some(isProblem)) site.bot.fillIn(placeholders.workspace, team);
  return probes;
}

function testSigningSecret(secret: string): Promise<Probe[]> {
  const hop = 'Signing secret';
  return Promise.resolve([
    /^(?!xox|xapp-)[\w-]{32,}$/.test(secret)
      ? passed(hop, 'It has the right form. Only a request from Slack can show that it is the right one.')
      : failed(hop, 'That is not one.', 'It has 32 letters and digits, and is under App Credentials.'),
  ]);
}

function secretsOf(site: SiteFiles): [botToken: AppSecret, inbound: AppSecret] {
  const { botToken, appToken } = site.bot.written(slackSchema).slack;
  // A secret for Parameter Store waits in its usual file for the deploy.
  const fileOf = (reference: string, usual: string): string =>
    reference.startsWith('file:') ? site.bot.beside(reference) : join(site.folder, usual);
  return [
    {
      file: fileOf(botToken, paths.botToken),
      question: 'Under Install App, install it and copy its Bot User OAuth Token',
      test: (token) => testBotToken(site, token),
    },
    appToken === undefined
      ? {
          file: join(site.folder, paths.signingSecret),
          question: 'Under Basic Information, copy its Signing Secret',
          test: testSigningSecret,
        }
      : {
          file: fileOf(appToken, paths.appToken),
          question: 'Under Basic Information, generate an App-Level Token with connections:write',
          test: async (token) => [await probeAppToken(apiWith(site, token))],
        },
  ];
}

/** Keeps a saved secret that still passes. Otherwise asks, and saves only one that does. */
async function obtain({ file, question, test }: AppSecret): Promise<string | undefined> {
  const passes = async (value: string): Promise<boolean> => sayProbes(await test(value));
  const saved = readSecret(file);
  if (saved !== '' && (await passes(saved))) return saved;
  const value = await askUntil(askSecret, question, passes);
  if (value !== undefined) savePrivately(file, value);
  return value;
}

async function askChannel(site: SiteFiles, token: string): Promise<void> {
  await askUntil(askText, 'Paste the link or id of the channel whose people may look', async (answer) => {
    const [channel] = CHANNEL_ID.exec(answer) ?? [];
    if (channel === undefined) {
      say.problem('That has no id such as C0123ABCD. In Slack, right-click the channel and copy its link.');
      return false;
    }
    const found = await HopError.caught(apiWith(site, token).call('conversations.info', { channel }, z.object({})));
    if (found instanceof HopError) say.problem(found.failure.problem, found.failure.next);
    else site.bot.fillIn(placeholders.channel, channel);
    return !(found instanceof HopError);
  });
}

/** Gives whether Slack's side is complete. */
export async function askSlack(site: SiteFiles, serve: boolean): Promise<boolean> {
  const { slack } = site.bot.written(slackSchema);
  if ([slack.botToken, slack.appToken].some((reference) => reference?.startsWith('env:'))) {
    say.step("Slack's tokens come from the environment. juju-check doctor tests them.");
    return true;
  }
  const [botToken, inbound] = secretsOf(site);
  if (readSecret(botToken.file) === '') {
    say.step('Create the Slack app. This link has its manifest filled in:');
    // On a line of its own, so that a terminal can follow it.
    print(`\n${createAppLink(serve)}\n`);
  }
  const token = await obtain(botToken);
  if (token === undefined) return false;
  const hasInbound = (await obtain(inbound)) !== undefined;
  if (site.bot.has(placeholders.channel)) await askChannel(site, token);
  return hasInbound && !site.bot.has(placeholders.channel);
}
