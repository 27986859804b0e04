import { DAY, HOUR, MINUTE, SECOND } from './time';

const sizes: Partial<Record<string, number>> = { s: SECOND, m: MINUTE, h: HOUR, d: DAY };

const PART = /(\d{1,5}(?:\.\d{1,3})?) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?) ?/gy;

/** `90s`, `1h30m`, `1h 30m` or `2 days`, in milliseconds. */
export function parseSpan(text: string): number | undefined {
  const parts = [...text.toLowerCase().matchAll(PART)];
  if (parts.length === 0 || parts.map(([whole]) => whole).join('').length !== text.length) return undefined;
  return parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (sizes[unit.charAt(0)] ?? 0), 0);
}
