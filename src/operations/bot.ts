import type { Chat, Directory } from '../ports/chat';
import type { Asker } from '../ports/job';
import type { Call, Writer } from '../ports/models';
import type { Pager } from '../ports/pager';
import type { Snapshot } from '../snapshot/snapshot';
import type { Doctor } from './doctor';
import type { Notice } from './notices';
import type { Sources } from '../collect/examine';
import type { ScheduleContext } from './schedule-context';

export interface Bot extends ScheduleContext, Sources {
  readonly writer: Writer;
  readonly chat: Chat<Notice>;
  readonly pager?: Pager;
  /** Tells a monitor that a round was delivered. */
  readonly heartbeat?: () => Promise<void>;
  readonly directory: Directory;
  /** A status, with any of kubectl's output and logs, in one text or several. Throws an `InputError`. */
  readonly readPaste: (inputs: readonly (string | Uint8Array)[]) => Snapshot;
  readonly doctor: Doctor;
}

/** A person's command or click. `id` and `at` are the same for every delivery of it. */
export interface Request {
  readonly id: string;
  readonly at: number;
  readonly asker: Asker;
  readonly call: Call;
}
