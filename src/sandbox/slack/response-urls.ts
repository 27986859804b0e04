import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { Clock } from '../../ports/runtime';
import { parseArguments, readContent } from './content';
import { BOT, SlackError, type Workspace } from './workspace';

const MAX_USES = 5;
const LIFETIME_MS = 30 * 60_000;

export interface Origin {
  readonly user: string;
  readonly channel: string;
  /** The `ts` of the message that held the button. */
  readonly original?: string;
}

const flag = z.union([z.boolean(), z.stringbool()]);

const responseSchema = z.object({
  response_type: z.enum(['ephemeral', 'in_channel']).default('ephemeral'),
  thread_ts: z.string().optional(),
  // The harsher reading of Slack: an answer to a click overwrites its message unless it says otherwise.
  replace_original: flag.default(true),
  delete_original: flag.default(false),
});

export class ResponseUrls {
  readonly #issued = new Map<string, { origin: Origin; expiresAt: number; uses: number }>();

  constructor(
    private readonly workspace: Workspace,
    private readonly clock: Clock,
  ) {}

  /** Returns the last part of a new URL. */
  issue(origin: Origin): string {
    const id = randomUUID();
    this.#issued.set(id, { origin, expiresAt: this.clock.now() + LIFETIME_MS, uses: 0 });
    return id;
  }

  use(id: string, body: unknown): void {
    const issued = this.#issued.get(id);
    if (!issued) throw new SlackError('invalid_url');
    if (this.clock.now() > issued.expiresAt) throw new SlackError('expired_url');
    if (issued.uses >= MAX_USES) throw new SlackError('used_url');
    respond(this.workspace, issued.origin, body);
    issued.uses += 1;
  }
}

/** Shows an answer, whether it came through a `response_url` or at once. Channel membership does not matter. */
export function respond(workspace: Workspace, { user, channel, original }: Origin, body: unknown): void {
  const response = parseArguments(responseSchema, body);
  if (original !== undefined && response.delete_original) {
    workspace.remove(original);
    return;
  }
  const content = readContent(body);
  if (original !== undefined && response.replace_original) {
    workspace.edit(original, content);
    return;
  }
  const onlyFor = response.response_type === 'in_channel' ? undefined : user;
  workspace.add({ ...content, channel, user: BOT.user, thread: response.thread_ts, onlyFor });
}
