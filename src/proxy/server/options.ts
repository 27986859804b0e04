import type { DestinationStream } from 'pino';
import { defaultJujuLimits, type ControllerOptions, type JujuLimits } from '../../juju/controller-config';
import type { ClusterOptions } from '../../kubernetes/connection';
import type { Clock } from '../../ports/runtime';
import type { Store } from '../../ports/store';
import type { Operation } from '../../writes/write';

export interface Limits extends JujuLimits {
  /** At once, on one controller. A quarter of them are kept for people. */
  readonly calls: number;
  /** In one lane of one controller. */
  readonly waiting: number;
  readonly requestsPerMinute: number;
  readonly writesPerHour: number;
  /** Between two writes of one kind to one target. */
  readonly repeatPauseMs: number;
  /** How long the proxy must have seen an agent lost before it restarts that agent's pod. */
  readonly lostAgentMs: number;
  readonly listCacheMs: number;
  /** How long the list of models waits for one controller. */
  readonly listWaitMs: number;
  /** How long a call waits to hear whether a controller that failed is back. */
  readonly probeWaitMs: number;
}

export const defaultLimits: Limits = {
  ...defaultJujuLimits,
  calls: 12,
  waiting: 2000,
  requestsPerMinute: 30_000,
  writesPerHour: 120,
  repeatPauseMs: 60_000,
  lostAgentMs: 300_000,
  listCacheMs: 15_000,
  listWaitMs: 5000,
  probeWaitMs: 2000,
};

/** The patterns of the models on which each operation is allowed. */
export type AllowedWrites = Partial<Record<Operation, readonly string[]>>;

/** What can be replaced while the proxy runs. */
export interface ProxyCredentials {
  /** In PEM. */
  readonly tls: { readonly cert: string; readonly key: string };
  readonly tokens: { readonly read: readonly string[]; readonly write?: readonly string[] };
}

export interface ProxyOptions extends ProxyCredentials {
  /** 127.0.0.1 and a free port, unless given. */
  readonly host?: string;
  readonly port?: number;
  readonly controllers: readonly ControllerOptions[];
  readonly clusters?: readonly ClusterOptions[];
  /** Patterns of the models that are served at all, and of those whose logs are. Both default to all. */
  readonly models?: readonly string[];
  readonly logs?: readonly string[];
  /** None by default. */
  readonly writes?: AllowedWrites;
  /** The names that `run-action` may run. None by default. */
  readonly actions?: readonly string[];
  /** Where it keeps the writes that it has sent. Without it, a restart forgets them. */
  readonly store?: Store;
  readonly limits?: Partial<Limits>;
  readonly clock?: Clock;
  /** Where the JSON log goes: standard output by default. */
  readonly log?: DestinationStream;
}
