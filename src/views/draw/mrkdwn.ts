// Slack's text objects.
import type { MrkdwnElement, PlainTextElement } from '@slack/web-api';
import { shorten } from '../../text/wording';
import { flat, printable, runsOf, utcTime, type Parts, type StyledText } from '../text';

const MAX_TEXT = 3000;

export function escape(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** Mrkdwn has no escape for its own marks, nor for an emoji's name. */
const MARKS = /[*~`]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=[a-z][\w+-]{0,40}:)/gu;
const lookalikes: Partial<Record<string, string>> = { '*': '∗', '~': '∼', '`': 'ˋ', _: 'ˍ', ':': '∶' };

const hasMarks = (text: string): boolean => text.search(MARKS) >= 0;
const withoutMarks = (text: string, marks: RegExp): string => text.replace(marks, (mark) => lookalikes[mark] ?? '');
const asCode = (text: string): string => `\`${escape(withoutMarks(text, /`/g))}\``;

/** Marks mean nothing in code, so a quotation or a word that has one is set as code. */
function literal(text: string): string {
  if (!hasMarks(text)) return escape(text);
  return text.replace(/“([^“”\n]{1,1000})”(?![\p{L}\p{N}*~_])|\S+/gu, (piece, quotation: string | undefined) => {
    if (!hasMarks(piece)) return escape(piece);
    if (quotation !== undefined) return `“${asCode(quotation)}”`;
    const word = piece.startsWith(':') ? piece : piece.replace(/[.,:;]$/, '');
    return asCode(word) + piece.slice(word.length);
  });
}

/** A mention, a date or a link, which only mrkdwn can show. */
function tokenOf(run: StyledText): string | undefined {
  if (run.style === 'moment') {
    return `<!date^${Math.floor(run.ms / 1000)}^${run.format}|${utcTime(run.ms)}>`;
  }
  if (run.style === 'link') return `<${escape(run.url)}|${escape(run.label)}>`;
  return 'id' in run ? `<${{ person: '@', channel: '#', group: '!subteam^' }[run.style]}${run.id}>` : undefined;
}

function toMrkdwn(run: StyledText): string {
  if (!('text' in run)) return tokenOf(run) ?? '';
  switch (run.style) {
    case 'plain':
      return literal(run.text);
    case 'bold':
      // A star would end the bold, even in code.
      return `*${literal(withoutMarks(flat(run.text), /\*/g))}*`;
    case 'code':
      return asCode(flat(run.text));
    case 'block':
      return `\`\`\`${escape(withoutMarks(run.text, /`/g))}\`\`\``;
  }
}

/** Whether mrkdwn can show every character of it. */
export function isExact(parts: Parts): boolean {
  return runsOf(parts).every((run) => !('text' in run) || !run.text.includes('`'));
}

/**
 * Escaped, verbatim mrkdwn where that shows the text exactly, and otherwise plain text, which gives up the styles.
 * Beside a mention or a date, where it must be mrkdwn, a backtick becomes a look-alike.
 */
export function textOf(parts: Parts): MrkdwnElement | PlainTextElement {
  const runs = runsOf(parts);
  const mrkdwn = runs.map(toMrkdwn).join('');
  const wanted = runs.some(tokenOf) || isExact(parts);
  if (wanted && mrkdwn.length <= MAX_TEXT && mrkdwn.trim() !== '') {
    return { type: 'mrkdwn', text: mrkdwn, verbatim: true };
  }
  return plainText(runs.map((run) => ('text' in run ? run.text : tokenOf(run))).join(''), MAX_TEXT);
}

export function plainText(text: string, most: number): PlainTextElement {
  return { type: 'plain_text', text: shorten(printable(text).trim() || '…', most), emoji: false };
}

/** For a notification: one escaped line, in which a bare `@here` or address is broken by an invisible joiner. */
export function notificationOf(parts: Parts): string {
  const disarm = (text: string): string => escape(shorten(text, 300)).replace(/@|:(?=\/\/)/g, '$&\u2060');
  const line = runsOf(parts).map((run) => ('text' in run ? disarm(run.text) : tokenOf(run)));
  return line.join('').replace(/\s+/g, ' ');
}
