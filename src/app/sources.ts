import type { BotConfig } from '../config/bot';
import { anyCluster } from '../kubernetes/any-cluster';
import { KubernetesCluster } from '../kubernetes/cluster';
import type { Cluster } from '../ports/cluster';
import type { Models, Writer } from '../ports/models';
import type { Secrets } from '../ports/runtime';
import { connectProxies } from '../proxy/client';
import type { ProxyAddress } from '../proxy/connection';

export interface Connections {
  readonly models: Models;
  readonly writer: Writer;
  readonly cluster: Cluster;
  readonly close: () => void;
}

export function proxyAddressesOf(config: BotConfig, secrets: Secrets): ProxyAddress[] {
  return config.proxies.map(({ readToken, writeToken, ...proxy }) => ({
    ...proxy,
    readToken: () => secrets.get(readToken),
    writeToken: writeToken === undefined ? undefined : () => secrets.get(writeToken),
  }));
}

export function connectSources(config: BotConfig, secrets: Secrets): Connections {
  const timeoutMs = config.timing.requestSeconds * 1000;
  const proxies = connectProxies(proxyAddressesOf(config, secrets), { timeoutMs });
  const direct = config.clusters.map(
    ({ token, ...cluster }) => new KubernetesCluster({ ...cluster, token: () => secrets.get(token), timeoutMs }),
  );
  const close = (): void => {
    for (const connection of [proxies, ...direct]) connection.close();
  };
  return { ...proxies, cluster: anyCluster<Cluster>([...direct, proxies.cluster]), close };
}
