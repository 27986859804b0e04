import pLimit from 'p-limit';
import { SECOND } from '../../text/time';
import { readMaintenance } from '../maintenance/windows';
import type { ScheduleContext } from '../schedule-context';
import type { SurveyResults } from '../surveys/readings';
import { archive } from './history';
import { hasEnded, incidentKey, incidents, INCIDENTS, type Incident } from './record';
import { track } from './track';

const WRITES_AT_ONCE = 25;

/** Stores what a round's survey makes of the incidents, and gives those that are left. Doing it again changes nothing. */
export async function updateIncidents(
  bot: ScheduleContext,
  survey: string,
  results: SurveyResults,
  patterns: readonly string[],
): Promise<Incident[]> {
  const { store, clock, settings } = bot;
  const [known, inMaintenance] = await Promise.all([incidents.list(store, INCIDENTS), readMaintenance(bot)]);
  const { current, retired } = track(known, {
    survey,
    results,
    patterns,
    now: clock.now(),
    inMaintenance,
    flapMs: settings.timing.flapSeconds * SECOND,
  });
  const unchanged = new Set(known);
  const limit = pLimit(WRITES_AT_ONCE);
  const changed = current.filter((incident) => !unchanged.has(incident));
  // Archived first, since a second try would find nothing left to change.
  await limit.map(
    [...changed, ...retired].filter((each) => hasEnded(each) && !unchanged.has(each)),
    (incident) => archive(store, incident),
  );
  await limit.map(changed, (incident) => incidents.put(store, incidentKey(incident), incident));
  await limit.map(retired, (incident) => store.delete(incidentKey(incident)));
  return current;
}
