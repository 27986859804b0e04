import * as z from 'zod';

export const MAX_BLOCKS = 50;

/** Slack does not document this limit. It is just under the shortest text that has been seen refused. */
export const MAX_BLOCKS_TEXT = 11_000;

const filled = (max: number): z.ZodString => z.string().min(1).max(max);
const id = filled(255).optional();

const plainText = (max: number): z.ZodType<{ type: 'plain_text'; text: string }> =>
  z.strictObject({ type: z.literal('plain_text'), text: filled(max), emoji: z.boolean().optional() });

const anyText = (max: number): z.ZodType<{ type: 'plain_text' | 'mrkdwn'; text: string }> =>
  z.union([
    plainText(max),
    z.strictObject({ type: z.literal('mrkdwn'), text: filled(max), verbatim: z.boolean().optional() }),
  ]);

const buttonStyle = z.enum(['primary', 'danger']).optional();

const confirm = z
  .strictObject({
    title: plainText(100),
    text: anyText(300),
    confirm: plainText(30),
    deny: plainText(30),
    style: buttonStyle,
  })
  .optional();

const option = z.strictObject({ text: plainText(75), value: filled(75), description: plainText(75).optional() });

const options = (max: number): z.ZodArray<typeof option> =>
  z
    .array(option)
    .min(1)
    .max(max)
    .refine((all) => allDiffer(all.map(({ value }) => value)), 'Two options have the same value');

const control = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('button'),
    action_id: id,
    text: plainText(75),
    value: filled(2000).optional(),
    url: filled(3000).optional(),
    style: buttonStyle,
    accessibility_label: filled(75).optional(),
    confirm,
  }),
  z.strictObject({ type: z.literal('overflow'), action_id: id, options: options(5), confirm }),
  z.strictObject({
    type: z.literal('static_select'),
    action_id: id,
    placeholder: plainText(150).optional(),
    options: options(100),
    initial_option: option.optional(),
    confirm,
  }),
]);

const flag = z.boolean().optional();
const style = z.strictObject({ bold: flag, italic: flag, strike: flag, code: flag }).optional();

const inline = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('text'), text: z.string().min(1), style }),
  z.strictObject({ type: z.literal('link'), url: z.string().min(1), text: z.string().optional(), style }),
  z.strictObject({ type: z.literal('user'), user_id: z.string().min(1), style }),
  z.strictObject({ type: z.literal('usergroup'), usergroup_id: z.string().min(1), style }),
  z.strictObject({ type: z.literal('channel'), channel_id: z.string().min(1), style }),
  z.strictObject({ type: z.literal('emoji'), name: z.string().min(1), unicode: z.string().optional() }),
  z.strictObject({
    type: z.literal('date'),
    timestamp: z.int(),
    format: z.string().min(1),
    fallback: z.string().optional(),
    style,
  }),
]);

const inlines = z.array(inline).min(1);
const border = z.literal([0, 1]).optional();
const richSection = z.strictObject({ type: z.literal('rich_text_section'), elements: inlines });

const richPart = z.discriminatedUnion('type', [
  richSection,
  z.strictObject({ type: z.literal('rich_text_quote'), elements: inlines, border }),
  z.strictObject({ type: z.literal('rich_text_preformatted'), elements: inlines, border }),
  z.strictObject({
    type: z.literal('rich_text_list'),
    style: z.enum(['bullet', 'ordered']),
    elements: z.array(richSection).min(1),
    indent: z.int().min(0).max(8).optional(),
    offset: z.int().min(0).optional(),
    border,
  }),
]);

const block = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('header'), block_id: id, text: plainText(150) }),
  z.strictObject({ type: z.literal('divider'), block_id: id }),
  z.strictObject({ type: z.literal('context'), block_id: id, elements: z.array(anyText(3000)).min(1).max(10) }),
  z.strictObject({ type: z.literal('rich_text'), block_id: id, elements: z.array(richPart).min(1) }),
  z
    .strictObject({
      type: z.literal('section'),
      block_id: id,
      text: anyText(3000).optional(),
      fields: z.array(anyText(2000)).min(1).max(10).optional(),
      accessory: control.optional(),
      expand: flag,
    })
    .refine(({ text, fields }) => text !== undefined || fields !== undefined, 'A section needs text or fields'),
  z
    .strictObject({ type: z.literal('actions'), block_id: id, elements: z.array(control).min(1).max(25) })
    .refine(({ elements }) => allDiffer(elements.map((each) => each.action_id)), 'Two elements share an action_id'),
]);

/** The part of Block Kit that the page can draw, with Slack's limits. Anything else is refused. */
const blocksSchema = z
  .array(block)
  .max(MAX_BLOCKS)
  .refine((blocks) => allDiffer(blocks.map((each) => each.block_id)), 'Two blocks share a block_id');

export type Block = z.infer<typeof block>;
export type Control = z.infer<typeof control>;

export type BlocksVerdict =
  | { readonly ok: true; readonly blocks: Block[] }
  | { readonly ok: false; readonly error: 'invalid_blocks' | 'msg_blocks_too_long'; readonly problems: string[] };

/** Judges a message's blocks as Slack does. */
export function checkBlocks(input: unknown): BlocksVerdict {
  const parsed = blocksSchema.safeParse(input);
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ message, path }) => `${message} at /blocks/${path.join('/')}`);
    return { ok: false, error: 'invalid_blocks', problems };
  }
  const length = textLength(parsed.data);
  if (length <= MAX_BLOCKS_TEXT) return { ok: true, blocks: parsed.data };
  return { ok: false, error: 'msg_blocks_too_long', problems: [`${length} characters is over ${MAX_BLOCKS_TEXT}`] };
}

export function controlsOf(holder: Block): Control[] {
  if (holder.type === 'actions') return holder.elements;
  return holder.type === 'section' && holder.accessory ? [holder.accessory] : [];
}

function allDiffer(values: readonly (string | undefined)[]): boolean {
  const given = values.filter((value) => value !== undefined);
  return new Set(given).size === given.length;
}

function textLength(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  if ('text' in value && typeof value.text === 'string') return value.text.length;
  return Object.values(value).reduce<number>((sum, child) => sum + textLength(child), 0);
}
