import type { Notice } from '../operations/notices';
import { isWebhook, webhookOf } from '../operations/settings';
import type { Chat, Directory } from '../ports/chat';
import { HopError } from '../ports/hop-error';
import type { Secrets } from '../ports/runtime';
import { viewOf } from '../views';
import { toMarkdown } from '../views/draw/markdown';
import { postText } from './client';

export interface Messaging {
  readonly chat: Chat<Notice>;
  readonly directory: Directory;
}

/** For what was set up in Slack before it was taken out of the configuration. */
function noSlack(): Promise<never> {
  const next = 'Put `slack` back in the configuration.';
  return Promise.reject(new HopError({ hop: 'slack', fault: 'forbidden', problem: 'Slack is not configured.', next }));
}

const withoutSlack: Messaging = {
  chat: { post: noSlack, update: noSlack, findAlert: noSlack, reply: noSlack, readFile: noSlack },
  directory: { person: noSlack, channel: noSlack, groupMembers: noSlack },
};

/** Makes each webhook a channel beside Slack's. It has no threads, and what it was sent cannot be edited or read. */
export function withWebhooks(secrets: Secrets, { chat, directory }: Messaging = withoutSlack): Messaging {
  return {
    chat: {
      async post(place, notice) {
        const reference = webhookOf(place.channel);
        if (reference === undefined) return chat.post(place, notice);
        await postText(secrets, reference, toMarkdown(viewOf(notice)));
        return { channel: place.channel, ts: '' };
      },
      update: (message, notice) => (isWebhook(message.channel) ? Promise.resolve() : chat.update(message, notice)),
      findAlert: (channel, ...rest) =>
        isWebhook(channel) ? Promise.resolve(undefined) : chat.findAlert(channel, ...rest),
      reply: (...words) => chat.reply(...words),
      readFile: (id) => chat.readFile(id),
    },
    directory: {
      ...directory,
      channel: (id) => (isWebhook(id) ? Promise.resolve({ externallyShared: false }) : directory.channel(id)),
    },
  };
}
