// What lies under the pods: nodes, Services, volumes and their claims, and disruption budgets.
import * as z from 'zod';
import { parseShape } from '../input/shape';
import { newest, toUtc } from '../input/time';
import type { Budget, Claim, ClusterNode, Service, Volume } from '../snapshot/cluster';
import { kubernetesName } from '../snapshot/fields';
import { labels, message, text, time } from './fields';
import { roleOf } from './objects';

const metadata = z.object({ name: kubernetesName, labels, creationTimestamp: time, deletionTimestamp: time });

const nodeSchema = z.object({
  metadata,
  spec: z.object({ unschedulable: z.boolean().nullish() }).nullish(),
  status: z.object({
    conditions: z
      .array(
        z.object({
          type: z.string(),
          status: z.string(),
          reason: text,
          message,
          lastTransitionTime: time,
          lastHeartbeatTime: time,
        }),
      )
      .nullish(),
  }),
});

const serviceSchema = z.object({
  metadata,
  spec: z.object({ type: text, selector: labels, externalIPs: z.array(z.string()).nullish() }),
  status: z
    .object({
      loadBalancer: z.object({ ingress: z.array(z.object({ ip: text, hostname: text })).nullish() }).nullish(),
    })
    .nullish(),
});

const claimSchema = z.object({ metadata, status: z.object({ phase: text }) });

const requirements = z.array(z.object({ operator: z.string(), values: z.array(z.string()).nullish() })).nullish();

const budgetSchema = z.object({
  metadata,
  spec: z.object({ selector: z.object({ matchLabels: labels }).nullish() }),
  status: z.object({ disruptionsAllowed: z.number().default(0) }).nullish(),
});

const terms = z.array(z.object({ matchExpressions: requirements, matchFields: requirements }));

const volumeSchema = z.object({
  metadata,
  spec: z.object({
    claimRef: z.object({ name: text, namespace: text }).nullish(),
    hostPath: z.object({}).nullish(),
    nodeAffinity: z.object({ required: z.object({ nodeSelectorTerms: terms }).nullish() }).nullish(),
  }),
});

export function toNode(raw: unknown): ClusterNode {
  const node = parseShape(nodeSchema, raw, 'a node');
  const conditions = node.status.conditions ?? [];
  return {
    name: node.metadata.name,
    cordoned: node.spec?.unschedulable ?? false,
    heardAt: newest(conditions.map(({ lastHeartbeatTime }) => toUtc(lastHeartbeatTime))),
    conditions: conditions.map(({ type, status, reason, message, lastTransitionTime }) => ({
      type,
      met: status === 'Unknown' ? undefined : status === 'True',
      reason,
      message,
      since: toUtc(lastTransitionTime),
    })),
  };
}

export function toService(raw: unknown): Service {
  const { metadata, spec, status } = parseShape(serviceSchema, raw, 'a service');
  const ingress = status?.loadBalancer?.ingress ?? [];
  return {
    name: metadata.name,
    type: spec.type ?? 'ClusterIP',
    application: roleOf(spec.selector ?? {}).application ?? roleOf(metadata.labels ?? {}).application,
    addresses: [...ingress.flatMap(({ ip, hostname }) => ip ?? hostname ?? []), ...(spec.externalIPs ?? [])],
    createdAt: toUtc(metadata.creationTimestamp),
  };
}

export function toClaim(raw: unknown): Claim {
  const { metadata, status } = parseShape(claimSchema, raw, 'a volume claim');
  return {
    name: metadata.name,
    phase: status.phase ?? 'Pending',
    createdAt: toUtc(metadata.creationTimestamp),
    deletedAt: toUtc(metadata.deletionTimestamp),
  };
}

export function toBudget(raw: unknown): Budget {
  const { metadata, spec, status } = parseShape(budgetSchema, raw, 'a disruption budget');
  const { application } = roleOf(spec.selector?.matchLabels ?? {});
  return { name: metadata.name, application, allowed: status?.disruptionsAllowed ?? 0 };
}

export function toVolume(raw: unknown): Volume {
  const { metadata, spec } = parseShape(volumeSchema, raw, 'a volume');
  const tiedTo = (spec.nodeAffinity?.required?.nodeSelectorTerms ?? [])
    .flatMap(({ matchExpressions, matchFields }) => [...(matchExpressions ?? []), ...(matchFields ?? [])])
    .flatMap(({ operator, values }) => (operator === 'In' ? (values ?? []) : []));
  const { name: claim, namespace } = spec.claimRef ?? {};
  return { name: metadata.name, namespace, claim, tiedTo, hostPath: Boolean(spec.hostPath) };
}
