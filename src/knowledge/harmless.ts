import { knowledge } from 'virtual:knowledge';
import { memoized } from '../snapshot/collections';
import type { State } from '../snapshot/status';
import { DAY } from '../text/time';

const everywhere = memoized((pattern: string) => new RegExp(pattern, 'gi'));

const END_DATE = /\b(?:expires|expiring|expiry|valid until):?(?: on| at)? (\d{4}-\d\d-\d\d)/gi;

/** A pattern cannot compare a date with today, so the date becomes a number of days. */
function withDaysLeft(message: string, now: string | undefined): string {
  return message.replace(END_DATE, (whole, date: string) => {
    const days = Math.ceil((Date.parse(date) - Date.parse(now ?? '')) / DAY);
    return Number.isNaN(days) ? whole : days < 0 ? 'expired ' : `expires in ${days} days `;
  });
}

/** What is left of a message for the vocabulary to judge, once the phrases that only sound alarming are taken out. */
export function withoutHarmlessPhrases({ value, message }: State, now: string | undefined): string {
  return knowledge.harmless
    .filter(({ when: { status } }) => status?.some((each) => each === value) ?? true)
    .reduce((text, { when }) => text.replace(everywhere(when.message), '…'), withDaysLeft(message, now));
}
