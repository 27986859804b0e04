import { randomBytes } from 'node:crypto';
import { issueCertificate } from '../local/certificate';
import { LocalStore } from '../local/store';
import { systemClock } from '../ports/runtime';
import { startProxy, type RunningProxy } from '../proxy/server/index';
import type { AllowedWrites, ProxyOptions } from '../proxy/server/options';
import { operations } from '../writes/write';
import type { Simulation } from './simulation/index';

export interface Bastion extends RunningProxy {
  readonly ca: string;
  readonly readToken: string;
  readonly writeToken: string;
}

const everyWrite: AllowedWrites = Object.fromEntries(operations.map((operation) => [operation, ['*']]));

const newToken = (): string => randomBytes(32).toString('hex');

/** The real proxy in front of a simulation, with a certificate and tokens made for this run. */
export async function startBastion(simulation: Simulation, changes: Partial<ProxyOptions> = {}): Promise<Bastion> {
  const { controllers, cluster } = simulation;
  const { ca, ...tls } = await issueCertificate(['127.0.0.1']);
  const [readToken, writeToken] = [newToken(), newToken()];
  const proxy = await startProxy({
    tls,
    tokens: { read: [readToken], write: [writeToken] },
    controllers: controllers.map(({ name, addresses, ca, user, password }) => ({
      name,
      addresses,
      ca,
      user,
      password,
    })),
    clusters: [
      { name: 'sandbox', server: cluster.server, ca: cluster.ca, token: () => Promise.resolve(cluster.writeToken) },
    ],
    writes: everyWrite,
    actions: ['resume-refresh', 'resume-upgrade'],
    log: { write: () => undefined },
    store: new LocalStore({ clock: changes.clock ?? systemClock }),
    ...changes,
    limits: { repeatPauseMs: 5000, lostAgentMs: 2000, ...changes.limits },
  });
  return { ...proxy, ca, readToken, writeToken };
}
