import * as z from 'zod';
import { applicationNamed } from '../snapshot/applications';
import { kubectl } from '../snapshot/commands';
import { isPlaceholder, PLACEHOLDER_IMAGE, placeholderSpec } from '../snapshot/placeholders';
import type { Snapshot } from '../snapshot/snapshot';
import { unitRanges } from '../text/wording';
import { whyModelIsBusy } from '../conditions/busy-model';
import { strandedUnitsOf } from '../conditions/stranded-units';
import { defineWrite } from './kind';
import { applicationName, unitName } from './names';

export const PLACEHOLDERS_PER_BATCH = 20;

/** In one namespace, so that two applications can be cleared at once and a flood cannot fill it. */
const MOST_PLACEHOLDERS = 2 * PLACEHOLDERS_PER_BATCH;

const schema = z.strictObject({
  operation: z.literal('create-placeholders'),
  application: applicationName,
  /** Each unit with the UID of the pod that it lost, which becomes its placeholder's name. */
  units: z
    .array(z.strictObject({ unit: unitName, podUid: z.guid() }))
    .min(1)
    .max(PLACEHOLDERS_PER_BATCH),
});

type Batch = z.infer<typeof schema>;

function placeholdersIn({ namespace }: Snapshot): Set<string> {
  return new Set(namespace?.pods?.filter(isPlaceholder).map(({ name }) => name));
}

/** Those of a batch that are still in the model, and have no placeholder yet. */
export function stillToPlace(snapshot: Snapshot, { application, units }: Batch): Batch['units'] {
  const present = new Set(applicationNamed(snapshot, application)?.units.map(({ name }) => name));
  const placed = placeholdersIn(snapshot);
  return units.filter(({ unit, podUid }) => present.has(unit) && !placed.has(podUid));
}

export const createPlaceholders = defineWrite(schema, {
  goesTo: 'cluster',
  bypassesBlocks: true,
  needs: () => ['pods'],
  target: ({ units }) => unitRanges(units.map(({ unit }) => unit)),

  objection(batch, snapshot) {
    const application = applicationNamed(snapshot, batch.application);
    if (!application) return `The model has no application ${batch.application}.`;
    const busy = whyModelIsBusy(snapshot);
    if (busy !== undefined) return busy;
    const wanted = stillToPlace(snapshot, batch);
    if (wanted.length === 0) return 'None of these units needs a placeholder now.';
    const stranded = new Map(strandedUnitsOf(snapshot, application).map(({ name, providerId }) => [name, providerId]));
    const other = wanted.find(({ unit, podUid }) => stranded.get(unit) !== podUid);
    if (other) return `${other.unit} is not a stale unit that a placeholder named ${other.podUid} would let go.`;
    const there = placeholdersIn(snapshot).size;
    return there + wanted.length > MOST_PLACEHOLDERS ? `The namespace has ${there} placeholders already.` : undefined;
  },

  send: (batch, senders, snapshot) =>
    senders.createPlaceholders([...new Set(stillToPlace(snapshot, batch).map(({ podUid }) => podUid))]),

  command({ units }, snapshot) {
    const overrides = JSON.stringify({ metadata: { labels: null }, spec: placeholderSpec });
    const run = kubectl(snapshot, 'run', `--image=${PLACEHOLDER_IMAGE}`, `--overrides=${overrides}`);
    return `for pod in ${units.map(({ podUid }) => podUid).join(' ')}; do ${run} "$pod"; done`;
  },

  cleanUp: {
    what: 'the placeholder pods',
    // Later than a plan's longest wait for a batch, whose units would stall without their placeholders.
    afterMinutes: 35,
    send: ({ units }, senders) => senders.deletePlaceholders(units.map(({ podUid }) => podUid)),
  },
});
