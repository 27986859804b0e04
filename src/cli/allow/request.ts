import * as z from 'zod';
import { botConfigSchema } from '../../config/bot';
import { modelPatterns } from '../../config/fields';
import { proxyConfigSchema } from '../../config/proxy';
import { InputError } from '../../ports/input-error';
import { operations, type Operation } from '../../writes/write';
import { flag } from '../init/choices';

export interface AllowFlags {
  readonly model?: readonly string[];
  readonly fixer?: readonly string[];
  readonly action?: readonly string[];
  readonly approval?: boolean;
  readonly yes?: boolean;
  readonly directory: string;
}

/** What is to be allowed, where, and to whom. */
export interface Allowance {
  readonly operations: readonly Operation[];
  readonly patterns: readonly string[];
  readonly users: readonly string[];
  readonly groups: readonly string[];
  readonly actions: readonly string[];
  readonly approval: boolean;
}

const people = botConfigSchema.shape.access.unwrap().element.shape.fix.unwrap().shape;

export function requestOf(
  names: readonly string[],
  { model = [], fixer = [], action = [], approval = false }: AllowFlags,
): Allowance {
  const chosen = z.array(z.enum(operations)).min(1).safeParse(names).data;
  if (!chosen) throw new InputError(`Name the operations to allow, of ${operations.join(', ')}.`);
  if (model.length === 0) throw new InputError("Name the models with --model, such as --model 'stg-*'.");
  const isGroup = (id: string): boolean => id.startsWith('S');
  return {
    operations: [...new Set(chosen)],
    patterns: flag('--model', [...new Set(model)], modelPatterns) ?? [],
    users:
      flag(
        '--fixer',
        fixer.filter((id) => !isGroup(id)),
        people.users,
      ) ?? [],
    groups: flag('--fixer', fixer.filter(isGroup), people.groups) ?? [],
    actions: flag('--action', action, proxyConfigSchema.shape.actions) ?? [],
    approval,
  };
}
