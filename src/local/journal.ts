import * as fs from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod';
import { HopError } from '../ports/hop-error';
import { InputError } from '../ports/input-error';
import { checkFormat } from '../ports/item-format';
import { STORE_FORMAT } from '../ports/store';
import { lock } from './lock';

/** The file is rewritten when it has doubled and has grown by this much. */
export const JOURNAL_SLACK_BYTES = 1_000_000;

const formatSchema = z.object({ format: z.number() });

/**
 * A file of changes, one JSON line each, that is on the disk before `append` returns.
 * A line counts only once its newline is there, so a kill loses at most a change that nobody was told of.
 */
export class Journal<Change> {
  private readonly unlock: () => void;
  private descriptor: number | undefined;
  private bytes = 0;
  private rewriteAt = 0;

  /** Replays the file through `apply`. `current` gives the fewest changes that rebuild today's state. */
  constructor(
    private readonly file: string,
    private readonly owner: {
      readonly hop: 'store' | 'queue';
      readonly schema: z.ZodType<Change>;
      readonly apply: (change: Change) => void;
      readonly current: () => Iterable<Change>;
    },
  ) {
    fs.mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    this.unlock = lock(file);
    try {
      this.replay();
      this.rewrite();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  append(changes: readonly Change[]): void {
    try {
      if (this.descriptor !== undefined && this.bytes >= this.rewriteAt) this.rewrite();
      this.write(changes);
    } catch (cause) {
      // Part of a line may have reached the file, and nothing may follow that.
      this.rewriteAt = 0;
      const problem = `The ${this.owner.hop} could not write to ${this.file}.`;
      const next = 'Check that the disk has room and is writable.';
      throw new HopError({ hop: this.owner.hop, fault: 'unreachable', problem, next }, { cause });
    }
  }

  close(): void {
    if (this.descriptor !== undefined) fs.closeSync(this.descriptor);
    this.descriptor = undefined;
    this.unlock();
  }

  private write(changes: readonly Change[]): void {
    if (this.descriptor === undefined) throw new Error('The journal is closed.');
    this.bytes += writeLines(this.descriptor, changes);
  }

  private replay(): void {
    if (!fs.existsSync(this.file)) return;
    const lines = fs.readFileSync(this.file, 'utf8').split('\n').slice(0, -1);
    lines.forEach((line, index) => {
      this.owner.apply(this.parse(line, index + 1));
    });
  }

  private parse(line: string, number: number): Change {
    try {
      const raw: unknown = JSON.parse(line);
      checkFormat(formatSchema.parse(raw).format);
      return this.owner.schema.parse(raw);
    } catch (cause) {
      if (cause instanceof HopError) throw cause;
      throw new InputError(`Line ${number} of ${this.file} is damaged. Restore the file, or remove that line.`);
    }
  }

  private rewrite(): void {
    const draft = `${this.file}.new`;
    const descriptor = fs.openSync(draft, 'w', 0o600);
    try {
      this.bytes = writeLines(descriptor, this.owner.current());
      fs.renameSync(draft, this.file);
    } catch (error) {
      fs.closeSync(descriptor);
      throw error;
    }
    if (this.descriptor !== undefined) fs.closeSync(this.descriptor);
    this.descriptor = descriptor;
    this.rewriteAt = 2 * this.bytes + JOURNAL_SLACK_BYTES;
    syncDirectory(dirname(this.file));
  }
}

function writeLines(descriptor: number, changes: Iterable<unknown>): number {
  const text = Array.from(changes, (change) => `${JSON.stringify(Object.assign({ format: STORE_FORMAT }, change))}\n`);
  const bytes = Buffer.from(text.join(''));
  fs.writeFileSync(descriptor, bytes);
  fs.fdatasyncSync(descriptor);
  return bytes.length;
}

function syncDirectory(directory: string): void {
  const descriptor = fs.openSync(directory, 'r');
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
