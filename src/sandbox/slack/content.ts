import * as z from 'zod';
import { checkBlocks } from './block-kit';
import { SlackError, type Content } from './workspace';

/** Slack cuts a longer `text` short. */
export const MAX_TEXT = 40_000;

const contentSchema = z.object({ text: z.string().default(''), blocks: z.unknown().optional() });

export function parseArguments<Parsed>(schema: z.ZodType<Parsed>, args: unknown): Parsed {
  const parsed = schema.safeParse(args);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ message, path }) => `${message} at /${path.join('/')}`);
  throw new SlackError('invalid_arguments', problems);
}

/** The text and blocks of a message that the bot sends. */
export function readContent(args: unknown): Content {
  const { text, blocks } = parseArguments(contentSchema, args);
  const verdict = checkBlocks(typeof blocks === 'string' ? parseBlocks(blocks) : (blocks ?? []));
  if (!verdict.ok) throw new SlackError(verdict.error, verdict.problems);
  if (text === '' && verdict.blocks.length === 0) throw new SlackError('no_text');
  return { text: text.slice(0, MAX_TEXT), blocks: verdict.blocks.length > 0 ? verdict.blocks : undefined };
}

function parseBlocks(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new SlackError('invalid_blocks_format');
  }
}
