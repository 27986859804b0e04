import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:https';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { issueCertificate } from '../../src/local/certificate';
import { HopError } from '../../src/ports/hop-error';
import type { Call } from '../../src/ports/models';
import { connectProxies } from '../../src/proxy/client';
import type { ProxyAddress } from '../../src/proxy/connection';
import { startProxy } from '../../src/proxy/server/index';
import type { ProxyOptions } from '../../src/proxy/server/options';
import { startSimulation, type Simulation, type SimulationOptions } from '../../src/sandbox/simulation/index';

export const call: Call = { requestId: 'request-1', lane: 'interactive' };
export const by = { plan: 'plan-1', people: ['U0OPERATOR'] };
export const patiently = { timeout: 60_000, interval: 20 };

export const newToken = () => randomBytes(32).toString('hex');

/** The failure that a call must reject with. */
export async function failureOf(promise: Promise<unknown>) {
  const error = await HopError.caught(promise);
  if (error instanceof HopError) return error.failure;
  throw new Error('The call did not fail.');
}

export async function simulate(options?: SimulationOptions) {
  const simulation = await startSimulation(options);
  onTestFinished(() => simulation.close());
  return simulation;
}

export function connect(proxies: ProxyAddress[], timeoutMs?: number) {
  const client = connectProxies(proxies, { timeoutMs });
  onTestFinished(() => client.close());
  return client;
}

/** A real proxy and its real client, for one test. That test fails if a secret reaches the proxy's log. */
export async function startRig(options: Pick<ProxyOptions, 'controllers'> & Partial<ProxyOptions>, name = 'bastion') {
  const certificate = await issueCertificate(['127.0.0.1']);
  const tokens = { read: newToken(), write: newToken() };
  const lines: string[] = [];
  const proxy = await startProxy({
    tls: certificate,
    tokens: { read: [tokens.read], write: [tokens.write] },
    log: { write: (line) => lines.push(line) },
    ...options,
    limits: { listWaitMs: 60_000, probeWaitMs: 60_000, ...options.limits },
  });
  onTestFinished(async () => {
    await proxy.close();
    const passwords = options.controllers.map((each) => ('password' in each ? each.password : each.clientSecret));
    for (const secret of [tokens.read, tokens.write, ...passwords]) expect(lines.join('')).not.toContain(secret);
  });
  const address = {
    name,
    url: proxy.url,
    ca: certificate.ca,
    readToken: async () => tokens.read,
    writeToken: async () => tokens.write,
  };

  /** A request that the client would not send. */
  async function send(method: string, path: string, token?: string, body?: string) {
    const headers = {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(body && { 'content-type': 'application/json' }),
    };
    const outgoing = request(`${proxy.url}${path}`, { method, headers, ca: certificate.ca, agent: false });
    const [incoming] = await once(outgoing.on('error', () => undefined).end(body), 'response');
    return { status: incoming.statusCode, body: JSON.parse(await text(incoming)) };
  }

  const log = () => lines.map((line) => JSON.parse(line));
  return { ...connect([address]), proxy, address, certificate, tokens, log, send };
}

/** Acts once, when a far end has received the next write and has not yet answered it. */
export function onWrite({ writes }: Simulation, act: () => void) {
  writes.push = (...received) => {
    writes.push = Array.prototype.push;
    act();
    return writes.push(...received);
  };
}
