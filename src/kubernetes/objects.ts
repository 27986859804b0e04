import * as z from 'zod';
import { parseShape } from '../input/shape';
import { newest, toUtc } from '../input/time';
import { InputError } from '../ports/input-error';
import type { ClusterEvent, Container, ContainerState, Pod } from '../snapshot/cluster';
import { kubernetesName, namePatterns, word } from '../snapshot/fields';
import { labels, message, text, time } from './fields';

const phaseSchema = z
  .object({ reason: text, message, exitCode: z.number().optional(), startedAt: time, finishedAt: time })
  .nullish();
const stateSchema = z.object({ waiting: phaseSchema, running: phaseSchema, terminated: phaseSchema }).nullish();
const specsSchema = z.array(z.object({ name: kubernetesName, image: word.nullish() })).nullish();
const statusesSchema = z
  .array(
    z.object({
      name: kubernetesName,
      image: word.nullish(),
      ready: z.boolean().nullish(),
      restartCount: z.number().nullish(),
      state: stateSchema,
      lastState: stateSchema,
    }),
  )
  .nullish();

const podSchema = z.object({
  metadata: z.object({
    name: kubernetesName,
    uid: text,
    labels,
    annotations: labels,
    ownerReferences: z.array(z.object({ kind: z.string(), controller: z.boolean().nullish() })).nullish(),
    creationTimestamp: time,
    deletionTimestamp: time,
    finalizers: z.array(z.string()).nullish(),
  }),
  spec: z
    .object({
      nodeName: word.nullish(),
      initContainers: specsSchema,
      containers: specsSchema,
      volumes: z.array(z.object({ persistentVolumeClaim: z.object({ claimName: word }).nullish() })).nullish(),
    })
    .nullish(),
  status: z.object({
    phase: text,
    reason: text,
    message,
    podIP: text,
    conditions: z
      .array(z.object({ type: z.string(), status: z.string(), reason: text, message, lastTransitionTime: time }))
      .nullish(),
    initContainerStatuses: statusesSchema,
    containerStatuses: statusesSchema,
  }),
});

const referenceSchema = z.object({ kind: text, name: word.nullish().catch(''), uid: text }).optional();

/** Both `v1` and `events.k8s.io/v1`, which renames some fields. */
const eventSchema = z.object({
  metadata: z.object({ creationTimestamp: time }).nullish(),
  involvedObject: referenceSchema,
  regarding: referenceSchema,
  type: text,
  reason: text,
  message,
  note: message,
  count: z.number().nullish(),
  deprecatedCount: z.number().nullish(),
  series: z.object({ count: z.number().nullish(), lastObservedTime: time }).nullish(),
  lastTimestamp: time,
  deprecatedLastTimestamp: time,
  eventTime: time,
});

function toState(state: z.infer<typeof stateSchema>): ContainerState | undefined {
  for (const kind of ['waiting', 'running', 'terminated'] as const) {
    const phase = state?.[kind];
    if (phase) return { ...phase, kind, startedAt: toUtc(phase.startedAt), finishedAt: toUtc(phase.finishedAt) };
  }
  return undefined;
}

function toContainers(specs: z.infer<typeof specsSchema>, statuses: z.infer<typeof statusesSchema>): Container[] {
  const byName = new Map(statuses?.map((status) => [status.name, status]));
  return (specs ?? statuses ?? []).map(({ name, image }) => {
    const status = byName.get(name);
    return {
      name,
      image: image ?? status?.image ?? undefined,
      ready: status?.ready ?? false,
      restarts: status?.restartCount ?? 0,
      state: toState(status?.state),
      lastState: toState(status?.lastState),
    };
  });
}

/** Labels and annotations are anyone's text. */
function unlessOption(value: string | undefined): string | undefined {
  return value !== undefined && namePatterns.word.test(value) ? value : undefined;
}

/** Namespaces made before Juju 2.9 keep the older labels. */
export function roleOf(label: Record<string, string>): Pick<Pod, 'role' | 'application'> {
  if ('juju-modeloperator' in label || label['operator.juju.is/target'] === 'model') return { role: 'other' };
  const operated = unlessOption(label['operator.juju.is/name'] ?? label['juju-operator']);
  if (operated !== undefined) return { role: 'operator', application: operated };
  const application = unlessOption(label['juju-app'] ?? label['juju-application'] ?? label['app.kubernetes.io/name']);
  return application === undefined ? { role: 'other' } : { role: 'workload', application };
}

export function unitOf(annotations: Record<string, string>): string | undefined {
  return unlessOption(annotations['unit.juju.is/id'] ?? annotations['juju.io/unit']);
}

export function toPod(raw: unknown): Pod {
  const { metadata, spec, status } = parseShape(podSchema, raw, 'a pod');
  const owners = metadata.ownerReferences ?? [];
  return {
    name: metadata.name,
    uid: metadata.uid ?? metadata.name,
    ...roleOf(metadata.labels ?? {}),
    unit: unitOf(metadata.annotations ?? {}),
    ownerKind: (owners.find(({ controller }) => controller) ?? owners[0])?.kind,
    createdAt: toUtc(metadata.creationTimestamp),
    deletedAt: toUtc(metadata.deletionTimestamp),
    phase: status.phase ?? 'Unknown',
    reason: status.reason,
    message: status.message,
    node: spec?.nodeName ?? undefined,
    address: status.podIP,
    conditions: (status.conditions ?? []).map(({ status: met, lastTransitionTime, ...condition }) => ({
      ...condition,
      met: met === 'True',
      since: toUtc(lastTransitionTime),
    })),
    initContainers: toContainers(spec?.initContainers, status.initContainerStatuses),
    containers: toContainers(spec?.containers, status.containerStatuses),
    claims: (spec?.volumes ?? []).flatMap(({ persistentVolumeClaim }) => persistentVolumeClaim?.claimName ?? []),
    finalizers: metadata.finalizers ?? undefined,
  };
}

export function toEvent(raw: unknown): ClusterEvent {
  const event = parseShape(eventSchema, raw, 'an event');
  const object = event.involvedObject ?? event.regarding;
  if (!object) throw new InputError('Cannot read an event: involvedObject is missing.');
  const times = [event.series?.lastObservedTime, event.lastTimestamp, event.deprecatedLastTimestamp, event.eventTime];
  return {
    object: { kind: object.kind ?? '', name: object.name ?? '', uid: object.uid },
    warning: event.type === 'Warning',
    reason: event.reason ?? '',
    message: event.message ?? event.note ?? '',
    count: event.series?.count ?? event.count ?? event.deprecatedCount ?? 1,
    lastAt: newest(times.map(toUtc)) ?? toUtc(event.metadata?.creationTimestamp),
  };
}
