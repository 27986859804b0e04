// Every source beyond a model's status and pods, in one table. `src/juju/sources` has a reader for each of Juju's.
import * as z from 'zod';
import { listOf } from '../text/wording';
import { applicationNamed } from './applications';
import { distinct } from './collections';
import { applicationName, machineId, unitName } from './fields';
import { linksOf } from './links';
import type { Snapshot, SourceName } from './snapshot';
import type { Unit } from './status';
import { applicationsNotActiveAndIdle, unitNamed } from './statuses';
import { applicationOf } from './units';
import { isJuju4 } from './version';

/** More that a live model could tell about a finding. */
export type Lookup =
  | { readonly kind: 'unit-log'; readonly unit: string }
  | { readonly kind: 'status-history'; readonly unit: string }
  | { readonly kind: 'container-log'; readonly pod: string; readonly container: string; readonly previous: boolean }
  | { readonly kind: 'options' | 'relation-data'; readonly application: string }
  | { readonly kind: 'charm-source'; readonly application: string; readonly message: string }
  | {
      readonly kind: 'charms' | 'secrets' | 'nodes' | 'services' | 'claims' | 'budgets' | 'volumes';
    };

const text = z.string().max(2000);

/** What one source is read for. An empty one stands for the whole model. */
export const targetSchema = z
  .object({
    application: applicationName,
    unit: unitName,
    machine: machineId,
    /** A healthy unit of the same application, whose log shows which lines are normal for the charm. */
    peer: unitName,
    charmUrl: text,
    message: text,
    pod: text,
    container: text,
    previous: z.boolean(),
  })
  .partial();

export type Target = z.infer<typeof targetSchema>;

interface Source {
  /** The command whose output can be given as a file in its place, which a report names if it was not. */
  readonly savedBy?: string;
  /** The most targets that one round reads. */
  readonly most: number;
  /** For a source that can be slow: it is read in one round only, for no longer than this. */
  readonly waitMs?: number;
  /** Whether the `logs` rule decides if it is served. */
  readonly isLog?: boolean;
  /** Most useful first. */
  targetsOf(lookup: Lookup, snapshot: Snapshot): Target[];
  /** Whether the snapshot has what was asked for. */
  isIn(snapshot: Snapshot, target: Target): boolean;
}

const isActive = ({ workload }: Unit): boolean => workload.value === 'active';

const unitsIn = (snapshot: Snapshot, application: string): readonly Unit[] =>
  applicationNamed(snapshot, application)?.units ?? [];

const wholeModelFor =
  (kind: Lookup['kind']): Source['targetsOf'] =>
  (lookup) =>
    lookup.kind === kind ? [{}] : [];

function logTargetOf(snapshot: Snapshot, unit: string): Target {
  const peer = unitsIn(snapshot, applicationOf(unit)).find((each) => each.name !== unit && isActive(each));
  return { unit, machine: unitNamed(snapshot, unit)?.machine, peer: peer?.name };
}

/** Juju gives relation data as one unit sees it. */
function unitToAskOf(snapshot: Snapshot, application: string): Target[] {
  const units = unitsIn(snapshot, application);
  const unit = units.find((each) => !isActive(each)) ?? units.find(({ leader }) => leader) ?? units[0];
  return unit ? [{ application, unit: unit.name }] : [];
}

/** On Juju 4 a unit is shown its own application's data, so what it has received must be read at the far ends. */
function unitsToAskOf(snapshot: Snapshot, application: string): Target[] {
  const farEnds = isJuju4(snapshot.status.model) ? linksOf(snapshot, application) : [];
  return [application, ...farEnds.map(({ other }) => other.application)].flatMap((each) => unitToAskOf(snapshot, each));
}

