import { describe, expect, it, onTestFinished } from 'vitest';
import { HopError } from '../../../src/ports/hop-error';
import { HOUR, MINUTE } from '../../support/bot';
import { single, site } from '../../support/fleet';
import { APPROVER, OPS } from '../../support/slack';
import { like, watching } from '../../support/watching';

const CALL = `<@${APPROVER}>`;

async function start(app = site('app'), command = `watch app ${CALL}`, options = {}) {
  const bot = await watching(
    [command],
    [
      ['east', app],
      ['west', site('other')],
    ],
    options,
  );
  const { simulation } = bot;
  const set = (unit, part, value, message = '') =>
    (simulation.unit('app', unit)[part] = { value, message, since: simulation.now() });
  const setMachine = (value, unit = 'web/0') => {
    const { machine } = simulation.unit('app', unit);
    simulation.model('app').machines.find(({ id }) => id === machine).agent = { value, message: '', since: -HOUR };
    const lost = { value: 'lost', message: 'agent is not communicating with the server', since: -HOUR };
    simulation.unit('app', unit).agent = value === 'down' ? lost : { value: 'idle', message: '', since: -HOUR };
  };
  return { ...bot, set, setMachine };
}

describe('an alert whose finding is gone', () => {
  it("stays open, under its new cause, when its unit's machine dies", async () => {
    const { looks, posts, replies, block, set, setMachine } = await start();
    block();
    await looks(2);
    set('web/0', 'workload', 'unknown', 'agent lost');
    setMachine('down');
    await looks(3);
    expect([posts(), replies()]).toEqual([like(/^👀[^]*achine 0[^]*\[Acknowledge\]/), like(/Changed|Worse/)]);
  });

  it('stays open while its unit waits, and says so', async () => {
    const { looks, posts, replies, fail, mend, set } = await start();
    fail();
    await looks(2);
    mend();
    set('web/0', 'workload', 'waiting', 'for the moon');
    await looks(1);
    expect([posts(), replies()]).toEqual([like(/^👀(?![^]*Retry hook)[^]*web\/0 is waiting: for the moon/), []]);
    set('web/0', 'workload', 'active');
    await looks(1);
    expect(posts()).toEqual(like(/Cleared/));
  });

  it('says nothing of a look that lands on a retry', async () => {
    const { looks, posts, replies, fail, mend, set } = await start();
    fail();
    await looks(2);
    mend();
    set('web/0', 'agent', 'executing', 'running install hook');
    await looks(1);
    expect(posts()).toEqual(like(/^👀[^]*\[Retry hook\]/));
    fail();
    await looks(1);
    expect([posts(), replies()]).toEqual([like(/^👀(?![^]*flapping)/), []]);
  });

  it('names the sibling that failed as the first unit was mended', async () => {
    const { looks, posts, replies, fail, mend } = await start();
    fail();
    await looks(2);
    mend();
    fail('app', 'web/1');
    await looks(1);
    expect([posts(), replies()]).toEqual([like(/^(?![^]*web\/0)[^]*web\/1/), like(/Changed.*web\/1/)]);
  });

  it('keeps its cause when it clears, and counts only the time that it was down', async () => {
    const { looks, posts, fail, mend } = await start();
    for (const [change, count] of [
      [fail, 2],
      [mend, 6],
      [fail, 1],
      [mend, 3],
    ]) {
      change();
      await looks(count);
    }
    expect(posts()).toEqual(like(/^✅[^]*Cause unknown:.*install[^]*Lasted 15 minutes in all, on and off/));
  });
});

describe("a controller's restart, which loses every agent for one look,", () => {
  it('does not reopen a cleared alert', async () => {
    const { looks, posts, replies, setMachine } = await start(single('app'));
    for (const [value, count] of [
      ['down', 3],
      ['started', 2],
      ['down', 1],
      ['started', 2],
    ]) {
      setMachine(value);
      await looks(count);
    }
    expect([posts(), replies()]).toEqual([like(/^✅/), like(/Cleared/)]);
    setMachine('down');
    await looks(3);
    expect(replies()).toEqual(like(/Cleared/, /Back again/));
  });

  it('does not change an open one', async () => {
    const { looks, posts, replies, block, setMachine } = await start();
    block();
    await looks(2);
    for (const value of ['down', 'started']) {
      setMachine(value);
      await looks(1);
      expect([posts(), replies()]).toEqual([like(/^👀[^]*Set the key/), []]);
    }
  });
});

