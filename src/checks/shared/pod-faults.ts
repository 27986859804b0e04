import type { Check } from '../../diagnosis/check';
import type { Wording } from '../../diagnosis/draft';
import type { Advice, Severity } from '../../diagnosis/finding';
import { subjectsNamed } from '../../diagnosis/subjects';
import type { Thresholds } from '../../diagnosis/thresholds';
import { applicationNamed } from '../../snapshot/applications';
import type { Container, Pod } from '../../snapshot/cluster';
import { sortedNames, type Group } from '../../snapshot/collections';
import { kubectl } from '../../snapshot/commands';
import { episodeOf } from '../../snapshot/episodes';
import { podWarnings, warningsAbout } from '../../snapshot/events';
import { readPodMessage, type PodMessage } from '../../snapshot/pod-messages';
import { podBehind, unitBehind } from '../../snapshot/pod-places';
import { isReady } from '../../snapshot/pods';
import { perSnapshot, type Snapshot } from '../../snapshot/snapshot';
import type { Application, State } from '../../snapshot/status';
import { applicationsNotActiveAndIdle, statusesOf, unitCount, type ReportedStatus } from '../../snapshot/statuses';
import { count, listOf, oneLine, quoted } from '../../text/wording';
import { isYounger } from './progress';
import { applicationsOf, firstLines, report, stateText, subjectOf, type Judgement, type Sighting } from './sighting';

/** What a check reads from a pod or from Juju's message about one. */
export interface Sign {
  readonly severity: Severity;
  /** In the words of Kubernetes. */
  readonly detail: string;
  readonly container?: Container;
  readonly since?: string;
}

/** It has a `pod` when the pod showed the fault, and a `state` when only Juju's message did. */
export type PodFault = Sighting & Sign & { readonly pod?: Pod; readonly state?: State };

export interface PodSigns {
  readonly inPod: (pod: Pod) => Sign | undefined;
  readonly inMessage: (said: PodMessage, status: ReportedStatus) => Severity | undefined;
}

/** Pods that are going away, finished jobs and the pods of applications that a filter left out are nobody's fault. */
function isWatched(snapshot: Snapshot, pod: Pod): boolean {
  if (pod.deletedAt !== undefined || pod.ownerKind === 'Job' || ['Succeeded', 'Failed'].includes(pod.phase))
    return false;
  const belongsToJuju = pod.role === 'operator' || pod.unit !== undefined;
  return !belongsToJuju || applicationNamed(snapshot, pod.application ?? '') !== undefined;
}

/** Nothing has ever gone wrong in it, as in nearly every pod of a large model. */
function hasCleanRecord(pod: Pod): boolean {
  const isSound = ({ state, lastState }: Container): boolean =>
    lastState === undefined && (state?.kind === 'running' || state?.reason === 'Completed');
  return pod.phase === 'Running' && isReady(pod) && pod.containers.every(isSound) && pod.initContainers.every(isSound);
}

const suspectPods = perSnapshot((snapshot) =>
  (snapshot.namespace?.pods ?? []).filter((pod) => !hasCleanRecord(pod) && isWatched(snapshot, pod)),
);

/** Juju's message outlives the fault, and a crashing container can be ready between crashes. */
function hasRecovered(snapshot: Snapshot, pod: Pod | undefined, { newPodMinutes }: Thresholds): boolean {
  if (!pod || !isReady(pod)) return false;
  return !pod.containers.some(({ state }) => isYounger(snapshot, state?.startedAt, newPodMinutes));
}

/** One kind of fault, from the pods where they show it and from Juju's messages where they do not. */
export function podFaultsIn(snapshot: Snapshot, thresholds: Thresholds, signs: PodSigns): PodFault[] {
  if (snapshot.status.model.type === 'iaas') return [];
  const faults: PodFault[] = [];
  for (const pod of suspectPods(snapshot)) {
    const sign = signs.inPod(pod);
    if (!sign) continue;
    const application = applicationNamed(snapshot, pod.application ?? '')?.name;
    faults.push({ ...sign, pod, application, unit: application ? unitBehind(snapshot, pod) : undefined });
  }
  const seen = new Set(faults.flatMap((fault) => [fault.application, subjectOf(fault)]));
  for (const status of statusesOf(snapshot)) {
    const { application, unit, state } = status;
    const severity = signs.inMessage(readPodMessage(snapshot, state.message), status);
    if (!severity || seen.has(unit?.name ?? application)) continue;
    if (unit && hasRecovered(snapshot, podBehind(snapshot, unit), thresholds)) continue;
    faults.push({
      application,
      unit,
      state,
      severity,
      detail: state.message,
      since: episodeOf(snapshot, status).start,
    });
    seen.add(application);
  }
  return faults;
}

/** The `find` of a check for one kind of pod fault. Faults that share a key are one finding. */
export function findPodFaults(
  signs: (snapshot: Snapshot, thresholds: Thresholds) => PodSigns,
  keyOf: (fault: PodFault, snapshot: Snapshot) => string,
  describe: (snapshot: Snapshot, group: Group<PodFault>) => Wording,
): Check['find'] {
  return (snapshot, thresholds) =>
    report(
      podFaultsIn(snapshot, thresholds, signs(snapshot, thresholds)),
      (fault) => keyOf(fault, snapshot),
      (group) => describe(snapshot, group),
      (group) => judgePods(snapshot, group),
    );
}

