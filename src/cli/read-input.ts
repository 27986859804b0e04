import { createReadStream, readFileSync, statSync } from 'node:fs';
import { readPart } from '../input/folder';
import { refuseIfTooLarge, type Bytes } from '../input/text';
import { InputError } from '../ports/input-error';

const reasons: Record<string, string> = {
  ENOENT: 'There is no such file.',
  ENOTDIR: 'There is no such file.',
  EISDIR: 'It is a directory.',
  EACCES: 'Permission to read it is denied.',
};

/** A pipe has no size to ask for, so it is read only as far as the limit. */
async function readStream(stream: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    refuseIfTooLarge(size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Opens a file, or standard input for `-`. A plain file is read only where its bytes are asked for. */
export async function openBytes(path: string): Promise<Bytes> {
  if (path === '-') return readStream(process.stdin);
  const file = statSync(path);
  if (!file.isFile()) return readStream(createReadStream(path));
  return {
    length: file.size,
    subarray: (start, end) => (start === 0 && end >= file.size ? readFileSync(path) : readPart(path, start, end)),
  };
}

export function nameOfInput(path: string): string {
  return path === '-' ? 'standard input' : path;
}

/** Why a file could not be read, for a person. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) throw error;
  return ('code' in error ? reasons[String(error.code)] : undefined) ?? error.message;
}

/** Reads the whole of a file, and names it in any error. */
export async function readInput<T>(path: string, parse: (bytes: Uint8Array) => T): Promise<T> {
  try {
    const bytes = await openBytes(path);
    return parse(bytes.subarray(0, bytes.length));
  } catch (error) {
    throw new InputError(`${nameOfInput(path)}: ${reasonOf(error)}`, { cause: error });
  }
}
