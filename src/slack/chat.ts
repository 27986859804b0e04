import * as z from 'zod';
import type { Notice } from '../operations/notices';
import type { Chat, Place, Posted, Upload } from '../ports/chat';
import { HopError } from '../ports/hop-error';
import type { Asker } from '../ports/job';
import { render } from '../views';
import { MESSAGE_BUDGET } from '../views/blocks';
import { encodeClick, type SlackMessage } from '../views/draw/block-kit';
import { SLACK_TIMEOUT_MS, slackRefusal, slackUnreachable, type SlackApi } from './api';
import { readSlackFile } from './files';

const SLACK_HOOKS = ['https://hooks.slack.com', 'https://hooks.slack-gov.com'];

/** Stops Slack from making links or previews of anything in the text. */
const literal = { parse: 'none', unfurl_links: false, unfurl_media: false };

const CLOCK_SKEW_MS = 60_000;
const MAX_HISTORY = 200;

const historySchema = z.object({
  messages: z.array(z.object({ ts: z.string(), bot_id: z.string().optional(), blocks: z.unknown().default([]) })),
});

const refusalSchema = z.object({ ok: z.literal(false), error: z.string() });

/** Slack's limit on a whole message is undocumented, so a refusal for size is answered with a shorter one. */
async function shrinking<Result>(notice: Notice, send: (message: SlackMessage) => Promise<Result>): Promise<Result> {
  for (const budget of [MESSAGE_BUDGET, MESSAGE_BUDGET / 2]) {
    const result = await HopError.caught(send(render(notice, budget)));
    if (!(result instanceof HopError)) return result;
    if (result.failure.fault !== 'too-large') throw result;
  }
  return send({ text: `${render(notice).text} (Slack refused the rest of this message.)`, blocks: [] });
}

/** The address answers with a bare word or with JSON, and names its error either way. */
function errorIn(status: number, body: string): string | undefined {
  try {
    const refusal = refusalSchema.safeParse(JSON.parse(body)).data;
    if (refusal) return refusal.error;
  } catch {
    // Not JSON.
  }
  if (status === 200) return undefined;
  return /^\w{1,40}$/.test(body) ? body : `status ${status}`;
}

async function respond(url: string, payload: object): Promise<void> {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(payload) };
  let error: string | undefined;
  try {
    const response = await fetch(url, { ...request, redirect: 'error', signal: AbortSignal.timeout(SLACK_TIMEOUT_MS) });
    error = errorIn(response.status, await response.text());
  } catch {
    // The cause is dropped because it can name the address, which is a secret.
    throw slackUnreachable('a reply');
  }
  if (error !== undefined) throw slackRefusal('a reply', error);
}

export class SlackChat implements Chat<Notice> {
  constructor(private readonly api: SlackApi) {}

  post({ channel, thread, broadcast }: Place, notice: Notice): Promise<Posted> {
    // A direct message is sent to a person, and must then be edited in the conversation that the reply names.
    return shrinking(notice, (message) =>
      this.api.call(
        'chat.postMessage',
        { channel, thread_ts: thread, reply_broadcast: broadcast, ...message, ...literal },
        z.object({ ts: z.string(), channel: z.string().default(channel) }),
      ),
    );
  }

  async update({ channel, ts }: Posted, notice: Notice): Promise<void> {
    await shrinking(notice, (message) =>
      this.api.call('chat.update', { channel, ts, ...message, parse: 'none' }, z.unknown()),
    );
  }

  async findAlert(channel: string, id: string, since: number): Promise<Posted | undefined> {
    const range = { channel, oldest: String(Math.floor((since - CLOCK_SKEW_MS) / 1000)), limit: MAX_HISTORY };
    const history = await HopError.caught(this.api.call('conversations.history', range, historySchema));
    if (history instanceof HopError) {
      // Without the scope for it, a second copy of an alert is better than none.
      if (history.failure.fault === 'busy') throw history;
      return undefined;
    }
    const { value } = encodeClick({ do: 'acknowledge', alert: id }, 0);
    const found = history.messages.find(
      ({ bot_id: bot, blocks }) => bot !== undefined && JSON.stringify(blocks).includes(JSON.stringify(value)),
    );
    return found && { channel, ts: found.ts };
  }

  async reply(asker: Asker, notice: Notice, audience: 'channel' | 'asker'): Promise<void> {
    const { responseUrl, channel, user, thread } = asker;
    if (responseUrl !== undefined && this.isSlacks(responseUrl)) {
      const how = { response_type: audience === 'channel' ? 'in_channel' : 'ephemeral', replace_original: false };
      const send = (message: SlackMessage): Promise<void> =>
        respond(responseUrl, { ...how, thread_ts: thread, ...message, ...literal });
      const result = await HopError.caught(shrinking(notice, send));
      // The address lasts half an hour and five uses. The Web API still works wherever the bot is a member.
      if (!(result instanceof HopError)) return;
    }
    if (audience === 'channel') {
      await this.post(asker, notice);
      return;
    }
    await shrinking(notice, (message) =>
      this.api.call('chat.postEphemeral', { channel, user, thread_ts: thread, ...message, parse: 'none' }, z.unknown()),
    );
  }

  readFile(id: string): Promise<Upload> {
    return readSlackFile(this.api, id);
  }

  private isSlacks(url: string): boolean {
    return URL.canParse(url) && [...SLACK_HOOKS, new URL(this.api.options.apiUrl).origin].includes(new URL(url).origin);
  }
}
