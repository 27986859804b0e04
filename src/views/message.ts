// What a view makes. `draw/` turns it into Block Kit, Markdown or terminal text.
import type { Severity } from '../diagnosis/finding';
import type { Click } from './clicks';
import type { Parts } from './text';

export interface ButtonSpec {
  readonly label: string;
  readonly click: Click;
  readonly style?: 'primary' | 'danger';
}

/** A label, with one item or a list of them. */
export interface Field {
  readonly label: string;
  readonly items: readonly Parts[];
}

export type Block =
  /** Starts a finding. */
  | { readonly type: 'heading'; readonly text: string; readonly severity: Severity; readonly check: string }
  | { readonly type: 'section'; readonly parts: Parts; readonly button?: ButtonSpec }
  | { readonly type: 'lines'; readonly rows: readonly Parts[] }
  | { readonly type: 'fields'; readonly fields: readonly Field[] }
  /** Small print. */
  | { readonly type: 'context'; readonly parts: Parts }
  /** Only Slack draws buttons, so no message may depend on them to be understood. */
  | { readonly type: 'buttons'; readonly buttons: readonly (ButtonSpec | undefined | false)[] }
  | { readonly type: 'divider' };

/** Blocks that are `undefined` or `false` are left out, so that a view can write conditions in place. */
export type Blocks = readonly (Block | undefined | false)[];

export interface Message {
  /** One line, for a notification. */
  readonly summary: Parts;
  readonly blocks: readonly Block[];
}

export function present(blocks: Blocks): Block[] {
  return blocks.filter((block) => block !== undefined && block !== false);
}
