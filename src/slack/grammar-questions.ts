import { parseSpan } from '../text/span';
import { parseChange, type PlannedChange } from '../safety/planned-change';

export type QuestionWords =
  | { verb: 'show' | 'logs'; model: string; name: string }
  | { verb: 'changes'; model: string; span?: number }
  | ({ verb: 'safe'; model: string } & PlannedChange)
  | { verb: 'find'; pattern: string; models: string[] };

/** As in "show billing machine 2". */
const KIND = /^(?:model|app|application|unit|machine)$/i;

function aboutPart(verb: 'show' | 'logs', typed: string[]): QuestionWords | string {
  const words =
    typed.length > 2 ? typed.filter((word, index) => index === typed.length - 1 || !KIND.test(word)) : typed;
  const [model = '', name, ...more] = words;
  if (name !== undefined && more.length === 0) return { verb, model, name };
  if (verb === 'logs') return 'Name a model and a unit, as in "logs billing db/0".';
  return 'Name a model and an application, unit or machine, as in "show billing db/0".';
}

function changes([model = '', ...rest]: string[]): QuestionWords | string {
  if (rest.length === 0) return { verb: 'changes', model };
  const span = parseSpan(rest.join(''));
  return !span
    ? 'Give a model and how far to look back, as in "changes billing 2h".'
    : { verb: 'changes', model, span };
}

/** "safe to reboot db/0 in billing?" is a sentence. */
function safe([model = '', ...words]: string[]): QuestionWords | string | undefined {
  if (model.toLowerCase() === 'to') return undefined;
  const planned = parseChange(words);
  return typeof planned === 'string'
    ? `${planned} The model comes first, as in "safe billing reboot 2".`
    : { verb: 'safe', model, ...planned };
}

/** Nothing for any other verb, or for one of these alone: a model may have that name. A string is what is wrong. */
export function parseQuestion(verb: string, words: string[]): QuestionWords | string | undefined {
  const [pattern, ...models] = words;
  if (pattern === undefined) return undefined;
  if (verb === 'show' || verb === 'logs') return aboutPart(verb, words);
  if (verb === 'safe') return safe(words);
  if (verb === 'changes') return changes(words);
  return verb === 'find' ? { verb, pattern, models: models.length > 0 ? models : ['*'] } : undefined;
}