export const sources: Readonly<Record<SourceName, Source>> = {
  log: {
    savedBy: 'juju debug-log',
    most: 8,
    isLog: true,
    targetsOf: (lookup, snapshot) => (lookup.kind === 'unit-log' ? [logTargetOf(snapshot, lookup.unit)] : []),
    isIn: ({ log }) => log !== undefined,
  },
  histories: {
    savedBy: 'juju show-status-log',
    most: 8,
    targetsOf: (lookup) => (lookup.kind === 'status-history' ? [{ unit: lookup.unit }] : []),
    isIn: ({ histories }, { unit = '' }) => histories?.has(unit) ?? false,
  },
  charms: {
    most: 500,
    targetsOf: ({ kind }, snapshot) =>
      (kind === 'charms' ? [...applicationsNotActiveAndIdle(snapshot), ...snapshot.status.applications] : []).map(
        ({ name, charmUrl }) => ({ application: name, charmUrl }),
      ),
    isIn: ({ charms }) => charms !== undefined,
  },
  options: {
    savedBy: 'juju config',
    most: 8,
    targetsOf: (lookup) => (lookup.kind === 'options' ? [{ application: lookup.application }] : []),
    isIn: ({ options }, { application = '' }) => options?.has(application) ?? false,
  },
  relationData: {
    savedBy: 'juju show-unit',
    most: 100,
    targetsOf: (lookup, snapshot) =>
      lookup.kind === 'relation-data' ? unitsToAskOf(snapshot, lookup.application) : [],
    isIn: ({ relationData }) => relationData !== undefined,
  },
  secrets: {
    most: 1,
    targetsOf: wholeModelFor('secrets'),
    isIn: ({ secrets }) => secrets !== undefined,
  },
  messageSources: {
    most: 4,
    waitMs: 2000,
    targetsOf(lookup, snapshot) {
      if (lookup.kind !== 'charm-source') return [];
      const { application, message } = lookup;
      const charmUrl = applicationNamed(snapshot, application)?.charmUrl;
      return text.safeParse(message).success ? [{ application, message, charmUrl }] : [];
    },
    isIn: ({ messageSources }) => messageSources !== undefined,
  },
  controllerCertificates: {
    most: 1,
    // Only the deep look reads it.
    targetsOf: () => [],
    isIn: ({ controllerCertificates }) => controllerCertificates !== undefined,
  },
  containerLogs: {
    most: 6,
    isLog: true,
    targetsOf: (lookup) =>
      lookup.kind === 'container-log'
        ? [{ pod: lookup.pod, container: lookup.container, previous: lookup.previous }]
        : [],
    isIn: ({ containerLogs }, { pod }) => containerLogs?.some((each) => each.pod === pod) ?? false,
  },
  nodes: {
    savedBy: 'kubectl get nodes',
    most: 1,
    targetsOf: wholeModelFor('nodes'),
    isIn: ({ nodes }) => nodes !== undefined,
  },
  services: {
    savedBy: 'kubectl get services',
    most: 1,
    targetsOf: wholeModelFor('services'),
    isIn: ({ namespace }) => namespace?.services !== undefined,
  },
  claims: {
    savedBy: 'kubectl get pvc',
    most: 1,
    targetsOf: wholeModelFor('claims'),
    isIn: ({ namespace }) => namespace?.claims !== undefined,
  },
  budgets: {
    most: 1,
    targetsOf: wholeModelFor('budgets'),
    isIn: ({ namespace }) => namespace?.budgets !== undefined,
  },
  volumes: {
    most: 1,
    targetsOf: wholeModelFor('volumes'),
    isIn: ({ namespace }) => namespace?.volumes !== undefined,
  },
};

export const sourceNames = Object.keys(sources) as readonly SourceName[];

export const jujuSourceNames = [
  'log',
  'histories',
  'charms',
  'options',
  'relationData',
  'secrets',
  'messageSources',
  'controllerCertificates',
] as const satisfies readonly SourceName[];

export type JujuSourceName = (typeof jujuSourceNames)[number];

export function isFromJuju(name: SourceName): name is JujuSourceName {
  return jujuSourceNames.some((each) => each === name);
}

/** Why a snapshot lacks what these look-ups ask for: a sentence for each source that failed, if only in part, and one for files not given. */
export function whyUnanswered(snapshot: Snapshot, lookups: readonly Lookup[]): string[] {
  const firstTargetsOf = (name: SourceName): Target[] =>
    lookups.flatMap((lookup) => sources[name].targetsOf(lookup, snapshot).slice(0, 1));
  const asked = sourceNames.filter((name) => firstTargetsOf(name).length > 0);
  const reasons = distinct(asked.flatMap((name) => snapshot.unread?.[name] ?? []));
  const lacking = asked.filter((name) => firstTargetsOf(name).some((target) => !sources[name].isIn(snapshot, target)));
  const isLive = 'uuid' in snapshot.model;
  const commands = isLive ? [] : lacking.flatMap((name) => sources[name].savedBy ?? []);
  return commands.length === 0 ? reasons : [...reasons, `For the cause, also give the output of ${listOf(commands)}.`];
}
