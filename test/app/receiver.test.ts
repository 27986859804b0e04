import { describe, expect, it } from 'vitest';
import { createReceiver, MAX_BODY_BYTES } from '../../src/app/receiver';
import { HopError } from '../../src/ports/hop-error';
import { noLog, systemClock } from '../../src/ports/runtime';
import { deliver, FORM, JSON_TYPE, signRequest } from '../../src/sandbox/slack/delivery';
import { LocalQueue } from '../../src/local/queue';

const command = new URLSearchParams({
  command: '/juju-check',
  text: 'model lma',
  team_id: 'T1',
  user_id: 'U1',
  channel_id: 'C1',
  trigger_id: '1.2',
}).toString();

const mention = (event) =>
  JSON.stringify({
    type: 'event_callback',
    team_id: 'T1',
    event: { type: 'app_mention', user: 'U1', channel: 'C1', ts: '1.5', text: '<@U0BOT> model lma', ...event },
  });

function start(queue = new LocalQueue({ clock: systemClock })) {
  const secret = { value: 'secret' };
  const receiver = createReceiver({ signingSecret: async () => secret.value, queue, clock: systemClock, log: noLog });
  return { secret, jobs: () => queue.pending().map(({ job }) => job), send: (request) => deliver(receiver, request) };
}

describe('the receiver', () => {
  it('enqueues a signed command and answers the asker alone', async () => {
    const { send, jobs } = start();
    const answer = await send(signRequest('secret', FORM, command));
    expect(JSON.parse(answer.body)).toEqual({ response_type: 'ephemeral', text: 'On it…' });
    expect(jobs()).toMatchObject([
      { type: 'command', text: 'model lma', asker: { team: 'T1', user: 'U1', channel: 'C1' } },
    ]);
  });

  it.each([
    ['the wrong secret', () => signRequest('other', FORM, command)],
    ['an old signature', () => signRequest('secret', FORM, command, Date.now() - 360_000)],
    ['a signature from the future', () => signRequest('secret', FORM, command, Date.now() + 3_600_000)],
    ['an altered body', () => ({ ...signRequest('secret', FORM, command), body: `${command}x` })],
    ['no signature', () => ({ headers: { 'content-type': FORM }, body: command })],
    ['garbage', () => ({ headers: { 'content-type': JSON_TYPE }, body: '{' })],
  ])('gives 401 and no work for %s', async (_, request) => {
    const { send, jobs } = start();
    expect((await send(request())).status).toBe(401);
    expect(jobs()).toEqual([]);
  });

  it('refuses a body past the limit', async () => {
    const { send, jobs } = start();
    expect((await send(signRequest('secret', FORM, `${command}&x=${'x'.repeat(MAX_BODY_BYTES)}`))).status).toBe(413);
    expect(jobs()).toEqual([]);
  });

  it('follows a rotated signing secret', async () => {
    const { send, secret } = start();
    await send(signRequest('secret', FORM, command));
    secret.value = 'next';
    expect((await send(signRequest('secret', FORM, command))).status).toBe(401);
    expect((await send(signRequest('next', FORM, command))).status).toBe(200);
  });

  it("takes a mention's command from after the bot's name, in any script, and ignores other bots", async () => {
    const { send, jobs } = start();
    await send(signRequest('secret', JSON_TYPE, mention({ text: 'héllo <@U0BOT> model “lma”', thread_ts: '1.1' })));
    await send(signRequest('secret', JSON_TYPE, mention({ bot_id: 'B1' })));
    expect(jobs()).toMatchObject([{ text: 'model “lma”', asker: { thread: '1.1' } }]);
  });

  it.each([
    ['watch prod-* <@U0A>, <!subteam^S0B> as agreed <@U0C>', /^watch prod-\* <@U0A> +, +<!subteam\^S0B>$/],
    ['watch prod-* cc <@U0A>', /^watch prod-\*$/],
    ['model lma <@U0A>', /^model lma$/],
  ])('keeps only the people whom a watch is to mention, in %j', async (words, command) => {
    const { send, jobs } = start();
    await send(signRequest('secret', JSON_TYPE, mention({ text: `<@U0BOT> ${words}` })));
    expect(jobs()[0].text).toMatch(command);
  });

  it('says so when the queue is down, and lets Slack retry an event', async () => {
    const failure = { hop: 'queue', fault: 'unreachable', problem: 'Down.', next: 'Wait.' } as const;
    const { send } = start({ send: () => Promise.reject(new HopError(failure)) });
    expect((await send(signRequest('secret', FORM, command))).body).toContain('nothing was done');
    expect((await send(signRequest('secret', JSON_TYPE, mention({})))).status).toBe(500);
  });
});
