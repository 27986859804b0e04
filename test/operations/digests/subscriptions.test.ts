import { describe, expect, it } from 'vitest';
import { dueDay } from '../../../src/operations/digests/subscriptions';
import { DAY, HOUR, SECOND, startBot } from '../../support/bot';
import { fleet, site } from '../../support/fleet';
import { OPS } from '../../support/slack';

describe('the day that is due', () => {
  it.each([
    ['09:00', 'daily', '2026-03-28T08:59Z', undefined],
    ['09:00', 'daily', '2026-03-28T09:00Z', '2026-03-28'],
    ['09:00', 'daily', '2026-03-29T08:00Z', '2026-03-29'],
    ['09:00', 'weekdays', '2026-03-29T12:00Z', undefined],
    ['01:30', 'daily', '2026-03-29T01:30Z', '2026-03-29'],
    ['01:30', 'daily', '2026-10-25T01:45Z', '2026-10-25'],
    ['23:58', 'daily', '2026-01-02T00:03Z', '2026-01-01'],
    ['23:58', 'daily', '2026-01-02T09:00Z', undefined],
  ])('for %s %s in London, at %s, is %s', (at, days, now, day) => {
    expect(dueDay({ channel: OPS, models: ['*'], timeZone: 'Europe/London', at, days }, Date.parse(now))).toBe(day);
  });
});

describe('subscribing', () => {
  const east = () => fleet(['east', site('prod-a'), site('prod-b'), site('stg')]);
  const digests = (someone) => someone.texts().filter((text) => /healthy|No model/.test(text));

  it("uses the asker's time zone, starts with the next occurrence, and stops on digest off", async () => {
    const { viewer, live } = await startBot({ ...east(), start: '2026-03-02T08:00Z' });
    await viewer.type('digest daily 9am prod-*');
    await viewer.type('digest list');
    expect(viewer.last()).toMatch(/`prod-\*`, daily at 09:00 Asia\/Tokyo.*2026-03-03 00:00 UTC/);
    await live(15 * HOUR, HOUR);
    expect(digests(viewer)).toEqual([]);
    await live(2 * HOUR, HOUR);
    expect(digests(viewer)).toEqual(['🟢 *All 2 models are healthy*']);
    await viewer.type('digest off');
    await live(2 * DAY, HOUR);
    expect(digests(viewer)).toHaveLength(1);
  });

  it('does not promise a second digest on the day that its time is changed', async () => {
    const { operator, live } = await startBot(east());
    await operator.type('digest daily 09:00 UTC');
    await live(2 * HOUR, HOUR);
    await operator.type('digest daily 15:00 UTC');
    expect(operator.last()).toContain('2026-03-03 15:00 UTC');
  });

  it('calls no model vanished when the patterns change while a digest is on its way', async () => {
    const { operator, slack, live, pass, tick } = await startBot(east());
    await operator.type('digest now');
    await operator.type('digest daily 09:00 UTC prod-*');
    await pass(HOUR);
    slack.failNext('chat.postMessage', { status: 429, retryAfterSeconds: 60 });
    await tick();
    await pass(30 * SECOND);
    await operator.type('digest daily 09:00 UTC *');
    await live(HOUR, HOUR);
    expect(digests(operator)).toEqual(['🟢 *All 3 models are healthy*', '🟢 *All 2 models are healthy*']);
  });

  it.each([
    ['digest daily 09:00 prod-* sgt', 'fits sgt'],
    ['digest daily 09:00 BST prod-*', 'time zone "BST"'],
    ['digest daily 9am UTC+2', 'time zone "UTC+2"'],
  ])('refuses %j', async (command, answer) => {
    const { operator } = await startBot(east());
    await operator.type(command);
    expect(operator.last()).toContain(answer);
  });

  it('says at once that it cannot post, and does not subscribe', async () => {
    const { operator, slack } = await startBot(east());
    slack.workspace.channels.get(OPS).hasBot = false;
    await operator.type('digest daily 09:00');
    expect(operator.last()).toContain('Invite me');
    await operator.type('digest list');
    expect(operator.last()).toContain('has no digest');
  });

  it('needs the right to look, at the start and at each posting', async () => {
    const access = [{ models: ['prod-*'], look: { groups: ['S0SRE'] } }];
    const { viewer, slack, live } = await startBot({ ...east(), config: { access } });
    slack.workspace.groups.set('S0SRE', ['U0VIEWER']);
    await viewer.type('digest daily 09:00 UTC stg');
    expect(viewer.last()).toContain('may not look');
    await viewer.type('digest daily 09:00 UTC');
    await live(DAY, HOUR);
    slack.workspace.groups.set('S0SRE', []);
    await live(DAY, HOUR);
    expect(digests(viewer)).toEqual([
      '🟢 *All 2 models are healthy*',
      '⚪ *No model to report on* · 2 models may no longer be shown here',
    ]);
  });

  it('leaves a digest from the configuration alone, and keeps its models out of a shared channel', async () => {
    const config = { digests: [{ channel: OPS, at: '09:00', timeZone: 'UTC' }] };
    const { operator, slack, live } = await startBot({ ...east(), config });
    await operator.type('digest off');
    expect(operator.last()).toContain('set in my configuration');
    slack.workspace.channels.get(OPS).externallyShared = true;
    await live(2 * HOUR, HOUR);
    expect(digests(operator)).toEqual(['⚪ *No model to report on*']);
  });
});
