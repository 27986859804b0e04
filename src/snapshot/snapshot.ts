import type { MessageSource } from './charm-source';
import type { ClusterNode, Namespace } from './cluster';
import { memoized, perObject } from './collections';
import type { History } from './history';
import type { ContainerLog, ModelLog } from './log';
import type { ModelName } from './model';
import type { Option } from './options';
import type { Certificate, RelationData } from './relation-data';
import type { Secret } from './secrets';
import type { Actions, Charm, Status } from './status';

/** What can be fetched beyond the status and the pods. Each has a row in `sources.ts`. */
export type SourceName =
  | 'log'
  | 'histories'
  | 'charms'
  | 'options'
  | 'relationData'
  | 'secrets'
  | 'messageSources'
  | 'controllerCertificates'
  | 'containerLogs'
  | 'nodes'
  | 'services'
  | 'claims'
  | 'budgets'
  | 'volumes';

/** What is known of one model at one moment. It is never changed once made, so indexes of it can be cached. */
export interface Snapshot {
  /** The time to judge at. Absent for an input with no dates, such as a table. */
  readonly now?: string;
  readonly model: ModelName;
  readonly status: Status;
  readonly namespace?: Namespace;
  /** Why the cluster of a live Kubernetes model could not be read, and what to do about it. */
  readonly clusterFailure?: string;
  /** By application name. Fetched only when a finding asks for them. */
  readonly charms?: ReadonlyMap<string, Charm>;
  /** By application name, where the `juju` client gave them without the rest of a charm. */
  readonly actions?: ReadonlyMap<string, Actions>;
  readonly nodes?: readonly ClusterNode[];
  readonly log?: ModelLog;
  readonly containerLogs?: readonly ContainerLog[];
  /** By unit name. */
  readonly histories?: ReadonlyMap<string, History>;
  /** By application name. */
  readonly options?: ReadonlyMap<string, readonly Option[]>;
  /** Only of the applications that were asked about, so a relation that is not here may yet have data. */
  readonly relationData?: readonly RelationData[];
  /** All of the model's own. One that another model shares with it is not among them. */
  readonly secrets?: readonly Secret[];
  readonly messageSources?: readonly MessageSource[];
  /** What the controller presents to its clients and agents, and its authority. */
  readonly controllerCertificates?: readonly Certificate[];
  /** When a watch first saw each state that has lasted since: the `firstSeen` of its last diagnosis. */
  readonly firstSeen?: Readonly<Record<string, string>>;
  /** The model's `automatically-retry-hooks`. Read only for a plan that depends on it. */
  readonly retriesHooks?: boolean;
  /** Why a look-up failed, and what to do about it. */
  readonly unread?: Partial<Record<SourceName, string>>;
}

/** Builds an index once for each snapshot, however many checks ask for it. */
export function perSnapshot<Index>(build: (snapshot: Snapshot) => Index): (snapshot: Snapshot) => Index {
  return perObject(build);
}

/** Parsing a time is slow, and the units of a large model share theirs. */
const agesIn = perSnapshot(({ now }) =>
  memoized((time: string) => (now === undefined ? undefined : Date.parse(now) - Date.parse(time))),
);

/** Milliseconds from `time` to the snapshot's moment, if both are known. */
export function ageOf(snapshot: Snapshot, time: string | undefined): number | undefined {
  return time === undefined ? undefined : agesIn(snapshot)(time);
}

/** A saved or pasted status, with nothing beside it. */
export function snapshotOfStatus(status: Status, now = status.takenAt): Snapshot {
  return { now, model: { name: status.model.name, controller: status.model.controller }, status };
}
