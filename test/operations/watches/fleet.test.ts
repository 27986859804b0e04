import { describe, expect, it } from 'vitest';
import { range } from '../../../src/sandbox/simulation';
import { failing, single, site } from '../../support/fleet';
import { APPROVER, OPERATOR, OPS } from '../../support/slack';
import { like, realTiming, watching } from '../../support/watching';

const sites = (prefix, last) => range(0, last).map((index) => single(`${prefix}-${index}`));

describe('a watch on a pattern', () => {
  it('covers a model that comes later, and says when it is no longer listed', async () => {
    const { looks, posts, replies, simulation, operator } = await watching(
      ['watch prod-*'],
      [['east', site('stg', failing)]],
    );
    expect(operator.last()).toContain('`prod-*` (no model fits yet)');
    simulation.controller('east').models.push(site('prod-new', failing));
    await looks(2);
    expect(posts()).toEqual(like(/east:admin\/prod-new/));
    simulation.controller('east').models.pop();
    await looks(1);
    expect([posts(), replies()]).toEqual([like(/No longer listed/), like(/No longer listed/)]);
  });

  it('shows only what its owner may look at', async () => {
    const access = [
      { models: ['*'], look: { everyone: true } },
      { models: ['secret*'], look: { users: [APPROVER] } },
    ];
    const models = [site('secret', failing), site('app', failing)];
    const { looks, posts, operator } = await watching(['watch *'], [['east', ...models]], { config: { access } });
    await looks(2);
    expect(posts()).toEqual(like(/east:admin\/app/));
    await operator.type('watch secret-to-come-*');
    expect(operator.last()).toContain('may not look');
  });

  it('is not stopped by a round that began before it, and saw only models that its owner may not look at', async () => {
    const access = [
      { models: ['*'], look: { everyone: true } },
      { models: ['secret'], look: { users: [APPROVER] } },
    ];
    const bot = await watching([], [['east', site('secret'), site('app', failing)]], { config: { access } });
    await bot.approver.type('watch secret');
    await bot.operator.type('watch *');
    await bot.pass(5 * 60_000);
    await bot.looks(2);
    expect(bot.posts().at(-1)).toMatch(/^👀 \*east:admin\/app/);
  });

  it('can be set in the configuration, and gives one alert however many watches fit', async () => {
    const watches = [{ channel: OPS, models: ['app-*'], mention: { groups: ['S0SRE'] } }];
    const bot = await watching([`watch * <@${OPERATOR}>`], [['east', ...sites('app', 0)]], { config: { watches } });
    bot.fail('app-0');
    await bot.looks(2);
    expect(bot.posts()).toEqual(like(new RegExp(`<!subteam\\^S0SRE> <@${OPERATOR}>`)));
    await bot.operator.type('watch list');
    expect(bot.operator.last()).toMatch(
      /`app-\*` from the configuration, mentioning <!subteam\^S0SRE> if it is critical/,
    );
    await bot.operator.type('unwatch app-*');
    expect(bot.operator.last()).toContain('set in my configuration');
  });

  it('offers the nearest name for a slip', async () => {
    const { operator } = await watching(['watch bilolg'], [['east', site('blog')]]);
    await operator.click('east:admin/blog');
    expect(operator.last()).toContain('has me watching `east:admin/blog`.');
  });

  it('makes one summary of a storm, and follows its members in the thread', async () => {
    const bot = await watching([`watch * <@${APPROVER}>`], [['east', ...sites('app', 13), site('wiki')]]);
    for (const index of range(0, 7)) bot.fail(`app-${index}`);
    bot.block('wiki');
    await bot.looks(1);
    for (const index of range(8, 13)) bot.fail(`app-${index}`);
    await bot.looks(1);
    expect(bot.posts()).toEqual(
      like(
        /^🔴 \*9 problems in 9 models\* · <@\w+>\n🔴 \*8 models\* \(app-0, app-1, app-2 and 5 more\).*\n🟠 \*wiki\*/,
      ),
    );
    await bot.looks(1);
    expect([bot.posts(), bot.replies()]).toEqual([like(/15 problems in 15 models/), like(/Also.*6 models.*<@/)]);
    await bot.operator.click('Acknowledge');
    for (const index of range(0, 13)) bot.mend(`app-${index}`);
    await bot.looks(2);
    expect(bot.posts()).toEqual(like(/^🟠 \*1 problem in east:admin\/wiki\*[^]*Acknowledged/));
    expect(bot.replies()).toEqual(like(/Also/, /Cleared.*14 models[^]*Still open: 1 problem/));
  });

  it('lets anyone who may look at one model of a storm acknowledge it', async () => {
    const access = [
      { models: ['app-*'], look: { users: [OPERATOR] } },
      { models: ['wiki'], look: { everyone: true } },
    ];
    const models = [...sites('app', 6), single('wiki')];
    const { looks, fail, posts, viewer } = await watching(['watch *'], [['east', ...models]], { config: { access } });
    for (const { name } of models) fail(name);
    await looks(2);
    await viewer.click('Acknowledge');
    expect(posts()).toEqual(like(/8 problems[^]*Acknowledged/));
  });

  it("keeps a storm's message when its first model leaves it and is then watched again", async () => {
    const watches = [{ channel: 'C0TWO' }];
    const models = [single('wiki'), ...sites('app', 5)];
    const bot = await watching(['watch wiki,app-*'], [['east', ...models]], { config: { watches } });
    bot.slack.workspace.channels.set('C0TWO', { name: 'two', hasBot: true });
    bot.fail('wiki');
    for (const index of range(0, 5)) bot.block(`app-${index}`);
    await bot.looks(2);
    for (const command of ['unwatch wiki', 'watch wiki']) {
      await bot.operator.type(command);
      await bot.looks(2);
    }
    const alerts = bot.posts().filter((text) => text.includes('[Acknowledge]'));
    expect(alerts).toEqual(like(/6 problems in 6 models/, /^👀 \*east:admin\/wiki/));
  });

  it('does not take a model for gone because it was not watched when the round began', async () => {
    const bot = await watching(['watch app', 'watch wiki'], [['east', site('app', failing), site('wiki')]]);
    await bot.looks(2);
    await bot.operator.type('unwatch app');
    await bot.tick();
    await bot.drain();
    await bot.operator.type('watch app');
    await bot.pass(5 * 60_000);
    expect(bot.posts()[0]).toMatch(/^👀 \*east:admin\/app/);
  });

  it('reads each model once a round, for any number of channels, and writes nothing of what has not changed', async () => {
    const watches = [OPS, 'C0TWO'].map((channel) => ({ channel }));
    const bot = await watching([], [['east', ...sites('app', 59)]], { config: { watches }, repeat: undefined });
    bot.slack.workspace.channels.set('C0TWO', { name: 'two', hasBot: true });
    bot.fail('app-7');
    await bot.looks(2);
    const revisions = async () =>
      [await bot.store.list('incidents'), await bot.store.list('alerts')].flat().map(({ revision }) => revision);
    const [before, calls] = [
      await revisions(),
      bot.slack.calls.filter(({ method }) => method.startsWith('chat.')).length,
    ];
    await bot.looks(1);
    expect([before.length, calls]).toEqual([3, 2]);
    expect(await revisions()).toEqual(before);
    expect(bot.simulation.controller('east').calls['Client.FullStatus']).toBe(180);
  });
});

