import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import type { CheckInput } from '../diagnosis/needs';
import { fillExplanation, fillInGeneral, fillText, withUsualCauses } from '../knowledge/advice';
import { charmNameOf, trackOf } from '../knowledge/families';
import { linearFinder } from '../knowledge/linear-patterns';
import { matchLog, matchStatus, type Captures, type Finder } from '../knowledge/matcher';
import { readMessage, type StatusMessage, type UserStatusRule } from '../knowledge/messages';
import type { PatternSet } from '../knowledge/pattern-set';
import type { Meaning, StatusRule } from '../knowledge/schema';
import type { UserRule } from '../knowledge/user-rules';
import { memoized, type Group } from '../snapshot/collections';
import { episodeOf, firstStartOf } from '../snapshot/episodes';
import { fits } from '../snapshot/model-pattern';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import type { Application, State, Unit } from '../snapshot/status';
import { unitsOf } from '../snapshot/statuses';
import { recordsOf } from '../snapshot/unit-log';
import { oneLine } from '../text/wording';
import { USER_STATUS_RULE } from './causes/groups';
import { isOlder } from './shared/progress';
import { firstLines, lasting, report, statusLines, whoIs, whoOf, type Sighting } from './shared/sighting';
import { saying } from './shared/status-wording';

type Match = Sighting & {
  readonly application: string;
  readonly state: State;
  readonly said: StatusMessage;
  readonly captures: Captures;
  readonly line?: string;
};

/** For each log pattern that fits, the last such line of each unit. */
type LoggedLines = (snapshot: Snapshot) => ReadonlyMap<string, ReadonlyMap<string, string>>;

/** A rule with what finds its patterns. */
type Compiled = UserRule & { readonly finderOf: (pattern: string) => Finder; readonly logged: LoggedLines };

/** Reads a snapshot's log once for all the rules. */
export function loggedLinesBy(patternsIn: PatternSet): LoggedLines {
  return perSnapshot((snapshot) => {
    const byPattern = new Map<string, Map<string, string>>();
    for (const { unit } of snapshot.log ? unitsOf(snapshot) : []) {
      for (const { message } of recordsOf(snapshot, unit.name)) {
        for (const pattern of patternsIn(message))
          byPattern.set(pattern, (byPattern.get(pattern) ?? new Map<string, string>()).set(unit.name, message));
      }
    }
    return byPattern;
  });
}

function concerns({ charms, applications, tracks }: UserRule, application: Application): boolean {
  const allows = (patterns: readonly string[] | undefined, name: string | undefined): boolean =>
    name === undefined || (patterns?.some((each) => fits(each, name)) ?? true);
  return (
    allows(charms, charmNameOf(application)) &&
    allows(applications, application.name) &&
    (tracks === undefined || allows(tracks, trackOf(application)))
  );
}

function concerned(rule: UserRule, { status }: Snapshot): Application[] {
  return status.applications.filter((each) => concerns(rule, each));
}

function matchesIn(snapshot: Snapshot, rule: Compiled, { name: application, units, status }: Application): Match[] {
  const { log } = rule.when;
  const lines = log === undefined ? undefined : rule.logged(snapshot).get(log);
  if (log !== undefined && !lines) return [];
  // Units mostly say the same, and RE2 is slower than the engine's own patterns.
  const finderOf = memoized((pattern: string) => memoized(rule.finderOf(pattern)));
  const matchOf = (state: State, unit?: Unit): Match[] => {
    const line = unit && lines?.get(unit.name);
    if (lines && line === undefined) return [];
    const captures = matchStatus([rule], state, finderOf)?.captures;
    if (!captures) return [];
    const said = readMessage(snapshot, { application, state });
    const match = { application, unit, state, said, captures, severity: rule.severity };
    return [snapshot.log?.quotable ? { ...match, line } : match];
  };
  const ofUnits = units.flatMap((unit) => matchOf(unit.workload, unit));
  return ofUnits.length > 0 ? ofUnits : matchOf(status);
}

