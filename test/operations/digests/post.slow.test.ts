import { describe, expect, it } from 'vitest';
import { range } from '../../../src/sandbox/simulation';
import { DAY, HOUR, MINUTE, startBot } from '../../support/bot';
import { blocked, failing, fleet, single, site } from '../../support/fleet';
import { labelsOf, OPERATOR, OPS, textOf } from '../../support/slack';

const isDigest = (message) => !message.thread && /attention|healthy|checked/.test(message.text);
const digestsIn = ({ workspace }, channel = OPS) =>
  workspace.messages.filter((each) => each.channel === channel && isDigest(each));
const threadOf = ({ workspace }, { ts }) => workspace.messages.filter(({ thread }) => thread === ts);
const timeOf = ({ ts }) => new Date(Number(ts) * 1000).toISOString().slice(5, 13);

async function digestNow({ operator, pass, slack }) {
  await operator.type('digest now');
  await pass(MINUTE);
  return textOf(digestsIn(slack).at(-1));
}

it('posts each digest once, and true, through a fortnight of trouble and a change of the clocks', async () => {
  const bot = await startBot({
    ...fleet(
      ['east', single('shop'), site('wiki', blocked), site('old')],
      ['west', single('db', failing), site('cache')],
    ),
    start: '2026-03-23T00:00Z',
    repeat: ({ type }) => type !== 'await-survey',
    proxy: { limits: { probeWaitMs: 30_000, listWaitMs: 30_000 } },
    config: {
      digests: [{ channel: 'C0NY', models: ['west:*'], days: 'weekdays', at: '09:00', timeZone: 'America/New_York' }],
    },
  });
  const { slack, simulation, operator, live, pass, tick } = bot;
  slack.workspace.channels.set('C0NY', { name: 'new-york', hasBot: true });
  await operator.type('digest daily 09:00 Europe/London');
  const [east, west, ops] = [
    simulation.controller('east'),
    simulation.controller('west'),
    slack.workspace.channels.get(OPS),
  ];

  const mornings = {
    1: () => simulation.failHook('shop', 'web/0', 'upgrade-charm'),
    2: () => slack.failNext('chat.postMessage', { status: 429, retryAfterSeconds: 20 }, 8),
    3: () => west.stop(),
    4: () => ((simulation.unit('shop', 'web/0').failure = undefined), west.start()),
    5: () => east.models.pop(),
    9: () => (ops.hasBot = false),
  };
  for (const day of range(0, 13)) {
    await mornings[day]?.();
    // On one day no tick comes before noon. On the others, each comes twice.
    for (const hour of range(0, 23)) {
      if (hour === 11) ops.hasBot = true;
      if (day === 11 && hour < 12) await pass(HOUR);
      else await Promise.all([tick(), live(HOUR, HOUR)]);
    }
  }

  const london = digestsIn(slack);
  expect(london.map(timeOf)).toEqual([
    ...range(23, 28).map((day) => `03-${day}T09`),
    ...['03-29T08', '03-30T08', '03-31T08', '04-01T11', '04-02T08', '04-03T12', '04-04T08', '04-05T08'],
  ]);
  expect(digestsIn(slack, 'C0NY').map(timeOf)).toEqual([
    ...range(23, 27).map((day) => `03-${day}T13`),
    ...['03-30T13', '03-31T13', '04-01T13', '04-02T13', '04-03T13'],
  ]);

  const texts = london.map(textOf);
  expect(texts[0]).toMatch(/^🔴 \*2 of 5 models need attention\*\n\*New\*\n🔴 \*db\*.*\n🟠 \*wiki\*/);
  expect(texts[1]).toMatch(/3 of 5 models[^]*\*New\*\n🔴 \*shop\*.*\n\*Still open\*\n🔴 \*db\*/);
  expect(threadOf(slack, london[2])).toHaveLength(3);
  expect(texts[3]).toMatch(/2 of 5 models[^]*\*Not checked\*\n⚪ \*db and cache\*: .*west.*\n\*Still open\*/);
  expect(texts[3]).not.toMatch(/Fixed|Vanished/);
  expect(texts[4]).toMatch(/\*db\*.*open 4 days[^]*\*Fixed\*\n✅ \*shop\*/);
  expect(texts[4]).not.toContain('*New*');
  expect(texts[5]).toMatch(/2 of 4 models[^]*Vanished\*\neast:admin\/old/);
  expect(texts[13]).toMatch(/\*db\*.*open 13 days\n1 warning older than a week/);
  expect(texts.slice(6).join()).not.toMatch(/Vanished|Fixed|New/);
  expect(
    slack.workspace.messages.filter(({ channel, text }) => channel !== OPS && text.includes('cannot post your digest')),
  ).toHaveLength(1);
}, 600_000);

