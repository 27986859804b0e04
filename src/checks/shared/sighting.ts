import type { Draft, Facts, Wording } from '../../diagnosis/draft';
import { compareSeverity, type Severity } from '../../diagnosis/finding';
import { compareText, groupBy, sortedNames, type Group } from '../../snapshot/collections';
import { ageOf, type Snapshot } from '../../snapshot/snapshot';
import type { State, Unit } from '../../snapshot/status';
import { statusOfUnit, type ReportedStatus } from '../../snapshot/statuses';
import { earliest } from '../../snapshot/times';
import { count, duration, listOf, quoted, shorten, unitRanges } from '../../text/wording';

const MOST_EVIDENCE = 8;
const MOST_QUOTED = 400;

/** One sign of a fault, on a unit or else on an application. */
export interface Sighting {
  readonly application?: string;
  readonly unit?: Unit;
  /** The status that shows it, where one does. */
  readonly state?: State;
  /** When it began, where its unit's episode does not tell. */
  readonly since?: string;
  readonly severity: Severity;
}

/** What a check makes of a whole group, where that is not just the severity of its worst sighting. */
export type Judgement = Partial<Pick<Facts, 'severity' | 'subjects' | 'machines' | 'variety' | 'whenFolded'>>;

export function subjectOf({ unit, application }: Pick<Sighting, 'unit' | 'application'>): string {
  return unit?.name ?? application ?? '';
}

/** What a status says, without the names and numbers that differ from one model to the next. */
export function varietyOf({ application = '', state }: Pick<Sighting, 'application' | 'state'>): string | undefined {
  return state && `${state.value} ${state.message.slice(0, 100).replaceAll(application, '').replace(/\d+/g, '0')}`;
}

const sinceOf = (group: readonly Sighting[]): string | undefined => earliest(group.map(({ since }) => since));

/** Makes one draft of the sightings that share a key. `describe` and `judge` get them worst first. */
export function report<Match extends Sighting>(
  sightings: readonly Match[],
  keyOf: (match: Match) => string | undefined,
  describe: (group: Group<Match>) => Wording,
  judge: (group: Group<Match>) => Judgement = () => ({}),
): Draft[] {
  const draftOf = (group: Group<Match>): Draft => {
    const {
      severity = group[0].severity,
      variety = varietyOf(group[0]),
      subjects,
      machines,
      whenFolded,
    } = judge(group);
    return {
      severity,
      applications: sortedNames(group.map(({ application }) => application)),
      units: sortedNames(group.map(({ unit }) => unit?.name)),
      variety,
      machines,
      subjects,
      whenFolded,
      word: () => ({ since: sinceOf(group), ...describe(group) }),
      without(explained) {
        const [first, ...rest] = group.filter((match) => !explained.has(subjectOf(match)));
        return draftOf(first ? [first, ...rest] : group);
      },
    };
  };
  const worstFirst = (a: Match, b: Match): number =>
    compareSeverity(a.severity, b.severity) || compareText(subjectOf(a), subjectOf(b));
  return [...groupBy(sightings.toSorted(worstFirst), keyOf).values()].map(draftOf);
}

/** `keystone`, or `glance, keystone and nova`. */
export function applicationsOf(group: readonly Pick<Sighting, 'application'>[]): string {
  return listOf(sortedNames(group.map(({ application }) => application)), 4);
}

/** `machine 2`, or `Machines 0 and 1` at the start of a sentence. */
export function machinesText(ids: readonly string[], word: 'machine' | 'Machine' = 'machine'): string {
  return `${word}${ids.length === 1 ? '' : 's'} ${listOf(ids)}`;
}

/** `mysql/2`, `3 units`, or `the application` where no unit shows the fault. */
export function whoOf(group: readonly Sighting[]): string {
  const [first, ...rest] = sortedNames(group.map(({ unit }) => unit?.name));
  if (first === undefined) return 'the application';
  return rest.length === 0 ? first : count(rest.length + 1, 'unit');
}

/** The same, with its verb: `3 units are`. */
export function whoIs(group: readonly Sighting[], singular = 'is', plural = 'are'): string {
  const several = group.filter(({ unit }) => unit).length > 1;
  return `${whoOf(group)} ${several ? plural : singular}`;
}

/** ` for 20 minutes`, or nothing where the input has no times. */
export function lasting(snapshot: Snapshot, since: string | undefined): string {
  const age = ageOf(snapshot, since);
  return age === undefined || age < 1000 ? '' : ` for ${duration(age)}`;
}

export function stateText({ value, message }: State): string {
  return [value, message && quoted(message, MOST_QUOTED)].filter(Boolean).join(', ');
}

/** A line for each of the first few items, and a count of the rest. */
export function linesOfFirst<Item>(items: readonly Item[], lineOf: (item: Item) => string): string[] {
  if (items.length <= MOST_EVIDENCE) return items.map(lineOf);
  return [...items.slice(0, MOST_EVIDENCE - 1).map(lineOf), `… and ${items.length - MOST_EVIDENCE + 1} more`];
}

export function firstLines(lines: readonly string[]): string[] {
  return linesOfFirst([...new Set(lines)], (line) => line);
}

/** One line for each distinct status, with the units that show it. */
export function statusLines(statuses: readonly ReportedStatus[]): string[] {
  const lines = [...groupBy(statuses, ({ state }) => `${state.value} ${state.message}`).values()].map((alike) => {
    const units = unitRanges(sortedNames(alike.map(({ unit }) => unit?.name)));
    return `${units ? shorten(units, MOST_QUOTED) : `Application ${applicationsOf(alike)}`}: ${stateText(alike[0].state)}`;
  });
  return firstLines(lines);
}

/** The same for the states of these units' agents. */
export function agentLines(units: readonly Unit[]): string[] {
  return statusLines(units.map((unit) => ({ ...statusOfUnit(unit), state: unit.agent })));
}
