import type { Evidence } from '../snapshot/evidence';
import type { History } from '../snapshot/history';
import type { LogRecords } from '../snapshot/log';
import type { Model } from '../snapshot/model';
import type { JujuSourceName, Target } from '../snapshot/sources';
import type { Status } from '../snapshot/status';
import type { ActionRun, WriteResult } from '../writes/senders';
import type { Write } from '../writes/write';
import type { HopFailure } from './hop-error';

/** What goes with every call to the outside. */
export interface Call {
  readonly requestId: string;
  /** A controller keeps room for `interactive` calls. */
  readonly lane: 'interactive' | 'background';
  /** Forbids a cached or shared answer, as a precondition or a verification must. */
  readonly fresh?: boolean;
  readonly signal?: AbortSignal;
}

export interface Catalogue {
  readonly models: readonly Model[];
  /** Where models could not be listed. With no `controller`, a whole proxy failed. */
  readonly failures: readonly { readonly controller?: string; readonly failure: HopFailure }[];
}

/** Juju's side of the models. Everything but `list` rejects with a `HopError`. */
export interface Models {
  list(call: Call): Promise<Catalogue>;
  status(model: Model, call: Call): Promise<Status>;
  /** What one of the further sources holds about these targets. */
  evidence(model: Model, source: JujuSourceName, targets: readonly Target[], call: Call): Promise<Evidence>;
  /** The last error lines of a unit's debug log, oldest first, with secrets masked. */
  unitLog(model: Model, unit: string, call: Call): Promise<string[]>;
  /** The last records of these units from WARNING up, with secrets masked. */
  logRecords(model: Model, units: readonly string[], call: Call): Promise<LogRecords>;
  statusHistory(model: Model, unit: string, call: Call): Promise<History>;
}

/** The plan that a write belongs to, and for the audit line, who agreed to it. */
export interface Author {
  readonly plan: string;
  readonly people: readonly string[];
}

/** What plans need of the proxy. The reads reject with a `HopError`. */
export interface Writer {
  /** Sends the write at most once, and never rejects. */
  write(model: Model, write: Write, by: Author, call: Call): Promise<WriteResult>;
  /** Takes back what the write left behind, such as placeholder pods. It is safe to repeat, and never rejects. */
  cleanUp(model: Model, write: Write, by: Author, call: Call): Promise<WriteResult>;
  /** The action that this plan has enqueued. */
  action(model: Model, plan: string, call: Call): Promise<ActionRun>;
  /** The model's `automatically-retry-hooks`. */
  retriesHooks(model: Model, call: Call): Promise<boolean>;
}
