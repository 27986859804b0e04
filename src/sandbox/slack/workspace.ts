import { EventEmitter } from 'node:events';
import type { Clock } from '../../ports/runtime';
import type { Block } from './block-kit';

export const TEAM = 'T0SANDBOX';
export const OPS = 'C0OPS';
export const OPERATOR = 'U0OPERATOR';
export const APPROVER = 'U0APPROVER';
export const VIEWER = 'U0VIEWER';
export const BOT = { user: 'U0JUJUCHECK', id: 'B0JUJUCHECK', app: 'A0JUJUCHECK', name: 'juju-check' } as const;

export interface Person {
  name: string;
  /** The workspace's own, if absent. */
  team?: string;
  /** On Enterprise Grid, every workspace of the person's. `team` is then any one of them. */
  teams?: string[];
  timeZone?: string;
  stranger?: boolean;
}

export interface Channel {
  name: string;
  hasBot: boolean;
  private?: boolean;
  externallyShared?: boolean;
  archived?: boolean;
}

export interface Content {
  readonly text: string;
  readonly blocks?: readonly Block[];
}

/** A snippet or an upload. */
export interface SharedFile {
  readonly id: string;
  readonly name: string;
  readonly mimetype: string;
  readonly content: Buffer;
  /** Where the file is kept, if not in Slack. */
  readonly externalUrl?: string;
}

export interface Message extends Content {
  readonly ts: string;
  readonly channel: string;
  readonly user: string;
  /** The `ts` of the message that this one replies to. */
  readonly thread?: string;
  /** A reply that the channel shows too. */
  readonly broadcast?: boolean;
  /** The one person who sees an ephemeral message. */
  readonly onlyFor?: string;
  readonly edited?: boolean;
  /** The ids of its files. */
  readonly files?: readonly string[];
}

/** A refusal in Slack's own words, such as `not_in_channel`. */
export class SlackError extends Error {
  constructor(
    readonly code: string,
    readonly problems: readonly string[] = [],
  ) {
    super([code, ...problems].join(': '));
  }
}

/** The people, channels and groups, by id, are there to be changed. Every change to a message emits `change`. */
export class Workspace extends EventEmitter<{ change: [] }> {
  readonly people = new Map<string, Person>([
    [OPERATOR, { name: 'Operator', timeZone: 'Europe/London' }],
    [APPROVER, { name: 'Approver', timeZone: 'America/New_York' }],
    [VIEWER, { name: 'Viewer', timeZone: 'Asia/Tokyo' }],
  ]);
  readonly channels = new Map<string, Channel>([[OPS, { name: 'ops', hasBot: true }]]);
  readonly groups = new Map<string, string[]>();
  readonly files = new Map<string, SharedFile>();
  /** The manifest's `should_escape`. Without it, a mention in a command reaches the app as the name that was typed. */
  escapesCommands = true;
  /** Where this Slack listens. */
  origin = '';
  scopes = [
    'app_mentions:read',
    'channels:history',
    'channels:read',
    'chat:write',
    'commands',
    'files:read',
    'groups:history',
    'groups:read',
    'usergroups:read',
    'users:read',
  ];
  /** Oldest first. An edit replaces the object, so a message that was read earlier keeps what it said then. */
  messages: readonly Message[] = [];
  #lastMicroseconds = 0;

  constructor(private readonly clock: Clock) {
    super();
  }

  /** A timestamp in Slack's form, later than every one before it. */
  nextTs(): string {
    this.#lastMicroseconds = Math.max(this.#lastMicroseconds + 1, Math.floor(this.clock.now()) * 1000);
    const digits = String(this.#lastMicroseconds).padStart(7, '0');
    return `${digits.slice(0, -6)}.${digits.slice(-6)}`;
  }

  find(ts: string): Message | undefined {
    return this.messages.find((message) => message.ts === ts);
  }

  seenBy(user: string): Message[] {
    return this.messages.filter(({ onlyFor }) => onlyFor === undefined || onlyFor === user);
  }

  add(draft: Omit<Message, 'ts'>): Message {
    const message = { ...draft, thread: this.#threadOf(draft), ts: this.nextTs() };
    this.#set([...this.messages, message]);
    return message;
  }

  edit(ts: string, { text, blocks }: Content): void {
    this.#set(this.messages.map((old) => (old.ts === ts ? { ...old, text, blocks, edited: true } : old)));
  }

  remove(ts: string): void {
    this.#set(this.messages.filter((message) => message.ts !== ts));
  }

  /** Threads do not nest, and a reply to a message that cannot have replies goes to the channel. */
  #threadOf({ thread, channel }: Omit<Message, 'ts'>): string | undefined {
    const parent = thread === undefined ? undefined : this.find(thread);
    if (parent?.channel !== channel || parent.onlyFor !== undefined) return undefined;
    return parent.thread ?? parent.ts;
  }

  #set(messages: readonly Message[]): void {
    this.messages = messages;
    this.emit('change');
  }
}
