import * as z from 'zod';
import { exchange, TooLargeError } from '../http/exchange';
import type { Upload } from '../ports/chat';
import { HopError, type HopFailure } from '../ports/hop-error';
import { SLACK_TIMEOUT_MS, slackUnreachable, type SlackApi } from './api';

/** More than the JSON status of a model with 15,000 units. */
export const MAX_FILE_BYTES = 8 * 1024 * 1024;

const SLACK_ORIGIN = /^https:\/\/(?:files(?:-origin)?\.slack(?:-gov)?|slack-files)\.com$/;
const MAX_REDIRECTS = 3;
const USE_THE_CLI = 'Or save it, and run juju-check file on it.';

const infoSchema = z.object({
  file: z.object({
    name: z.string().default(''),
    size: z.number().default(0),
    url_private: z.string().default(''),
    url_private_download: z.string().optional(),
  }),
});

function cannotRead(fault: HopFailure['fault'], why: string, next: string): HopError {
  return new HopError({
    hop: 'slack',
    fault,
    problem: `I cannot read that file: ${why}.`,
    next: `${next} ${USE_THE_CLI}`,
  });
}

const lacksScope = (): HopError =>
  cannotRead(
    'unauthorized',
    'my Slack app lacks the scope files:read',
    "Add it on the app's OAuth & Permissions page, and reinstall the app.",
  );

const tooLarge = (): HopError =>
  cannotRead(
    'too-large',
    `it is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`,
    'Send the table, which is smaller, or a .tar.gz.',
  );

/** The bot's token goes with the request, and a linked file's address is whatever its owner gave. */
function isSlacks(api: SlackApi, url: string): boolean {
  const origin = URL.canParse(url) ? new URL(url).origin : '';
  return SLACK_ORIGIN.test(origin) || origin === new URL(api.options.apiUrl).origin;
}

async function describe(api: SlackApi, id: string): Promise<{ name: string; url: string }> {
  const info = await HopError.caught(api.call('files.info', { file: id }, infoSchema));
  if (info instanceof HopError) {
    const { code = '' } = info.failure;
    if (code === 'missing_scope') throw lacksScope();
    if (!['not_visible', 'access_denied', 'file_not_found', 'file_deleted'].includes(code)) throw info;
    throw cannotRead('not-found', 'it is gone, or in a channel that I am not in', 'Invite me: /invite @juju-check.');
  }
  const { name, size, url_private: shown, url_private_download: url = shown } = info.file;
  if (size > MAX_FILE_BYTES) throw tooLarge();
  if (isSlacks(api, url)) return { name, url };
  throw cannotRead('refused', 'it is kept outside Slack', 'Send it as a snippet.');
}

/** On Enterprise Grid, Slack redirects to another of its hosts, which wants the token again. */
async function download(api: SlackApi, address: string): Promise<Uint8Array> {
  const request = {
    headers: { authorization: `Bearer ${await api.options.token()}` },
    signal: AbortSignal.timeout(SLACK_TIMEOUT_MS),
    maxBytes: MAX_FILE_BYTES,
    repeatable: true,
  };
  let url = address;
  for (let redirects = 0; redirects <= MAX_REDIRECTS && isSlacks(api, url); redirects++) {
    const { status, headers, body } = await exchange(url, request);
    if (status === 429 || status >= 500) throw slackUnreachable('the request for a file');
    // Slack refuses with its sign-in page, or a redirect to it.
    if (status === 200 && !headers['content-type']?.startsWith('text/html')) return body;
    if (headers.location === undefined) break;
    url = new URL(headers.location, url).href;
  }
  throw cannotRead('forbidden', 'Slack would not hand it over', 'Paste it as text.');
}

/** A snippet or an upload, from Slack's own hosts only. */
export async function readSlackFile(api: SlackApi, id: string): Promise<Upload> {
  const { name, url } = await describe(api, id);
  const content = await download(api, url).catch((error: unknown) => {
    if (error instanceof TooLargeError) throw tooLarge();
    throw error instanceof HopError ? error : slackUnreachable('the request for a file');
  });
  return { name, content };
}
