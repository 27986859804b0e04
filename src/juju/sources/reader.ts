import type * as z from 'zod';
import { parseCleanJson } from '../../input/json';
import { parseShape } from '../../input/shape';
import type { Evidence } from '../../snapshot/evidence';
import type { Model } from '../../snapshot/model';
import type { Target } from '../../snapshot/sources';
import type { Status } from '../../snapshot/status';
import type { Controller } from '../controller';
import { maskSecrets } from '../../text/mask';
import { oneLine } from '../../text/wording';

/** One model, by its controller's API. */
export interface Api {
  readonly model: Model;
  /** Does the work when the controller has room for it. */
  readonly run: <T>(work: (controller: Controller) => Promise<T>) => Promise<T>;
}

/** One model, by the user's own `juju` client. */
export interface Client {
  readonly model: Model;
  /** Runs `juju` with these words, and reads its output. */
  readonly ask: <T>(words: readonly string[], read: (output: string, warning?: string) => T) => Promise<T>;
  /** The model's version of Juju. */
  readonly version?: string;
  /** The certificate of its controller's authority, in PEM. */
  readonly ca?: string;
  /** How many nodes its controller has, where the client has said. */
  readonly nodes?: number;
}

/** What one saved file holds. Some of it can be understood only beside its model's status. */
export interface SavedEvidence {
  /** Those that it names, by which its model can be told. */
  readonly applications: readonly string[];
  readonly evidenceFor: (status: Status) => Evidence;
}

export interface SavedReader {
  /** The command that prints it. */
  readonly name: string;
  /** In the start of any such output. It is far quicker than `recognises`, for the thousands of files in an archive. */
  readonly sign: RegExp;
  /** The start of a file is enough. */
  readonly recognises: (text: string) => boolean;
  /** Throws an `InputError`. */
  readonly read: (text: string, path?: string) => SavedEvidence;
}

/** The ways to one source. Each gives the same evidence, and the live ones reject with a `HopError`. */
export interface SourceReader {
  readonly byApi: (api: Api, targets: readonly Target[]) => Promise<Evidence>;
  readonly byClient: (client: Client, targets: readonly Target[]) => Promise<Evidence>;
  readonly saved?: SavedReader;
}

/** Reads what a command prints with `--format=json`. */
export function json<T>(schema: z.ZodType<T>): (output: string) => T {
  return (output) => parseShape(schema, parseCleanJson(output) ?? null, 'its JSON');
}

export function namesIn(targets: readonly Target[], key: 'unit' | 'application'): string[] {
  return targets.flatMap((target) => target[key] ?? []);
}

/** A call for several names succeeds though Juju refuses some. This tells of the first that it did. */
export function firstRefusal(
  what: string,
  names: readonly string[],
  results: readonly { readonly error?: { readonly message: string } | null }[],
): string | undefined {
  const at = results.findIndex(({ error }) => error);
  const reason = results[at]?.error?.message;
  return reason && `Juju did not give the ${what} of ${names[at] ?? ''}: ${oneLine(maskSecrets(reason))}.`;
}
