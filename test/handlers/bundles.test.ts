import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { bundleHandler } from '../../scripts/lambda.js';
import { WIND_UP_MS } from '../../src/aws/batch';
import { loadSite } from '../../src/config/site';
import { signRequest } from '../../src/sandbox/slack/delivery';
import { awsError, startEndpoint } from '../support/aws/endpoint';
import { startLambda, unpack } from '../support/aws/lambda';
import { setUpSite, startStack } from '../support/aws/stack';
import { standIn } from '../support/aws/stand-in';
import { startFarEnds } from '../support/far-ends';
import { scratchFolder } from '../support/scratch';
import { person, textOf } from '../support/slack';

const folder = scratchFolder(afterAll);
const sources = {};
let farEnds, aws, stack, env, operator;

beforeAll(async () => {
  [farEnds, aws] = await Promise.all([startFarEnds(), startEndpoint(standIn())]);
  const site = loadSite(await setUpSite(folder, farEnds, aws));
  for (const name of ['slack', 'worker', 'schedule']) {
    const bundle = await bundleHandler(name, site.config);
    unpack(bundle.files, folder);
    sources[name] = bundle.sources;
  }
  const urls = ['interactive', 'background'].map((lane) => `${aws.connection.endpoint}/${lane}`);
  const queueUrls = { INTERACTIVE_QUEUE_URL: urls[0], BACKGROUND_QUEUE_URL: urls[1] };
  env = { STAGE: 'test', TABLE: 'state', SIGNING_SECRET_REFERENCE: site.signingSecret, ...queueUrls };
  const spec = (name) => ({ folder, handler: `handlers/${name}.handler`, env });
  const functions = { slack: spec('slack'), worker: spec('worker') };
  stack = await startStack({
    functions,
    queues: urls.map((url) => ({ url, batchSize: 1 })),
    aws,
    slack: farEnds.slack,
  });
  operator = person(farEnds.slack);
});

afterAll(async () => {
  await stack?.close();
  aws.close();
  await farEnds.close();
});

it('keeps the receiver to Bolt, the job schema, the queue and its secret', () => {
  const heavyLibrary = /\/(yaml|js-yaml|pino|luxon|fastify|@kubernetes|client-dynamodb|zod\/v4\/classic)\//;
  const heavySource = /^src\/(juju|kubernetes|proxy|config|checks|remedies|operations)\//;
  const heavy = (path) => heavyLibrary.test(path) || heavySource.test(path);
  expect(sources.worker.filter(heavy)).not.toEqual([]);
  expect(sources.slack.filter(heavy)).toEqual([]);
});

it.each(['slack', 'worker', 'schedule'])('ships neither the sandbox nor the proxy server in %s', (name) => {
  expect(sources[name].filter((path) => /^src\/(sandbox|cli|proxy\/server)\//.test(path))).toEqual([]);
});

it('answers a signed command with a report, under one request id from receiver to proxy', async () => {
  expect(await operator.type('model lma')).toMatchObject({ status: 200 });
  expect(textOf(await operator.sees('prometheus/0'))).toContain('[Restart operator]');

  const [{ input }] = aws.calls.filter(({ operation }) => operation === 'SendMessageBatch');
  const logged = expect.objectContaining({ requestId: JSON.parse(input.Entries[0].MessageBody).requestId });
  await vi.waitFor(
    () => {
      for (const log of [stack.slack.entries(), stack.worker.entries(), farEnds.proxyLog]) {
        expect(log).toContainEqual(logged);
      }
      expect(stack.worker.entries()).toContainEqual(expect.objectContaining({ _aws: expect.anything() }));
    },
    { timeout: 30_000 },
  );
});

it('queues nothing for a wrong signature', async () => {
  const sends = () => aws.calls.filter(({ operation }) => operation === 'SendMessageBatch').length;
  const { headers, body } = farEnds.slack.sender.requests[0];
  const before = sends();
  const answer = await farEnds.slack.sender.deliver(signRequest('another secret', headers['content-type'], body));
  expect([answer.status, sends()]).toEqual([401, before]);
});

it('tells the person when SQS will not take the request', async () => {
  onTestFinished(aws.mend);
  aws.failNext('SendMessageBatch', () => awsError('RequestThrottled'), Infinity);
  expect(await operator.type('model cos')).toMatchObject({ status: 200, body: expect.stringMatching(/try again/i) });
});

it('tells the person when the function is about to time out, and answers the next request', async () => {
  const controller = farEnds.simulation.controller(farEnds.simulation.identity('cos').controller);
  const { timeoutMs } = stack.worker;
  controller.latencyMs = 20_000;
  stack.worker.timeoutMs = WIND_UP_MS + 500;
  await operator.type('model cos');
  await operator.sees(/in time|too long|ran out of time/);
  controller.latencyMs = 0;
  stack.worker.timeoutMs = timeoutMs;
  await operator.type('model blog');
  await operator.sees('[Remove stale units]');
});

it('logs no secret', () => {
  for (const secret of [...Object.values(farEnds.secrets), '/response/']) expect(stack.output()).not.toContain(secret);
});

it('does not start with a bad configuration, and names the key', async () => {
  const file = join(folder, 'handlers/juju-check.yaml');
  writeFileSync(file, readFileSync(file, 'utf8').replace('url: https:', 'url: http:'));
  const started = startLambda({ folder, handler: 'handlers/schedule.handler', env });
  await expect(started).rejects.toThrow('proxies[0].url: expected an https:// URL');
});

it('has the receiver of a site without Slack answer nothing', async () => {
  const settings = { ...env, SIGNING_SECRET_REFERENCE: 'none' };
  const receiver = await startLambda({ folder, handler: 'handlers/slack.handler', env: settings });
  onTestFinished(receiver.close);
  expect(await receiver.invoke({ headers: {}, body: 'text=help' })).toEqual({ statusCode: 404, body: '' });
});
