import { startSimulation } from '../../src/sandbox/simulation';
import { describeCluster } from '../conformance/cluster';

describeCluster('the simulated Kubernetes API', async () => {
  // With the clock stopped a deleted pod stays terminating, as it does on a real API server that has no kubelet.
  const now = Date.now();
  const controllers = [{ name: 'main', version: '2.9.60', models: [] }];
  const simulation = await startSimulation({ controllers, clock: { now: () => now } });
  return {
    ...simulation.cluster,
    plant: async (model) => void simulation.controller('main').models.push(model),
    close: simulation.close,
  };
});
