import assert from 'node:assert';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { bundleHandler } from '../../scripts/lambda.js';
import { gatewayEvent } from '../../src/sandbox/gateway';
import { FORM, signRequest } from '../../src/sandbox/slack/delivery';
import { startFakeSlack } from '../../src/sandbox/slack/index';
import { OPERATOR, OPS, TEAM } from '../../src/sandbox/slack/workspace';
import { startEndpoint } from '../support/aws/endpoint';
import { startLambda, unpack } from '../support/aws/lambda';
import { standIn } from '../support/aws/stand-in';
import { lambdaEnvironment, lanes, Poller, putSecrets, referenceTo } from './aws';
import { startBastion } from './bastion';
import { atDistance } from './distance';

const PATIENCE_MS = 200_000;

/** A Kubernetes model of sidecar charms. `changes` apply to one unit of it. */
export function modelOf(applications, units, changes = {}) {
  const spec = (index) => ({
    kind: 'sidecar',
    units: Array.from({ length: units }, (_, unit) => (index === 0 && unit === 0 ? changes : {})),
  });
  return { applications: Object.fromEntries(Array.from({ length: applications }, (_, i) => [`app${i}`, spec(i)])) };
}

async function startSimulators(controllers, atEnd) {
  const child = fork(new URL('simulators.mjs', import.meta.url));
  atEnd(() => child.kill('SIGKILL'));
  const ask = async (message) => {
    child.send(message);
    return (await once(child, 'message', { signal: AbortSignal.timeout(PATIENCE_MS) }))[0];
  };
  return { ...(await ask(controllers)), calls: () => ask('calls') };
}

async function startAws(pollers, atEnd) {
  const backend = standIn();
  const capacity = { read: 0, write: 0 };
  const unitsOf = (data, bytes) => Math.max(1, Math.ceil(JSON.stringify(data ?? '').length / bytes));
  const endpoint = await startEndpoint((call) => {
    if (call.operation === 'SendMessageBatch') pollers[call.input.QueueUrl.split('/').at(-1)].add(call.input.Entries);
    const reply = backend(call);
    if (call.operation === 'PutItem') capacity.write += unitsOf(call.input.Item, 1024);
    if (['GetItem', 'Query'].includes(call.operation)) capacity.read += unitsOf(reply.body, 4096);
    return reply;
  });
  atEnd(endpoint.close);
  return { ...endpoint, backend, capacity };
}

/**
 * The Lambda bundles and the proxy as they are shipped, each in a process of its own, with every far end `roundTripMs`
 * away. This process plays Slack, AWS and the network.
 */
