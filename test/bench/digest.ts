import assert from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import { lanes } from './aws';
import { deploy, modelOf } from './deployment';
import { duration, median, percentile, within } from './measure';

const [CONTROLLERS, MODELS_EACH, LATENCY_MS, RUNS] = [10, 100, 200, 3];

/** A controller is as slow to open a model's socket, and to log in, as it is to give the status. */
const CALLS_A_MODEL = 3;

/** One model in ten has a failed hook. */
const controllers = Array.from({ length: CONTROLLERS }, (_, controller) => ({
  name: `controller${controller}`,
  latencyMs: LATENCY_MS,
  models: Object.fromEntries(
    Array.from({ length: MODELS_EACH }, (_, model) => [
      `site${controller}-model${model}`,
      modelOf(4, 3, model % 10 === 9 ? { failedHook: 'install' } : {}),
    ]),
  ),
}));

const isHeadline = ({ text, thread }) => thread === undefined && /1,?000 models/.test(text);

async function runDigest(deployment, check) {
  let running = true;
  const headline = deployment.ask('digest now', isHeadline).finally(() => (running = false));
  const meanwhile = [];
  for (await sleep(1000); running; await sleep(300)) meanwhile.push(await check());
  const { ms, message } = await headline;
  assert(!/not checked/i.test(JSON.stringify(message)), JSON.stringify(message));
  await deployment.settle();
  return { ms, meanwhile };
}

export async function* digest(context) {
  const { batchSize, maximumConcurrency } = lanes.background;
  const deployment = await deploy(context, { controllers });
  await deployment.startFunctions({ background: maximumConcurrency });
  const check = () => deployment.check('site0-model0');
  const usual = [];
  for (let run = 0; run < 11; run++) usual.push(await check());
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await runDigest(deployment, check));

  const ms = median(runs.map((run) => run.ms));
  const waiting = (CONTROLLERS * MODELS_EACH * CALLS_A_MODEL * LATENCY_MS) / (batchSize * maximumConcurrency);
  yield {
    what: 'Headline of 1,000 models on 10 controllers',
    figure: duration(ms),
    baseline: `${duration(waiting)} of waiting alone`,
    target: 'under 60 s',
    met: ms < 60_000,
    note: `In each run, of which the first is cold: ${runs.map((run) => duration(run.ms)).join(', ')}.`,
  };
  const meanwhile = runs.flatMap((run) => run.meanwhile);
  yield {
    ...within(2, 'A command meanwhile', median(meanwhile), median(usual), 'with no digest'),
    note: `Of ${meanwhile.length} commands, nine in ten took at most ${duration(percentile(meanwhile, 0.9))}.`,
  };
}
