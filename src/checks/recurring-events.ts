import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import { quoteAround } from '../evidence/quote';
import { explanationOf } from '../evidence/lead';
import { linesIn } from '../evidence/lines';
import { signatureOf, strengths, type Signature } from '../evidence/signatures';
import { applicationBehind, applicationNamed } from '../snapshot/applications';
import type { ClusterEvent } from '../snapshot/cluster';
import { groupBy, type Group } from '../snapshot/collections';
import { kubectl, namespaceOf } from '../snapshot/commands';
import { serviceNamedIn } from '../snapshot/events';
import { hasAllPods, isReady } from '../snapshot/pods';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import { count, listOf, oneLine } from '../text/wording';
import { isYounger } from './shared/progress';
import { applicationsOf, firstLines, report, type Sighting } from './shared/sighting';

const LEAST_REPEATS = 5;

/** A controller that keeps failing waits up to 17 minutes between tries. */
const RECENT_MINUTES = 20;

/** Healthy clusters repeat these for ever. */
const HARMLESS = /^(?:DNSConfigForming|FailedToRetrieveImagePullSecret|ProbeWarning|InvalidDiskCapacity)$/;

/** A probe that fails now and then, or an autoscaler with no metrics, does not stop a pod that is ready. */
const NEVER_AN_ALARM = /^(?:Unhealthy|FailedGet\w{0,30}Metric|FailedComputeMetricsReplicas)$/;

type Match = Sighting & { readonly events: Group<ClusterEvent>; readonly signature: Signature };

const podsByName = perSnapshot(({ namespace }) => new Map(namespace?.pods?.map((pod) => [pod.name, pod])));

/** A pod that is not ready is for the checks of pods, and one that has gone or been replaced is over. */
function isOwnTrouble(snapshot: Snapshot, { object }: ClusterEvent): boolean {
  if (object.kind !== 'Pod' || object.name.includes('/')) return true;
  const pod = podsByName(snapshot).get(object.name);
  return pod ? isReady(pod) && (object.uid ?? pod.uid) === pod.uid : !hasAllPods(snapshot);
}

/** The application whose Service fails the object, as a webhook does, or else the object's own. */
function ownerOf(snapshot: Snapshot, { object, message }: ClusterEvent): string | undefined {
  const service = serviceNamedIn(message);
  const name = service && service.namespace === namespaceOf(snapshot) ? service.name : object.name;
  return applicationBehind(snapshot, name, podsByName(snapshot).get(name)?.application)?.name;
}

function signatureIn(snapshot: Snapshot, application: string | undefined, { message }: ClusterEvent): Signature[] {
  const own = applicationNamed(snapshot, application ?? '');
  return linesIn(oneLine(message, 2000), false)
    .slice(0, 1)
    .map((line) => signatureOf(line, own));
}

const timesOf = (events: readonly ClusterEvent[]): number => events.reduce((sum, event) => sum + event.count, 0);

function matchesIn(snapshot: Snapshot): Match[] {
  const recent = (snapshot.namespace?.events ?? [])
    .filter((event) => event.warning && !HARMLESS.test(event.reason) && isOwnTrouble(snapshot, event))
    .filter(({ lastAt }) => isYounger(snapshot, lastAt, RECENT_MINUTES))
    .sort((a, b) => b.count - a.count);
  const groups = [...groupBy(recent, (event) => `${ownerOf(snapshot, event) ?? ''} ${event.reason}`).values()];
  const byReason = groupBy(groups, ([{ reason }]) => reason);
  return groups.flatMap((events) => {
    const [first] = events;
    if (timesOf(events) < LEAST_REPEATS) return [];
    const application = ownerOf(snapshot, first);
    // What every application shows is the cluster's way, unless a rule knows it to be grave.
    const owners = byReason.get(first.reason)?.length ?? 0;
    const standsOut = owners === 1 || owners < snapshot.status.applications.length;
    return signatureIn(snapshot, application, first).map((signature): Match => {
      const isFailure =
        signature.known?.rule.weight === 'grave' || (standsOut && signature.strength >= strengths.signature);
      const isAlarm = isFailure && !NEVER_AN_ALARM.test(first.reason);
      return { application, events, signature, severity: isAlarm ? 'warning' : 'info' };
    });
  });
}

function describe(snapshot: Snapshot, group: Group<Match>): Wording {
  const [{ application, events, signature, severity }] = group;
  const [{ reason, message }] = events;
  const objects = listOf([...new Set(events.map(({ object }) => `${object.kind} ${object.name}`))], 3);
  const known = explanationOf(snapshot, application ?? '', [], { signature });
  const said = `Kubernetes says ${quoteAround(oneLine(message, 2000), signature.at, 300)}`;
  const list = {
    title: 'List the warnings',
    commands: [kubectl(snapshot, 'get', 'events', '--field-selector', 'type=Warning')],
  };
  return {
    summary: `${applicationsOf(group) || (snapshot.model.name ?? 'The model')}: Kubernetes keeps warning of ${oneLine(reason, 60)}`,
    impact: `It has happened ${count(timesOf(events), 'time')} to ${objects}, and Juju's status does not show it.`,
    cause: [known.cause, said].filter(Boolean).join(' '),
    certainty: severity === 'info' ? 'unknown' : 'shown',
    avoid: known.avoid,
    evidence: firstLines(
      group
        .flatMap((each) => each.events)
        .map((event) => `${event.object.kind} ${event.object.name}: ${event.reason}, ${count(event.count, 'time')}`),
    ),
    advice: known.advice.length > 0 ? known.advice : [list],
  };
}

export const recurringEvents: Check = {
  id: 'recurring-events',
  explanation: {
    finds: 'A Kubernetes warning event that keeps coming, and that no check of pods explains.',
    matters: 'Something is refused again and again, as by a webhook or a quota, while every unit may read active.',
    fix: "Fix what the event's message names. If it names a Service of this model, look at that application.",
  },
  needs: [],
  find: (snapshot) =>
    report(
      matchesIn(snapshot),
      ({ application, signature: { known } }) => (known?.rule.weight === 'grave' ? known.rule.id : application),
      (group) => describe(snapshot, group),
      ([{ events }]) => ({ variety: events[0].reason }),
    ),
};
