// CommonMark, as GitHub and Mattermost read it.
import { lights } from '../../operations/reports/lights';
import type { Block, Field, Message } from '../message';
import { bold, flat, joined, runsOf, wordsOf, type Parts, type StyledText } from '../text';

const JOINER = '\u2060';

/** An invisible joiner breaks what no backslash escapes: a mention, a bare address, an issue's number or an emoji. */
function escape(text: string): string {
  return text
    .replace(/[\\`*[\]~|$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w{1,40};)/gu, '\\$&')
    .replaceAll('<', '&lt;')
    .replace(/@|#(?=\w)|:(?=\/\/|[a-z][\w+-]{0,40}:)|www(?=\.)/gi, `$&${JOINER}`);
}

/** A webhook that is compatible with Slack's reads `<!channel>` even in code. */
const inCode = (text: string): string => text.replace(/<(?=[!@#]|[a-z]{1,10}:)/g, `<${JOINER}`);

/** Longer than any run of backticks in the text. */
function fenceFor(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), least));
}

function inline(run: StyledText): string {
  const text = wordsOf(run);
  if (run.style === 'bold') return `**${escape(flat(text))}**`;
  if (run.style !== 'code') return escape(text);
  const fence = fenceFor(text, 1);
  const gap = fence.length > 1 ? ' ' : '';
  return fence + gap + inCode(flat(text)) + gap + fence;
}

/** With a hard break after each line, none of which can start a list, a quotation, a heading or a table. */
function paragraph(text: string): string[] {
  const lines = text.split('\n').map((line) => line.trim());
  const inert = lines.filter(Boolean).map((line) => line.replace(/^\d{1,9}(?=[.)])|^(?=[-+>#=:])/, '$&\\'));
  return inert.map((line, index) => (index < inert.length - 1 ? `${line}  ` : line));
}

function linesOf(parts: Parts): string[] {
  const lines: string[][] = [];
  let text = '';
  for (const run of runsOf(parts)) {
    if (run.style === 'block') {
      const fence = fenceFor(run.text, 3);
      lines.push(paragraph(text), [fence, ...inCode(run.text).split('\n'), fence]);
      text = '';
    } else text += inline(run);
  }
  return [...lines, paragraph(text)].flat();
}

const listItem = (lines: readonly string[]): string[] => lines.map((line, index) => (index === 0 ? '- ' : '  ') + line);

function fieldLines({ label, items }: Field): string[] {
  const heading = bold(`${label}:`);
  if (items.length === 1) return listItem(linesOf([heading, ' ', items]));
  return listItem([...linesOf([heading]), ...items.flatMap((item) => listItem(linesOf(item)))]);
}

function draw(block: Block): string[] {
  switch (block.type) {
    case 'heading':
      return [`### ${lights[block.severity]} ${escape(flat(runsOf([block.text]).map(wordsOf).join('')))}`];
    case 'fields':
      return block.fields.flatMap(fieldLines);
    case 'section':
    case 'context':
      return linesOf(block.parts);
    case 'lines':
      return linesOf(joined(block.rows, '\n'));
    case 'buttons':
    case 'divider':
      return [];
  }
}

export function toMarkdown({ blocks }: Pick<Message, 'blocks'>): string {
  return blocks
    .map((block) => draw(block).join('\n'))
    .filter(Boolean)
    .join('\n\n');
}
