// What views are built with.
import type { Model } from '../snapshot/model';
import type { Click } from './clicks';
import { slackBlocksOf } from './draw/block-kit';
import { escape } from './draw/mrkdwn';
import { present, type Block, type Blocks, type ButtonSpec, type Field, type Message } from './message';
import { codeBlock, person, type Parts } from './text';

export { lights } from '../operations/reports/lights';
export type { Blocks, ButtonSpec, Message };

const MAX_BLOCKS = 50;
const MAX_CODE = 2800;

/** Characters of JSON in a message's blocks. Slack's own limit is undocumented, and has been met near 11,000. */
export const MESSAGE_BUDGET = 9500;

export const divider: Block = { type: 'divider' };

export function section(...parts: Parts): Extract<Block, { type: 'section' }> {
  return { type: 'section', parts };
}

export function context(...parts: Parts): Block {
  return { type: 'context', parts };
}

/** Rows, one under another. */
export function lines(rows: readonly Parts[]): Block[] {
  return rows.length > 0 ? [{ type: 'lines', rows }] : [];
}

/** Code that may be longer than one section can hold. */
export function codeSections(rows: readonly string[]): Blocks {
  const groups: string[][] = [];
  let room = 0;
  for (const row of rows) {
    const length = escape(row).length + 1;
    if (length > room) {
      groups.push([]);
      room = MAX_CODE;
    }
    groups.at(-1)?.push(row);
    room -= length;
  }
  return groups.map((group) => section(codeBlock(group)));
}

/** Items that are absent or empty are left out. */
export function field(label: string, ...items: (string | Parts | undefined | false)[]): Field {
  return { label, items: items.flatMap((item) => (item ? [[item]] : [])) };
}

/** Fields with no item are left out. */
export function fields(...all: Field[]): Block | false {
  const filled = all.filter(({ items }) => items.length > 0);
  return filled.length > 0 && { type: 'fields', fields: filled };
}

export function buttons(...specs: (ButtonSpec | undefined | false)[]): Block {
  return { type: 'buttons', buttons: specs };
}

export function checkButton({ uuid }: Model, label = 'Check again'): ButtonSpec {
  return { label, click: { do: 'check', model: uuid } };
}

export function whatChanged(uuid: string, since?: number): ButtonSpec {
  return { label: 'What changed', click: { do: 'changes', model: uuid, since } };
}

/** Measured as Block Kit, which has the tightest limits. */
export function sizeOf(blocks: Blocks): number {
  return JSON.stringify(slackBlocksOf(present(blocks))).length;
}

/** A terminal or a file has a budget of `Infinity`. */
export function fitsBudget(blocks: Blocks, budget: number): boolean {
  if (budget === Infinity) return true;
  const drawn = slackBlocksOf(present(blocks));
  return drawn.length <= MAX_BLOCKS && JSON.stringify(drawn).length <= budget;
}

/** The longest start of `items` whose layout fits. It is told how many are left out, so that it can say so. */
export function asManyAsFit<Item>(
  items: readonly Item[],
  budget: number,
  layout: (shown: readonly Item[], omitted: number) => Blocks,
): Blocks {
  const attempt = (count: number): Blocks => layout(items.slice(0, count), items.length - count);
  if (budget === Infinity) return attempt(items.length);
  let [good, bad] = [0, items.length + 1];
  while (bad - good > 1) {
    const middle = Math.floor((good + bad) / 2);
    if (fitsBudget(attempt(middle), budget)) good = middle;
    else bad = middle;
  }
  return attempt(good);
}

export function andMore(omitted: number): Block | false {
  return omitted > 0 && context(`…and ${omitted} more.`);
}

export function askedByNote(user: string | undefined): Block | false {
  return user !== undefined && context('asked by ', person(user));
}

export function message(summary: Parts, blocks: Blocks): Message {
  return { summary, blocks: present(blocks) };
}

/** A heading, as many rows as fit, and whatever must follow them. */
export function listMessage(heading: Parts, rows: readonly Parts[], budget: number, footer: Blocks = []): Message {
  return message(
    heading,
    asManyAsFit(rows, budget, (shown, omitted) => [section(heading), ...lines(shown), andMore(omitted), ...footer]),
  );
}

export interface ListPosition {
  /** The place of the first row in the whole list. */
  readonly from: number;
  /** Whether the list goes on after the rows. */
  readonly hasMore?: boolean;
  readonly next: (from: number) => Click;
}

/** A list with a button for what does not fit. */
export function pagedMessage(
  heading: Parts,
  rows: readonly Parts[],
  budget: number,
  position: ListPosition,
  footer: Blocks = [],
): Message {
  const { from, hasMore, next } = position;
  return message(
    heading,
    asManyAsFit(rows, budget, (shown, omitted) => [
      section(heading, from > 0 && ` · from number ${from + 1}`),
      ...lines(shown),
      !hasMore && andMore(omitted),
      buttons((omitted > 0 || hasMore) && { label: 'Show more', click: next(from + shown.length) }),
      ...footer,
    ]),
  );
}
