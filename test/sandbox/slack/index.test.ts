import { App, AwsLambdaReceiver, LogLevel } from '@slack/bolt';
import { WebClient } from '@slack/web-api';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { startFakeSlack, type FakeSlack } from '../../../src/sandbox/slack/index';
import { APPROVER, BOT, OPERATOR, OPS, TEAM, VIEWER, person } from '../../support/slack';

let slack: FakeSlack;
let client: WebClient;
let app: App;
let now: number;

const plain = (text: string) => ({ type: 'plain_text' as const, text });
const options = [{ text: plain('For a day'), value: 'day' }];
const controls = {
  type: 'actions',
  elements: [
    { type: 'button', action_id: 'go', text: plain('Go'), value: 'one' },
    { type: 'overflow', action_id: 'more', options },
    { type: 'static_select', action_id: 'pick', options: [{ text: plain('For a week'), value: 'week' }] },
  ],
};

const clientWith = (token?: string) =>
  new WebClient(token, {
    slackApiUrl: slack.apiUrl,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    logLevel: LogLevel.ERROR,
  });
const post = (extra = {}) => client.chat.postMessage({ channel: OPS, text: 'hello', ...extra });
const postJson = (url: string, body: unknown, headers = {}) =>
  fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });

function connectApp(signingSecret: string) {
  const receiver = new AwsLambdaReceiver({ signingSecret, logLevel: LogLevel.ERROR });
  app = new App({ receiver, authorize: async () => ({ botId: BOT.id, botUserId: BOT.user }) });
  slack.sender.target = (event) => receiver.toHandler()(event, {});
}

beforeEach(async () => {
  now = Date.parse('2026-03-02T09:00:00Z');
  slack = await startFakeSlack({ clock: { now: () => now } });
  client = clientWith(slack.botToken);
  connectApp(slack.signingSecret);
});
afterEach(() => slack.close());

describe('the Web API', () => {
  it('says who the bot is and which scopes it has', async () => {
    slack.workspace.scopes = ['commands'];
    expect(await client.auth.test()).toMatchObject({ team_id: TEAM, response_metadata: { scopes: ['commands'] } });
    await expect(post()).rejects.toThrow('missing_scope');
  });

  it.each([
    ['xoxb-other', 'invalid_auth'],
    [undefined, 'not_authed'],
  ])('refuses the token %s', async (token, error) => {
    await expect(clientWith(token).auth.test()).rejects.toThrow(error);
  });

  it('posts, threads and edits messages, and records the calls', async () => {
    const { ts } = await post();
    await post({ text: 'reply', thread_ts: ts });
    await client.chat.update({ channel: OPS, ts, text: 'edited', blocks: [controls] });
    expect(person(slack).texts()).toEqual(['[Go] [For a day] [For a week]', 'reply']);
    expect(slack.workspace.messages).toMatchObject([{ ts: '1772442000.000000', edited: true }, { thread: ts }]);
    expect(slack.calls.map(({ method }) => method)).toEqual(['chat.postMessage', 'chat.postMessage', 'chat.update']);
  });

  it('takes JSON as well as forms', async () => {
    const headers = { authorization: `Bearer ${slack.botToken}` };
    await postJson(`${slack.apiUrl}chat.postMessage`, { channel: OPS, blocks: [{ type: 'divider' }] }, headers);
    expect(person(slack).texts()).toEqual(['---']);
  });

  it('shows an ephemeral message to one person, and cannot edit it', async () => {
    const { message_ts: ts } = await client.chat.postEphemeral({ channel: OPS, user: VIEWER, text: 'psst' });
    expect([person(slack, VIEWER).texts(), person(slack).texts()]).toEqual([['psst'], []]);
    await expect(client.chat.update({ channel: OPS, ts, text: 'x' })).rejects.toThrow('message_not_found');
  });

  it.each([
    [{ hasBot: false }, 'not_in_channel'],
    [{ hasBot: false, private: true }, 'channel_not_found'],
    [{ hasBot: true, archived: true }, 'is_archived'],
  ])('refuses to post in the channel %o', async (channel, error) => {
    slack.workspace.channels.set('C1', { name: 'other', ...channel });
    await expect(post({ channel: 'C1' })).rejects.toThrow(error);
  });

  it('refuses blocks that break a limit', async () => {
    await expect(post({ blocks: [{ type: 'header', text: plain('') }] })).rejects.toThrow('invalid_blocks');
    expect(slack.workspace.messages).toEqual([]);
  });

  it('describes people, channels and groups', async () => {
    slack.workspace.people.set('U1', { name: 'Guest', team: 'T1', stranger: true, timeZone: 'Asia/Tokyo' });
    slack.workspace.channels.set('C1', { name: 'shared', hasBot: false, externallyShared: true });
    slack.workspace.groups.set('S1', [APPROVER]);
    const { user } = await client.users.info({ user: 'U1' });
    const { channel } = await client.conversations.info({ channel: 'C1' });
    expect(user).toMatchObject({ team_id: 'T1', is_stranger: true, tz: 'Asia/Tokyo' });
    expect(channel).toMatchObject({ is_member: false, is_ext_shared: true });
    expect((await client.usergroups.users.list({ usergroup: 'S1' })).users).toEqual([APPROVER]);
  });

  it.each([
    [{ status: 429, retryAfterSeconds: 7 }, { retryAfter: 7 }, 1],
    [{ status: 503 }, { statusCode: 503 }, 1],
    [{ error: 'fatal_error' }, { data: { error: 'fatal_error' } }, 1],
    [{ status: 500, afterEffect: true }, { statusCode: 500 }, 3],
  ])('fails as often as it is told to with %o', async (failure, error, posted) => {
    slack.failNext('chat.postMessage', failure, 2);
    await expect(post()).rejects.toMatchObject(error);
    await expect(post()).rejects.toMatchObject(error);
    await post();
    expect(slack.workspace.messages).toHaveLength(posted);
  });
});

