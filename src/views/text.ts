import type { People } from '../operations/settings';

/** A run of text in one style. None is ever read as markup, whoever wrote it. */
export type StyledText =
  | { readonly style: 'plain' | 'bold' | 'code'; readonly text: string }
  | { readonly style: 'block'; readonly text: string }
  | { readonly style: 'person' | 'group' | 'channel'; readonly id: string }
  /** To one of the bot's own messages. Its address is ours, and never a model's text. */
  | { readonly style: 'link'; readonly url: string; readonly label: string }
  | { readonly style: 'moment'; readonly ms: number; readonly format: string };

/** A bare string is plain. */
export type TextPart = string | StyledText;

/** Parts that are `undefined` or `false` are left out, so that a caller can write conditions in place. */
export type Parts = readonly (TextPart | Parts | undefined | false)[];

export const bold = (text: string): TextPart => ({ style: 'bold', text });
export const code = (text: string): TextPart => ({ style: 'code', text });
export const codeBlock = (lines: readonly string[]): TextPart => ({ style: 'block', text: lines.join('\n') });

const idOf = (text: string): string => text.replace(/\W/g, '');

export const person = (user: string): TextPart => ({ style: 'person', id: idOf(user) });

export const channelLink = (channel: string): TextPart => ({ style: 'channel', id: idOf(channel) });

export function messageLink(
  label: string,
  { channel, ts, thread }: { channel: string; ts: string; thread?: string },
): TextPart {
  const url = new URL(`https://slack.com/archives/${idOf(channel)}/p${idOf(ts)}`);
  if (thread !== undefined) url.searchParams.set('thread_ts', thread);
  return { style: 'link', url: url.href, label };
}

/** Slack shows it in each reader's own time zone, in this `format`. Elsewhere it is in UTC. */
export function moment(ms: number, format = '{date_short_pretty} at {time}'): TextPart {
  return { style: 'moment', ms, format };
}

export function joined(items: Parts, separator: string): Parts {
  return items
    .filter((item) => item !== undefined && item !== false)
    .map((item, index) => [index > 0 && separator, item]);
}

export function labelled(label: string, text: string | undefined): Parts | false {
  return text !== undefined && text !== '' && [bold(`${label}:`), ` ${text}`];
}

const MAX_MENTIONS = 10;

export function mentions({ users, groups }: People): TextPart[] {
  const ofGroups = groups.map((group): TextPart => ({ style: 'group', id: idOf(group) }));
  return [...ofGroups, ...users.map(person)].slice(0, MAX_MENTIONS);
}

export function people(whom: People): Parts {
  const all = mentions(whom);
  return all.length > 0 ? joined(all, ' or ') : ['whoever runs juju-check'];
}

/** Drops terminal escapes' control characters, and the marks that reverse or hide text. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu, '');
}

export const flat = (text: string): string => text.replace(/\s+/g, ' ').trim();

function isPart(item: TextPart | Parts): item is TextPart {
  return !Array.isArray(item);
}

/** `clean` is applied to each run's text. */
export function runsOf(parts: Parts, clean = printable): StyledText[] {
  return parts.flatMap((item): StyledText[] => {
    if (item === undefined || item === false) return [];
    if (!isPart(item)) return runsOf(item, clean);
    const run: StyledText = typeof item === 'string' ? { style: 'plain', text: item } : item;
    if (!('text' in run)) return [run];
    return run.text === '' ? [] : [{ ...run, text: clean(run.text) }];
  });
}

export function utcTime(ms: number): string {
  return `${new Date(ms).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

/** A run as it reads outside Slack, where a person or a channel has only an id. */
export function wordsOf(run: StyledText): string {
  if ('text' in run) return run.text;
  if (run.style === 'link') return run.url;
  return run.style === 'moment' ? utcTime(run.ms) : run.id;
}
