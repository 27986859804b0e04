import { compareSeverity } from '../../diagnosis/finding';
import { HopError } from '../../ports/hop-error';
import { groupBy } from '../../snapshot/collections';
import type { Model } from '../../snapshot/model';
import { matchesModel } from '../../snapshot/model-pattern';
import { DAY } from '../../text/time';
import { accessOf } from '../access/access';
import { findModels } from '../access/find-model';
import { standInFor } from '../access/standing-orders';
import type { Bot, Request } from '../bot';
import { Refusal } from '../refusal';
import { accountsOf, type IncidentAccount } from './accounts';
import { incidentNamed, incidentsSince, KEPT_DAYS } from './history';
import { hasEnded, type Incident } from './record';

const DEFAULT_SPAN = 7 * DAY;
const PAGE = 10;

export interface IncidentQuery {
  readonly patterns: string[];
  readonly span?: number;
  /** How many to pass over. */
  readonly from?: number;
}

const modelOf = ({ model, pattern = '*' }: Incident): Model => model ?? standInFor(pattern);

/** Open ones first, the worst and oldest at their head, and then the latest to end. */
function inOrder(a: Incident, b: Incident): number {
  if (hasEnded(a) || hasEnded(b)) return (b.endedAt ?? Infinity) - (a.endedAt ?? Infinity);
  return compareSeverity(a.alarm.severity, b.alarm.severity) || a.alarm.since - b.alarm.since;
}

/** The models that one outage hid over the same time are one entry. */
function entryOf({ id, outage, alarm, endedAt }: Incident): string {
  return outage === undefined ? id : [outage, alarm.since, endedAt].join();
}

export async function listIncidents(bot: Bot, request: Request, query: IncidentQuery): Promise<void> {
  const { patterns, span = DEFAULT_SPAN, from = 0 } = query;
  if (span > KEPT_DAYS * DAY) throw new Refusal(`I keep incidents for ${KEPT_DAYS} days.`);
  const now = bot.clock.now();
  const [access, all] = await Promise.all([accessOf(bot, request.asker), incidentsSince(bot.store, now - span, now)]);
  const visible = all.filter((each) => matchesModel(patterns, modelOf(each)) && access.mayLook(modelOf(each)));
  // A mistyped name must not read as a quiet week.
  if (visible.length === 0) await findModels(bot, request, patterns);
  const entries = [...groupBy(visible.sort(inOrder), entryOf).values()];
  const page = entries.slice(from, from + PAGE);
  const accounts = await accountsOf(
    bot,
    access.viewer,
    page.map(([first]) => first),
  );
  const listed = accounts.map((account, index) => ({ ...account, models: page[index]?.length ?? 1 }));
  const open = entries.filter(([first]) => !hasEnded(first)).length;
  const counts = { open, ended: entries.length - open };
  await bot.chat.reply(request.asker, { kind: 'incidents', listed, ...counts, patterns, span, from, now }, 'asker');
}

/** A document is read outside Slack, where a person's id says nothing. */
async function namesIn({ directory }: Bot, { notes, fixes }: IncidentAccount): Promise<Map<string, string>> {
  const signatures = fixes.flatMap(({ confirmed, approved }) => [confirmed ?? [], approved ?? []].flat());
  const users = new Set([...notes.map(({ by }) => by), ...signatures.map(({ user }) => user)]);
  const named = async (user: string): Promise<[string, string]> => {
    const person = await HopError.caught(directory.person(user));
    return [user, person instanceof HopError ? user : (person.name ?? user)];
  };
  return new Map(await Promise.all([...users].map(named)));
}

export async function showIncident(bot: Bot, { asker }: Request, id: string, uuid?: string): Promise<void> {
  const [access, incident] = await Promise.all([accessOf(bot, asker), incidentNamed(bot.store, id, uuid)]);
  const [account] = incident ? await accountsOf(bot, access.viewer, [incident]) : [];
  if (!account) throw new Refusal(`I no longer have that incident: I keep them for ${KEPT_DAYS} days.`);
  access.requireLook(modelOf(account.incident));
  const names = await namesIn(bot, account);
  await bot.chat.reply(asker, { kind: 'incident', account, names, now: bot.clock.now() }, 'asker');
}
