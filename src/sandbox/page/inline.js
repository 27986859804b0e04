import { element } from './element.js';

/**
 * The names of people and channels, by id.
 * @type {Map<string, string>}
 */
export const names = new Map();

const emojis = new Map(
  Object.entries({
    red_circle: '🔴',
    large_orange_circle: '🟠',
    large_yellow_circle: '🟡',
    large_green_circle: '🟢',
    large_blue_circle: '🔵',
    white_circle: '⚪',
    white_check_mark: '✅',
    warning: '⚠️',
    x: '❌',
    hourglass_flowing_sand: '⏳',
  }),
);

/** @param {string} name */
export const emoji = (name) => emojis.get(name) ?? `:${name}:`;

/**
 * @param {'@' | '#'} sign
 * @param {string} id
 */
export const mention = (sign, id) => element('span', { className: 'mention' }, sign, names.get(id) ?? id);

/** @param {string} url */
export function link(url, label = url) {
  // A link to a message stays in this page.
  const [, message] = /^https:\/\/slack\.com\/archives\/\w+\/(p\d+)/.exec(url) ?? [];
  if (message) return element('a', { href: `#${message}` }, label);
  if (!/^(https?|mailto):/i.test(url)) return label;
  return element('a', { href: url, target: '_blank', rel: 'noopener noreferrer' }, label);
}

/** @param {Date} date */
export const timeOfDay = (date) => date.toLocaleTimeString([], { hour: 'numeric', minute: '2-digit' });

/**
 * Fills in one of Slack's date formats, such as `{date_short} at {time}`, in the reader's time zone.
 * @param {number} seconds
 * @param {string} format
 */
export function formatDate(seconds, format) {
  const date = new Date(seconds * 1000);
  if (Number.isNaN(date.getTime())) return format;
  return format.replace(/\{(\w+)\}/g, (whole, token) => datePart(date, token) ?? whole);
}

const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });

/**
 * @param {Date} date
 * @param {string} token
 */
function datePart(date, token) {
  if (token === 'time') return timeOfDay(date);
  if (token === 'time_secs') return date.toLocaleTimeString();
  if (token === 'date_num') return date.toLocaleDateString('en-CA');
  if (token === 'ago') return ago(date);
  if (!token.startsWith('date')) return undefined;
  const days = Math.round((new Date(date).setHours(0, 0, 0, 0) - new Date().setHours(0, 0, 0, 0)) / 86_400_000);
  if (token.endsWith('_pretty') && Math.abs(days) <= 1) return relative.format(days, 'day');
  if (token.includes('short')) return date.toLocaleDateString([], { dateStyle: 'medium' });
  return date.toLocaleDateString([], { dateStyle: token.includes('long') ? 'full' : 'long' });
}

/** @param {Date} date */
function ago(date) {
  const minutes = Math.round((date.getTime() - Date.now()) / 60_000);
  if (Math.abs(minutes) < 60) return relative.format(minutes, 'minute');
  if (Math.abs(minutes) < 1440) return relative.format(Math.round(minutes / 60), 'hour');
  return relative.format(Math.round(minutes / 1440), 'day');
}
