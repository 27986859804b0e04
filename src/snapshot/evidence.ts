// What one read of a source gives, whether live or from a file, and how it joins a snapshot.
import * as z from 'zod';
import { sourceLineSchema } from './charm-source';
import type { Underlying } from './cluster';
import { compareText } from './collections';
import { applicationName, message, unitName } from './fields';
import { historySchema } from './history';
import { logRecordSchema, type ContainerLog, type LogRecord } from './log';
import { optionSchema } from './options';
import { trueHistory } from './past-states';
import { certificateSchema, mergedRelationData, relationDataSchema } from './relation-data';
import { secretSchema } from './secrets';
import type { Snapshot } from './snapshot';
import { actionsSchema, charmSchema } from './status';

export const evidenceSchema = z
  .object({
    log: z.array(logRecordSchema),
    histories: z.array(z.tuple([unitName, historySchema])),
    charms: z.array(z.tuple([applicationName, charmSchema])),
    actions: z.array(z.tuple([applicationName, actionsSchema])),
    options: z.array(z.tuple([applicationName, z.array(optionSchema)])),
    relationData: z.array(relationDataSchema),
    secrets: z.array(secretSchema),
    messageSources: z.array(sourceLineSchema.extend({ application: applicationName, message })),
    controllerCertificates: z.array(certificateSchema),
    /** Why some of what was asked for is missing. */
    gap: z.string(),
  })
  .partial();

export type Evidence = z.infer<typeof evidenceSchema>;

export interface ClusterEvidence extends Underlying {
  readonly containerLogs?: readonly Omit<ContainerLog, 'quotable'>[];
}

/** Two reads of a log can overlap. A record that one read holds twice is no repeat. */
export function mergedRecords(earlier: readonly LogRecord[], later: readonly LogRecord[]): LogRecord[] {
  const keyOf = ({ entity, time, module, message }: LogRecord): string =>
    [entity, time, module, message.slice(0, 80)].join(' ');
  const known = new Set(later.map(keyOf));
  const all = [...earlier.filter((record) => !known.has(keyOf(record))), ...later];
  return all.every(({ time }) => time) ? all.sort((a, b) => compareText(a.time ?? '', b.time ?? '')) : all;
}

/** For a model whose text the `logs` rule withholds. */
export function withoutSourceText<Read extends Evidence>(evidence: Read): Read {
  return { ...evidence, messageSources: evidence.messageSources?.map((line) => ({ ...line, condition: undefined })) };
}

/** `quotable` says whether a report may quote this model's logs and source. */
export function withEvidence(snapshot: Snapshot, given: Evidence & ClusterEvidence, quotable = true): Snapshot {
  const evidence = quotable ? given : withoutSourceText(given);
  const { log, histories, charms, options, relationData, secrets, messageSources, controllerCertificates } = evidence;
  const { actions, containerLogs, nodes, services, claims, budgets, volumes } = evidence;
  return {
    ...snapshot,
    ...(log && { log: { records: mergedRecords(snapshot.log?.records ?? [], log), quotable } }),
    ...(histories && {
      histories: new Map([
        ...(snapshot.histories ?? []),
        ...histories.map(([unit, history]) => [unit, trueHistory(snapshot, unit, history)] as const),
      ]),
    }),
    ...(charms && { charms: new Map([...(snapshot.charms ?? []), ...charms]) }),
    ...(actions && { actions: new Map([...(snapshot.actions ?? []), ...actions]) }),
    ...(options && { options: new Map([...(snapshot.options ?? []), ...options]) }),
    ...(relationData && {
      relationData: mergedRelationData(snapshot.status, [...(snapshot.relationData ?? []), ...relationData]),
    }),
    ...(secrets && { secrets }),
    ...(messageSources && { messageSources: [...(snapshot.messageSources ?? []), ...messageSources] }),
    ...(controllerCertificates && { controllerCertificates }),
    ...(containerLogs && {
      containerLogs: [...(snapshot.containerLogs ?? []), ...containerLogs.map((each) => ({ ...each, quotable }))],
    }),
    ...(nodes && { nodes }),
    ...(services && { namespace: { ...snapshot.namespace, services } }),
    ...(claims && { namespace: { ...snapshot.namespace, claims } }),
    ...(budgets && { namespace: { ...snapshot.namespace, budgets } }),
    ...(volumes && { namespace: { ...snapshot.namespace, volumes } }),
  };
}
