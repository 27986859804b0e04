import { execFileSync } from 'node:child_process';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { pack } from 'tar-stream';

const compressors = {
  none: (bytes) => bytes,
  gzip: gzipSync,
  xz: (input) => execFileSync('xz', ['-0'], { input, maxBuffer: Infinity }),
};

/** A tar of files by name. A value with `linkname` is a link. */
export async function tarOf(files, compression = 'none') {
  const tar = pack();
  for (const [name, content] of Object.entries(files)) {
    if (content.linkname) tar.entry({ name, type: 'symlink', ...content });
    else tar.entry({ name }, content);
  }
  tar.finalize();
  return compressors[compression](await buffer(tar));
}

export const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])));

/** The header of a tar's file that claims this size. */
export function tarHeader(name, size) {
  const tar = pack();
  tar.entry({ name, size });
  return new Promise((resolve) => tar.once('data', resolve));
}
