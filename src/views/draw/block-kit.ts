import type { Button, KnownBlock, SectionBlock } from '@slack/web-api';
import { lights } from '../../operations/reports/lights';
import type { Click } from '../clicks';
import type { Block, ButtonSpec, Field, Message } from '../message';
import { bold, joined, type Parts } from '../text';
import { isExact, notificationOf, plainText, textOf } from './mrkdwn';

const MAX_BUTTONS = 25;
const MAX_LABEL = 75;
const MAX_VALUE = 2000;
const MAX_LINES_TEXT = 2400;

export interface SlackMessage {
  readonly text: string;
  readonly blocks: KnownBlock[];
}

/** Without `expand`, Slack may hide the end of it behind a click: a fix's command, or a step of a plan. */
function section(parts: Parts): SectionBlock {
  return { type: 'section', text: textOf(parts), expand: true };
}

/** `place` keeps action ids distinct within a block. A plan's button carries only the plan's id. */
export function encodeClick({ do: verb, ...rest }: Click, place: number): { action_id: string; value: string } {
  return { action_id: `${verb}.${place}`, value: 'plan' in rest ? rest.plan : JSON.stringify(rest) };
}

/** Nothing, for a name so long that its button would break the message. */
function button({ label, click, style }: ButtonSpec, place = 0): Button | undefined {
  const encoded = encodeClick(click, place);
  if (encoded.value.length > MAX_VALUE) return undefined;
  return { type: 'button', text: plainText(label, MAX_LABEL), ...encoded, ...(style && { style }) };
}

/** Rows in as few sections as will hold them. One that must be plain text does not cost the others their styles. */
function sections(rows: readonly Parts[]): SectionBlock[] {
  const groups: Parts[][] = [];
  let room = 0;
  let kind = '';
  for (const row of rows) {
    const { text, type } = textOf(row);
    if (text.length >= room || type !== kind) {
      groups.push([]);
      [room, kind] = [MAX_LINES_TEXT, type];
    }
    groups.at(-1)?.push(row);
    room -= text.length + 1;
  }
  return groups.map((group) => section(joined(group, '\n')));
}

function fieldRows({ label, items }: Field): Parts[] {
  const [only, other] = items;
  const heading = bold(`${label}:`);
  if (!only || other) return [[heading], ...items.map((item) => ['• ', item])];
  return isExact(only) ? [[heading, ' ', only]] : [[heading], only];
}

/** A heading is always bold, so its backticks become quotation marks. */
function headingRow({ severity, text }: Extract<Block, { type: 'heading' }>): Parts {
  return [`${lights[severity]} `, bold(text.replaceAll('`', "'"))];
}

function draw(block: Block, before: Block | undefined, after: Block | undefined): KnownBlock[] {
  switch (block.type) {
    case 'heading':
      return after?.type === 'fields' ? [] : [section(headingRow(block))];
    case 'fields':
      return sections([
        ...(before?.type === 'heading' ? [headingRow(before)] : []),
        ...block.fields.flatMap(fieldRows),
      ]);
    case 'section':
      return [{ ...section(block.parts), ...(block.button && { accessory: button(block.button) }) }];
    case 'lines':
      return sections(block.rows);
    case 'context':
      return [{ type: 'context', elements: [textOf(block.parts)] }];
    case 'buttons': {
      const elements = block.buttons.flatMap((spec, place) => (spec ? (button(spec, place) ?? []) : []));
      return elements.length > 0 ? [{ type: 'actions', elements: elements.slice(0, MAX_BUTTONS) }] : [];
    }
    case 'divider':
      return [{ type: 'divider' }];
  }
}

export function slackBlocksOf(blocks: readonly Block[]): KnownBlock[] {
  return blocks.flatMap((block, index) => draw(block, blocks[index - 1], blocks[index + 1]));
}

export function toBlockKit({ summary, blocks }: Message): SlackMessage {
  return { text: notificationOf(summary), blocks: slackBlocksOf(blocks) };
}
