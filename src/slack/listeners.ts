import { createHash, randomUUID } from 'node:crypto';
import type { App } from '@slack/bolt';
import * as z from 'zod/mini';
import type { JobOf } from '../ports/job';
import type { Queue } from '../ports/queue';
import type { Clock, Log } from '../ports/runtime';
import { SLASH_COMMAND } from '../views/command';
import { opensNote } from './grammar-words';

/** What the app's manifest must declare. */
export const surfaces = { command: SLASH_COMMAND, event: 'app_mention', shortcut: 'check_status' } as const;

export const MAX_COMMAND_LENGTH = 1000;

/** Past the 40,000 at which Slack cuts a message, with room for its escapes, and within what a job may hold. */
const MAX_MESSAGE_LENGTH = 60_000;

/** As many as Slack lets a message have. */
const MAX_FILES = 10;

const text = z.string();
const optionalText = z.optional(z.string());
const withId = z.object({ id: text });
const files = z.optional(z.array(z.object({ id: text, mimetype: optionalText })));

const commandSchema = z.object({
  team_id: text,
  user_id: text,
  channel_id: text,
  text: z._default(text, ''),
  response_url: optionalText,
  trigger_id: optionalText,
});

const interactionSchema = z.object({
  team: z.nullish(withId),
  user: z.object({ id: text, team_id: optionalText }),
  channel: z.optional(withId),
  container: z.optional(z.object({ channel_id: optionalText, thread_ts: optionalText })),
  message: z.optional(z.object({ ts: optionalText, thread_ts: optionalText, text: optionalText, files })),
  actions: z.optional(z.array(z.object({ action_id: text, value: optionalText, action_ts: optionalText }))),
  response_url: optionalText,
  trigger_id: optionalText,
});

const mentionSchema = z.object({
  team_id: text,
  authorizations: z.optional(z.array(z.object({ user_id: optionalText }))),
  event: z.object({
    user: text,
    user_team: optionalText,
    channel: text,
    text,
    ts: text,
    thread_ts: optionalText,
    files,
  }),
});

type AskedJob = JobOf<'command' | 'click' | 'paste'>;
type Request<Asked = AskedJob> = Asked extends AskedJob ? Omit<Asked, 'requestId' | 'at'> : never;

/** The same for every delivery of one request, since Slack retries events and anyone can replay for five minutes. */
function idOf(body: unknown): string {
  return createHash('sha256').update(JSON.stringify(body)).digest('hex').slice(0, 24);
}

/** One character too many is enough for the worker to refuse it. */
function capped(command: string): string {
  return command.slice(0, MAX_COMMAND_LENGTH + 1);
}

function fromCommand(body: unknown): Request {
  const parsed = commandSchema.parse(body);
  const { team_id: team, user_id: user, channel_id: channel, response_url: responseUrl } = parsed;
  const asker = { team, user, userTeam: team, channel, responseUrl };
  const message = { text: parsed.text.slice(0, MAX_MESSAGE_LENGTH) };
  return { type: 'command', id: idOf(parsed), asker, text: capped(parsed.text), message };
}

/**
 * What follows the bot's name. Words before it, and from the next person's name on, are conversation, but for `watch`
 * and `note`.
 */
function commandIn(message: string, bot = ''): string {
  const rest = message.slice(Math.max(0, message.indexOf(`<@${bot}`)));
  // Mentions are at the odd places.
  const pieces = rest.split(/(<(?:@|!subteam\^)[^<>]*>)/);
  const start = pieces.findIndex((piece, index) => index > 0 && index % 2 === 0 && /[\p{L}\p{N}]/u.test(piece));
  const words = (pieces[start] ?? '').trim().replace(/^[:,]/, '');
  if (opensNote(words)) return [words, ...pieces.slice(start + 1)].join(' ');
  const command = words.replace(/\s(cc|fyi):?$/i, '');
  if (command !== words || !/\bwatch\s/i.test(command)) return command;
  const after = pieces.slice(start + 1);
  const end = after.findIndex((piece, index) => index % 2 === 1 && !/^(?:,|and)?$/.test(piece.trim()));
  return [command, ...after.slice(0, end < 0 ? undefined : end)].join(' ');
}

function fromMention(body: unknown): Request {
  const { team_id: team, authorizations, event } = mentionSchema.parse(body);
  const { user, user_team: userTeam, channel } = event;
  // It starts no thread: Slack does not show a private answer in one that has no replies.
  const asker = { team, user, userTeam, channel, thread: event.thread_ts };
  const command = commandIn(event.text, authorizations?.[0]?.user_id);
  const message = {
    ts: event.ts,
    text: event.text.slice(0, MAX_MESSAGE_LENGTH),
    files: event.files?.slice(0, MAX_FILES),
  };
  return { type: 'command', id: idOf([channel, event.ts]), asker, text: capped(command), message };
}

function fromInteraction(body: unknown): Request {
  const parsed = interactionSchema.parse(body);
  const { user, container, message, actions: [action] = [] } = parsed;
  const thread = message?.thread_ts ?? container?.thread_ts;
  const asker = {
    team: parsed.team?.id ?? user.team_id ?? '',
    user: user.id,
    userTeam: user.team_id,
    channel: parsed.channel?.id ?? container?.channel_id ?? '',
    // A message with replies names itself as its thread, but is read in the channel.
    thread: thread === message?.ts ? undefined : thread,
    responseUrl: parsed.response_url,
  };
  const id = idOf(parsed);
  if (action) return { type: 'click', id, asker, action: action.action_id, value: action.value ?? '' };
  return {
    type: 'paste',
    id,
    asker,
    ts: message?.ts,
    text: message?.text ?? '',
    files: message?.files?.slice(0, MAX_FILES),
  };
}

export interface Intake {
  readonly queue: Queue;
  readonly clock: Clock;
  readonly log: Log;
}

/** Every listener only enqueues: Slack allows three seconds, and on Lambda the answer leaves when a listener returns. */
export function listen(app: App, { queue, clock, log }: Intake): void {
  async function enqueue(request: Request): Promise<void> {
    const requestId = randomUUID();
    const fields = { requestId, type: request.type, user: request.asker.user };
    try {
      await queue.send([{ ...request, requestId, at: clock.now() }]);
      log.info(fields, 'request enqueued');
    } catch (error) {
      log.error({ ...fields, reason: String(error) }, 'request not enqueued');
      throw error;
    }
  }

  app.command(surfaces.command, async ({ body, ack }) => {
    const answer = await enqueue(fromCommand(body)).then(
      () => 'On it…',
      () => 'I could not put your request on my queue, so nothing was done. Try again in a minute.',
    );
    await ack({ response_type: 'ephemeral', text: answer });
  });

  // Left unacknowledged when the queue fails, so that Slack shows the person a warning.
  const interaction = async ({ body, ack }: { body: unknown; ack: () => Promise<void> }): Promise<void> => {
    await enqueue(fromInteraction(body));
    await ack();
  };
  app.action(/./, interaction);
  app.shortcut(surfaces.shortcut, interaction);

  app.event(surfaces.event, async ({ body, event }) => {
    if (event.bot_id === undefined) await enqueue(fromMention(body));
  });
}
