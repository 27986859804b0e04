import { defaultThresholds } from '../../src/diagnosis/thresholds';
import { simulate, startRig } from './proxy';

/** One simulated model, read through a real proxy, on a clock that stands still. */
export async function liveSources(made, { proxy = {}, version = '3.6.28', mayQuoteLog = () => true } = {}) {
  const clock = { now: () => Date.parse('2026-03-02T08:00:00Z') };
  const simulation = await simulate({ clock, controllers: [{ name: 'prod', version, models: [made] }] });
  const { server, ca, readToken } = simulation.cluster;
  const clusters = [{ name: 'k8s', server, ca, token: async () => readToken }];
  const rig = await startRig({ controllers: simulation.controllers, clusters, ...proxy });
  const { models, cluster, log } = rig;
  return {
    simulation,
    rig,
    model: simulation.identity(made.name),
    sources: { models, cluster, clock, thresholds: defaultThresholds, mayQuoteLog },
    /** The sources and other routes that the proxy was asked for so far. */
    requests: () =>
      log()
        .flatMap(({ route, source }) => source ?? route?.replace('/v1/', '') ?? [])
        .sort(),
  };
}