it('loses no digest and none of its thread, wherever the worker is killed', async () => {
  const config = { digests: [{ channel: OPS, at: '09:00', timeZone: 'UTC' }] };
  const bot = await startBot({ ...fleet(['east', single('db', failing)]), config, start: '2026-03-02T09:00Z' });
  for (let moment = 0; moment === 0 || bot.hasKilled(); moment++) {
    bot.slack.workspace.messages = [];
    bot.killAt(moment);
    await bot.live(30 * MINUTE);
    const digests = digestsIn(bot.slack);
    expect([1, 2], `killed at ${moment}`).toContain(digests.length);
    expect(threadOf(bot.slack, digests.at(-1)).length).toBeGreaterThan(0);
    expect(textOf(digests.at(-1))).toContain(moment === 0 ? '*New*' : '*Still open*');
    await bot.pass(DAY - 30 * MINUTE);
  }
}, 600_000);

it('covers 1,000 models within every limit, and reads each once for two channels', async () => {
  const controllers = range(0, 9).map((c) => [
    `c${c}`,
    ...range(0, 99).map((m) => site(`${'long-name-'.repeat(5)}${c}-${m}`, m % 2 ? failing : {})),
  ]);
  const digests = [OPS, 'C0TWO'].map((channel) => ({ channel, at: '08:00', timeZone: 'UTC' }));
  const config = { digests, timing: { digestSeconds: 600, requestSeconds: 120 } };
  const { slack, simulation, live, queue } = await startBot({
    ...fleet(...controllers),
    config,
    proxy: { limits: { listWaitMs: 60_000 } },
  });
  slack.workspace.channels.set('C0TWO', { name: 'two', hasBot: true });
  await live(5 * MINUTE);

  for (const { channel } of digests) {
    const [digest, ...others] = digestsIn(slack, channel);
    expect(others).toEqual([]);
    expect(textOf(digest)).toMatch(/500 of 1000 models need attention[^]*\*500 models\*.*and 497 more[^]*worst 20/);
    expect(threadOf(slack, digest).map((each) => labelsOf(each)[0])).toEqual(Array(20).fill('Retry hook'));
  }
  expect(simulation.controllers.map(({ calls }) => calls['Client.FullStatus'])).toEqual(Array(10).fill(100));
  expect(slack.calls.filter(({ error }) => error)).toEqual([]);
  expect(queue.deadLetters()).toEqual([]);
}, 600_000);

describe('a digest', () => {
  it('waits for a hung controller only until its deadline', async () => {
    const bot = await startBot({
      ...fleet(['east', site('shop')], ['west', site('db'), site('cache')]),
      config: { timing: { digestSeconds: 20 } },
    });
    const { send } = bot.queue;
    bot.queue.send = (jobs, options) =>
      send(
        jobs.filter(({ models }) => models?.[0].controller !== 'west'),
        options,
      );
    expect(await digestNow(bot)).toMatch(
      /2 of 3 models could not be fully checked[^]*Controller west did not answer in time/,
    );
  });

  it('does not call a finding fixed that needed the cluster, while the cluster is down', async () => {
    const bot = await startBot();
    expect(await digestNow(bot)).toMatch(/\*New\*[^]*stuck in init/);
    await bot.simulation.cluster.stop();
    const partial = await digestNow(bot);
    expect(partial).toContain('(pods not read)');
    expect(partial).not.toContain('Fixed');
  });

  it('counts the models behind a dead proxy from the last known list', async () => {
    const config = { digests: [{ channel: OPS, at: '08:00', timeZone: 'UTC' }] };
    const { live, proxy, slack } = await startBot({ config });
    await live(DAY, DAY);
    await proxy.close();
    await live(HOUR, HOUR);
    expect(textOf(digestsIn(slack)[1])).toMatch(
      /^⚪ \*No model could be checked\*\n\*Not checked\*\n⚪ \*\d+ models\*: [^\n]*$/,
    );
  });

  it('forgets nothing when someone who may see less asks for one', async () => {
    const access = [
      { models: ['*'], look: { everyone: true } },
      { models: ['db'], look: { users: [OPERATOR] } },
    ];
    const bot = await startBot({ ...fleet(['east', single('db', failing), site('shop')]), config: { access } });
    await digestNow(bot);
    expect(await digestNow({ ...bot, operator: bot.viewer })).toBe('🟢 *The 1 model is healthy*');
    expect(await digestNow(bot)).toMatch(/\*Still open\*\n🔴 \*db\*/);
  });

  it('has working remedy buttons in its thread, and then says that the fault is fixed', async () => {
    const bot = await startBot(fleet(['east', single('db', failing)]));
    await digestNow(bot);
    await bot.operator.click('Retry hook');
    await bot.operator.click('Confirm');
    await bot.pass(MINUTE);
    expect(await digestNow(bot)).toMatch(/model is healthy\*\n\*Fixed\*\n✅ \*db\*/);
  });
});

it('shows the fleet at a glance, worst first', async () => {
  const { as, pass } = await startBot(
    fleet(['east', site('prod-a', blocked), single('prod-b', failing), site('prod-c'), site('stg', failing)]),
  );
  const operator = as(OPERATOR);
  await operator.type('all prod-*');
  await pass(MINUTE);
  expect(operator.last()).toMatch(
    /2 of 3 models need attention\*\n🔴 \*prod-b\*.*\n🟠 \*prod-a\*.*\n🟢 No problems in the other 1 model/,
  );
});
