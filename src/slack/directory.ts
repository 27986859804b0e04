import * as z from 'zod';
import type { Directory } from '../ports/chat';
import { HopError } from '../ports/hop-error';
import { remembered } from '../ports/remembered';
import type { Clock } from '../ports/runtime';
import type { SlackApi } from './api';

/** Slack allows few of these calls a minute. It is also how long a change to a group or a channel can go unseen. */
const CACHE_MS = 60_000;

const userSchema = z.object({
  user: z
    .object({
      real_name: z.string().optional(),
      team_id: z.string().optional(),
      is_stranger: z.boolean().optional(),
      tz: z.string().nullish(),
      enterprise_user: z.object({ teams: z.array(z.string()).optional() }).optional(),
    })
    .default({}),
});

const channelSchema = z.object({
  channel: z
    .object({ is_ext_shared: z.boolean().optional(), is_pending_ext_shared: z.boolean().optional() })
    .default({}),
});

export function slackDirectory(api: SlackApi, clock: Clock): Directory {
  const channel = remembered(clock, CACHE_MS, async (id) => {
    const info = (await api.call('conversations.info', { channel: id }, channelSchema)).channel;
    return { externallyShared: info.is_ext_shared === true || info.is_pending_ext_shared === true };
  });
  return {
    person: remembered(clock, CACHE_MS, async (id) => {
      const { user } = await api.call('users.info', { user: id }, userSchema);
      return {
        name: user.real_name,
        team: user.team_id,
        teams: user.enterprise_user?.teams,
        stranger: user.is_stranger === true,
        timeZone: user.tz ?? undefined,
      };
    }),
    channel: async (id) => {
      const info = await HopError.caught(channel(id));
      if (!(info instanceof HopError)) return info;
      if (info.failure.code === 'channel_not_found') return undefined;
      throw info;
    },
    groupMembers: remembered(clock, CACHE_MS, async (id) => {
      const { users } = await api.call(
        'usergroups.users.list',
        { usergroup: id },
        z.object({ users: z.array(z.string()) }),
      );
      return users;
    }),
  };
}
