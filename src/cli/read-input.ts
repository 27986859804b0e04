import { createReadStream, readFileSync, statSync } from 'node:fs';
import { refuseIfTooLarge } from '../input/text';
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

async function readBytes(path: string): Promise<Buffer> {
  if (path === '-') return readStream(process.stdin);
  const file = statSync(path);
  if (!file.isFile()) return readStream(createReadStream(path));
  refuseIfTooLarge(file.size);
  return readFileSync(path);
}

/** Reads a file, or standard input for `-`, and names it in any error. */
export async function readInput<T>(path: string, parse: (bytes: Uint8Array) => T | Promise<T>): Promise<T> {
  try {
    return await parse(await readBytes(path));
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const reason = ('code' in error ? reasons[String(error.code)] : undefined) ?? error.message;
    throw new InputError(`${path === '-' ? 'standard input' : path}: ${reason}`, { cause: error });
  }
}
