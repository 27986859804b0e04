import type { Severity } from '../diagnosis/finding';
import type { Block, Field, Message } from '../views/message';
import { runsOf, wordsOf, type Parts, type StyledText } from '../views/text';
import { inert, type Paint, type Style } from './terminal';

const LEAST_LABEL_WIDTH = 9;

const styles: Record<Severity, Style> = { critical: 'red', warning: 'yellow', info: 'cyan' };

/** Only a part that is nothing else breaks a line, so a model's text cannot forge one. */
function drawRun(run: StyledText, paint: Paint): string {
  if (run.style === 'moment') return `${new Date(run.ms).toISOString().slice(0, 19).replace('T', ' ')}Z`;
  const text = wordsOf(run);
  if (text === '\n') return text;
  if (run.style !== 'block') return run.style === 'bold' ? paint('bold', inert(text)) : inert(text);
  const lines = text.split('\n').map((line) => `  ${paint('cyan', inert(line))}`);
  return lines.join('\n');
}

function linesOf(parts: Parts, paint: Paint): string[] {
  const runs = runsOf(parts, (text) => text).map((run) => drawRun(run, paint));
  return runs.join('').split('\n');
}

function fieldLines(fields: readonly Field[], paint: Paint): string[] {
  const width = Math.max(LEAST_LABEL_WIDTH, ...fields.map(({ label }) => label.length + 2));
  return fields.flatMap(({ label, items }) =>
    items
      .flatMap((item) => linesOf(item, paint))
      .map((line, index) => `  ${index === 0 ? paint('dim', label.padEnd(width)) : ' '.repeat(width)}${line}`),
  );
}

function draw(block: Block, paint: Paint): string[] {
  switch (block.type) {
    case 'heading': {
      const { text, severity, check } = block;
      return [`${paint('bold', inert(text))} ${paint(styles[severity], inert(`[${severity}, ${check}]`))}`];
    }
    case 'fields':
      return fieldLines(block.fields, paint);
    case 'section':
      return linesOf(block.parts, paint);
    case 'lines':
      return block.rows.flatMap((row) => linesOf(row, paint));
    case 'context':
      return linesOf(block.parts, (_, text) => text).map((line) => paint('dim', line));
    case 'divider':
      return [''];
    case 'buttons':
      return [];
  }
}

export function toTerminal({ blocks }: Pick<Message, 'blocks'>, paint: Paint): string {
  return blocks.flatMap((block) => draw(block, paint)).join('\n');
}