describe('an acknowledgement', () => {
  it('leaves the alert its buttons, though the next round cannot read the model', async () => {
    const { looks, posts, fail, operator, simulation } = await start();
    fail();
    await looks(2);
    await operator.click('Acknowledge');
    await simulation.controller('east').stop();
    await looks(1);
    expect(posts()).toEqual(like(/\[Retry hook\][^]*Acknowledged by/));
  });

  it('ends when the alert clears and comes back', async () => {
    const { looks, posts, replies, fail, mend, operator } = await start(single('app'));
    fail();
    await looks(2);
    await operator.click('Acknowledge');
    mend();
    await looks(1);
    fail();
    await looks(5);
    expect([posts(), replies()]).toEqual([like(/\[Acknowledge\]/), like(/Cleared/, /Back again.*<@/, /Nobody has/)]);
  });

  it('of a warning ends when that turns critical', async () => {
    const { looks, posts, replies, fail, operator } = await start();
    fail();
    await looks(2);
    await operator.click('Acknowledge');
    await looks(13);
    fail('app', 'web/1');
    await looks(5);
    expect([posts(), replies()]).toEqual([like(/\[Acknowledge\]/), like(/Worse.*<@/, /Nobody has.*<@/)]);
  });
});

it('says so, and mentions, when an alert that came back milder gets as bad as before', async () => {
  const { looks, replies, fail, mend } = await start();
  const both = (change) => ['web/0', 'web/1'].forEach((unit) => change('app', unit));
  for (const [change, count] of [
    [() => both(fail), 2],
    [() => both(mend), 1],
    [fail, 1],
    [() => both(fail), 1],
  ]) {
    change();
    await looks(count);
  }
  expect(replies()).toEqual(like(/Cleared/, /^(?!.*<@).*Back again/, /Worse.*<@/));
});

it('says so, and mentions, when a snooze is lifted from a fault that is still there', async () => {
  const { looks, replies, fail, operator } = await start(single('app'));
  fail();
  await looks(2);
  await operator.click('Snooze');
  await operator.click('For a day');
  await looks(1);
  await operator.type('snoozes');
  await operator.click('Lift');
  await looks(1);
  expect(replies()).toEqual(like(/Still there.*<@/));
});

describe('a broken model that migrates', () => {
  const migrate = ({ simulation }) =>
    simulation.controller('west').models.push(simulation.controller('east').models.pop());

  it.each(['watch *', 'watch app'])('keeps its alert under "%s"', async (command) => {
    const bot = await start(site('app'), command);
    bot.fail();
    await bot.looks(2);
    migrate(bot);
    await bot.looks(3);
    expect([bot.posts(), bot.replies()]).toEqual([like(/^👀 \*west:admin\/app\*(?![^]*east)/), []]);
  });

  it("gets an alert under its new controller's watch", async () => {
    const watches = [{ channel: 'C0WEST', models: ['west:*'] }];
    const bot = await start(site('app'), 'watch east:*', { config: { watches } });
    bot.slack.workspace.channels.set('C0WEST', { name: 'west', hasBot: true });
    bot.fail();
    await bot.looks(2);
    migrate(bot);
    await bot.looks(1);
    expect([bot.posts(), bot.as(APPROVER, 'C0WEST').texts()]).toEqual([
      like(/No longer watched/),
      like(/west:admin\/app/),
    ]);
  });
});

it('alerts as usual after a round under a clock that was six hours fast', async () => {
  const { looks, posts, replies, fail, shiftClock } = await start(single('app'));
  shiftClock(6 * HOUR);
  await looks(1);
  shiftClock(-6 * HOUR);
  fail();
  await looks(2);
  expect(posts()).toEqual(like(/hook/));
  await looks(4);
  expect(replies()).toEqual(like(/Nobody has acknowledged this in 15 minutes/));
});