export async function deploy(context, { controllers, roundTripMs = 0, settings = {} }) {
  const { folder, atEnd } = context;
  const far = async (url) => url.replace(new URL(url).host, await atDistance(new URL(url).host, roundTripMs, atEnd));
  const pollers = {
    interactive: new Poller(lanes.interactive.batchSize, roundTripMs / 2),
    background: new Poller(lanes.background.batchSize, roundTripMs / 2),
  };
  const aws = await startAws(pollers, atEnd);
  const slack = await startFakeSlack();
  atEnd(slack.close);
  const simulators = await startSimulators(controllers, atEnd);
  for (const each of simulators.controllers) each.addresses = [await atDistance(each.addresses[0], roundTripMs, atEnd)];
  const proxy = await startBastion(context, simulators.controllers);

  const { cluster } = simulators;
  const secrets = {
    'signing-secret': slack.signingSecret,
    bot: slack.botToken,
    proxy: proxy.token,
    k8s: cluster.token,
  };
  putSecrets(aws.backend, secrets);
  const apiUrl = await far(slack.apiUrl);
  const config = {
    slack: { workspace: TEAM, botToken: referenceTo('bot'), apiUrl },
    proxies: [{ name: 'bastion', url: await far(proxy.url), ca: proxy.ca, readToken: referenceTo('proxy') }],
    clusters: [{ name: 'k8s', server: await far(cluster.server), ca: cluster.ca, token: referenceTo('k8s') }],
    access: [{ models: ['*'], look: { channels: [OPS] } }],
    requestsPerMinute: 1000,
    ...settings,
  };
  for (const name of ['slack', 'worker', 'schedule']) unpack((await bundleHandler(name, config)).files, folder);
  const env = lambdaEnvironment(await far(aws.connection.endpoint));

  let instances = [];
  const stopFunctions = () => instances.forEach((instance) => instance.close());
  atEnd(stopFunctions);

  /** Replaces every instance of the functions with one that has loaded its code and done nothing else. */
  async function startFunctions({ interactive = 1, background = 0 } = {}) {
    stopFunctions();
    const names = ['slack', ...Array(interactive + background).fill('worker')];
    instances = await Promise.all(
      names.map((name) => startLambda({ folder, handler: `handlers/${name}.handler`, env })),
    );
    const [receiver, ...workers] = instances;
    pollers.interactive.use(workers.slice(0, interactive));
    pollers.background.use(workers.slice(interactive));
    // The address for the reply must lead over the same distance as the Web API.
    const [near, distant] = [slack.apiUrl, apiUrl].map((url) => encodeURIComponent(new URL(url).host));
    slack.sender.target = (event) => {
      const { headers, body } = signRequest(slack.signingSecret, FORM, event.body.replace(near, distant));
      return receiver.invoke(gatewayEvent(headers, body));
    };
  }

  /** Types a command, and gives the first message after it that `isAnswer`, with the time until Slack had it. */
  async function ask(text, isAnswer, user = OPERATOR) {
    const { workspace } = slack;
    const before = workspace.messages.length;
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const start = performance.now();
    const acknowledged = slack.sender.command({ user, channel: OPS, text });
    let message;
    while (!(message = workspace.messages.slice(before).find(isAnswer))) await once(workspace, 'change', { signal });
    const ms = performance.now() - start;
    await acknowledged;
    return { ms, message };
  }

  return {
    slack,
    startFunctions,
    ask,
    awsCalls: aws.calls,
    proxyLog: proxy.log,
    /** Gives the schedule's function, which runs when it is invoked. */
    async startSchedule() {
      const schedule = await startLambda({ folder, handler: 'handlers/schedule.handler', env });
      atEnd(schedule.close);
      return schedule;
    },
    /** What AWS would have billed for the background work so far. DynamoDB's units are from the size of the JSON. */
    usage: () => ({
      ...aws.capacity,
      seconds: pollers.background.busyMs / 1000,
      invocations: pollers.background.invocations,
      logBytes: instances.reduce((sum, instance) => sum + instance.output().length, 0),
    }),
    /** The time from the command to a report that says the model is healthy, with nothing unchecked. */
    async check(name, user = OPERATOR) {
      const isReport = (message) => [`<@${user}>`, name].every((text) => JSON.stringify(message).includes(text));
      const { ms, message } = await ask(`model ${name}`, isReport, user);
      assert(/healthy/.test(message.text) && !/not checked/i.test(JSON.stringify(message)), JSON.stringify(message));
      return ms;
    },
    async settle() {
      while (!pollers.interactive.idle || !pollers.background.idle) await sleep(10);
      assert.equal(pollers.interactive.failed + pollers.background.failed, 0, 'A job failed.');
    },
    /** How many of each request all the far ends have had so far. */
    async requests() {
      const counts = {};
      const add = (name, count = 1) => (counts[name] = (counts[name] ?? 0) + count);
      for (const { operation } of aws.calls) add(operation);
      for (const { method } of slack.calls) add(method);
      for (const { route } of proxy.log) if (route) add(route);
      for (const calls of await simulators.calls()) for (const entry of Object.entries(calls)) add(...entry);
      return counts;
    },
  };
}
