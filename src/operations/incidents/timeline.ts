import { fullName } from '../../snapshot/model';
import { hasEnded, type Incident, type IncidentEvent } from './record';

/** Beyond this, the oldest after the first are dropped. */
const MAX_EVENTS = 40;

function alarmEvent(before: Incident, after: Incident): IncidentEvent['what'] | undefined {
  if (before.state !== after.state) return after.state === 'open' && hasEnded(before) ? 'back' : after.state;
  if (after.worsenings > before.worsenings) return 'worse';
  return after.shifts > before.shifts ? 'changed' : undefined;
}

/** `after`, with what has happened to it since `before` in its timeline. */
export function withEvents(before: Incident, after: Incident, at: number): Incident {
  const { model, alarm, state } = after;
  const events: IncidentEvent[] = [];
  if (model && before.model && fullName(model) !== fullName(before.model)) {
    events.push({ at, what: 'moved', summary: fullName(model) });
  }
  const what = alarmEvent(before, after);
  const { summary, cause, doubt } = alarm;
  const newCause = cause !== before.alarm.cause && { cause, doubt };
  if (what) events.push(state === 'open' ? { at, what, summary, ...newCause } : { at, what });
  if (events.length === 0) return after;
  const all = [...after.timeline, ...events];
  return { ...after, timeline: all.toSpliced(1, all.length - MAX_EVENTS) };
}
