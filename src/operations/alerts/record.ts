import * as z from 'zod';
import { severities } from '../../diagnosis/finding';
import type { Key } from '../../ports/store';
import { modelSchema } from '../../snapshot/model';
import { Records } from '../storage/records';
import { alertViewSchema } from './view';

/** Keeps an alert within one stored item. */
export const MAX_ALERT_MODELS = 100;

/** One of an alert's incidents, as the channel last heard of it. */
const memberSchema = z.object({
  incident: z.string(),
  open: z.boolean(),
  quiet: z.boolean(),
  /** It has been told as critical since it last opened. */
  critical: z.boolean(),
  worsenings: z.number(),
  shifts: z.number(),
});

const alertSchema = z.object({
  /** Its first incident's. */
  id: z.string(),
  channel: z.string(),
  /** The person to whom it goes instead, because the channel would not take it. */
  owner: z.string().optional(),
  /** Absent until the chat is known to have taken it. */
  message: z.object({ channel: z.string(), ts: z.string() }).optional(),
  /** When it was first sent. With no `message`, it may have been posted all the same. */
  sentAt: z.number().optional(),
  /** Further incidents of this outage join it. */
  outage: z.string().optional(),
  members: z.array(memberSchema),
  /** Every model that it has been about. One more than `MAX_ALERT_MODELS` means that they are not all here. */
  models: z.array(modelSchema),
  view: alertViewSchema,
  /** A fingerprint of what the message was last drawn from. */
  drawn: z.string().optional(),
  /** Who has it, and how bad it was when they took it. */
  acknowledged: z.object({ by: z.string(), severity: z.enum(severities) }).optional(),
  /** Since when it has been open and critical. */
  criticalSince: z.number().optional(),
  /** It has been raised once more, since it last came back or turned critical. */
  raised: z.boolean(),
});

/** One message in one channel, about one incident or several. */
export type Alert = z.infer<typeof alertSchema>;
export type AlertMember = z.infer<typeof memberSchema>;

export const ALERTS = 'alerts';

export const alerts = new Records(alertSchema);

export function alertKey({ channel, id, owner }: Pick<Alert, 'channel' | 'id' | 'owner'>): Key {
  return { partition: ALERTS, sort: [channel, id, owner ?? []].flat().join('#') };
}
