import { groupBy } from './collections';
import type { LogRecord } from './log';
import { perSnapshot, type Snapshot } from './snapshot';
import { unitsOf } from './statuses';
import { hasFailedHook } from './units';

function unitInPath({ unit, entity, message }: LogRecord): string[] {
  if ((unit ?? entity) !== undefined) return [];
  const [, application, number = ''] = /\/agents\/unit-([a-z][a-z\d-]{0,100})-(\d{1,9})\//.exec(message) ?? [];
  return application === undefined ? [] : [`${application}/${number}`];
}

/** A container's log may not say whose it is. Its tracebacks do, and failing that it is the one troubled application's. */
function ownerOf(snapshot: Snapshot, records: readonly LogRecord[]): string | undefined {
  const unwell = unitsOf(snapshot).filter(
    ({ unit }) => unit.workload.value !== 'active' || unit.agent.value === 'failed',
  );
  const failed = unwell.filter(({ unit }) => hasFailedHook(unit));
  const [first, ...rest] = failed.length > 0 ? failed : unwell;
  const only = rest.every(({ application }) => application === first?.application) ? first?.unit.name : undefined;
  return records.flatMap(unitInPath).at(-1) ?? only;
}

const recordsByUnit = perSnapshot((snapshot) => {
  const records = snapshot.log?.records ?? [];
  const owner = records.length > 0 ? ownerOf(snapshot, records) : undefined;
  return groupBy(records, ({ unit, entity }) => unit ?? (entity === undefined ? owner : undefined));
});

/** Oldest first. */
export function recordsOf(snapshot: Snapshot, unit: string): readonly LogRecord[] {
  return recordsByUnit(snapshot).get(unit) ?? [];
}
