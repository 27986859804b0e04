import type { ExpiringRow } from '../operations/digests/certificates';
import type { Digest } from '../operations/digests/compose';
import type { NoticeOf } from '../operations/notices';
import type { Fault } from '../operations/surveys/shared-faults';
import { fullName, type Model } from '../snapshot/model';
import { HOUR } from '../text/time';
import { count, duration, listOf } from '../text/wording';
import { SLASH_COMMAND } from './command';
import { asManyAsFit, context, lines, message, section, type Blocks, type Message } from './blocks';
import { faultRow, faultText, headlineWithHidden, namerFor, unprovenRows, unreadRow } from './tally';
import { bold, code, joined, moment, person, type Parts } from './text';

/** A digest is read only if it is short. The thread has the rest. */
const MAX_ROWS = 10;

interface DigestSection {
  readonly title: string;
  readonly total: number;
  readonly rows: readonly Parts[];
  readonly note?: string | false;
}

function part<Item>(title: string, items: readonly Item[], row: (item: Item) => Parts): DigestSection {
  return { title, total: items.length, rows: items.slice(0, MAX_ROWS).map(row) };
}

function partBlocks({ title, total, rows, note }: DigestSection, most: number): Blocks {
  if (total === 0 && !note) return [];
  const shown = rows.slice(0, most);
  const rest = [total > shown.length && `…and ${total - shown.length} more`, note]
    .filter(Boolean)
    .map((text) => [text]);
  return lines([[bold(title)], ...shown, ...rest]);
}

function expiringRow({ model, holders, endsAt, byHand }: ExpiringRow, now: number): Parts {
  const whose =
    holders === undefined ? [bold(model.controller), ': the controller'] : [bold(fullName(model)), `: ${holders}`];
  const left = duration(Date.parse(endsAt) - now);
  return [
    whose,
    ` · ${endsAt.slice(0, 10)}, in ${left} · ${byHand ? 'a person must renew it' : 'its charm should renew it'}`,
  ];
}

function fullNames(models: readonly Model[], most: number): string {
  return listOf(
    models.map((model) => fullName(model)),
    most,
  );
}

function risksPart({ risks, untoldRisks }: Digest): DigestSection {
  return {
    ...part('Risks, said only once', risks, ({ models, text }) => [bold(fullNames(models, 3)), `: ${text}`]),
    note: untoldRisks > 0 && `…and ${untoldRisks} more, in later digests`,
  };
}

function partsOf(digest: Digest): DigestSection[] {
  const { at, fresh, worse, unread, open, oldWarnings, fixed, ailing } = digest;
  const nameOf = namerFor([...ailing.map(({ model }) => model), ...fixed.flatMap(({ models }) => models)]);
  // A daily digest can come a few minutes early, which should not make three days read as two.
  const age = (since: number): string => duration(at - since > 12 * HOUR ? at - since + HOUR : at - since);
  const withAge = (fault: Fault): Parts => [faultRow(fault, nameOf), ` · open ${age(fault.since)}`];
  return [
    part('New', fresh, (fault) => faultRow(fault, nameOf)),
    part('Worse', worse, withAge),
    part('Not checked', unread, unreadRow),
    {
      ...part('Still open', open, withAge),
      note: oldWarnings > 0 && `${count(oldWarnings, 'warning')} older than a week`,
    },
    part('Fixed', fixed, (fault) => ['✅ ', faultText(fault, nameOf)]),
    part('No alarm, but not known to be healthy', unprovenRows(digest), (row) => row),
    part('Certificates that end within 30 days', digest.expiring, (row) => expiringRow(row, at)),
  ];
}

function trendLine(trend: NonNullable<Digest['trend']>): string | undefined {
  const { fresh, worse, same, better, fixed, snoozed, unsnoozed } = trend;
  const stayed = worse + same + better;
  const [before, now] = [stayed + fixed + snoozed, stayed + fresh + unsnoozed];
  if (before + now === 0) return undefined;
  const direction = now > before ? `up from ${before}` : now < before ? `down from ${before}` : 'as before';
  const changes = Object.entries({ new: fresh, worse, better, fixed, snoozed, 'no longer snoozed': unsnoozed }).filter(
    ([, amount]) => amount > 0,
  );
  const details = changes.map(([what, amount]) => `${amount} ${what}`).join(', ') || 'no change';
  return `Since the last digest: ${count(now, 'problem')}, ${direction} (${details}).`;
}

export function digestView({ digest, grantedOnly }: NoticeOf<'digest'>, budget: number): Message {
  const { ailing, detailed, vanished, withheld } = digest;
  const headline = headlineWithHidden(
    digest,
    withheld > 0 && `${count(withheld, 'model')} may no longer be shown here`,
  );
  const parts = partsOf(digest);
  const which = ailing.length > detailed.length ? ` for the worst ${detailed.length}` : '';
  const trend = digest.trend && trendLine(digest.trend);
  return message(
    headline,
    asManyAsFit(Array.from({ length: MAX_ROWS }), budget, ({ length }) => [
      section(headline),
      ...parts.flatMap((each) => partBlocks(each, length)),
      vanished.length > 0 && section(bold('Vanished'), `\n${fullNames(vanished, MAX_ROWS)}`),
      ...partBlocks(risksPart(digest), MAX_ROWS),
      parts.some(({ total }) => total > length) && context(code(`${SLASH_COMMAND} all`), ' lists every open problem.'),
      trend !== undefined && context(trend),
      detailed.length > 0 && context(`Details and fixes${which} are in the thread.`),
      grantedOnly &&
        context('This covers only the models that have been granted to juju-check. A new one is left out until it is.'),
    ]),
  );
}

export function subscriptionView({ subscription, hidden = 0, next, fresh }: NoticeOf<'subscription'>): Message {
  if (!subscription) {
    const text = ['This channel has no digest. Start one with ', code(`${SLASH_COMMAND} digest daily 09:00`), '.'];
    return message(text, [section(text)]);
  }
  const { models, days, at, timeZone, by } = subscription;
  const origin = by === undefined ? ['the configuration'] : [person(by)];
  const text = [
    fresh ? ['📬 ', origin, ' subscribed this channel to a digest of '] : 'This channel gets a digest of ',
    joined([...models.map(code), hidden > 0 && 'models that you may not look at'], ', '),
    `, ${days === 'daily' ? 'daily' : 'on weekdays'} at ${at} ${timeZone}`,
    !fresh && [', set by ', origin],
    '.',
    next !== undefined && [' Next: ', moment(next), '.'],
  ];
  return message(text, [section(text)]);
}
