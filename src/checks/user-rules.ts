import type { Check } from '../diagnosis/check';
import type { Draft } from '../diagnosis/draft';
import type { CheckInput } from '../diagnosis/needs';
import { fillExplanation } from '../knowledge/advice';
import { charmNameOf } from '../knowledge/families';
import { matchLog, matchStatus, type Captures, type Finder } from '../knowledge/matcher';
import { readMessage, type StatusMessage } from '../knowledge/messages';
import { linearFinder, type UserRule } from '../knowledge/user-rules';
import { memoized } from '../snapshot/collections';
import { episodeOf, firstStartOf } from '../snapshot/episodes';
import { fits } from '../snapshot/model-pattern';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application, State, Unit } from '../snapshot/status';
import { recordsOf } from '../snapshot/unit-log';
import { oneLine } from '../text/wording';
import { USER_STATUS_RULE } from './causes/groups';
import { isOlder } from './shared/progress';
import { firstLines, lasting, statusLines, whoOf, type Sighting } from './shared/sighting';
import { saying } from './shared/status-wording';

type Match = Sighting & {
  readonly application: string;
  readonly state: State;
  readonly said: StatusMessage;
  readonly captures: Captures;
  readonly line?: string;
};

/** A rule with its patterns compiled. */
type Compiled = UserRule & { readonly finderOf: (pattern: string) => Finder };

function concerned({ charms, applications }: UserRule, { status }: Snapshot): Application[] {
  const allows = (patterns: readonly string[] | undefined, name: string): boolean =>
    patterns?.some((each) => fits(each, name)) ?? true;
  return status.applications.filter((each) => allows(charms, charmNameOf(each)) && allows(applications, each.name));
}

function matchesIn(snapshot: Snapshot, rule: Compiled, { name: application, units, status }: Application): Match[] {
  const { log } = rule.when;
  // Units mostly say the same, and RE2 is slower than the engine's own patterns.
  const finderOf = memoized((pattern: string) => memoized(rule.finderOf(pattern)));
  const matchOf = (state: State, unit?: Unit): Match[] => {
    const found = matchStatus([rule], state, finderOf);
    const match = found && {
      application,
      unit,
      state,
      said: readMessage(snapshot, { application, state }),
      captures: found.captures,
      severity: rule.severity,
    };
    if (!match || log === undefined) return match ? [match] : [];
    const line =
      unit && recordsOf(snapshot, unit.name).findLast(({ message }) => matchLog([rule], message, finderOf))?.message;
    if (line === undefined) return [];
    if (!snapshot.log?.quotable) return [match];
    return [{ ...match, line, captures: { ...match.captures, ...matchLog([rule], line, finderOf)?.captures } }];
  };
  const ofUnits = units.flatMap((unit) => matchOf(unit.workload, unit));
  return ofUnits.length > 0 ? ofUnits : matchOf(status);
}

function draftOf(snapshot: Snapshot, rule: UserRule, [first, ...rest]: readonly Match[]): Draft[] {
  if (!first) return [];
  const group: [Match, ...Match[]] = [first, ...rest];
  const { application, captures } = first;
  const units = group.flatMap(({ unit }) => unit ?? []);
  const {
    cause = '',
    impact = 'The rule does not say.',
    avoid,
    advice,
  } = fillExplanation({ snapshot, application, units, captures, verbatim: true }, rule);
  const ofLog = rule.when.log !== undefined;
  const since = firstStartOf(snapshot, group);
  const time = lasting(snapshot, since);
  const draft: Draft = {
    severity: rule.severity,
    applications: [application],
    units: units.map(({ name }) => name),
    since,
    summary: `${application}: ${rule.id} ${ofLog ? `in the log of ${whoOf(group)}` : `on ${whoOf(group)}${time}${saying(group)}`}`,
    impact,
    cause,
    avoid,
    evidence: ofLog
      ? firstLines(
          group.map(
            ({ unit, line }) =>
              `${unit?.name ?? ''}: ${line === undefined ? 'a line of its log fits the rule' : oneLine(line)}`,
          ),
        )
      : statusLines(group, ({ state }) => state),
    advice,
  };
  return [draft];
}

/** A user's rule reports and advises like any check, and never has a button. */
export function checkOfRule(userRule: UserRule): Check {
  const rule = { ...userRule, finderOf: memoized(linearFinder) };
  const { status, message, forMinutes, log } = rule.when;
  const conditions = [
    status && `is ${status.join(' or ')}`,
    message && `says /${message}/`,
    forMinutes && `has been so for ${forMinutes} minutes`,
    log && `has logged /${log}/`,
  ];
  const needs: CheckInput[] = [
    'units',
    ...(forMinutes ? (['times'] as const) : []),
    ...(log === undefined ? [] : (['log'] as const)),
  ];
  const hasLasted = (snapshot: Snapshot, match: Match): boolean =>
    !forMinutes || isOlder(snapshot, episodeOf(snapshot, match).presumedStart, forMinutes);
  return {
    id: rule.id,
    explanation: {
      finds: `By a rule of your own, a unit of ${(rule.applications ?? rule.charms)?.join(' or ') ?? 'any application'} that ${conditions.filter(Boolean).join(' and ') || 'exists'}.`,
      matters: [rule.cause, rule.impact].filter(Boolean).join(' '),
      fix: rule.advice?.map(({ title }) => title).join('; ') ?? 'The rule gives no advice.',
    },
    needs: (snapshot) => (concerned(rule, snapshot).length > 0 ? needs : []),
    // Only an alarm about the very message may take the place of the general one.
    knownAs: message !== undefined && rule.severity !== 'info' ? USER_STATUS_RULE : undefined,
    times: (snapshot) =>
      forMinutes ? concerned(rule, snapshot).flatMap((each) => matchesIn(snapshot, rule, each)) : [],
    asksFor: (snapshot) =>
      log === undefined
        ? []
        : concerned(rule, snapshot).flatMap(({ units }) => units.map(({ name }) => ({ kind: 'unit-log', unit: name }))),
    find: (snapshot) =>
      concerned(rule, snapshot).flatMap((each) =>
        draftOf(
          snapshot,
          rule,
          matchesIn(snapshot, rule, each).filter((match) => hasLasted(snapshot, match)),
        ),
      ),
  };
}