describe('a failure to look', () => {
  const controllers = () => [
    ['east', ...sites('app', 7)],
    ['west', single('db')],
  ];

  it('is one alert for a controller, which clears nothing meanwhile', async () => {
    const timing = { ...realTiming, acknowledgeSeconds: 86_400 };
    const bot = await watching([`watch * <@${APPROVER}>`], controllers(), { config: { timing } });
    bot.fail('app-0');
    await bot.looks(2);
    await bot.simulation.controller('east').stop();
    await bot.looks(8);
    expect(bot.posts()).toEqual(like(/\[Retry hook\]/, /^🔴 \*I cannot fully watch 8 models\* · <@\w+>\n.*east/));
    await bot.simulation.controller('east').start();
    await bot.looks(2);
    expect(bot.posts()).toEqual(like(/\[Retry hook\]/, /Cleared.*could not fully watch 8 models/));
    expect(bot.replies()).toEqual(like(/Cleared/));
  });

  it('is one alert for a proxy, whatever lies behind it', async () => {
    const { looks, posts, proxy } = await watching(['watch *'], controllers());
    await proxy.close();
    await looks(3);
    expect(posts()).toEqual(like(/I cannot fully watch 9 models\*\nProxy/));
  });

  it('is held back by maintenance of its models', async () => {
    const { looks, posts, simulation } = await watching(['watch *', 'maintenance east:* 2h upgrade'], controllers());
    await simulation.controller('east').stop();
    await looks(4);
    expect(posts()).toEqual([]);
  });

  it('is a warning for a controller that is not known to hold a watched model', async () => {
    const { looks, posts, simulation } = await watching([`watch app-* <@${APPROVER}>`], controllers());
    await simulation.controller('west').stop();
    await looks(2);
    expect(posts()).toEqual(like(/^🟠 \*I cannot fully watch everything\*\n.*west/));
  });

  it('is said of a named model that is gone', async () => {
    const { looks, posts, simulation } = await watching(['watch db'], controllers());
    simulation.controller('west').models.pop();
    await looks(2);
    expect(posts()).toEqual(like(/No controller lists west:admin\/db/));
  });
});
