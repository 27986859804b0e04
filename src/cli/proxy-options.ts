import { dirname, resolve } from 'node:path';
import { createSecureContext } from 'node:tls';
import { ConfigError, loadConfig } from '../config/load';
import { proxyConfigSchema, weaknessOf, type ProxyConfig } from '../config/proxy';
import type { ControllerOptions } from '../juju/controller-config';
import type { ClusterOptions } from '../kubernetes/connection';
import { localSecrets } from '../local/secrets';
import { HopError } from '../ports/hop-error';
import { defaultLimits, type Limits, type ProxyOptions } from '../proxy/server/options';

function unusable(path: string, key: string, why: string): ConfigError {
  return new ConfigError(`Cannot use ${path}: ${key}: ${why}`);
}

async function secretAt(path: string, key: string, reference: string): Promise<string> {
  const secret = await HopError.caught(localSecrets.get(reference));
  if (secret instanceof HopError) throw unusable(path, key, secret.message);
  return secret;
}

async function tlsOf(path: string, { tls }: ProxyConfig): Promise<ProxyOptions['tls']> {
  const pair = { cert: await secretAt(path, 'tls.cert', tls.cert), key: await secretAt(path, 'tls.key', tls.key) };
  try {
    createSecureContext(pair);
  } catch {
    throw unusable(path, 'tls', 'expected a certificate and its own key, in PEM and with no passphrase');
  }
  return pair;
}

async function tokensOf(path: string, config: ProxyConfig): Promise<ProxyOptions['tokens']> {
  const tokens: Record<'read' | 'write', string[]> = { read: [], write: [] };
  for (const role of ['read', 'write'] as const) {
    for (const [index, reference] of config.tokens[role].entries()) {
      const key = `tokens.${role}[${index}]`;
      const token = await secretAt(path, key, reference);
      const shared = role === 'write' && tokens.read.includes(token);
      const weakness = shared ? 'it is also a read token' : weaknessOf(token);
      if (weakness) throw unusable(path, key, `${weakness}. Make one with: openssl rand -hex 32`);
      tokens[role].push(token);
    }
  }
  return tokens;
}

function controllersOf(path: string, { controllers }: ProxyConfig): Promise<ControllerOptions[]> {
  return Promise.all(
    controllers.map(async (each, index) =>
      'user' in each
        ? { ...each, password: await secretAt(path, `controllers[${index}].password`, each.password) }
        : { ...each, clientSecret: await secretAt(path, `controllers[${index}].clientSecret`, each.clientSecret) },
    ),
  );
}

function clustersOf(path: string, { clusters }: ProxyConfig): Promise<ClusterOptions[]> {
  return Promise.all(
    clusters.map(async ({ name, server, ca, token, kubeconfig, context }, index) => {
      if (kubeconfig !== undefined) {
        return { name, context, kubeconfig: resolve(dirname(path), kubeconfig.replace(/^file:/, '')) };
      }
      // Read now only to fail early: a cluster's token can be replaced under a running proxy.
      await secretAt(path, `clusters[${index}].token`, token);
      return { name, server, ca, token: () => localSecrets.get(token) };
    }),
  );
}

function limitsOf({ limits }: ProxyConfig): Partial<Limits> {
  return {
    calls: limits.callsPerController ?? defaultLimits.calls,
    callMs: limits.callSeconds ? limits.callSeconds * 1000 : defaultLimits.callMs,
    replyBytes: limits.replyMegabytes ? limits.replyMegabytes * 1024 * 1024 : defaultLimits.replyBytes,
    requestsPerMinute: limits.requestsPerMinute ?? defaultLimits.requestsPerMinute,
    writesPerHour: limits.writesPerHour ?? defaultLimits.writesPerHour,
    repeatPauseMs: limits.repeatPauseSeconds ? limits.repeatPauseSeconds * 1000 : defaultLimits.repeatPauseMs,
  };
}

/** Reads the proxy's configuration and the secrets that it refers to. Rejects with a `ConfigError` that names the key. */
export async function loadProxyOptions(path: string): Promise<ProxyOptions & { stateDirectory?: string }> {
  const config = loadConfig(path, proxyConfigSchema);
  return {
    ...config.listen,
    tls: await tlsOf(path, config),
    tokens: await tokensOf(path, config),
    controllers: await controllersOf(path, config),
    clusters: await clustersOf(path, config),
    models: config.models,
    logs: config.logs,
    writes: config.writes,
    actions: config.actions,
    limits: limitsOf(config),
    stateDirectory: config.stateDirectory && resolve(dirname(path), config.stateDirectory),
  };
}
