import { setTimeout as sleep } from 'node:timers/promises';
import { PAGE_SIZE } from '../../src/kubernetes/paging';
import { defaultLimits } from '../../src/proxy/server/options';
import { deploy, modelOf } from './deployment';
import { measureRoundTrip } from './distance';
import { duration, median, number, within } from './measure';

const ROUND_TRIP_MS = 50;
const RUNS = { cold: 3, warm: 9, idle: 3 };

/** To the proxy, and from there TCP, TLS and the stream, since Juju serves each log on a new socket. */
const LOG_TRIPS = 4;

/** Applications, and units of each. */
const sizes = { small: [4, 3], large: [50, 20] };

/**
 * The round trips that must follow one another. The status, the log and the cluster are read side by side, and
 * the slowest counts. A request is admitted before anything is read for it. Access rules and snoozes could be read meanwhile, so they
 * are not in the baseline.
 */
function unavoidable(state, pages, juju = LOG_TRIPS) {
  const [queue, admission, reply, tcp, tls] = [1, 1, 0.5, 1, 1];
  const throughProxy = 2;
  if (state === 'warm') return queue + admission + Math.max(juju, pages) + reply;
  if (state === 'idle') return tcp + queue + admission + throughProxy + Math.max(juju, pages) + reply;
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

/** Requests that the proxy had in hand together are one round. The network keeps two rounds a round trip apart. */
function roundsIn(lines) {
  const spans = lines
    .filter(({ route }) => route && route !== '/v1/models')
    .map(({ time, ms }) => [Date.parse(time) - ms, Date.parse(time)]);
  return spans.filter(([start], index) =>
    spans.every(
      ([from, until], other) => from > start || (from === start && other >= index) || until + ROUND_TRIP_MS / 2 < start,
    ),
  ).length;
}

/** Warm reports on a model with these faults in the units of its first applications. */
async function reportsOn(context, size, applications, units, more = {}) {
  const shop = modelOf(...sizes[size]);
  for (const application of Object.values(shop.applications).slice(0, applications)) application.units = units;
  const deployment = await deploy(context, {
    controllers: [{ name: 'main', models: { shop }, ...more }],
    roundTripMs: ROUND_TRIP_MS,
  });
  await deployment.startFunctions();
  const isReport = ({ text }) => /\d problem/.test(text);
  const runs = [];
  while (runs.length <= RUNS.warm) {
    const before = deployment.proxyLog.length;
    const run = await counted(deployment, async () => (await deployment.ask('model shop', isReport)).ms);
    runs.push({ ...run, rounds: roundsIn(deployment.proxyLog.slice(before)) });
  }
  const ms = median(runs.slice(1).map((run) => run.ms));
  return runs.find((run) => run.ms === ms);
}

async function* sickModels(context, roundTrip) {
  const failing = ['install', 'start', 'config-changed'].map((failedHook) => ({ failedHook }));
  for (const [size, applications] of [
    ['small', 1],
    ['large', 40],
  ]) {
    const run = await reportsOn(context, size, applications, failing);
    const statusThenLogs = 2 + LOG_TRIPS;
    const trips = unavoidable('warm', 1, statusThenLogs);
    const what = `Command to report, ${size}, warm, ${applications * failing.length} failed hooks`;
    yield { ...within(1.5, what, run.ms, trips * roundTrip, `for ${trips} round trips`), note: listed(run) };
    yield {
      what: '  its further rounds at the proxy',
      figure: String(run.rounds - 1),
      target: 'at most 3',
      met: run.rounds <= 4,
    };
  }
  const blocked = [{ workload: ['blocked', 'The widget is sideways'] }];
  const [quick, slow] = [
    await reportsOn(context, 'small', 1, blocked),
    await reportsOn(context, 'small', 1, blocked, { archiveMs: 100_000 }),
  ];
  yield {
    what: "Delay by a charm's archive that does not come",
    figure: duration(slow.ms - quick.ms),
    baseline: `${duration(quick.ms)} with it at hand`,
    target: 'at most 2 s',
    met: slow.ms - quick.ms <= 2000,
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
  yield* sickModels(context, roundTrip);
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
