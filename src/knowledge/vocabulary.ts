import { knowledge } from 'virtual:knowledge';
import { memoized } from '../snapshot/collections';
import type { State } from '../snapshot/status';
import { DAY } from '../text/time';
import { matchStatus, type Match } from './matcher';
import type { StatusRule } from './schema';

const everywhere = memoized((pattern: string) => new RegExp(pattern, 'gi'));

const END_DATE = /\b(?:expires|expiring|expiry|valid until):?(?: on| at)? (\d{4}-\d\d-\d\d)/gi;

/** A pattern cannot compare a date with today, so the date becomes a number of days. */
function withDaysLeft(message: string, now: string | undefined): string {
  return message.replace(END_DATE, (whole, date: string) => {
    const days = Math.ceil((Date.parse(date) - Date.parse(now ?? '')) / DAY);
    return Number.isNaN(days) ? whole : days < 0 ? 'expired ' : `expires in ${days} days `;
  });
}

/** The vocabulary's rule for what is left of a message, once the phrases that only sound alarming are taken out. */
export function matchVocabulary({ value, message }: State, now: string | undefined): Match<StatusRule> | undefined {
  const whole = withDaysLeft(message, now);
  const match = matchStatus(knowledge.vocabulary, { value, message: whole });
  if (!match) return undefined;
  const left = knowledge.harmless
    .filter(({ when: { status } }) => status?.some((each) => each === value) ?? true)
    .reduce((text, { when }) => text.replace(everywhere(when.message), '…'), whole);
  return left === whole ? match : matchStatus(knowledge.vocabulary, { value, message: left });
}
