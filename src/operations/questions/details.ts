import type { Finding } from '../../diagnosis/finding';
import { linksOf } from '../../snapshot/links';
import { consumedOfferNamed } from '../../snapshot/offers';
import { podBehind } from '../../snapshot/pod-places';
import { operatorPod } from '../../snapshot/pods';
import { ageOf, type Snapshot } from '../../snapshot/snapshot';
import type { Application, Machine, Unit } from '../../snapshot/status';
import { machineNamed, statusOfUnit, unitsOf } from '../../snapshot/statuses';
import { count, duration, listOf } from '../../text/wording';
import type { Examination } from '../../collect/examine';
import { applicationPart, findingsOn, healthOf, leaderOf, type Health, type Part } from './part';
import { charmWords, podWords, stateWords, statusWords } from './state-words';

const MAX_ROWS = 12;

export interface Fact {
  readonly label: string;
  readonly lines: readonly string[];
}

/** The answer to `show`. All its text is plain. */
export interface Details {
  readonly part: Part;
  readonly health: Health;
  readonly facts: readonly Fact[];
  readonly findings: readonly Finding[];
  /** For a unit, the findings on the rest of its application. */
  readonly nearby: readonly Finding[];
}

function fact(label: string, ...lines: (string | false | undefined)[]): Fact {
  return { label, lines: lines.filter((line): line is string => Boolean(line)) };
}

function rows<Item>(label: string, items: readonly Item[], toLine: (item: Item) => string): Fact {
  const more = items.length - MAX_ROWS;
  return fact(label, ...items.slice(0, MAX_ROWS).map(toLine), more > 0 && `…and ${more} more`);
}

function placeWords(snapshot: Snapshot, unit: Unit): string | undefined {
  const pod = podBehind(snapshot, unit);
  if (pod) return `pod ${podWords(pod)}`;
  if (unit.machine === undefined) return snapshot.namespace?.pods && 'no pod';
  const state = machineNamed(snapshot, unit.machine)?.agent.value ?? 'started';
  return `machine ${unit.machine}${state === 'started' ? '' : `, ${state}`}`;
}

function unitLine(snapshot: Snapshot, unit: Unit): string {
  const { name, agent, life = 'alive' } = unit;
  // A lost agent's workload says only that the agent is lost.
  const states =
    agent.value === 'lost'
      ? ['agent lost']
      : [statusWords(snapshot, statusOfUnit(unit)), agent.value !== 'idle' && `agent ${stateWords(snapshot, agent)}`];
  return [name, ...states, life !== 'alive' && life, placeWords(snapshot, unit)].filter(Boolean).join(' · ');
}

/** Those in trouble come first, so that they are not among the ones left out. */
function unitRows(snapshot: Snapshot, units: readonly Unit[]): Fact {
  const wellLast = ({ workload, agent }: Unit): number => Number(workload.value === 'active' && agent.value === 'idle');
  const ordered = units.length > MAX_ROWS ? units.toSorted((a, b) => wellLast(a) - wellLast(b)) : units;
  return units.length > 0 ? rows('Units', ordered, (unit) => unitLine(snapshot, unit)) : fact('Units', 'none');
}

function relationRows(snapshot: Snapshot, application: string): Fact {
  const links = linksOf(snapshot, application);
  if (links.length === 0) return fact('Relations', snapshot.status.relations && 'none');
  return rows('Relations', links, ({ own, other, relation: { status } }) => {
    const far = [other.application, other.name].filter(Boolean).join(':');
    const state = status?.value && status.value !== 'joined' ? ` · ${stateWords(snapshot, status)}` : '';
    const offer = consumedOfferNamed(snapshot, other.application);
    const offered = offer ? ` · offer${offer.url === undefined ? '' : ` ${offer.url}`}, ${offer.status.value}` : '';
    return `${own.name ?? application} ↔ ${far}${state}${offered}`;
  });
}

