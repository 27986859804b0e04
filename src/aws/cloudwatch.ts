// Lambda sends standard output to CloudWatch, so neither logs nor metrics cost a call or a permission.
import type { Clock, Log, Metrics } from '../ports/runtime';

type Write = (line: string) => void;

const toStandardOutput: Write = (line) => process.stdout.write(line);

/** One JSON line for each entry. It spares the receiver the time that pino takes to load. */
export function cloudWatchLog(write = toStandardOutput): Log {
  const at = (level: string): Log['info'] => {
    return (fields, msg) => {
      write(`${JSON.stringify({ level, ...fields, msg }, withPlainErrors)}\n`);
    };
  };
  return { info: at('info'), warn: at('warn'), error: at('error') };
}

/** An error's other properties can hold a whole request, with its token. */
function withPlainErrors(_key: string, value: unknown): unknown {
  return value instanceof Error ? { type: value.name, message: value.message, stack: value.stack } : value;
}

/** In CloudWatch's embedded metric format. */
export function cloudWatchMetrics(stage: string, clock: Clock, write = toStandardOutput): Metrics {
  return {
    record(name, value, unit) {
      const directive = { Namespace: 'juju-check', Dimensions: [['Stage']], Metrics: [{ Name: name, Unit: unit }] };
      const _aws = { Timestamp: clock.now(), CloudWatchMetrics: [directive] };
      write(`${JSON.stringify({ _aws, Stage: stage, [name]: value })}\n`);
    },
  };
}
