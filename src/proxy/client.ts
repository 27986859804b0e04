import type { Cluster } from '../ports/cluster';
import { HopError } from '../ports/hop-error';
import type { Call, Models, Writer } from '../ports/models';
import { routes, type Diagnostics, type Role } from './contract';
import { ProxyConnection, NoAnswer, type ProxyAddress } from './connection';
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
    status: (model, call) =>
      router.through(model, call, (connection) => connection.send(routes.status, { model }, call)),
    evidence: (model, source, targets, call) =>
      router.through(model, call, (connection) => connection.send(routes.evidence, { model, source, targets }, call)),
    unitLog: (model, unit, call) =>
      router.through(
        model,
        call,
        async (connection) => (await connection.send(routes.unitLog, { model, unit }, call)).lines,
      ),
    logRecords: (model, units, call) =>
      router.through(model, call, (connection) => connection.send(routes.logRecords, { model, units }, call)),
    statusHistory: (model, unit, call) =>
      router.through(model, call, (connection) => connection.send(routes.statusHistory, { model, unit }, call)),
  };
}

function clusterThrough(router: Router): Cluster {
  return {
    namespace: (model, call) =>
      router.through(model, call, (connection) => connection.send(routes.namespace, { model }, call)),
    underlying: (model, kind, call) =>
      router.through(model, call, (connection) => connection.send(routes.underlying, { model, kind }, call)),
    containerLog: (model, request, call) =>
      router.through(
        model,
        call,
        async (connection) => (await connection.send(routes.containerLog, { model, ...request }, call)).lines,
      ),
  };
}

function writerThrough(router: Router): Writer {
  const sender =
    (route: typeof routes.write): Writer['write'] =>
    async (model, write, by, call) => {
      const progress = { routed: false };
      try {
        return await router.through(model, call, (connection) => {
          progress.routed = true;
          return connection.send(route, { model, write, by }, call, { role: 'write' });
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
      router.through(model, call, (connection) => connection.send(routes.action, { model, plan }, call)),
    retriesHooks: (model, call) =>
      router.through(
        model,
        call,
        async (connection) => (await connection.send(routes.hookRetries, { model }, call)).retriesHooks,
      ),
  };
}

/** Several proxies as one. Each model's calls go to the proxy that has it. */
export function connectProxies(proxies: readonly ProxyAddress[], options: { timeoutMs?: number } = {}): Proxies {
  const connections = proxies.map((proxy) => new ProxyConnection(proxy, options.timeoutMs ?? DEFAULT_TIMEOUT_MS));
  const router = new Router(connections);
  return {
    models: modelsThrough(router),
    writer: writerThrough(router),
    cluster: clusterThrough(router),
    close() {
      for (const connection of connections) connection.close();
    },
  };
}

/** Asks a proxy how its controllers and clusters are, with either token. Rejects with a `HopError`. */
export async function diagnoseProxy(proxy: ProxyAddress, call: Call, role: Role = 'read'): Promise<Diagnostics> {
  const connection = new ProxyConnection(proxy, DEFAULT_TIMEOUT_MS);
  try {
    return await connection.send(routes.diagnostics, {}, call, { role });
  } finally {
    connection.close();
  }
}
