import * as z from 'zod';

export const MAX_TARGETS = 500;

/** What someone means to do. A button carries it, so it has a schema. */
export const plannedChangeSchema = z.object({
  change: z.enum(['reboot', 'drain', 'refresh', 'upgrade']),
  targets: z.array(z.string().min(1).max(300)).max(MAX_TARGETS),
});

export type PlannedChange = z.infer<typeof plannedChangeSchema>;

const CHANGE_FORMS = 'reboot MACHINE|UNIT..., drain NODE..., refresh APPLICATION or upgrade';

/** As in "reboot machines 1 and 2". */
const FILLER = /^(?:machines?|units?|nodes?|and)$/i;

/** Reads the words after the model. A string says what is wrong with them. */
export function parseChange([verb = '', ...words]: readonly string[]): PlannedChange | string {
  const change = plannedChangeSchema.shape.change.safeParse(verb.toLowerCase()).data;
  if (!change) return `Say what you mean to do: ${CHANGE_FORMS}.`;
  const names = words.flatMap((word) => word.split(',')).filter((word) => word !== '');
  const targets = [...new Set(names.length > 1 ? names.filter((name) => !FILLER.test(name)) : names)];
  if (change === 'upgrade' && targets.length > 0) {
    return '"upgrade" is for the model\'s Juju, and takes no name. For a charm, use "refresh APPLICATION".';
  }
  if (change === 'refresh' && targets.length !== 1) return 'Name one application to refresh.';
  if (change !== 'upgrade' && targets.length === 0) {
    return `Name the ${change === 'drain' ? 'nodes' : 'machines or units'} to ${change}.`;
  }
  return (
    plannedChangeSchema.safeParse({ change, targets }).data ?? `Name at most ${MAX_TARGETS}, of up to 300 characters.`
  );
}
