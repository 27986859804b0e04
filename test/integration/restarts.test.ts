import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { bundleHandler } from '../../scripts/lambda.js';
import { loadSite } from '../../src/config/site';
import { unpack } from '../support/aws/lambda';
import { startMoto } from '../support/aws/moto';
import { propertiesOf } from '../support/aws/service-file';
import { setUpSite, startStack } from '../support/aws/stack';
import { startFarEnds } from '../support/far-ends';
import { programPath } from '../support/program';
import { scratchFolder } from '../support/scratch';
import { APPROVER, OPERATOR, OPS, person, textOf } from '../support/slack';
import { startSocketMode } from '../support/socket-mode';

const patiently = { timeout: 120_000, interval: 100 };

const TEAM_ROOM = 'C0TEAM';

/** A round is due at every tick, and an alert that nobody has taken would be raised at the next. */
const timing = { watchSeconds: 1, acknowledgeSeconds: 1 };

/** The team's channel may look at `shop` and not at `cos`. */
const access = [
  { models: ['*'], look: { channels: [OPS, TEAM_ROOM] }, fix: { users: [OPERATOR] } },
  { models: ['cos'], look: { channels: [OPS] } },
];

const settings = { timing, access };

/** Each gives what starts the bot anew. That runs the schedule once, and gives the log and a clean stop. */
async function asServe(farEnds, folder) {
  const socketMode = await startSocketMode(farEnds.slack);
  onTestFinished(socketMode.close);
  for (const [name, value] of Object.entries({ ...farEnds.secrets, 'app-token': socketMode.appToken })) {
    writeFileSync(join(folder, name), value);
  }
  const slack = { apiUrl: socketMode.apiUrl, appToken: 'file:app-token' };
  const config = farEnds.writeConfig(folder, (name) => `file:${name}`, { slack, ...settings });
  return async () => {
    const child = spawn(process.execPath, [programPath, 'serve', '--config', config]);
    onTestFinished(() => void child.kill('SIGKILL'));
    let output = '';
    child.stdout.on('data', (chunk) => (output += chunk));
    await vi.waitFor(() => expect(output).toContain('connected to Slack'), patiently);
    async function close() {
      child.kill('SIGTERM');
      expect(await once(child, 'close')).toEqual([0, null]);
    }
    return { output: () => output, close };
  };
}

async function asLambda(farEnds, folder) {
  const aws = await startMoto();
  onTestFinished(aws.close);
  const site = loadSite(await setUpSite(folder, farEnds, aws, settings));
  const queues = [];
  for (const id of ['InteractiveQueue', 'BackgroundQueue']) {
    queues.push({ ...(await aws.createQueue(propertiesOf(id))), batchSize: 10 });
  }
  const env = {
    STAGE: 'test',
    TABLE: await aws.createTable(propertiesOf('Table')),
    SIGNING_SECRET_REFERENCE: site.signingSecret,
    INTERACTIVE_QUEUE_URL: queues[0].url,
    BACKGROUND_QUEUE_URL: queues[1].url,
  };
  const functions = {};
  for (const name of ['slack', 'worker', 'schedule']) {
    unpack((await bundleHandler(name, site.config)).files, folder);
    functions[name] = { folder, handler: `handlers/${name}.handler`, env };
  }
  return async () => {
    const stack = await startStack({ functions, queues, aws, slack: farEnds.slack });
    onTestFinished(stack.close);
    await stack.schedule.invoke({});
    return stack;
  };
}

it.each([
  ['a restart of serve', asServe],
  ['a cold start of every Lambda function', asLambda],
])(
  "keeps each channel's standing orders, alerts and acknowledgements through %s, and posts nothing twice",
  async (_, deploy) => {
    const farEnds = await startFarEnds();
    onTestFinished(farEnds.close);
    const { simulation, slack } = farEnds;
    const operator = person(slack);
    slack.workspace.channels.set(TEAM_ROOM, { name: 'team', hasBot: true });
    const teammate = person(slack, APPROVER, TEAM_ROOM);
    const start = await deploy(farEnds, scratchFolder());

    /** One life of the bot, with at least one round in it. */
    async function live(meanwhile = async () => undefined) {
      const bot = await start();
      await meanwhile();
      await vi.waitFor(() => expect(bot.output()).toContain('"type":"finish-round"'), patiently);
      await bot.close();
    }
    const repliesTo = ({ ts }) => operator.messages().flatMap((each) => (each.thread === ts ? [textOf(each)] : []));

    simulation.failHook('cos', 'grafana/0', 'install');
    await live(async () => {
      await operator.type('digest daily 23:59 UTC cos');
      await operator.type('maintenance lma 4h new racks');
      await operator.type('model blog');
      await operator.click('Snooze');
      await operator.click('For a day');
      await operator.sees('snoozed');
      await operator.type(`watch cos <@${OPERATOR}>`);
      await operator.sees('has me watching');
      await teammate.type('watch *os');
      await teammate.sees('may not look');
      await teammate.type('watch *o*');
      await teammate.sees('has me watching');
    });
    await live(() => operator.sees('[Acknowledge]'));
    await live(() => teammate.sees(/shop[^]*\[Acknowledge\]/));
    const alerts = () => operator.messages().filter((each) => !each.thread && /admin\/cos.*install/.test(each.text));
    const [alert] = alerts();
    await live(async () => {
      await operator.sees('Nobody has acknowledged');
      await operator.click('Acknowledge', alert);
      await operator.sees('Acknowledged by');
    });
    simulation.unit('cos', 'grafana/0').failure = undefined;
    await live(async () => {
      for (const [command, answer] of Object.entries({
        'watch list': /Watched in this channel.*\n.*admin\/cos.*mentioning/,
        'digest list': /gets a digest of `cos`/,
        'maintenance list': /^\*Maintenance\*[^]*new racks/,
        snoozes: /^\*Snoozes\*[^]*admin\/blog/,
      })) {
        await operator.type(command);
        await operator.sees(answer);
      }
    });

    expect(alerts().map(textOf)).toEqual([expect.stringMatching(/^✅ \*Cleared\*[^]*Acknowledged by/)]);
    expect(repliesTo(alert)).toEqual([expect.stringContaining('Nobody has'), expect.stringContaining('Cleared')]);
    const inTeamRoom = teammate.messages().flatMap((each) => (each.thread ? [] : textOf(each)));
    expect(inTeamRoom.filter((text) => text.includes('storefront'))).toHaveLength(1);
    expect(inTeamRoom.join()).not.toMatch(/\bcos\b|grafana/);
  },
  900_000,
);
