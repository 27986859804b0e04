// The simulated controllers and cluster, in a process of their own. It answers each message with the calls so far.
import { once } from 'node:events';
import { model, startSimulation } from '../../src/sandbox/simulation/index';

const [specs] = await once(process, 'message');
const { controllers, cluster } = await startSimulation({
  controllers: specs.map(({ models, ...spec }) => ({
    ...spec,
    version: '3.6.4',
    models: Object.entries(models).map(([name, modelSpec]) => model(name, modelSpec)),
  })),
});

process.on('message', () => process.send([cluster, ...controllers].map(({ calls }) => calls)));
process.on('disconnect', () => process.exit());
process.send({
  controllers: controllers.map(({ name, addresses, ca, user, password }) => ({ name, addresses, ca, user, password })),
  cluster: { server: cluster.server, ca: cluster.ca, token: cluster.readToken },
});
