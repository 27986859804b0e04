import * as z from 'zod';
import { parseArguments, readContent } from './content';
import { describeFile, requireVisibleFile } from './files';
import { BOT, SlackError, TEAM, type Channel, type Workspace } from './workspace';

const MAX_UPDATE_TEXT = 4000;

/** Starts the id of a direct conversation, which is the only name by which its messages can be edited. */
const DIRECT = 'D';

type Method = (workspace: Workspace, args: unknown) => Record<string, unknown>;

const inChannel = z.object({ channel: z.string(), thread_ts: z.string().optional() });

const authTest: Method = () => ({
  url: 'https://sandbox.slack.invalid/',
  team: 'Sandbox',
  team_id: TEAM,
  user: BOT.name,
  user_id: BOT.user,
  bot_id: BOT.id,
  is_enterprise_install: false,
});

function personIn({ people }: Workspace, conversation: string): string | undefined {
  return [...people.keys()].find((user) => DIRECT + user === conversation);
}

const postMessage: Method = (workspace, args) => {
  const posting = inChannel.extend({ reply_broadcast: z.union([z.boolean(), z.stringbool()]).optional() });
  const { channel: named, thread_ts: thread, reply_broadcast: broadcast } = parseArguments(posting, args);
  const channel = personIn(workspace, named) ?? named;
  // A person's id in place of a channel makes a direct message.
  if (!workspace.people.has(channel)) requirePosting(workspace, channel);
  const { ts, text, blocks } = workspace.add({ ...readContent(args), channel, thread, broadcast, user: BOT.user });
  const conversation = workspace.people.has(channel) ? DIRECT + channel : channel;
  return { channel: conversation, ts, message: { type: 'message', user: BOT.user, bot_id: BOT.id, ts, text, blocks } };
};

const postEphemeral: Method = (workspace, args) => {
  const { channel, thread_ts: thread, user } = parseArguments(inChannel.extend({ user: z.string() }), args);
  requirePosting(workspace, channel);
  if (!workspace.people.has(user)) throw new SlackError('user_not_in_channel');
  return { message_ts: workspace.add({ ...readContent(args), channel, thread, user: BOT.user, onlyFor: user }).ts };
};

const update: Method = (workspace, args) => {
  const { channel, ts } = parseArguments(inChannel.extend({ ts: z.string() }), args);
  const person = personIn(workspace, channel);
  if (person === undefined) visibleChannel(workspace, channel);
  const old = workspace.find(ts);
  if (old?.channel !== (person ?? channel) || old.onlyFor !== undefined) throw new SlackError('message_not_found');
  if (old.user !== BOT.user) throw new SlackError('cant_update_message');
  const content = readContent(args);
  if (content.text.length > MAX_UPDATE_TEXT) throw new SlackError('msg_too_long');
  workspace.edit(ts, content);
  return { channel, ts, text: content.text };
};

const usersInfo: Method = (workspace, args) => {
  const { user: id } = parseArguments(z.object({ user: z.string() }), args);
  const person = workspace.people.get(id);
  if (!person) throw new SlackError('user_not_found');
  const { name, team = TEAM, teams, timeZone, stranger } = person;
  // On Enterprise Grid, Slack may leave `team_id` out.
  const home = teams ? { enterprise_user: { id, enterprise_id: 'E0SANDBOX', teams } } : { team_id: team };
  return {
    user: { id, name: name.toLowerCase(), real_name: name, ...home, tz: timeZone, is_stranger: stranger },
  };
};

const conversationsInfo: Method = (workspace, args) => {
  const { channel: id } = parseArguments(inChannel, args);
  const channel = visibleChannel(workspace, id);
  return {
    channel: {
      id,
      name: channel.name,
      is_channel: true,
      is_member: channel.hasBot,
      is_private: channel.private ?? false,
      is_archived: channel.archived ?? false,
      is_shared: channel.externallyShared ?? false,
      is_ext_shared: channel.externallyShared ?? false,
    },
  };
};

const conversationsHistory: Method = (workspace, args) => {
  const range = inChannel.extend({ oldest: z.coerce.number().default(0), limit: z.coerce.number().default(100) });
  const { channel, oldest, limit } = parseArguments(range, args);
  if (!visibleChannel(workspace, channel).hasBot) throw new SlackError('not_in_channel');
  const messages = workspace.messages
    .filter((each) => each.channel === channel && !each.thread && !each.onlyFor && Number(each.ts) > oldest)
    .map(({ ts, user, text, blocks }) => ({ ts, user, text, blocks, bot_id: user === BOT.user ? BOT.id : undefined }));
  return { messages: messages.reverse().slice(0, limit), has_more: messages.length > limit };
};

const groupMembers: Method = (workspace, args) => {
  const users = workspace.groups.get(parseArguments(z.object({ usergroup: z.string() }), args).usergroup);
  if (!users) throw new SlackError('no_such_subteam');
  return { users };
};

const filesInfo: Method = (workspace, args) => {
  const { file: id } = parseArguments(z.object({ file: z.string() }), args);
  requireVisibleFile(workspace, id);
  return { file: describeFile(workspace, id) };
};

const methods = new Map<string, { run: Method; scope?: string }>([
  ['auth.test', { run: authTest }],
  ['chat.postMessage', { run: postMessage, scope: 'chat:write' }],
  ['chat.postEphemeral', { run: postEphemeral, scope: 'chat:write' }],
  ['chat.update', { run: update, scope: 'chat:write' }],
  ['files.info', { run: filesInfo, scope: 'files:read' }],
  ['users.info', { run: usersInfo, scope: 'users:read' }],
  ['conversations.info', { run: conversationsInfo, scope: 'channels:read' }],
  ['conversations.history', { run: conversationsHistory, scope: 'channels:history' }],
  ['usergroups.users.list', { run: groupMembers, scope: 'usergroups:read' }],
]);

/** Runs one Web API method for the bot, or throws a `SlackError`. */
export function callMethod(workspace: Workspace, name: string, args: unknown): Record<string, unknown> {
  const method = methods.get(name);
  if (!method) throw new SlackError('unknown_method');
  if (method.scope !== undefined && !workspace.scopes.includes(method.scope)) throw new SlackError('missing_scope');
  return method.run(workspace, args);
}

function visibleChannel(workspace: Workspace, id: string): Channel {
  const channel = workspace.channels.get(id);
  if (!channel || (channel.private && !channel.hasBot)) throw new SlackError('channel_not_found');
  return channel;
}

function requirePosting(workspace: Workspace, id: string): void {
  const channel = visibleChannel(workspace, id);
  if (channel.archived) throw new SlackError('is_archived');
  if (!channel.hasBot && !workspace.scopes.includes('chat:write.public')) throw new SlackError('not_in_channel');
}
