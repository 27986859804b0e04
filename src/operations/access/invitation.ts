import type { Place, Posted } from '../../ports/chat';
import { HopError } from '../../ports/hop-error';
import type { Bot } from '../bot';
import type { Notice } from '../notices';
import { Refusal } from '../refusal';
import type { Access } from './access';

const INVITE = 'I cannot post in this channel. Invite me (/invite @juju-check), then try again.';

export function cannotPost(error: unknown): boolean {
  return error instanceof HopError && error.failure.hop === 'slack' && error.failure.fault === 'forbidden';
}

/** For what must be said in the open: a plan, a digest, a watch or a maintenance window. */
export function requireOpenChannel({ room }: Access): void {
  if (room instanceof HopError) throw room;
  if (room === 'unseen') throw new Refusal(INVITE);
}

export async function postOrAskForInvitation({ chat }: Bot, place: Place, notice: Notice): Promise<Posted> {
  try {
    return await chat.post(place, notice);
  } catch (error) {
    throw cannotPost(error) ? new Refusal(INVITE) : error;
  }
}

/** A direct message, for what the channel cannot or need not hear. It is a courtesy, so a failure is only logged. */
export async function tellPrivately({ chat, log }: Bot, user: string, notice: Notice): Promise<void> {
  const result = await HopError.caught(chat.post({ channel: user }, notice));
  if (result instanceof HopError) log.warn({ user, reason: result.message }, 'a direct message was not sent');
}
