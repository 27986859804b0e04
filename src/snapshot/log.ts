import * as z from 'zod';
import { timeSchema } from './status';

export const logRecordSchema = z.object({
  /** The tag of the agent that wrote it, such as `unit-db-0` or `machine-3`, where the log says. */
  entity: z.string().optional(),
  /** The unit that it is about, from its entity or its module. A container's log may not tell. */
  unit: z.string().optional(),
  /** Absent where the log gives no date. */
  time: timeSchema.optional(),
  /** Such as `ERROR` or `WARNING`. */
  level: z.string(),
  /** Such as `unit.db/0.juju-log`, `unit.db/0.install` or `juju.worker.uniter.operation`. */
  module: z.string().optional(),
  /** Masked. A traceback is one record of many lines. */
  message: z.string(),
});

export type LogRecord = z.infer<typeof logRecordSchema>;

/** Whether one of Juju's own workers wrote it. */
export function isOfJuju({ module = '' }: Pick<LogRecord, 'module'>): boolean {
  return /^(?:juju|cmd)(?:\.|$)/.test(module);
}

/** Juju logs each line that a hook prints by itself, under the hook's name. */
export function isHookOutput({ module = '' }: Pick<LogRecord, 'module'>): boolean {
  return /^(?:unit\.[^.]+\.)?[a-z][\w-]*$/.test(module) && !/(?:^|\.)(?:juju-log|juju|cmd|pebble)$/.test(module);
}

const HOOK_END = /^(?:ran "([\w.-]{1,200})" hook|hook "([\w.-]{1,200})" .{0,80}failed)/;

/** The hook whose end a record tells of. */
export function hookEndOf(
  record: Pick<LogRecord, 'module' | 'message'>,
): { hook: string; failed: boolean } | undefined {
  const [, passed, failed] = (isOfJuju(record) && HOOK_END.exec(record.message)) || [];
  const hook = passed ?? failed;
  return hook === undefined ? undefined : { hook, failed: passed === undefined };
}

export const logRecordsSchema = z.object({
  records: z.array(logRecordSchema),
  /** Why some may be missing. */
  gap: z.string().optional(),
});

export type LogRecords = z.infer<typeof logRecordsSchema>;

/** Several units' logs as one, with the first gap that any has. */
export function joinLogs(logs: readonly LogRecords[]): LogRecords {
  return { records: logs.flatMap(({ records }) => records), gap: logs.find(({ gap }) => gap)?.gap };
}

export interface ModelLog {
  /** Each agent's records are oldest first. */
  readonly records: readonly LogRecord[];
  /** False where the `logs` rule keeps them out of Slack: a finding may then say a kind of cause, and none of the text. */
  readonly quotable: boolean;
}

/** The end of what a container printed, masked. */
export interface ContainerLog extends Pick<ModelLog, 'quotable'> {
  readonly pod: string;
  readonly container: string;
  /** Whether it is of the run before the last restart. */
  readonly previous: boolean;
  readonly lines: readonly string[];
}
