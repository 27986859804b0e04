import { defaultThresholds } from '../../src/diagnosis/thresholds';
import { simulate, startRig } from './proxy';

/** One simulated model on Juju 3.6, read through a real proxy, on a clock that stands still. */
export async function liveSources(made, { proxy = {} } = {}) {
  const clock = { now: () => Date.parse('2026-03-02T08:00:00Z') };
  const simulation = await simulate({ clock, controllers: [{ name: 'prod', version: '3.6.28', models: [made] }] });
  const { server, ca, readToken } = simulation.cluster;
  const clusters = [{ name: 'k8s', server, ca, token: async () => readToken }];
  const { models, cluster, log } = await startRig({ controllers: simulation.controllers, clusters, ...proxy });
  return {
    simulation,
    model: simulation.identity(made.name),
    sources: { models, cluster, clock, thresholds: defaultThresholds, mayQuoteLog: () => true },
    /** The sources and other routes that the proxy was asked for so far. */
    requests: () =>
      log()
        .flatMap(({ route, source }) => source ?? route?.replace('/v1/', '') ?? [])
        .sort(),
  };
}