function describe(snapshot: Snapshot, rule: Compiled, group: Group<Match>): Wording {
  const [{ application, line, captures: ofStatus }] = group;
  const units = group.flatMap(({ unit }) => unit ?? []);
  const captures = { ...ofStatus, ...(line !== undefined && matchLog([rule], line, rule.finderOf)?.captures) };
  const occasion = { snapshot, application, units, captures, verbatim: true };
  const { cause = '', usually, impact = '', avoid, advice } = fillExplanation(occasion, rule);
  const ofLog = rule.when.log !== undefined;
  const since = firstStartOf(snapshot, group);
  const time = lasting(snapshot, since);
  const plainly = ofLog ? `in the log of ${whoOf(group)}` : `on ${whoOf(group)}${time}${saying(group)}`;
  const lineOf = ({ unit, line }: Match): string =>
    `${unit?.name ?? ''}: ${line === undefined ? 'a line of its log fits the rule' : oneLine(line)}`;
  return {
    summary: `${application}: ${rule.is === undefined ? `${rule.id} ${plainly}` : `${whoIs(group)} ${fillText(occasion, rule.is)}`}`,
    since,
    impact,
    cause: withUsualCauses(cause, usually),
    // The user knows their charm, and a line of its log must not push their words aside.
    certainty: usually === undefined ? 'shown' : 'unknown',
    avoid,
    evidence: ofLog ? firstLines(group.map(lineOf)) : statusLines(group),
    advice,
  };
}

/** A remark about a particular status says that it is no cause for alarm. */
function meaningOf({ means, severity, when, charms, applications }: UserRule): Meaning | undefined {
  const isParticular = (when.message ?? (when.status && (charms ?? applications))) !== undefined;
  const isOfStatusAlone = when.log === undefined && when.forMinutes === undefined;
  return severity === 'info' && (means !== undefined || (isParticular && isOfStatusAlone)) ? 'fine' : means;
}

function statusRuleOf(rule: Compiled, means: Meaning): UserStatusRule {
  const { when, severity, examples = [] } = rule;
  const read: StatusRule = {
    ...rule,
    means,
    examples,
    when: { ...when, message: when.message ?? '' },
    severity: severity === 'critical' ? severity : undefined,
  };
  return {
    concerns: (application) => concerns(rule, application),
    match: (state) => matchStatus([read], state, rule.finderOf),
  };
}

function explainRule(rule: UserRule): Check['explanation'] {
  const { status, message, forMinutes, log } = rule.when;
  const conditions = [
    status && `is ${status.join(' or ')}`,
    message && `says /${message}/`,
    forMinutes && `has been so for ${forMinutes} minutes`,
    log && `has logged /${log}/`,
  ];
  const isNormal = meaningOf(rule) === 'fine';
  const [only, another] = rule.applications ?? [];
  const fill = (text: string): string => fillInGeneral(text, (another ?? only?.includes('*')) ? undefined : only);
  const matters = [rule.cause && withUsualCauses(rule.cause, rule.usually), rule.impact, isNormal && 'It is normal.'];
  return {
    finds: `By a rule of your own, a unit of ${(rule.applications ?? rule.charms)?.join(' or ') ?? 'any application'} that ${conditions.filter(Boolean).join(' and ') || 'exists'}.`,
    matters: fill(matters.filter(Boolean).join(' ')) || 'The rule does not say.',
    fix: fill(rule.advice?.map(({ title }) => title).join('; ') ?? 'The rule gives no advice.'),
  };
}

/** A user's rule has no button. With `means` it tells our checks what a status means, and without it is a check itself. */
export function checkOfRule(userRule: UserRule, logged: LoggedLines): Check {
  const rule = { ...userRule, logged, finderOf: memoized(linearFinder) };
  const { message, forMinutes, log } = rule.when;
  const means = meaningOf(rule);
  const check = { id: rule.id, explanation: explainRule(rule), statusRule: means && statusRuleOf(rule, means) };
  if (rule.means !== undefined) return { ...check, needs: [], find: () => [] };

  const needs: CheckInput[] = [
    'units',
    ...(forMinutes ? (['times'] as const) : []),
    ...(log === undefined ? [] : (['log'] as const)),
  ];
  const matches = (snapshot: Snapshot): Match[] =>
    concerned(rule, snapshot).flatMap((each) => matchesIn(snapshot, rule, each));
  const hasLasted = (snapshot: Snapshot, match: Match): boolean =>
    !forMinutes || isOlder(snapshot, episodeOf(snapshot, match).presumedStart, forMinutes);
  return {
    ...check,
    times: (snapshot) => (forMinutes ? matches(snapshot) : []),
    needs: (snapshot) => (concerned(rule, snapshot).length > 0 ? needs : []),
    // Only an alarm about the very message may take the place of the general one.
    knownAs: message !== undefined && rule.severity !== 'info' ? USER_STATUS_RULE : undefined,
    asksFor: (snapshot) =>
      log === undefined
        ? []
        : concerned(rule, snapshot).flatMap(({ units }) => units.map(({ name }) => ({ kind: 'unit-log', unit: name }))),
    find: (snapshot) =>
      report(
        matches(snapshot).filter((match) => hasLasted(snapshot, match)),
        ({ application }) => application,
        (group) => describe(snapshot, rule, group),
        () => ({ variety: '' }),
      ),
  };
}
