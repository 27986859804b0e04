import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { KubeConfig } from '@kubernetes/client-node';
import { anyCluster } from '../kubernetes/any-cluster';
import { KubernetesCluster } from '../kubernetes/cluster';
import type { Cluster } from '../ports/cluster';
import { HopError } from '../ports/hop-error';
import type { Model } from '../snapshot/model';

function unusable(problem: string): HopError {
  const next = "Make kubectl reach the model's cluster, or set KUBECONFIG.";
  return new HopError({ hop: 'cluster', fault: 'not-found', problem, next });
}

/** The names of the contexts, the current one first. */
function readContexts(): string[] {
  // With no file the library would guess at an address.
  if (!process.env.KUBECONFIG && !existsSync(join(homedir(), '.kube', 'config')))
    throw unusable('There is no kubeconfig.');
  const config = new KubeConfig();
  try {
    config.loadFromDefault();
  } catch {
    // The parser's message quotes the file, keys and all.
    throw unusable('The kubeconfig is missing or cannot be read.');
  }
  const names = config.getContexts().map(({ name }) => name);
  if (names.length === 0) throw unusable('The kubeconfig has no context.');
  const current = config.getCurrentContext();
  return [...names.filter((name) => name === current), ...names.filter((name) => name !== current)];
}

/** Another context may run a login program, so the others are asked only when the current one lacks the model. */
export function kubeconfigCluster(): Cluster & { close(): void } {
  const clusters = readContexts().map((context) => new KubernetesCluster({ name: context, context }));
  const [current, others] = [anyCluster(clusters.slice(0, 1)), anyCluster(clusters.slice(1))];
  const elsewhere = new Set<string>();

  async function read<T>(model: Model, ask: (cluster: Cluster) => Promise<T>): Promise<T> {
    if (elsewhere.has(model.uuid)) return ask(others);
    const first = await HopError.caught(ask(current));
    if (!(first instanceof HopError)) return first;
    const second = await HopError.caught(ask(others));
    if (second instanceof HopError) {
      throw [first, second].find(({ failure }) => failure.fault !== 'not-found') ?? unusable(first.failure.problem);
    }
    elsewhere.add(model.uuid);
    return second;
  }

  return {
    namespace: (model, call) => read(model, (cluster) => cluster.namespace(model, call)),
    containerLog: (model, request, call) => read(model, (cluster) => cluster.containerLog(model, request, call)),
    close() {
      for (const cluster of clusters) cluster.close();
    },
  };
}
