import { withUnits } from '../../juju/status/assemble';
import { hookEndOf, type LogRecord } from '../../snapshot/log';
import type { Status, Unit } from '../../snapshot/status';

const NO_STATUS =
  'There is no status, so this is only what the log shows: the hooks that had failed when it ended. Add the output of juju status.';

function unitOf(name: string, last: { hook: string; failed: boolean; time?: string } | undefined): Unit {
  const workload = last?.failed
    ? { value: 'error', message: `hook failed: "${last.hook}"`, since: last.time }
    : { value: 'unknown', message: '' };
  return { name, workload, agent: { value: 'idle', message: '' }, leader: false };
}

/** Stands in for a status where there is only a log: each unit that it names, in error if its last hook failed. */
export function statusOfLog(records: readonly LogRecord[], model: string | undefined): Status | undefined {
  const lastHooks = new Map<string, Parameters<typeof unitOf>[1]>();
  for (const record of records) {
    const { unit, time } = record;
    if (unit === undefined) continue;
    const end = hookEndOf(record);
    lastHooks.set(unit, end ? { ...end, time } : lastHooks.get(unit));
  }
  if (lastHooks.size === 0) return undefined;
  const units = [...lastHooks].map(([name, last]) => unitOf(name, last));
  return {
    model: { name: model },
    applications: withUnits([], units),
    remoteApplications: [],
    unitsOmitted: true,
    isFromLog: true,
    gaps: [NO_STATUS],
  };
}
