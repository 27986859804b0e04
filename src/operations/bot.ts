import type { Chat, Directory, Upload } from '../ports/chat';
import type { Asker } from '../ports/job';
import type { Call, Writer } from '../ports/models';
import type { Pager } from '../ports/pager';
import type { Snapshot } from '../snapshot/snapshot';
import type { Doctor } from './doctor';
import type { Notice } from './notices';
import type { Sources } from '../collect/examine';
import type { ScheduleContext } from './schedule-context';

export interface Pasted {
  /** One for each model. */
  readonly snapshots: readonly Snapshot[];
  /** The places among them of the models that serve only as evidence. */
  readonly evidenceOnly: ReadonlySet<number>;
  /** Which files of an archive were used. */
  readonly note?: string;
}

export interface Bot extends ScheduleContext, Sources {
  readonly writer: Writer;
  readonly chat: Chat<Notice>;
  readonly pager?: Pager;
  /** Tells a monitor that a round was delivered. */
  readonly heartbeat?: () => Promise<void>;
  readonly directory: Directory;
  /** Reads statuses, kubectl's output, logs and archives of them. Rejects with an `InputError`. */
  readonly readPaste: (uploads: readonly Upload[]) => Promise<Pasted>;
  /** The status that a message holds, if any, in a form that `readPaste` takes. */
  readonly statusIn: (text: string) => string | undefined;
  readonly doctor: Doctor;
}

/** A person's command or click. `id` and `at` are the same for every delivery of it. */
export interface Request {
  readonly id: string;
  readonly at: number;
  readonly asker: Asker;
  readonly call: Call;
}
