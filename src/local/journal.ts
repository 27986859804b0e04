import * as fs from 'node:fs';
import { basename, dirname } from 'node:path';
import * as z from 'zod';
import { HopError } from '../ports/hop-error';
import { checkFormat } from '../ports/item-format';
import type { Log } from '../ports/runtime';
import { STORE_FORMAT } from '../ports/store';
import { keepAside, type Damaged } from './aside';
import { lock } from './lock';

/** The file is rewritten when it has doubled and has grown by this much. */
export const JOURNAL_SLACK_BYTES = 1_000_000;

const formatSchema = z.object({ format: z.number() });

interface Owner<Change> {
  readonly hop: 'store' | 'queue';
  readonly schema: z.ZodType<Change>;
  readonly apply: (change: Change) => void;
  /** The fewest changes that rebuild today's state. */
  readonly current: () => Iterable<Change>;
  /** Removes what a damaged line was about, so that an older state of it does not come back. Gives its name, if legible. */
  readonly forget: (line: string) => string | undefined;
  readonly log?: Log;
}

/**
 * A file of changes, one JSON line each, that is on the disk before `append` returns.
 * A line counts only once its newline is there, so a kill loses at most a change that nobody was told of.
 */
export class Journal<Change> {
  private unlock: () => void;
  private descriptor: number | undefined;
  private bytes = 0;
  private rewriteAt = 0;

  /** Replays the file through the owner's `apply`. */
  constructor(
    private readonly file: string,
    private readonly owner: Owner<Change>,
  ) {
    this.unlock = this.claim();
    try {
      const damaged = this.replay();
      this.writing(() => {
        keepAside(dirname(file), damaged, owner.log);
        this.rewrite();
      });
    } catch (error) {
      this.close();
      throw error;
    }
  }

  append(changes: readonly Change[]): void {
    this.writing(() => {
      this.restoreIfRemoved();
      if (this.bytes >= this.rewriteAt) this.rewrite();
      this.bytes += writeLines(this.openDescriptor(), changes);
      if (!this.isInPlace()) throw new Error('The file was removed during a write.');
    });
  }

  keepAside(damaged: Damaged): void {
    this.writing(() => {
      this.restoreIfRemoved();
      keepAside(dirname(this.file), [damaged], this.owner.log);
    });
  }

  close(): void {
    if (this.descriptor !== undefined) fs.closeSync(this.descriptor);
    this.descriptor = undefined;
    this.unlock();
  }

  private claim(): () => void {
    fs.mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
    return lock(this.file);
  }

  private writing(work: () => void): void {
    try {
      work();
    } catch (cause) {
      // Part of a line may have reached the file, and nothing may follow that.
      this.rewriteAt = 0;
      if (cause instanceof HopError) throw cause;
      throw this.failure(`could not write to ${this.file}`, 'Check that the disk has room and is writable.', cause);
    }
  }

  private failure(what: string, next: string, cause?: unknown): HopError {
    const { hop } = this.owner;
    return new HopError({ hop, fault: 'unreachable', problem: `The ${hop} ${what}.`, next }, { cause });
  }

  private openDescriptor(): number {
    if (this.descriptor === undefined) throw new Error('The journal is closed.');
    return this.descriptor;
  }

  /** A file that was removed, replaced or emptied still takes writes, and a restart would not find them. */
  private isInPlace(): boolean {
    const [named, open] = [fs.statSync(this.file, { throwIfNoEntry: false }), fs.fstatSync(this.openDescriptor())];
    return named?.ino === open.ino && named.dev === open.dev && open.size >= this.bytes;
  }

  /** All of the state is in memory, so a removed file can be written again. One that was put in its place is left alone. */
  private restoreIfRemoved(): void {
    if (this.isInPlace()) return;
    if (fs.statSync(this.file, { throwIfNoEntry: false })?.size) {
      throw this.failure(`found that ${this.file} was replaced`, 'Restart juju-check, and it reads that file.');
    }
    this.unlock();
    this.unlock = this.claim();
    this.rewrite();
    this.owner.log?.warn({ file: this.file }, 'A state file was removed, and has been written again from memory');
  }

  private replay(): Damaged[] {
    return linesOf(this.file).flatMap((text, index) => {
      const change = parseLine(text, this.owner.schema);
      if (change) this.owner.apply(change);
      if (change ?? text.trim() === '') return [];
      const place = `line ${index + 1} of ${basename(this.file)}`;
      return { name: this.owner.forget(text) ?? place, reason: `${place} could not be read`, text };
    });
  }

  private rewrite(): void {
    const draft = `${this.file}.new`;
    const descriptor = fs.openSync(draft, 'w', 0o600);
    let bytes: number;
    try {
      bytes = writeLines(descriptor, this.owner.current());
      fs.renameSync(draft, this.file);
    } catch (error) {
      fs.closeSync(descriptor);
      // On a full disk, half a draft would hold the last of the room.
      fs.rmSync(draft, { force: true });
      throw error;
    }
    if (this.descriptor !== undefined) fs.closeSync(this.descriptor);
    this.descriptor = descriptor;
    this.bytes = bytes;
    this.rewriteAt = 2 * bytes + JOURNAL_SLACK_BYTES;
    syncDirectory(dirname(this.file));
  }
}

function linesOf(file: string): string[] {
  return fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];
}

/** Throws only for a later format. */
function parseLine<Change>(line: string, schema: z.ZodType<Change>): Change | undefined {
  try {
    const raw: unknown = JSON.parse(line);
    checkFormat(formatSchema.parse(raw).format);
    return schema.parse(raw);
  } catch (error) {
    if (error instanceof HopError) throw error;
    return undefined;
  }
}

/** The changes that can be read, without locking or mending the file. */
export function readJournal<Change>(file: string, schema: z.ZodType<Change>): Change[] {
  return linesOf(file).flatMap((line) => parseLine(line, schema) ?? []);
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
