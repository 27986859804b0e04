// A check says what is wrong. This finds why, for any check and any charm: the telling line, then wherever it leads.
import type { Facts, Wording } from '../diagnosis/draft';
import { isAlarm, jointCertainty, LONGEST_CAUSE, type Lookup } from '../diagnosis/finding';
import { joinWarnings } from '../diagnosis/join-advice';
import { applicationNamed } from '../snapshot/applications';
import { distinct, groupBy, type Group } from '../snapshot/collections';
import type { Snapshot } from '../snapshot/snapshot';
import type { Unit } from '../snapshot/status';
import { unitNamed } from '../snapshot/statuses';
import { applicationOf, failedHook } from '../snapshot/units';
import { unitRanges } from '../text/wording';
import { bestOf, isQuiet, isTelling, repeats, runsOf, type Candidate, type Layer } from './candidates';
import { conclude, type Conclusion, type Gathered } from './conclude';
import { follow, suspectsIn } from './leads';
import { tellingEventOf, tellingLineAbout, tellingLineOfContainer } from './other-logs';
import { controllerRecurrenceOf } from './recurring';
import { stepsLeft } from './steps';
import { errorInMessage, failureKeyOf, tellingLineOf } from './telling-line';

/** Of one finding: the units whose logs are asked for, those whose logs are ranked, and the causes that are told. */
const MOST_LOGS = 3;
const MOST_RANKED = 20;
const MOST_CAUSES = 3;

function gather(snapshot: Snapshot, units: Group<Unit>, layer: Layer, lastWords?: Candidate): Gathered {
  const [unit] = units;
  const name = applicationOf(unit.name);
  const application = applicationNamed(snapshot, name);
  const event = application && layer === 'agent' ? tellingEventOf(snapshot, application, unit) : undefined;
  const logged = lastWords ?? event ?? tellingLineOf(snapshot, unit, layer);
  const said = application && layer === 'charm' && !logged?.isTied ? errorInMessage(application, unit) : undefined;
  const telling = said ?? logged;
  const hook = layer === 'charm' && !lastWords ? failedHook(unit) : undefined;
  const tied = telling?.isTied ? telling : undefined;
  const clues = application ? follow({ snapshot, application, unit, units, hook, telling: tied }, layer) : [];
  return { snapshot, application: name, units, hook, telling, clues };
}

/** The units and applications that a unit's telling line points at. */
export function suspectsOf(snapshot: Snapshot, unit: Unit): string[] {
  const telling = tellingLineOf(snapshot, unit);
  const application = applicationNamed(snapshot, applicationOf(unit.name));
  if (!telling?.isTied || !application) return [];
  return suspectsIn({ snapshot, application, unit, units: [unit], hook: failedHook(unit), telling });
}

/** What the containers that a check asked about printed before they crashed. */
function lastWordsOf(snapshot: Snapshot, { applications }: Facts, { lookups = [] }: Wording): Candidate | undefined {
  const asked = snapshot.containerLogs?.filter(({ pod, container }) =>
    lookups.some((each) => each.kind === 'container-log' && each.pod === pod && each.container === container),
  );
  const application = applicationNamed(snapshot, applications[0] ?? '');
  return bestOf(asked?.map((log) => tellingLineOfContainer(log, application, true)) ?? []);
}

/** Units that fail differently are told apart. Those whose logs say nothing go with the most telling. */
function alikeAmong(snapshot: Snapshot, units: readonly Unit[], layer: Layer): Group<Unit>[] {
  const logged = snapshot.log ? units.filter((unit) => runsOf(snapshot, unit).length > 0).slice(0, MOST_RANKED) : [];
  const scoreOf = ([unit]: Group<Unit>): number => tellingLineOf(snapshot, unit, layer)?.score ?? 0;
  const kindOf = (unit: Unit): string | undefined => {
    const telling = tellingLineOf(snapshot, unit, layer);
    if (!telling?.isTied || !(isTelling(telling) || telling.ending)) return undefined;
    return failureKeyOf(unit, telling);
  };
  const groups = [...groupBy(logged, kindOf)].sort(([, a], [, b]) => b.length - a.length || scoreOf(b) - scoreOf(a));
  const told = groups.filter(([kind]) => kind !== undefined).map(([, group]) => group);
  if (told.length > 1) return told.slice(0, MOST_CAUSES);
  const first =
    told[0]?.[0] ?? bestOf(logged.map((unit) => ({ unit, score: scoreOf([unit]) })).reverse())?.unit ?? units[0];
  return first ? [[first, ...units.filter((unit) => unit !== first)]] : [];
}