/** An operator's fault stops every unit's hooks, so it is told apart from the workload's. */
export function byOwner({ application, pod }: PodFault): string {
  return `${application ?? pod?.application ?? pod?.name ?? ''} ${String(pod?.role === 'operator')}`;
}

export function ownersOf(group: Group<PodFault>): string {
  return applicationsOf(group) || (group[0].pod?.name ?? '');
}

/** `2 pods`, or `the operator pod`. */
export function podsOf(group: Group<PodFault>): string {
  return group.length === 1 && group[0].pod?.role === 'operator' ? 'the operator pod' : count(group.length, 'pod');
}

/** The applications that have the fault in as many pods as they have units. */
function applicationsDown(snapshot: Snapshot, group: Group<PodFault>): string[] {
  const hit = new Map<string, number>();
  for (const { application, pod, severity } of group) {
    if (application === undefined || severity === 'info' || pod?.role === 'operator') continue;
    hit.set(application, (hit.get(application) ?? 0) + 1);
  }
  return [...hit].flatMap(([application, pods]) => (pods >= unitCount(snapshot, application) ? application : []));
}

export function judgePods(snapshot: Snapshot, group: Group<PodFault>): Judgement {
  const areStrays = group.every(({ application }) => application === undefined);
  return {
    // Juju's message about a pod holds its name and UID.
    variety: group[0].pod?.role === 'operator' ? 'operator' : '',
    // A Deployment's pods change their names, and the application's label does not.
    subjects: areStrays
      ? subjectsNamed('pod', sortedNames(group.map(({ pod }) => pod?.application ?? pod?.name)))
      : undefined,
    severity: applicationsDown(snapshot, group).length > 0 ? 'critical' : group[0].severity,
  };
}

/** The words that every kind of pod fault shares. */
export function podWording(snapshot: Snapshot, group: Group<PodFault>): Pick<Wording, 'impact' | 'evidence'> {
  const evidence = group.map(({ pod, container, state, detail, ...fault }) =>
    state
      ? `${subjectOf(fault)}: ${stateText(state)}`
      : `Pod ${pod?.name ?? ''}${container?.name ? `, container ${container.name}` : ''}: ${oneLine(detail)}`,
  );
  return { impact: impactOf(group, applicationsDown(snapshot, group)), evidence: firstLines(evidence) };
}

function impactOf(group: Group<PodFault>, down: readonly string[]): string | undefined {
  const [{ pod, application, severity }] = group;

  if (severity === 'info') return undefined;
  if (pod?.role === 'operator') return 'No hook of this application runs, so changes do not reach its workload.';
  if (application === undefined) {
    return pod?.name.startsWith('modeloperator')
      ? 'The model operator is down, so Juju cannot label what charms create in this namespace.'
      : "The pod is in the model's namespace, but is not a Juju unit.";
  }
  return down.length > 0 ? `${listOf(down, 4)} ${down.length === 1 ? 'has' : 'have'} no working pod.` : undefined;
}

/** A table names no pods, so the command then lists them. */
export function describePod(snapshot: Snapshot, title: string, { pod, unit }: PodFault): Advice {
  const name =
    pod?.name ?? (unit?.providerId?.startsWith(unit.name.split('/', 1).join()) ? unit.providerId : undefined);
  const command = name === undefined ? ['describe', 'pods'] : ['describe', 'pod', name];
  return { title, commands: [kubectl(snapshot, ...command)] };
}

/** What Kubernetes last said as it refused to create a pod of this StatefulSet or Deployment. */
export function whyNotCreated(snapshot: Snapshot, workload: string): string | undefined {
  const warnings = ['StatefulSet', 'Deployment'].flatMap((kind) => warningsAbout(snapshot, kind, workload));
  const refusal = warnings.find(({ reason }) => /^FailedCreate$|CreateError$/.test(reason));
  return refusal && `Kubernetes says ${quoted(refusal.message, 250)}`;
}

export function unreadySince({ conditions, createdAt, deletedAt }: Pod): string | undefined {
  return deletedAt ?? conditions.find(({ type }) => type === 'Ready')?.since ?? createdAt;
}

export function whyUnready(snapshot: Snapshot, pod: Pod): string {
  if (pod.deletedAt !== undefined) return 'It is being deleted, and does not go.';
  const containers = [...pod.initContainers, ...pod.containers].filter(({ ready }) => !ready);
  const stalled = containers.find(({ state }) => state?.message !== undefined);
  const said = stalled?.state?.message ?? podWarnings(snapshot, pod)[0]?.message ?? pod.message;
  if (said !== undefined) return `Kubernetes says ${quoted(said, 250)}`;
  const [first] = containers;
  if (!first) return 'Its containers look well, so check its node.';
  return `${first.name ? `Container ${first.name}` : 'A container'} ${first.state?.kind === 'running' ? 'runs, but fails its readiness probe' : 'has not started'}.`;
}

/** The applications that may have a fault of their pods. Only a list of pods can show one under units that read well. */
export function applicationsToInspect(snapshot: Snapshot): readonly Application[] {
  return snapshot.namespace?.pods ? snapshot.status.applications : applicationsNotActiveAndIdle(snapshot);
}