describe('what people do', () => {
  it('shows an immediate answer to the asker, or with the command to the channel', async () => {
    app.command('/juju-check', ({ ack, command }) =>
      command.text === 'loud' ? ack({ response_type: 'in_channel' }) : ack(`${command.user_id}: ${command.text}`),
    );
    await person(slack).type('/juju-check a<b');
    await person(slack).type('loud');
    expect(slack.workspace.messages).toMatchObject([
      { user: BOT.user, onlyFor: OPERATOR, text: 'U0OPERATOR: a&lt;b' },
      { user: OPERATOR, text: '/juju-check loud' },
    ]);
  });

  it('tells the person when the app refuses the signature', async () => {
    connectApp('another secret');
    expect((await person(slack).type('help')).status).toBe(401);
    expect(person(slack).messages()[0].text).toContain('dispatch_failed');
  });

  it.each([
    ['Go', { type: 'button', action_id: 'go', value: 'one' }],
    ['For a day', { type: 'overflow', action_id: 'more', selected_option: { value: 'day' } }],
    ['For a week', { type: 'static_select', action_id: 'pick', selected_option: { value: 'week' } }],
  ])('sends a click on %s', async (label, action) => {
    const bodies = [];
    app.action(/./, ({ ack, body }) => (bodies.push(body), ack()));
    const { ts } = await post({ blocks: [controls] });
    await person(slack, VIEWER).click(label);
    expect(bodies).toMatchObject([{ user: { id: VIEWER }, channel: { id: OPS }, message: { ts }, actions: [action] }]);
  });

  it('sends mentions and shortcuts, and no other message', async () => {
    const heard = [];
    app.event('app_mention', async ({ event }) => void heard.push(event));
    app.shortcut('check_status', ({ ack, shortcut }) => (heard.push(shortcut), ack()));
    const paste = await person(slack).say('état → lost');
    await person(slack).say('@juju-check model lma', paste);
    await person(slack).checkStatus(paste);
    expect(heard).toMatchObject([
      { text: `<@${BOT.user}> model lma`, thread_ts: paste.ts, user: OPERATOR },
      { type: 'message_action', message: { text: 'état → lost' } },
    ]);
  });
});

describe('a response_url', () => {
  let url: string;
  beforeEach(async () => {
    app.action('go', ({ ack, body }) => ((url = body.response_url), ack()));
    await post({ blocks: [controls] });
    await person(slack).click('Go');
  });

  it.each([
    [{ replace_original: false }, [{ text: 'hello' }, { text: 'answer', onlyFor: OPERATOR }]],
    [{ replace_original: true }, [{ text: 'answer', edited: true }]],
    [{ delete_original: true }, []],
    [
      { replace_original: false, response_type: 'in_channel', thread_ts: '1772442000.000000' },
      [{ text: 'hello' }, { text: 'answer', onlyFor: undefined, thread: '1772442000.000000' }],
    ],
  ])('follows %o', async (extra, messages) => {
    await postJson(url, { text: 'answer', ...extra });
    expect(slack.workspace.messages).toMatchObject(messages);
  });

  it('works five times', async () => {
    const statuses = [];
    for (let use = 0; use < 6; use++) statuses.push((await postJson(url, { text: 'again' })).status);
    expect(statuses).toEqual([200, 200, 200, 200, 200, 404]);
  });

  it('works for half an hour', async () => {
    now += 30 * 60_000 + 1;
    expect(await (await postJson(url, { text: 'late' })).json()).toMatchObject({ error: 'expired_url' });
  });
});
