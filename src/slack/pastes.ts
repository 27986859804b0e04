import { modelsNamedIn } from '../operations/access/find-model';
import type { Bot, Request } from '../operations/bot';
import { Refusal } from '../operations/refusal';
import { checkPaste, type Paste } from '../operations/reports/paste';
import type { JobOf } from '../ports/job';
import type { Command } from './grammar';
import { pointsElsewhere } from './grammar-words';
import { unescapeSlack, withoutMentions } from './unescape';

/** Slack cuts a message's text here, and tells only its sender. */
const SLACK_CUTS_AT = 40_000;
const CUT = 'Slack cuts a message at 40,000 characters, and this one reaches that. Send the status as a snippet.';

type Files = JobOf<'paste'>['files'];

/** A file from another organisation comes with no type, and may be text. */
function textFiles(files: Files = []): string[] {
  return files.filter(({ mimetype = '' }) => !/^(?:image|video|audio)\//.test(mimetype)).map(({ id }) => id);
}

const plain = (text: string): string => unescapeSlack(withoutMentions(text));

function pasteOf(bot: Bot, text: string, files: Files): Pick<Paste, 'text' | 'files' | 'cut'> | undefined {
  const status = bot.statusIn(plain(text));
  const ids = textFiles(files);
  if (status !== undefined) return { text: status, files: ids, cut: text.length >= SLACK_CUTS_AT ? CUT : undefined };
  return ids.length > 0 ? { text: '', files: ids } : undefined;
}

/** "Check this status", on any message. */
export function checkShortcut(bot: Bot, request: Request, { ts, text, files, asker }: JobOf<'paste'>): Promise<void> {
  const paste = pasteOf(bot, text, files);
  if (!paste && files?.length) throw new Refusal('I cannot read a picture. Send the status as text or as a snippet.');
  return checkPaste(bot, request, {
    text: plain(text),
    files: [],
    ...paste,
    thread: asker.thread ?? ts,
    isPublic: true,
  });
}

async function asksNothingElse(bot: Bot, request: Request, command: Command): Promise<boolean> {
  if (command.verb === 'model') return (await modelsNamedIn(bot, request, [command.name])).named.length === 0;
  if (command.verb === 'explain') return command.words.length === 0 || pointsElsewhere(command.words);
  return command.verb === 'sentence' || (command.verb === 'help' && command.topic === undefined);
}

/** Diagnoses the status that came with a command, unless the words ask for something else. Says whether it did. */
export async function checkMessage(
  bot: Bot,
  request: Request,
  job: JobOf<'command'>,
  command: Command,
): Promise<boolean> {
  const { message = { text: job.text }, asker } = job;
  const paste = pasteOf(bot, message.text, message.files);
  // A note and the reason for maintenance are free text, and may quote anything.
  if (!paste || command.verb === 'maintenance' || command.verb === 'note') return false;
  if (bot.statusIn(plain(job.text)) === undefined && !(await asksNothingElse(bot, request, command))) return false;
  await checkPaste(bot, request, { ...paste, thread: asker.thread ?? message.ts, isPublic: message.ts !== undefined });
  return true;
}
