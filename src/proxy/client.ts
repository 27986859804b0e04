import type { Cluster } from '../ports/cluster';
import { HopError } from '../ports/hop-error';
import type { Call, Models, Writer } from '../ports/models';
import { routes, type Diagnostics, type Role } from './contract';
import { Link, NoAnswer, type ProxyAddress } from './link';
import { Router } from './router';

/** Longer than the proxy waits for a controller, so that a slow controller is not blamed on the proxy. */
const DEFAULT_TIMEOUT_MS = 40_000;

interface Proxies {
  readonly models: Models;
  readonly writer: Writer;
  /** Rejects with `not-found` where the model's proxy has no cluster for it. */
  readonly cluster: Cluster;
  close(): void;
}

function modelsThrough(router: Router): Models {
  return {
    list: (call) => router.list(call),
    status: (model, call) => router.through(model, call, (link) => link.send(routes.status, { model }, call)),
    evidence: (model, source, targets, call) =>
      router.through(model, call, (link) => link.send(routes.evidence, { model, source, targets }, call)),
    unitLog: (model, unit, call) =>
      router.through(model, call, async (link) => (await link.send(routes.unitLog, { model, unit }, call)).lines),
    logRecords: (model, units, call) =>
      router.through(model, call, (link) => link.send(routes.logRecords, { model, units }, call)),
    statusHistory: (model, unit, call) =>
      router.through(model, call, (link) => link.send(routes.statusHistory, { model, unit }, call)),
  };
}

function clusterThrough(router: Router): Cluster {
  return {
    namespace: (model, call) => router.through(model, call, (link) => link.send(routes.namespace, { model }, call)),
    underlying: (model, kind, call) =>
      router.through(model, call, (link) => link.send(routes.underlying, { model, kind }, call)),
    containerLog: (model, request, call) =>
      router.through(
        model,
        call,
        async (link) => (await link.send(routes.containerLog, { model, ...request }, call)).lines,
      ),
  };
}

function writerThrough(router: Router): Writer {
  const sender =
    (route: typeof routes.write): Writer['write'] =>
    async (model, write, by, call) => {
      const progress = { routed: false };
      try {
        return await router.through(model, call, (link) => {
          progress.routed = true;
          return link.send(route, { model, write, by }, call, { role: 'write' });
        });
      } catch (error) {
        if (progress.routed && error instanceof NoAnswer) return { outcome: 'unknown', reason: error.failure.problem };
        const retryAfterSeconds = error instanceof HopError ? error.failure.retryAfterSeconds : undefined;
        return {
          outcome: 'refused',
          reason: error instanceof Error ? error.message : String(error),
          retryAfterSeconds,
        };
      }
    };
  return {
    write: sender(routes.write),
    cleanUp: sender(routes.cleanUp),
    action: (model, plan, call) =>
      router.through(model, call, (link) => link.send(routes.action, { model, plan }, call)),
    retriesHooks: (model, call) =>
      router.through(model, call, async (link) => (await link.send(routes.hookRetries, { model }, call)).retriesHooks),
  };
}

/** Several proxies as one. Each model's calls go to the proxy that has it. */
export function connectProxies(proxies: readonly ProxyAddress[], options: { timeoutMs?: number } = {}): Proxies {
  const links = proxies.map((proxy) => new Link(proxy, options.timeoutMs ?? DEFAULT_TIMEOUT_MS));
  const router = new Router(links);
  return {
    models: modelsThrough(router),
    writer: writerThrough(router),
    cluster: clusterThrough(router),
    close() {
      for (const link of links) link.close();
    },
  };
}

/** Asks a proxy how its controllers and clusters are, with either token. Rejects with a `HopError`. */
export async function diagnoseProxy(proxy: ProxyAddress, call: Call, role: Role = 'read'): Promise<Diagnostics> {
  const link = new Link(proxy, DEFAULT_TIMEOUT_MS);
  try {
    return await link.send(routes.diagnostics, {}, call, { role });
  } finally {
    link.close();
  }
}