function lookupsOf(units: readonly Unit[]): Lookup[] {
  const kinds = distinct(
    units.slice(0, MOST_RANKED),
    ({ name, workload }) => `${applicationOf(name)} ${workload.message}`,
  );
  const asked = distinct([...kinds, ...units.slice(0, MOST_LOGS)]).slice(0, MOST_LOGS);
  return [
    ...asked.map(({ name }): Lookup => ({ kind: 'unit-log', unit: name })),
    ...asked.slice(0, 1).map(({ name }): Lookup => ({ kind: 'status-history', unit: name })),
  ];
}

function together(conclusions: Group<Conclusion>, groups: readonly Group<Unit>[]): Conclusion {
  if (conclusions.length === 1) return conclusions[0];
  const whose = (at: number): string => unitRanges(groups[at]?.map(({ name }) => name) ?? []);
  return {
    ...conclusions[0],
    cause: conclusions.map(({ cause }, at) => `${whose(at)}: ${cause}`).join(' '),
    certainty: jointCertainty(conclusions),
    avoid: joinWarnings(conclusions.map(({ avoid }) => avoid)),
    trail: conclusions.flatMap(({ trail }) => trail),
    advice: conclusions.flatMap(({ advice }) => advice.filter((step, at) => at === 0 || step.kind === 'retry-hook')),
  };
}

/** A cause that the status states needs no search, but a log that is at hand may add which disk, name or value. */
function withDetail(snapshot: Snapshot, [unit]: readonly Unit[], told: Wording, layer: Layer): Wording {
  const telling = unit && !failedHook(unit) ? tellingLineOf(snapshot, unit, layer) : undefined;
  if (!telling?.isTied || !isTelling(telling) || isQuiet(telling.line) || told.trail?.length) return told;
  if (repeats({ text: told.cause }, telling.line)) return told;
  const gathered = { snapshot, application: '', units: [], telling, clues: [] };
  const { cause, trail } = conclude(gathered, told, LONGEST_CAUSE);
  return { ...told, cause, trail };
}

export function investigate(snapshot: Snapshot, facts: Facts, told: Wording, layer: Layer): Wording {
  if (!isAlarm(facts)) return told;
  const units = facts.units.flatMap((name) => unitNamed(snapshot, name) ?? []);
  if (told.certainty === 'shown') return withDetail(snapshot, units, told, layer);
  const subjects = [...facts.applications, ...(facts.machines ?? []).map((id) => `machine ${id}`)];
  const lastWords = lastWordsOf(snapshot, facts, told);
  const groups = alikeAmong(snapshot, units, layer);
  const ofUnits = groups.map((group) => gather(snapshot, group, layer, lastWords));
  const ofWhole = (): Gathered => {
    const telling =
      lastWords ??
      tellingLineAbout(snapshot, subjects.slice(0, MOST_RANKED)) ??
      (subjects.length === 0 ? controllerRecurrenceOf(snapshot) : undefined);
    return { snapshot, application: facts.applications[0] ?? '', units: [], telling, clues: [] };
  };
  const [first = ofWhole(), ...rest] = ofUnits;
  const room = rest.length === 0 ? LONGEST_CAUSE : LONGEST_CAUSE / ofUnits.length - 30;
  const concluded = (each: Gathered): Conclusion => conclude(each, told, room);
  const conclusion = together([concluded(first), ...rest.map(concluded)], groups);
  const further = ofUnits.flatMap(({ clues }) => clues.flatMap(({ lookups = [] }) => lookups));
  return {
    ...told,
    ...conclusion,
    advice: stepsLeft(conclusion.advice, first),
    lookups: [...(told.lookups ?? []), ...lookupsOf(units), ...further],
  };
}