describe('blindness', () => {
  const fleet = () => [
    ['east', single('app'), single('api')],
    ['west', single('db')],
  ];

  it('is critical when the bot comes back to a controller that went down meanwhile', async () => {
    const { looks, posts, pass, simulation } = await watching([`watch * ${CALL}`], fleet());
    await looks(1);
    await simulation.controller('east').stop();
    await pass(2 * HOUR);
    await looks(2);
    expect(posts()).toEqual(like(/^🔴 \*I cannot fully watch east:admin\/ap. and east:admin\/ap.\* · <@/));
  });

  it('is what a controller that lists none of its models means, in alerts and digests', async () => {
    const { looks, posts, fail, simulation, operator, pass } = await watching(['watch *'], fleet());
    fail();
    await looks(2);
    const models = simulation.controller('east').models.splice(0);
    await looks(2);
    expect(posts()).toEqual(like(/^👀/, /^🔴[^]*east lists none of its models/));
    for (const command of ['digest now', 'all']) {
      await operator.type(command);
      await pass(MINUTE);
      expect(operator.last()).toMatch(/could not be fully checked[^]*east lists none of its models/);
    }
    simulation.controller('east').models.push(...models);
    await looks(1);
    expect(posts().slice(0, 2)).toEqual(like(/^👀/, /Cleared/));
  });
});

describe('a failure on the way', () => {
  const down = new HopError({ hop: 'store', fault: 'unreachable', problem: 'The store is down.', next: 'Wait.' });

  /** Fails the call of a store's method on a partition that comes after `skipped` others. */
  function failOnce(store, method, partition, skipped = 0) {
    const real = store[method];
    onTestFinished(() => expect(skipped, 'the call was never made').toBeLessThan(0));
    store[method] = (key, ...rest) =>
      (key.partition ?? key) === partition && skipped-- === 0 ? Promise.reject(down) : real(key, ...rest);
  }

  it.each([
    ['a write before the post', ({ store }) => failOnce(store, 'put', 'alerts')],
    ['the write after it', ({ store }) => failOnce(store, 'put', 'alerts', 1)],
    ['a write of its incident', ({ store }) => failOnce(store, 'put', 'incidents', 1)],
    [
      'Slack, after it has posted',
      ({ slack }) => slack.failNext('chat.postMessage', { status: 503, afterEffect: true }),
    ],
    ['Slack, before it has', ({ slack }) => slack.failNext('chat.postMessage', { status: 503 })],
  ])('leaves one live alert, in the same round, when it is of %s', async (_, sabotage) => {
    const bot = await start(site('app'), 'watch app', { repeat: undefined });
    sabotage(bot);
    bot.fail();
    await bot.looks(2);
    expect(bot.posts()).toEqual(like(/\[Acknowledge\]/));
    bot.mend();
    await bot.looks(1);
    expect(bot.posts()).toEqual(like(/Cleared/));
  });

  it("still alerts where it may not read the channel's history", async () => {
    const { looks, posts, fail, slack } = await start();
    slack.workspace.scopes = slack.workspace.scopes.filter((scope) => !scope.endsWith(':history'));
    slack.failNext('chat.postMessage', { status: 503 });
    fail();
    await looks(2);
    expect(posts()).toEqual(like(/\[Acknowledge\]/));
  });

  it('keeps a finding snoozed through a failed read of the snoozes', async () => {
    const { looks, posts, replies, fail, operator, store } = await start(single('app'));
    fail();
    await looks(2);
    await operator.click('Snooze');
    await operator.click('For a day');
    await looks(1);
    failOnce(store, 'list', 'snoozes');
    await looks(1);
    expect([posts()[0], replies()]).toEqual([expect.stringContaining('Quiet'), []]);
  });

  it('waits out a rate limit, and posts a second apart', async () => {
    const names = ['a', 'b', 'c'];
    const { looks, fail, slack, messages, clock } = await watching(
      ['watch *'],
      [['east', ...names.map((name) => site(name))]],
    );
    for (const name of names) fail(name);
    await looks(1);
    const began = clock.now() / 1000;
    slack.failNext('chat.postMessage', { status: 429, retryAfterSeconds: 20 });
    await looks(1);
    const times = messages().map(({ ts }) => Math.floor(Number(ts)));
    expect(times.map((time) => time - times[0])).toEqual([0, 1, 2]);
    expect([20, 21]).toContain(times[0] - began);
    expect(messages().every(({ channel }) => channel === OPS)).toBe(true);
  });
});
