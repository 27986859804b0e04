import { setTimeout as sleep } from 'node:timers/promises';
import { PAGE_SIZE } from '../../src/kubernetes/paging';
import { defaultLimits } from '../../src/proxy/server/options';
import { deploy, modelOf } from './deployment';
import { measureRoundTrip } from './distance';
import { median, number, within } from './measure';

const ROUND_TRIP_MS = 50;
const RUNS = { cold: 3, warm: 9, idle: 3 };

/** Applications, and units of each. */
const sizes = { small: [4, 3], large: [50, 20] };

/**
 * The round trips that must follow one another. The cluster is read beside Juju, and counts only where its pages take
 * longer. A request is admitted before anything is read for it. Access rules and snoozes could be read meanwhile, so they
 * are not in the baseline.
 */
function unavoidable(state, pages) {
  const [queue, admission, reply, tcp, tls] = [1, 1, 0.5, 1, 1];
  const throughProxy = 2;
  if (state === 'warm') return queue + admission + Math.max(throughProxy, pages) + reply;
  if (state === 'idle') return tcp + queue + admission + throughProxy + Math.max(throughProxy, pages) + reply;
  const secret = tcp + 1;
  const modelList = tcp + tls + 1;
  const modelLogin = tcp + tls + 2;
  const receiver = secret + tcp + queue;
  return (
    receiver + admission + secret + modelList + Math.max(throughProxy + modelLogin, tcp + tls + pages) + tcp + reply
  );
}

/** Checks a model, and counts the requests that it took. */
async function counted(deployment, work) {
  const before = await deployment.requests();
  const ms = await work();
  await deployment.settle();
  const after = Object.entries(await deployment.requests());
  const requests = after.map(([name, count]) => [name, count - (before[name] ?? 0)]).filter(([, count]) => count > 0);
  return { ms, requests: Object.fromEntries(requests) };
}

const pagingAside = ({ requests }) => Object.values({ ...requests, ListPods: 1 }).reduce((sum, count) => sum + count);

const listed = ({ requests }) =>
  Object.entries(requests)
    .map(([name, count]) => (count > 1 ? `${count} ${name}` : name))
    .join(', ');

/** Cold: new instances, and a model that the proxy has no socket to. Idle: the kept lists of models have expired. */
async function measureStates(context, size) {
  const names = Array.from({ length: RUNS.cold }, (_, run) => `${size}-${run}`);
  const models = Object.fromEntries(names.map((name) => [name, modelOf(...sizes[size])]));
  const deployment = await deploy(context, { controllers: [{ name: 'main', models }], roundTripMs: ROUND_TRIP_MS });
  const check = (name) => counted(deployment, () => deployment.check(name));
  const runs = { cold: [], warm: [], idle: [] };
  for (const name of names) {
    await deployment.startFunctions();
    runs.cold.push(await check(name));
  }
  for (let run = 0; run < RUNS.warm; run++) runs.warm.push(await check(names.at(-1)));
  for (let run = 0; run < RUNS.idle && size === 'small'; run++) {
    await sleep(defaultLimits.listCacheMs);
    runs.idle.push(await check(names.at(-1)));
  }
  return runs;
}

const toProxy = ({ requests }) =>
  Object.entries(requests).reduce((sum, [name, count]) => sum + (name.startsWith('/v1/') ? count : 0), 0);

/** Three units have each failed another hook, so three logs are read. Juju serves each on a socket of its own. */
async function* withLog(context, roundTrip, healthy) {
  const failing = ['install', 'start', 'config-changed'].map((failedHook) => ({ failedHook }));
  const shop = modelOf(...sizes.small);
  shop.applications.app0.units = failing;
  const controllers = [{ name: 'main', models: { shop } }];
  const deployment = await deploy(context, { controllers, roundTripMs: ROUND_TRIP_MS });
  await deployment.startFunctions();
  const isReport = ({ text }) => text.includes('1 problem');
  const check = () => counted(deployment, async () => (await deployment.ask('model shop', isReport)).ms);
  await check();
  const runs = [];
  while (runs.length < RUNS.warm) runs.push(await check());
  const ms = median(runs.map((run) => run.ms));
  const [toTheProxy, tcp, tls, stream] = [1, 1, 1, 1];
  const trips = unavoidable('warm', 1) + toTheProxy + tcp + tls + stream;
  const typical = runs.find((run) => run.ms === ms);
  const what = 'Command to report, 12 units, warm, 3 logs read';
  yield { ...within(1.5, what, ms, trips * roundTrip, `for ${trips} round trips`), note: listed(typical) };
  yield {
    what: '  its requests to the proxy',
    figure: String(toProxy(typical)),
    baseline: `${toProxy(healthy)} with no log`,
    target: 'one more',
    met: toProxy(typical) <= toProxy(healthy) + 1,
  };
}

export async function* command(context) {
  const roundTrip = await measureRoundTrip(ROUND_TRIP_MS, context.atEnd);
  const measured = {};
  for (const [size, [applications, units]] of Object.entries(sizes)) {
    measured[size] = await measureStates(context, size);
    // The model's operator has a pod too.
    const pages = Math.ceil((applications * units + 1) / PAGE_SIZE);
    for (const [state, runs] of Object.entries(measured[size]).filter(([, runs]) => runs.length > 0)) {
      const trips = unavoidable(state, pages);
      const what = `Command to report, ${number(applications * units)} units, ${state}`;
      const ms = median(runs.map((run) => run.ms));
      const note = listed(runs.find((run) => run.ms === ms));
      yield { ...within(1.5, what, ms, trips * roundTrip, `for ${trips} round trips`), note };
    }
  }
  yield* withLog(context, roundTrip, measured.small.warm[0]);
  for (const state of ['cold', 'warm']) {
    const [small, large] = [measured.small, measured.large].map((runs) => median(runs[state].map(pagingAside)));
    yield {
      what: `Requests for the large model, paging aside, ${state}`,
      figure: String(large),
      baseline: `${small} for the small one`,
      target: 'no more',
      met: large <= small,
    };
  }
}

/** Each person's job runs on an instance of its own, as on Lambda. The controller takes 200 ms over a call. */
export async function* crowd(context) {
  const people = Array.from({ length: 10 }, (_, index) => `U0PERSON${index}`);
  const controllers = [{ name: 'main', latencyMs: 200, models: { shop: modelOf(...sizes.small) } }];
  const deployment = await deploy(context, { controllers });
  for (const user of people) deployment.slack.workspace.people.set(user, { name: user });
  deployment.slack.workspace.setMaxListeners(people.length + 1);
  await deployment.startFunctions({ interactive: people.length });
  const statusCalls = async (users) => {
    const { requests } = await counted(deployment, () =>
      Promise.all(users.map((user) => deployment.check('shop', user))),
    );
    return requests['Client.FullStatus'];
  };
  const calls = [];
  for (let run = 0; run < 7; run++) calls.push(await statusCalls(people));
  yield {
    what: 'Status calls when ten people check one model',
    figure: String(median(calls)),
    baseline: `${await statusCalls(people.slice(0, 1))} for one person`,
    target: 'one',
    met: median(calls) === 1,
    note: `In each run, of which the first is cold: ${calls.join(', ')}.`,
  };
}
