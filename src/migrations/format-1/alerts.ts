import * as z from 'zod';
import type { Conversion } from './conversion';

const oldIncidentSchema = z.looseObject({
  alarm: z.looseObject({ check: z.string(), since: z.number(), summary: z.string(), cause: z.string().optional() }),
  began: z.looseObject({}),
  state: z.string(),
  endedAt: z.number().optional(),
});

/** It kept no timeline, so it counts as down from its start to its end. */
export const convertIncident: Conversion = ({ value }) => {
  const old = oldIncidentSchema.safeParse(value).data;
  if (!old) return undefined;
  const { alarm, began, state, endedAt } = old;
  const { check, since, summary, cause } = alarm;
  return {
    ...old,
    began: { ...began, check },
    ...(endedAt === undefined ? { downMs: 0, downSince: since } : { downMs: endedAt - since }),
    shifts: 0,
    seen: [],
    timeline: [
      { at: since, what: 'began', summary, cause },
      ...(endedAt === undefined ? [] : [{ at: endedAt, what: state }]),
    ],
  };
};

const oldAlertSchema = z.looseObject({
  channel: z.string(),
  ts: z.string(),
  members: z.array(z.looseObject({})),
  view: z.looseObject({ state: z.string(), severity: z.string(), since: z.number(), at: z.number() }),
  acknowledgedBy: z.string().optional(),
});

/** Its finding is left out, and the next round draws the message again. */
export const convertAlert: Conversion = ({ value }) => {
  const old = oldAlertSchema.safeParse(value).data;
  if (!old) return undefined;
  const { channel, ts, members, view, acknowledgedBy: by } = old;
  return {
    ...old,
    message: { channel, ts },
    members: members.map((member) => ({
      ...member,
      quiet: view.state === 'quiet',
      critical: view.severity === 'critical',
      shifts: 0,
    })),
    models: view.models,
    view: { ...view, finding: undefined, downMs: view.at - view.since },
    drawn: undefined,
    acknowledged: by === undefined ? undefined : { by, severity: view.severity },
  };
};
