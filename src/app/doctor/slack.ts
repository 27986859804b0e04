import * as z from 'zod';
import type { Probe } from '../../operations/doctor';
import { HopError } from '../../ports/hop-error';
import type { SlackApi } from '../../slack/api';
import { botScopes } from '../../slack/manifest';
import { listOf } from '../../text/wording';
import { failed, fromFailure, passed, untested } from './probe';

const TOKEN = 'Slack token';
const SCOPES = 'Slack scopes';
const APP_TOKEN = 'Slack app-level token';
const MAKE_APP_TOKEN = "On the app's Basic Information page, make an app-level token with connections:write.";
const STORE_TOKEN = "Store the Bot User OAuth Token, from the app's OAuth & Permissions page, at slack.botToken.";

const ALERT_TWICE = 'an alert can be posted twice when Slack fails';

/** What is lost without each scope that the bot can work without. */
const withoutScope: Partial<Record<string, string>> = {
  'files:read': 'a status sent as a snippet cannot be read',
  'channels:history': ALERT_TWICE,
  'groups:history': ALERT_TWICE,
};

/** The library copies the `x-oauth-scopes` header into `response_metadata`. */
const identitySchema = z.object({
  team_id: z.string(),
  bot_id: z.string().optional(),
  response_metadata: z.object({ scopes: z.array(z.string()).optional() }).optional(),
});

function tokenProbe({ team_id: team, bot_id: bot }: z.infer<typeof identitySchema>, workspace: string): Probe {
  if (team !== workspace) {
    const next = "Correct slack.workspace, or store the token of that workspace's app.";
    return failed(TOKEN, `It belongs to workspace ${team}, but slack.workspace is ${workspace}.`, next);
  }
  if (bot === undefined) return failed(TOKEN, "It is a person's token, not a bot's.", STORE_TOKEN);
  return passed(TOKEN, `Accepted for workspace ${team}.`);
}

function scopesProbe(granted: readonly string[] | undefined): Probe {
  if (!granted) return untested(SCOPES, 'Slack did not list them.');
  const missing = botScopes.filter((scope) => !granted.includes(scope));
  if (missing.length === 0) return passed(SCOPES, `All ${botScopes.length} are granted.`);
  const losses = new Set(missing.map((scope) => withoutScope[scope]));
  if (!losses.has(undefined)) {
    return passed(SCOPES, `All are granted but ${listOf(missing)}, without which ${listOf([...losses].map(String))}.`);
  }
  const next = "Add them on the app's OAuth & Permissions page, and reinstall the app.";
  return failed(SCOPES, `The token lacks ${listOf(missing, botScopes.length)}.`, next);
}

function refusalProbe({ failure }: HopError): Probe {
  if (failure.fault === 'unauthorized' || failure.fault === 'refused') {
    return failed(TOKEN, failure.problem, STORE_TOKEN);
  }
  if (failure.fault !== 'unreachable') return fromFailure(TOKEN, failure);
  return failed(TOKEN, failure.problem, 'Check the network to Slack. In a VPC, the worker needs a NAT gateway.');
}

export async function probeSlack(api: SlackApi, workspace: string): Promise<Probe[]> {
  const identity = await HopError.caught(api.call('auth.test', {}, identitySchema));
  if (identity instanceof HopError) return [refusalProbe(identity), untested(SCOPES, 'they need a working token.')];
  return [tokenProbe(identity, workspace), scopesProbe(identity.response_metadata?.scopes)];
}

/** Asks for a Socket Mode address and leaves it unused, so that no request goes astray. */
export async function probeAppToken(api: SlackApi): Promise<Probe> {
  const token = await HopError.caught(api.options.token());
  if (token instanceof HopError) return fromFailure(APP_TOKEN, token.failure);
  if (!token.startsWith('xapp-')) return failed(APP_TOKEN, 'It does not start with xapp-.', MAKE_APP_TOKEN);
  const opened = await HopError.caught(api.call('apps.connections.open', {}, z.object({ url: z.string() })));
  if (!(opened instanceof HopError)) return passed(APP_TOKEN, 'Slack offers it a Socket Mode connection.');
  const { fault, problem, next } = opened.failure;
  return failed(APP_TOKEN, problem, fault === 'unauthorized' || fault === 'refused' ? MAKE_APP_TOKEN : next);
}
