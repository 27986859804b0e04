import type { Bytes } from '../../input/text';
import type { SavedEvidence } from '../../juju/sources/reader';
import type { StatusFile } from '../../juju/status/read';
import type { KubectlFile } from '../../kubernetes/kubectl/read';
import type { LogRecord } from '../../snapshot/log';
import type { Collected } from './collected';

/** The options of `juju-check file` that say what a file is. */
export type Flag = 'pods' | 'events' | 'nodes' | 'log';

/** Where a file came from. */
export interface Origin {
  /** Empty for a paste. Files in an archive have its path before theirs. */
  readonly path: string;
  /** It lay in a folder or an archive, and nobody named it. */
  readonly isFound?: boolean;
  readonly flag?: Flag;
}

export interface SavedFile extends Origin {
  readonly content: string | Bytes;
}

export interface StatusContent extends StatusFile {
  readonly kind: 'status';
  /** Where it came with all else that was read of its model. */
  readonly collected?: Collected;
}

/** What a reader makes of one command's output. */
export type Content =
  | StatusContent
  | { readonly kind: 'evidence'; readonly evidence: SavedEvidence }
  | { readonly kind: 'kubectl'; readonly file: KubectlFile }
  | { readonly kind: 'log'; readonly records: LogRecord[]; readonly model?: string };

export type Piece<Of extends Content = Content> = Of & { readonly origin: Origin };

/** A file, or one output in it, that could not be read. */
export interface Failure {
  readonly origin: Origin;
  readonly reason: string;
  /** What it looks like, if it looks like anything that can be read. */
  readonly takenFor?: Content['kind'];
}
