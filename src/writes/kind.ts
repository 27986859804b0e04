import type * as z from 'zod';
import type { Snapshot } from '../snapshot/snapshot';
import type { Senders, WriteResult } from './senders';

/** What a precondition cannot be judged without. Pods are read for the other writes too, where they can be. */
export type WriteNeed = 'pods' | 'nodes' | 'charms' | 'hook-retries';

/** What only the proxy knows when it judges a write. */
export interface Circumstances<Write> {
  /** The writes of this kind that it has sent for the same plan. */
  readonly earlier: readonly Write[];
}

/** For a write that leaves something behind, which must not outlive its plan. */
export interface CleanUp<Write> {
  /** Such as `the placeholder pods`. */
  readonly what: string;
  /** The proxy cleans up by itself this long after the write, in case the bot never asks. */
  readonly afterMinutes: number;
  /** Safe to repeat. `reference` is what the far end called the thing that the write made. */
  send(write: Write, senders: Senders, reference: string | undefined): Promise<WriteResult>;
}

/** Everything about one kind of write. The remedies and the proxy both work from it. */
export interface WriteKind<Write> {
  readonly goesTo: 'juju' | 'cluster';
  needs?(write: Write): readonly WriteNeed[];
  /** What it acts on. Two writes of one kind to one target need a pause between them. */
  target(write: Write): string;
  /** The precondition: why the write must not be sent now, if it must not. It is all that limits a stolen token. */
  objection(write: Write, snapshot: Snapshot, circumstances: Circumstances<Write>): string | undefined;
  /** Called only with the snapshot on which there was no objection. */
  send(write: Write, senders: Senders, snapshot: Snapshot): Promise<WriteResult>;
  /** What a person would type to do the same. */
  command(write: Write, snapshot: Snapshot): string;
  /** Set where a second write, sent before the first shows in the status, could contradict it. */
  readonly waitsOutDoubt?: boolean;
  /** Set where `juju disable-command` would not stop it, so that the proxy must. */
  readonly bypassesBlocks?: boolean;
  /** The unit whose agent it stops. The proxy first makes sure that this agent is not at work, nor about to return. */
  stopsAgentOf?(write: Write): string;
  readonly cleanUp?: CleanUp<Write>;
}

export function defineWrite<Schema extends z.ZodType>(
  schema: Schema,
  kind: WriteKind<z.output<Schema>>,
): WriteKind<z.output<Schema>> & { readonly schema: Schema } {
  return { schema, ...kind };
}
