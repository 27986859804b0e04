import type { Asker } from './job';

export interface Place {
  readonly channel: string;
  readonly thread?: string;
  /** Shows a reply in the channel as well as in its thread. */
  readonly broadcast?: boolean;
}

export interface Posted {
  readonly channel: string;
  readonly ts: string;
}

/**
 * The chat, in terms of notices that its adapter knows how to draw. Failures are `HopError`s: `forbidden` where the bot
 * cannot post, `not-found` for a deleted message, and `busy` for a rate limit.
 */
export interface Chat<Notice> {
  post(place: Place, notice: Notice): Promise<Posted>;
  update(message: Posted, notice: Notice): Promise<void>;
  /** An open alert that was posted from `since` on. Nothing, if there is none or the chat will not say. */
  findAlert(channel: string, id: string, since: number): Promise<Posted | undefined>;
  /** Answers where the person asked, even in a channel that the bot is not in. */
  reply(asker: Asker, notice: Notice, audience: 'channel' | 'asker'): Promise<void>;
  readFile(id: string): Promise<Upload>;
}

export interface Person {
  readonly name?: string;
  readonly team?: string;
  /** On Enterprise Grid, every workspace that the person is in. */
  readonly teams?: readonly string[];
  readonly stranger: boolean;
  readonly timeZone?: string;
}

/** What the chat knows of people and channels. */
export interface Directory {
  person(user: string): Promise<Person>;
  /** `undefined` for a channel that the bot cannot see. */
  channel(channel: string): Promise<{ readonly externallyShared: boolean } | undefined>;
  groupMembers(group: string): Promise<readonly string[]>;
}

/** A snippet or a file, or the text of a message, which has no name. */
export interface Upload {
  readonly name: string;
  readonly content: string | Uint8Array;
}
