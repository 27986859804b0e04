import assert from 'node:assert';
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { bundleHandler, lambdaOptions } from '../../scripts/lambda.js';
import { gatewayEvent } from '../../src/sandbox/gateway';
import { FORM, signRequest } from '../../src/sandbox/slack/delivery';
import { OPERATOR, OPS, TEAM } from '../../src/sandbox/slack/workspace';
import { startEndpoint } from '../support/aws/endpoint';
import { startLambda, unpack } from '../support/aws/lambda';
import { standIn } from '../support/aws/stand-in';
import { lambdaEnvironment, putSecrets } from './aws';
import { duration, median, medians, number, percentile, within } from './measure';

const SECRET = randomUUID();
const COLD_RUNS = 15;
const [RATE, SECONDS, WARM_RUNS] = [200, 5, 3];

function commandEvent() {
  const fields = { command: '/juju-check', text: 'model cos', team_id: TEAM, user_id: OPERATOR, channel_id: OPS };
  const form = new URLSearchParams({ ...fields, trigger_id: randomUUID() }).toString();
  const { headers, body } = signRequest(SECRET, FORM, form);
  return gatewayEvent(headers, body);
}

const isAccepted = ({ statusCode, body }) => statusCode === 200 && body.includes('On it');

/** Builds both bundles with the same options, and starts the AWS that they call. */
async function setUp({ folder, atEnd }) {
  const { files, sources } = await bundleHandler('slack');
  unpack(files, folder);
  const outfile = join(folder, 'handlers/bare.mjs');
  await build({ ...lambdaOptions, entryPoints: [join(import.meta.dirname, 'bare-receiver.js')], outfile });
  const backend = standIn();
  putSecrets(backend, { 'signing-secret': SECRET });
  const aws = await startEndpoint(backend);
  atEnd(aws.close);
  return { aws, sources, env: { ...lambdaEnvironment(aws.connection.endpoint), SIGNING_SECRET: SECRET } };
}

export async function* coldStart(context) {
  const { sources, env } = await setUp(context);
  const bundleOf = (name) => join(context.folder, `handlers/${name}.mjs`);
  const firstAnswer = (name) => async () => {
    const words = [join(import.meta.dirname, 'first-answer.js'), bundleOf(name), JSON.stringify(commandEvent())];
    const { stdout } = await promisify(execFile)(process.execPath, words, { env });
    const { ms, answer } = JSON.parse(stdout.trim().split('\n').at(-1));
    assert(isAccepted(answer), stdout);
    return ms;
  };
  const [ours, bare] = await medians(COLD_RUNS, firstAnswer('slack'), firstAnswer('bare'));
  const size = (name) => `${number(Math.round(statSync(bundleOf(name)).size / 1000))} kB`;
  yield {
    ...within(1.25, 'Import to first answer', ours, bare, 'Bolt and SQS'),
    note: `The bundle is ${size('slack')} and the baseline ${size('bare')}.`,
  };
  const foreign = sources.filter((path) => /^src\/(juju|kubernetes|proxy)\/|@kubernetes\//.test(path));
  yield {
    what: 'Kubernetes or Juju code',
    figure: `${foreign.length} files`,
    target: 'none',
    met: foreign.length === 0,
  };
}

/** Requests leave on time whether or not earlier ones are answered, and each is timed from when it was due. */
async function underLoad(lambda, aws) {
  const events = Array.from({ length: RATE * SECONDS }, commandEvent);
  aws.calls.length = 0;
  const start = performance.now();
  const answers = [];
  for (const [index, event] of events.entries()) {
    const due = start + (index * 1000) / RATE;
    while (performance.now() < due) await sleep(1);
    answers.push(lambda.invoke(event).then((answer) => ({ ms: performance.now() - due, ok: isAccepted(answer) })));
  }
  const results = await Promise.all(answers);
  const queued = aws.calls.filter(({ operation }) => operation === 'SendMessageBatch').length;
  const served = Math.min(queued, results.filter(({ ok }) => ok).length);
  return {
    p99: percentile(
      results.map(({ ms }) => ms),
      0.99,
    ),
    lost: events.length - served,
  };
}

export async function* warmAnswer(context) {
  const { aws, env } = await setUp(context);
  const lambdas = {};
  for (const name of ['slack', 'bare']) {
    lambdas[name] = await startLambda({ folder: context.folder, handler: `handlers/${name}.handler`, env });
    context.atEnd(lambdas[name].close);
    for (let request = 0; request < RATE; request++) await lambdas[name].invoke(commandEvent());
  }
  const runs = { slack: [], bare: [] };
  for (let run = 0; run < WARM_RUNS; run++) {
    for (const name of ['slack', 'bare']) runs[name].push(await underLoad(lambdas[name], aws));
  }
  const p99 = (name) => median(runs[name].map((run) => run.p99));
  const lost = (name) => runs[name].reduce((sum, run) => sum + run.lost, 0);
  yield {
    what: `p99 at ${RATE} requests a second`,
    figure: duration(p99('slack')),
    baseline: `${duration(p99('bare'))} Bolt and SQS`,
    target: 'under 50 ms',
    met: p99('slack') < 50,
  };
  yield {
    what: `Lost, of ${number(RATE * SECONDS * WARM_RUNS)}`,
    figure: String(lost('slack')),
    baseline: `${lost('bare')} Bolt and SQS`,
    target: 'none',
    met: lost('slack') === 0,
  };
}
