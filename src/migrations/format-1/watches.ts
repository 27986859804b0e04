// Version 0.1 kept one item for each watched model and channel, with its alarms and their messages in it.
import { createHash } from 'node:crypto';
import * as z from 'zod';
import { fullName, modelSchema, type Model } from '../../snapshot/model';
import type { Split, Stored } from './conversion';

const messageFields = { ts: z.string().optional(), since: z.number() };

const oldAlarmSchema = z.looseObject({
  ...messageFields,
  check: z.string(),
  applications: z.array(z.string()),
  severity: z.string(),
  summary: z.string(),
});

type OldAlarm = z.infer<typeof oldAlarmSchema>;

const oldWatchSchema = z.object({
  model: modelSchema,
  channel: z.string(),
  by: z.string(),
  alarms: z.array(oldAlarmSchema),
  /** While the model could not be read. */
  blind: z.object(messageFields).optional(),
});

/** An alarm's incident and, if it was posted, its alert, both as version 0.2 stored them. */
function itemsOf(id: string, model: Model, channel: string, { ts, ...alarm }: OldAlarm): Stored[] {
  const { check, applications, severity, summary, since } = alarm;
  const outage = check === 'model-unread' ? model.controller : undefined;
  const began = { application: applications.length === 1 ? applications[0] : undefined };
  const counts = { returns: 0, misses: 0, worsenings: 0 };
  const incident = { id, model, outage, alarm, began, state: 'open', lasting: ts !== undefined, survey: '', ...counts };
  const view = {
    ...{ kind: outage === undefined ? 'finding' : 'outage', state: 'open', severity, summary, since, at: since },
    ...{ faults: [], faultCount: 1, models: [model], modelCount: 1, problems: 1 },
    ...{ flapping: false, mention: { users: [], groups: [] } },
  };
  // It had no Acknowledge button, so it is not raised for want of a press.
  const alert = { id, channel, ts, outage, view, members: [{ incident: id, open: true, worsenings: 0 }], raised: true };
  return [
    { key: { partition: 'incidents', sort: id }, value: incident },
    ...(ts === undefined ? [] : [{ key: { partition: 'alerts', sort: `${channel}#${id}` }, value: alert }]),
  ];
}

export const splitWatch: Split = ({ value }) => {
  const old = oldWatchSchema.safeParse(value).data;
  if (!old) return undefined;
  const { model, channel, by, blind } = old;
  const pattern = fullName(model);
  const unread = { check: 'model-unread', applications: [], sources: [], severity: 'warning' };
  const alarms = [...old.alarms, ...(blind ? [{ ...blind, ...unread, summary: `${pattern} could not be read.` }] : [])];
  const names = alarms.map(({ check, applications }) => [model.uuid, check, ...applications].join());
  const items = alarms.flatMap((alarm, index) => {
    // Every channel that watched the model must come to the same id.
    const place = names.slice(0, index).filter((name) => name === names[index]).length;
    const id = createHash('sha256').update(`${names[index] ?? ''} ${place}`);
    return itemsOf(id.digest('hex').slice(0, 16), model, channel, alarm);
  });
  const key = { partition: 'watches', sort: `${channel}#${pattern.toLowerCase()}` };
  return [...items, { key, value: { channel, pattern, by } }];
};
