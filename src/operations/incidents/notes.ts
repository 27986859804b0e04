// What people have said and done about incidents. It is kept apart, since each round overwrites the incidents.
import * as z from 'zod';
import type { Store } from '../../ports/store';
import { modelSchema } from '../../snapshot/model';
import { DAY } from '../../text/time';
import type { Viewer } from '../access/policy';
import { Records } from '../storage/records';
import { KEPT_DAYS } from './history';

const noteSchema = z.object({
  at: z.number(),
  by: z.string(),
  /** Absent for a press of Acknowledge. */
  text: z.string().optional(),
  incidents: z.array(z.string()),
  /** Its text may speak of any model that its alert was about, so a reader must be allowed to look at them all. */
  models: z.array(modelSchema).optional(),
  /** Where those were too many to list: the alert's channel, which has read it already. */
  onlyIn: z.string().optional(),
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
export async function notesFor(store: Store, { channel, mayLook }: Viewer): Promise<Note[]> {
  const all = await notes.list(store, NOTES);
  return all.filter(({ models = [], onlyIn = channel }) => onlyIn === channel && models.every(mayLook));
}
