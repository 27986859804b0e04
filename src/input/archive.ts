// Archives are streamed. Nothing is written to the disk, and only plain files are given, so no link is followed.
import { createReadStream } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { extract } from 'tar-stream';
import { XzReadableStream } from 'xz-decompress';
import { fromBufferPromise, openPromise } from 'yauzl';
import { InputError } from '../ports/input-error';
import { Chunks, type Stream } from './chunks';
import type { Entry } from './entry';
import { MAGIC_BYTES, packingOf } from './packing';
import { MAX_INPUT_BYTES, refuseIfTooLarge } from './text';

/** Far fewer and larger than the default, since each costs a turn of the event loop. */
const CHUNK_BYTES = 2 ** 20;

/** A path on the disk, or bytes as they come. */
export type Packed = string | Stream;

/** Told how much the archive holds so far, as soon as it says so. It throws to refuse the rest. */
type Admit = (bytes: number) => void;

const FILE_TYPE = 0o170000;
const PLAIN_FILE = 0o100000;

function entryOf(name: string, size: number, chunks: Chunks): Entry {
  return { name, size, start: (length) => chunks.start(length), end: (length) => chunks.end(length) };
}

async function whole(chunks: Chunks): Promise<Buffer> {
  const bytes = await chunks.start(MAX_INPUT_BYTES + 1);
  refuseIfTooLarge(bytes.length);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** A failure in `pipeline` reaches whoever reads its last stream, so its callback has nothing to do. */
const ignore = (): void => undefined;

async function unpacked(chunks: Chunks): Promise<Chunks> {
  const packing = packingOf(await chunks.start(MAGIC_BYTES));
  if (packing === 'gzip')
    return new Chunks(() => pipeline(chunks.rest(), createGunzip({ chunkSize: CHUNK_BYTES }), ignore));
  if (packing !== 'xz') return chunks;
  return new Chunks(
    () => new XzReadableStream(Readable.toWeb(Readable.from(chunks.rest())) as ReadableStream<Uint8Array>),
  );
}

async function* entriesOfTar(chunks: Chunks, admit: Admit): AsyncGenerator<Entry> {
  const tar = extract();
  async function* counted(): AsyncGenerator<Uint8Array> {
    let length = 0;
    for await (const chunk of chunks.rest()) {
      admit((length += chunk.length));
      yield chunk;
    }
  }
  pipeline(counted(), tar as unknown as NodeJS.WritableStream, ignore);
  for await (const file of tar) {
    const { name, size, type } = file.header;
    admit(file.offset + size);
    const content = new Chunks(() => file as AsyncIterable<Uint8Array>);
    yield entryOf(name, type === 'file' ? size : 0, content);
    // The next header lies behind this file.
    await content.end(0);
  }
}

async function* entriesOfZip(source: string | Buffer, admit: Admit): AsyncGenerator<Entry> {
  // Names are only shown, so one that climbs out of its folder is no reason to refuse the rest.
  const options = { decodeStrings: false, autoClose: false };
  const zip = await (typeof source === 'string' ? openPromise(source, options) : fromBufferPromise(source, options));
  try {
    let length = 0;
    for await (const file of zip.eachEntry()) {
      admit((length += file.uncompressedSize));
      if (file.isEncrypted()) throw new InputError('The archive is encrypted. Unpack it first.');
      const isPlain = [0, PLAIN_FILE].includes((file.externalFileAttributes >>> 16) & FILE_TYPE);
      const content = new Chunks(() => zip.openReadStreamPromise(file));
      const name = file.fileNameRaw.toString().replaceAll('\\', '/');
      // A CI system zips its artifacts, and one of them may be a crash dump.
      yield { ...entryOf(name, isPlain ? file.uncompressedSize : 0, content), packed: () => content.rest() };
      await content.close();
    }
  } finally {
    zip.close();
  }
}

/** The files of a zip, or of a tar that may be compressed with gzip or xz. Where that is not a tar, its one file. */
export async function openArchive(source: Packed, admit: Admit): Promise<AsyncIterable<Entry> | Uint8Array> {
  const raw = new Chunks(() =>
    typeof source === 'string' ? createReadStream(source, { highWaterMark: CHUNK_BYTES }) : source,
  );
  if (packingOf(await raw.start(MAGIC_BYTES)) === 'zip') {
    // A zip's list of files is at its end.
    const zip = typeof source === 'string' ? source : await whole(raw).finally(() => raw.close());
    await raw.close();
    return entriesOfZip(zip, admit);
  }
  const chunks = await unpacked(raw);
  if (packingOf(await chunks.start(MAGIC_BYTES)) === 'tar') return entriesOfTar(chunks, admit);
  return whole(chunks).finally(() => chunks.close());
}