function applicationFacts(snapshot: Snapshot, application: Application): Fact[] {
  const { name, status, life = 'alive', scale, units } = application;
  const operator = operatorPod(snapshot, name);
  return [
    fact('Status', statusWords(snapshot, { application: name, state: status }), life !== 'alive' && life),
    fact('Charm', charmWords(application)),
    fact('Leader', units.length > 0 && (leaderOf(application)?.name ?? 'none')),
    fact(
      'Scale',
      scale !== undefined && scale !== units.length && `${count(units.length, 'unit')}, and ${scale} wanted`,
    ),
    fact('Operator', operator && podWords(operator)),
    unitRows(snapshot, units),
    relationRows(snapshot, name),
  ];
}

function unitFacts(snapshot: Snapshot, application: Application, unit: Unit): Fact[] {
  const { agent, life = 'alive', upgradingFrom } = unit;
  const [pod, machine] = [podBehind(snapshot, unit), machineNamed(snapshot, unit.machine)];
  const podAge = ageOf(snapshot, pod?.createdAt);
  const podParts = pod && [
    podWords(pod),
    podAge !== undefined && `${duration(podAge)} old`,
    pod.node && `on ${pod.node}`,
  ];
  const subordinates = unitsOf(snapshot).filter((each) => each.unit.principal === unit.name);
  return [
    fact('Workload', statusWords(snapshot, statusOfUnit(unit))),
    fact('Agent', stateWords(snapshot, agent), life !== 'alive' && life),
    fact('Leader', unit.leader ? 'this unit' : (leaderOf(application)?.name ?? 'none')),
    fact('Charm', charmWords(application), upgradingFrom && `This unit still runs ${upgradingFrom}`),
    fact('Pod', podParts?.filter(Boolean).join(', ') ?? (snapshot.namespace?.pods && 'none')),
    fact('Machine', machine && `${machine.id}, ${stateWords(snapshot, machine.agent)}`),
    fact('Address', unit.address),
    fact('Beside', unit.principal ?? listOf(subordinates.map((each) => each.unit.name))),
    relationRows(snapshot, application.name),
  ];
}

function machineFacts(snapshot: Snapshot, machine: Machine, units: readonly Unit[]): Fact[] {
  const { id, agent, instance, address, life = 'alive' } = machine;
  const containers = (snapshot.status.machines ?? []).filter((each) => each.id.startsWith(`${id}/`));
  return [
    fact('Agent', stateWords(snapshot, agent), life !== 'alive' && life),
    fact('Instance', instance && stateWords(snapshot, instance)),
    fact('Address', address),
    rows('Containers', containers, (each) => `${each.id} · ${stateWords(snapshot, each.agent)}`),
    unitRows(snapshot, units),
  ];
}

function factsOf(snapshot: Snapshot, part: Part): Fact[] {
  switch (part.kind) {
    case 'application':
      return applicationFacts(snapshot, part.application);
    case 'unit':
      return unitFacts(snapshot, part.application, part.unit);
    case 'offer':
      return [
        fact('Offer', part.offer.url),
        fact('Status', stateWords(snapshot, part.offer.status)),
        relationRows(snapshot, part.name),
      ];
    case 'machine':
      return machineFacts(snapshot, part.machine, part.units);
  }
}

export function detailsOf(examination: Examination, part: Part): Details {
  const { snapshot, diagnosis } = examination;
  const findings = findingsOn(examination, part);
  const health = healthOf(examination, findings);
  const around = part.kind === 'unit' ? findingsOn(examination, applicationPart(part.application)) : [];
  const gap = snapshot.clusterFailure ?? (health === 'partial' && diagnosis.notChecked[0]?.reason);
  return {
    part,
    health,
    facts: [...factsOf(snapshot, part), fact('Not checked', gap)].filter(({ lines }) => lines.length > 0),
    findings,
    nearby: around.filter((finding) => !findings.includes(finding)),
  };
}
