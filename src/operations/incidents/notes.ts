// What people have said and done about incidents. It is kept apart, since each round overwrites the incidents.
import * as z from 'zod';
import type { Store } from '../../ports/store';
import { DAY } from '../../text/time';
import { Records } from '../storage/records';
import { KEPT_DAYS } from './history';

const noteSchema = z.object({
  at: z.number(),
  by: z.string(),
  /** Absent for a press of Acknowledge. */
  text: z.string().optional(),
  incidents: z.array(z.string()),
});

export type Note = z.infer<typeof noteSchema>;

const NOTES = 'incident-notes';

/** An incident may last for months, and is kept from its end. */
const notes = new Records(noteSchema, ({ at }) => at + 2 * KEPT_DAYS * DAY);

/** `request` is the same for every delivery of a person's message or click. */
export function saveNote(store: Store, request: string, note: Note): Promise<void> {
  return notes.put(store, { partition: NOTES, sort: `${new Date(note.at).toISOString()}#${request}` }, note);
}

/** Oldest first. */
export function allNotes(store: Store): Promise<Note[]> {
  return notes.list(store, NOTES);
}
