import assert from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import { OPS } from '../../src/sandbox/slack/workspace';
import { service } from '../support/aws/service-file';
import { lanes } from './aws';
import { deploy } from './deployment';
import { controllers, waitingMs } from './large-fleet';
import { duration, median, number, timed } from './measure';

const ROUNDS = 3;
const PERIOD_MS = 300_000;
/** The first round is deep, as one in each hour is. */
const DEEP_SHARE = PERIOD_MS / 3_600_000;
const ROUNDS_A_MONTH = (30 * 86_400_000) / PERIOD_MS;

/** List prices in us-east-1, in USD for one of each thing in `usage`. An invocation is about three calls of SQS. */
const prices = {
  seconds: (service.functions.worker.memorySize / 1024) * 0.0000133334,
  invocations: 0.2e-6 + 3 * 0.4e-6,
  write: 0.625e-6,
  read: 0.125e-6,
  logBytes: 0.5 / 2 ** 30,
};

const endsRound = ({ operation, input }) =>
  operation === 'PutItem' && input.Item.pk.S === '#watch-round' && JSON.parse(input.Item.json.S).finished;

const since = (before, after) =>
  Object.fromEntries(Object.entries(after).map(([name, amount]) => [name, amount - (before[name] ?? 0)]));

export async function* watch(context) {
  // Any tick starts a round.
  const settings = { watches: [{ channel: OPS }], timing: { watchSeconds: 1 } };
  const deployment = await deploy(context, { controllers, settings });
  await deployment.startFunctions({ background: lanes.background.maximumConcurrency });
  const schedule = await deployment.startSchedule();

  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const [usage, requests, calls] = [deployment.usage(), await deployment.requests(), deployment.awsCalls.length];
    const ms = await timed(async () => {
      const signal = AbortSignal.timeout(2 * PERIOD_MS);
      await schedule.invoke({});
      while (!deployment.awsCalls.slice(calls).some(endsRound)) await sleep(100, undefined, { signal });
    });
    await deployment.settle();
    rounds.push({
      ms,
      usage: since(usage, deployment.usage()),
      requests: since(requests, await deployment.requests()),
    });
  }
  const texts = deployment.slack.workspace.messages.map(({ text }) => text);
  assert(texts.length === 1 && texts[0].includes('100 problems in 100 models'), texts.join('\n'));

  const ms = median(rounds.map((round) => round.ms));
  const { usage: shallow, requests } = rounds.at(-1);
  const mean = (name) => DEEP_SHARE * rounds[0].usage[name] + (1 - DEEP_SHARE) * shallow[name];
  const made = Object.entries(requests).filter(([, amount]) => amount > 0);
  yield {
    what: 'One round of a watch on 1,000 models',
    figure: duration(ms),
    baseline: `${duration(waitingMs)} of waiting alone`,
    target: 'under 5 minutes',
    met: ms < PERIOD_MS,
    note: `The deep one took ${duration(rounds[0].ms)}. The last made these requests: ${made.map(([name, amount]) => `${name} ${number(amount)}`).join(', ')}.`,
  };
  const costs = Object.entries(prices).map(([name, price]) => [name, mean(name) * price * ROUNDS_A_MONTH]);
  yield {
    what: 'A month of such rounds on AWS',
    figure: `${costs.reduce((sum, [, cost]) => sum + cost, 0).toFixed(0)} USD`,
    note: costs
      .map(([name, cost]) => `${name} ${number(Math.round(mean(name)))} a round, ${cost.toFixed(2)} USD`)
      .join('; '),
  };
}
