import { compareText, distinct, groupBy, sortedNames, type Group } from '../snapshot/collections';
import { firstStartOf, isUnwell } from '../snapshot/episodes';
import type { Snapshot } from '../snapshot/snapshot';
import { statusOfUnit, unitNamed } from '../snapshot/statuses';
import { earliest } from '../snapshot/times';
import { listOf, withoutDoubleStops } from '../text/wording';
import { wordingOf, type Draft, type Wording } from './draft';
import {
  compareSeverity,
  isAlarm,
  jointCertainty,
  worstSeverity,
  type Effect,
  type Finding,
  type Severity,
} from './finding';
import type { Root } from './fold';
import { distinctAdvice, joinWarnings } from './join-advice';
import { identityOf, lastingKeys, subjectsNamed, THE_MODEL, type Subject } from './subjects';
import type { Symptom } from './symptoms';

/** An impact or a list of steps takes no more than this from what is folded under it. */
const MOST_ADDED = 3;

function subjectsOf({ subjects, applications }: Draft): readonly Subject[] {
  const named = subjects ?? subjectsNamed('application', sortedNames(applications));
  return named.length > 0 ? named : [THE_MODEL];
}

function effectsOf(explains: readonly Symptom[]): Effect[] {
  const groups = groupBy(explains, ({ found }) => `${found.check.id} ${found.draft.applications.slice(0, 2).join()}`);
  return [...groups]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, group]) => ({
      check: group[0].found.check.id,
      severity: worstSeverity(group.map(({ found }) => found.draft)),
      applications: sortedNames(group.map(({ application }) => application)),
      units: sortedNames(group.map(({ unit }) => unit?.name)),
    }));
}

function mergedWording(drafts: Group<Draft>): Wording {
  const told = drafts.slice(0, MOST_ADDED).map(wordingOf);
  return {
    ...wordingOf(drafts[0]),
    cause: distinct(told.map(({ cause }) => cause)).join(' '),
    certainty: jointCertainty(told),
    avoid: joinWarnings(told.map(({ avoid }) => avoid)),
    evidence: distinct(told.flatMap(({ evidence }) => evidence)),
    advice: distinctAdvice(told.flatMap(({ advice }) => advice)),
  };
}

/** An identity names one finding, so a check's drafts on the same subjects are told together, the worst first. */
function merged(alike: Group<Root>): Root {
  if (alike.length === 1) return alike[0];
  const [worst, ...rest] = alike.sort((a, b) => compareSeverity(a.draft.severity, b.draft.severity));
  const drafts: Group<Draft> = [worst.draft, ...rest.map(({ draft }) => draft)];
  const draft: Draft = {
    ...worst.draft,
    units: drafts.flatMap(({ units }) => units),
    machines: drafts.flatMap(({ machines = [] }) => machines),
    word: () => mergedWording(drafts),
  };
  return { ...worst, draft, explains: alike.flatMap(({ explains }) => explains) };
}

/** A root cause that is to be one finding, with what ranks it. */
export interface Identified {
  readonly root: Root;
  /** Its subjects above the unit level. */
  readonly key: string;
  /** A cause is as bad as the worst thing that it does. */
  readonly severity: Severity;
  /** The drafts under it. */
  readonly folded: readonly Draft[];
  /** It is a remark beside an alarm of the same identity, kept apart so that it adds no units to that. */
  readonly isSecond: boolean;
}

function identified(alike: Group<Root>, key: string, isSecond: boolean): Identified {
  const root = merged(alike);
  const folded = root.explains.map(({ found }) => found.draft);
  return { root, key, severity: worstSeverity([root.draft, ...folded]), folded, isSecond };
}

/** Gathers one check's root causes by their identity. */
export function identify(roots: readonly Root[]): Identified[] {
  const all: Identified[] = [];
  groupBy(roots, ({ draft }) => lastingKeys(subjectsOf(draft)).join()).forEach((alike, key) => {
    if (alike.length === 1) return void all.push(identified(alike, key, false));
    const kinds = groupBy(alike, ({ draft }) => isAlarm(draft));
    kinds.forEach((group, alarm) => all.push(identified(group, key, !alarm && kinds.size > 1)));
  });
  return all;
}

function impactOf({ draft, explains }: Root, added: readonly string[]): string {
  const own = new Set(draft.applications);
  const reached = isAlarm(draft) ? explains.map(({ application }) => application) : [];
  const others = sortedNames(reached).filter((name) => !own.has(name));
  return [
    wordingOf(draft).impact ?? '',
    ...distinct(added).slice(0, MOST_ADDED),
    ...(others.length > 0 ? [`It also holds up ${listOf(others)}.`] : []),
  ]
    .join(' ')
    .trimStart();
}

/** Follows the evidence for a root cause, and gives its wording with what that found. */
export type Investigate = (snapshot: Snapshot, root: Root, told: Wording) => Wording;

/** A root cause's own words, with what its effects add to them. */
function wordsOf(snapshot: Snapshot, { root, folded }: Identified, investigate: Investigate): Wording {
  const own = investigate(snapshot, root, wordingOf(root.draft));
  const carried = distinct(folded).flatMap((each) => each.whenFolded?.() ?? []);
  const added = carried.flatMap(({ impact }) => impact ?? []);
  const lastSteps = carried.flatMap(({ advice }) => advice ?? []).slice(0, MOST_ADDED);
  return {
    ...own,
    cause: withoutDoubleStops(own.cause),
    impact: impactOf(root, added),
    advice: [...own.advice, ...lastSteps],
  };
}

/** The earlier of the check's own date and the start of its units' episodes. */
function sinceOf(snapshot: Snapshot, draft: Draft): string | undefined {
  const unwell = draft.units.flatMap((name) => {
    const unit = unitNamed(snapshot, name);
    return unit && isUnwell(unit) ? [statusOfUnit(unit)] : [];
  });
  return earliest([wordingOf(draft).since, firstStartOf(snapshot, unwell)]);
}

/** A report shows a few of what may be thousands of findings, so each is worded only when it is first read. */
export function findingOf(snapshot: Snapshot, identified: Identified, investigate: Investigate): Finding {
  let worded: Wording | undefined;
  const words = (): Wording => (worded ??= wordsOf(snapshot, identified, investigate));
  const { check, draft, explains } = identified.root;
  const units = sortedNames(draft.units);
  const subjects = subjectsOf(draft);
  return {
    check,
    severity: identified.severity,
    variety: draft.variety ?? '',
    subjects: [...subjects, ...subjectsNamed('unit', units)],
    applications: sortedNames(draft.applications),
    units,
    machines: sortedNames(draft.machines ?? []),
    effects: effectsOf(explains),
    get id() {
      return `${identityOf(snapshot.model, check, subjects)}${identified.isSecond ? '-note' : ''}`;
    },
    get summary() {
      return words().summary;
    },
    get since() {
      return sinceOf(snapshot, draft);
    },
    get impact() {
      return words().impact ?? '';
    },
    get cause() {
      return words().cause;
    },
    get certainty() {
      return words().certainty;
    },
    get trail() {
      return words().trail ?? [];
    },
    get avoid() {
      return words().avoid;
    },
    get evidence() {
      return words().evidence;
    },
    get advice() {
      return words().advice;
    },
    get lookups() {
      return words().lookups ?? [];
    },
  };
}
