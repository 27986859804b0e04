import { join } from 'node:path';
import { botConfigSchema } from '../../config/bot';
import { loadConfig } from '../../config/load';
import { localSecrets } from '../../local/secrets';
import { HopError } from '../../ports/hop-error';
import { noLog as log } from '../../ports/runtime';
import { SlackApi } from '../../slack/api';
import { SlackChat } from '../../slack/chat';
import { viewOf } from '../../views';
import { toMarkdown } from '../../views/draw/markdown';
import { postText } from '../../webhooks/client';
import { paths } from '../init/layout';
import { printProgress } from '../terminal';
import type { SiteFiles } from './files';

/** Tells of a problem wherever the bot's configuration sends alerts and digests. Gives whether anyone was told. */
export async function announce({ folder, bot }: SiteFiles, text: string): Promise<boolean> {
  const { slack, watches, digests, access, webhooks } = loadConfig(bot.path, botConfigSchema);
  const notice = { kind: 'problem', text } as const;
  const posts: Promise<unknown>[] = webhooks.map(({ url }) => postText(localSecrets, url, toMarkdown(viewOf(notice))));
  if (slack) {
    // What a deploy put in Parameter Store is still in its file here.
    const reference = slack.botToken.startsWith('ssm:') ? `file:${join(folder, paths.botToken)}` : slack.botToken;
    const chat = new SlackChat(new SlackApi({ apiUrl: slack.apiUrl, token: () => localSecrets.get(reference), log }));
    const subscribed = [...watches, ...digests].map(({ channel }) => channel);
    const channels =
      subscribed.length > 0 ? subscribed : access.flatMap(({ look }) => look?.channels ?? []).slice(0, 1);
    posts.push(...[...new Set(channels)].map((channel) => chat.post({ channel }, notice)));
  }
  const results = await Promise.all(posts.map((post) => HopError.caught(post)));
  const failures = results.filter((result) => result instanceof HopError);
  for (const { message } of failures) printProgress(`Could not pass that on. ${message}`);
  return failures.length < results.length;
}
