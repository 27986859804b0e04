import { IANAZone } from 'luxon';

export interface DigestWords {
  readonly days: 'daily' | 'weekdays';
  /** `HH:MM`. */
  readonly at: string;
  readonly timeZone?: string;
  readonly patterns: string[];
}

const TIME = /^(\d{1,2})(?:[:.](\d{2}))?(am|pm)?$/i;

/** `09:00`, `9`, `9am` or `5.30pm`, as `HH:MM`. */
function parseTime(word: string): string | undefined {
  const [, hourText, minute = '00', half] = TIME.exec(word) ?? [];
  const hour = Number(hourText);
  if (Number(minute) > 59 || !(half === undefined ? hour <= 23 : hour >= 1 && hour <= 12)) return undefined;
  const ofDay = half === undefined ? hour : (hour % 12) + (half.toLowerCase() === 'pm' ? 12 : 0);
  return `${String(ofDay).padStart(2, '0')}:${minute}`;
}

/** These are ambiguous, and know nothing of daylight saving: to the time zone library, BST is Bangladesh. */
const ZONE_ABBREVIATION = /^([ecmp][sd]t|[cew]es?t|ae[sd]t|[bij]st|(utc|gmt)[+-][\d:]+)$/i;

/** `OWNER/NAME` has a slash too, so a zone is told by its region, and a mistyped one is an error, not a model. */
function looksLikeZone(word: string): boolean {
  return /^(utc$|gmt$|(africa|america|antarctica|arctic|asia|atlantic|australia|canada|etc|europe|indian|pacific|us)\/)/i.test(
    word,
  );
}

/** The words may come in any order. A string is what is wrong with them. */
export function parseDigestWords(typed: readonly string[]): DigestWords | string {
  const words = typed
    .join(' ')
    .replace(/(\d) (am|pm)\b/gi, '$1$2')
    .split(' ')
    .filter((word) => !/^(at|in|for)$/i.test(word));
  const dayWords = words.filter((word) => /^(daily|weekdays?)$/i.test(word));
  const times = words.filter((word) => TIME.test(word));
  const zones = words.filter((word) => looksLikeZone(word) || ZONE_ABBREVIATION.test(word));
  const at = times.length === 1 ? parseTime(times[0] ?? '') : undefined;
  if (dayWords.length !== 1 || at === undefined || zones.length > 1) {
    return 'Say daily or weekdays and one time of day, as in "digest daily 09:00 Europe/London prod-*".';
  }
  const [zone] = zones;
  if (zone !== undefined && (ZONE_ABBREVIATION.test(zone) || !IANAZone.isValidZone(zone))) {
    return `I do not know the time zone "${zone}". Use a name such as Europe/London.`;
  }
  const patterns = words.filter((word) => ![...dayWords, ...times, ...zones].includes(word));
  return {
    days: dayWords[0]?.toLowerCase() === 'daily' ? 'daily' : 'weekdays',
    at,
    timeZone: zone && new Intl.DateTimeFormat('en', { timeZone: zone }).resolvedOptions().timeZone,
    patterns: patterns.length > 0 ? patterns : ['*'],
  };
}
