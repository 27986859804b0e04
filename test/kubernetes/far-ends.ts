import { createServer } from 'node:https';
import { onTestFinished } from 'vitest';
import { issueCertificate } from '../../src/local/certificate';
import { startSimulation } from '../../src/sandbox/simulation';
import { listenOnLoopback } from '../../src/sandbox/simulation/listener';
import { lma } from '../../src/sandbox/simulation/models/lma';
import { connectCluster } from '../support/kubernetes-api';

const UUID = '5d0c1f0e-7a52-4c55-9d0b-3f1f6a1e2b77';

export const namespaceOfLma = () => ({ metadata: { name: 'lma', annotations: { 'juju.io/model': UUID } } });

export const json = (response, body, status = 200) =>
  response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body));

/** The simulated cluster holding `lma`, and a client that may fix. */
export async function simulatedCluster(options = {}) {
  const simulation = await startSimulation({ controllers: [{ name: 'main', version: '2.8.0', models: [lma()] }] });
  onTestFinished(simulation.close);
  const far = simulation.cluster;
  return { simulation, far, lma: simulation.identity('lma'), cluster: connectCluster(far, far.writeToken, options) };
}

/** A server that answers as `handle` says, and a client of it. */
export async function fakeCluster(handle, { hosts = ['127.0.0.1'], days = 1, ...options } = {}) {
  const { ca, cert, key } = await issueCertificate(hosts, days);
  const far = await listenOnLoopback(createServer({ cert, key, keepAliveTimeout: 90_000 }, handle));
  onTestFinished(far.stop);
  const cluster = connectCluster({ server: `https://${far.address}`, ca }, 'the-token', options);
  return { far, cluster, lma: { uuid: UUID, controller: 'main', owner: 'admin', name: 'lma', type: 'caas' } };
}
