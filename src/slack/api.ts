import { WebClient } from '@slack/web-api';
import * as z from 'zod';
import { HopError, type HopFailure } from '../ports/hop-error';
import type { Log } from '../ports/runtime';
import { boltLogger } from './bolt-logger';

export const SLACK_TIMEOUT_MS = 8000;

/** Each Web API method that the bot calls, and the scopes that it needs for it. */
export const methodScopes = {
  'auth.test': [],
  // With the app-level token, whose scope is not the bot's.
  'apps.connections.open': [],
  'chat.postMessage': ['chat:write'],
  'chat.postEphemeral': ['chat:write'],
  'chat.update': ['chat:write'],
  'files.info': ['files:read'],
  'users.info': ['users:read'],
  'conversations.info': ['channels:read', 'groups:read'],
  'conversations.history': ['channels:history', 'groups:history'],
  'usergroups.users.list': ['usergroups:read'],
} as const;

type Advice = Pick<HopFailure, 'fault' | 'next'>;

const cannotPost: Advice = { fault: 'forbidden', next: 'Invite me to the channel: /invite @juju-check.' };
const badToken: Advice = { fault: 'unauthorized', next: "Check the bot's token and scopes with juju-check doctor." };
const gone: Advice = { fault: 'not-found', next: 'It may have been deleted.' };
const tooLarge: Advice = { fault: 'too-large', next: 'Try the CLI for the whole answer.' };
const busy: Advice = { fault: 'busy', next: 'Try again in a minute.' };

const adviceByCode: Partial<Record<string, Advice>> = {
  not_in_channel: cannotPost,
  channel_not_found: cannotPost,
  is_archived: cannotPost,
  restricted_action: cannotPost,
  invalid_auth: badToken,
  not_authed: badToken,
  token_revoked: badToken,
  account_inactive: badToken,
  missing_scope: badToken,
  message_not_found: gone,
  cant_update_message: gone,
  edit_window_closed: gone,
  invalid_blocks: tooLarge,
  msg_blocks_too_long: tooLarge,
  msg_too_long: tooLarge,
  ratelimited: busy,
  internal_error: busy,
  service_unavailable: busy,
};

export function slackRefusal(what: string, code: string, retryAfterSeconds?: number): HopError {
  const advice = adviceByCode[code] ?? { fault: 'refused', next: 'Run juju-check doctor.' };
  return new HopError({
    hop: 'slack',
    problem: `Slack refused ${what} (${code}).`,
    code,
    retryAfterSeconds,
    ...advice,
  });
}

export function slackUnreachable(what: string): HopError {
  return new HopError({
    hop: 'slack',
    fault: 'unreachable',
    problem: `Slack did not answer ${what}.`,
    next: busy.next,
  });
}

const failureSchema = z.object({
  retryAfter: z.number().optional(),
  data: z.object({ error: z.string() }).optional(),
});

/** The library's own error is dropped, since it can hold the request and its token. */
function translate(method: string, error: unknown): HopError {
  const { retryAfter, data } = failureSchema.safeParse(error).data ?? {};
  if (retryAfter !== undefined) return slackRefusal(method, 'ratelimited', retryAfter);
  return data ? slackRefusal(method, data.error) : slackUnreachable(method);
}

export interface SlackApiOptions {
  readonly apiUrl: string;
  readonly token: () => Promise<string>;
  readonly log: Log;
}

/** Slack's Web API with no waiting and no retries of its own: on Lambda, waiting is the queue's job. */
export class SlackApi {
  private readonly client: WebClient;

  constructor(readonly options: SlackApiOptions) {
    this.client = new WebClient(undefined, {
      slackApiUrl: options.apiUrl,
      logger: boltLogger(options.log),
      retryConfig: { retries: 0 },
      rejectRateLimitedCalls: true,
      timeout: SLACK_TIMEOUT_MS,
    });
  }

  async call<Reply>(method: keyof typeof methodScopes, args: object, schema: z.ZodType<Reply>): Promise<Reply> {
    const token = await this.options.token();
    const reply = await this.client.apiCall(method, { ...args, token }).catch((error: unknown) => {
      throw translate(method, error);
    });
    const parsed = schema.safeParse(reply);
    if (parsed.success) return parsed.data;
    throw new HopError({
      hop: 'slack',
      fault: 'bad-reply',
      problem: `Slack's answer to ${method} made no sense.`,
      next: busy.next,
    });
  }
}
