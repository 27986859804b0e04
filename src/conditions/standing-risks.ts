// What is not wrong yet, but would make the next failure worse. None of it is an alarm.
import { bugsMendedAfter } from '../knowledge/bugs';
import { familyOf } from '../knowledge/families';
import { isKubernetes } from '../snapshot/applications';
import { groupBy } from '../snapshot/collections';
import { podBehind } from '../snapshot/pod-places';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { isLeaving } from '../snapshot/units';
import { isAtLeast } from '../snapshot/version';
import { count, listOf, oneLine } from '../text/wording';
import { membershipOf } from './membership';

export interface Risk {
  /** It changes only when the risk does, and not when a pod moves to another node. */
  readonly key: string;
  readonly text: string;
}

function hostOf(snapshot: Snapshot, unit: Unit): string | undefined {
  const name = isKubernetes(snapshot) ? podBehind(snapshot, unit)?.node : unit.machine?.split('/')[0];
  return name && `${isKubernetes(snapshot) ? 'node' : 'machine'} ${oneLine(name, 80)}`;
}

function sharedHost(snapshot: Snapshot, name: string, members: readonly Unit[], needsMajority: boolean): Risk[] {
  const hosts = [...groupBy(members, (unit) => hostOf(snapshot, unit))].filter(([host]) => host !== undefined);
  const [host = '', { length: together } = []] = hosts.sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
  if (together < 2) return [];
  const left = members.length - together;
  const cost = left === 0 ? 'stops it' : needsMajority && left <= together ? 'costs it its majority' : `leaves ${left}`;
  const text = `${name} has ${together} of its ${members.length} members on ${host}, whose loss ${cost}`;
  return [{ key: `host ${name} ${together}/${members.length}`, text }];
}

function evenVoters(name: string, { length }: readonly Unit[]): Risk[] {
  if (length % 2 === 1) return [];
  const text = `${name} has ${length} voters, and survives no more failures than ${length - 1} would`;
  return [{ key: `voters ${name} ${length}`, text }];
}

function ofCluster(snapshot: Snapshot, application: Application): Risk[] {
  const { name, units } = application;
  const family = familyOf(application);
  if (!family || units.length < 2 || isLeaving(application)) return [];
  const members = units.filter((unit) => !isLeaving(unit) && unit.workload.value !== 'terminated');
  const { needsMajority } = membershipOf(snapshot, application);
  if (members.length < 2 || !(needsMajority || family.cluster)) return [];
  // Without `cluster` in its file, a workload may keep its own voters odd, as OpenSearch does. None can with two.
  const allVote = needsMajority && (family.cluster?.majority !== undefined || members.length === 2);
  return [...sharedHost(snapshot, name, members, needsMajority), ...(allVote ? evenVoters(name, members) : [])];
}

function ofVersion({ status: { model } }: Snapshot): Risk[] {
  const { version, controllerVersion } = model;
  if (version === undefined) return [];
  const bugs = bugsMendedAfter(version);
  const isBehind = controllerVersion !== undefined && !isAtLeast(version, controllerVersion);
  const texts = [
    isBehind && `Juju ${version} is behind its controller's ${controllerVersion}`,
    bugs.length > 0 && `Juju ${version} lacks the fix for ${count(bugs.length, 'known bug')}: ${listOf(bugs, 4)}`,
  ];
  return texts.flatMap((text) => (text ? { key: text, text } : []));
}

export function standingRisksOf(snapshot: Snapshot): Risk[] {
  return [...snapshot.status.applications.flatMap((each) => ofCluster(snapshot, each)), ...ofVersion(snapshot)];
}
