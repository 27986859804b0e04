import type { Finding, Lookup } from '../../diagnosis/finding';
import { HopError } from '../../ports/hop-error';
import type { Call } from '../../ports/models';
import type { Model } from '../../snapshot/model';
import { trueHistory } from '../../snapshot/past-states';
import type { Snapshot } from '../../snapshot/snapshot';
import type { Sources } from '../../collect/examine';

const MAX_LOOKUPS = 3;
const MAX_LINES = 15;

/** Lines fetched from a live model to back a finding. */
export interface Excerpt {
  readonly title: string;
  readonly lines: readonly string[];
  /** Why there are no lines. */
  readonly note?: string;
}

type Fetchable = Extract<Lookup, { unit: string } | { pod: string }>;
type Readers = Pick<Sources, 'models' | 'cluster'>;

interface Examined {
  readonly model: Model;
  readonly snapshot: Snapshot;
}

function titleOf(lookup: Fetchable): string {
  switch (lookup.kind) {
    case 'unit-log':
      return `Last errors in the log of ${lookup.unit}`;
    case 'status-history':
      return `Status history of ${lookup.unit}`;
    case 'container-log':
      return `${lookup.previous ? 'Previous log' : 'Log'} of ${lookup.container} in ${lookup.pod}`;
  }
}

async function linesOf(
  { models, cluster }: Readers,
  { model, snapshot }: Examined,
  lookup: Fetchable,
  call: Call,
): Promise<string[]> {
  switch (lookup.kind) {
    case 'unit-log':
      return models.unitLog(model, lookup.unit, call);
    case 'container-log':
      return cluster.containerLog(model, lookup, call);
    case 'status-history': {
      const { states, gap } =
        snapshot.histories?.get(lookup.unit) ??
        trueHistory(snapshot, lookup.unit, await models.statusHistory(model, lookup.unit, call));
      const lines = states.map(({ since, value, message }) => `${since ?? ''} ${value} ${message}`.trim());
      return gap === undefined ? lines : [...lines, `(${gap})`];
    }
  }
}

/** Fetches a bounded amount for one finding. What cannot be read, or may not be, says so in its place. */
export function fetchEvidence(
  readers: Readers,
  examined: Examined,
  finding: Finding,
  call: Call,
  { logs }: { readonly logs: boolean } = { logs: true },
): Promise<Excerpt[]> {
  const lookups = finding.lookups.filter((lookup) => 'unit' in lookup || 'pod' in lookup).slice(0, MAX_LOOKUPS);
  return Promise.all(
    lookups.map(async (lookup) => {
      const title = titleOf(lookup);
      if (!logs && lookup.kind !== 'status-history') {
        return { title, lines: [], note: 'The configuration keeps the logs of this model out of Slack.' };
      }
      const lines = await HopError.caught(linesOf(readers, examined, lookup, call));
      if (lines instanceof HopError) return { title, lines: [], note: lines.message };
      return lines.length === 0 ? { title, lines, note: 'It is empty.' } : { title, lines: lines.slice(-MAX_LINES) };
    }),
  );
}
