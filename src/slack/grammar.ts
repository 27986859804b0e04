import type { Watch } from '../operations/watches/record';
import { parseSpan } from '../text/span';
import { parseMentions } from './grammar-mentions';
import { parseQuestion, type QuestionWords } from './grammar-questions';
import { parseDigestWords, type DigestWords } from './grammar-time';
import { plainWord, pointsElsewhere, typedWords, withoutCloser } from './grammar-words';
import { MAX_COMMAND_LENGTH } from './listeners';
import { unescapeSlack, withoutMentions } from './unescape';
import { topicMeantBy, type Topic } from '../views/usage';

export type Command =
  | { verb: 'help'; problem?: string; topic?: Topic }
  /** `orCommand` marks a bare word that may have been meant as a command, should no model have that name. */
  | { verb: 'model'; name: string; orCommand?: true }
  /** No command, but its first word may be near one, or its words may name a model. */
  | { verb: 'sentence'; words: string[] }
  | QuestionWords
  | { verb: 'watch'; name: string; mention?: Watch['mention'] }
  | { verb: 'unwatch'; name: string }
  | { verb: 'history' | 'explain'; name?: string }
  | { verb: 'models' | 'all' | 'digest-now'; patterns: string[] }
  | { verb: 'snoozes' | 'doctor' | 'digest-list' | 'digest-off' | 'watch-list' | 'maintenance-list' }
  | ({ verb: 'digest' } & DigestWords)
  | { verb: 'maintenance'; pattern: string; span: number; reason: string }
  | { verb: 'maintenance-off'; pattern?: string };

function usage(problem: string): Command {
  return { verb: 'help', problem };
}

function oneModel(verb: 'model' | 'unwatch', [name, ...rest]: string[]): Command {
  if (name !== undefined && rest.length === 0) return { verb, name };
  return usage(`Name one model, as in "${verb} lma".`);
}

function digest(words: string[]): Command {
  const [first = 'list', ...rest] = words;
  const action = first.toLowerCase();
  if (action === 'now') return { verb: 'digest-now', patterns: rest };
  if (action === 'list' || action === 'off') {
    return rest.length === 0 ? { verb: `digest-${action}` } : usage(`"digest ${action}" takes nothing after it.`);
  }
  const parsed = parseDigestWords(words);
  return typeof parsed === 'string' ? usage(parsed) : { verb: 'digest', ...parsed };
}

function watch(words: string[]): Command {
  const [first = 'list', ...rest] = words;
  if (first.toLowerCase() === 'list') return { verb: 'watch-list' };
  if (first.toLowerCase() === 'off') return oneModel('unwatch', rest);
  if (rest[0]?.toLowerCase() === 'off') return oneModel('unwatch', [first]);
  if (/^[<@]/.test(first)) return usage('Name the models first, as in "watch prod-* @sre".');
  const severity = /^warnings?$/i.test(rest.at(-1) ?? '') ? 'warning' : 'critical';
  const people = parseMentions(severity === 'warning' ? rest.slice(0, -1) : rest);
  if (typeof people === 'string') return usage(people);
  return { verb: 'watch', name: first, mention: people && { ...people, severity } };
}

function maintenance([pattern = 'list', length]: string[], reason: string): Command {
  if (pattern.toLowerCase() === 'list') return { verb: 'maintenance-list' };
  if (pattern.toLowerCase() === 'off') return { verb: 'maintenance-off', pattern: length };
  if (length?.toLowerCase() === 'off') return { verb: 'maintenance-off', pattern };
  const span = parseSpan(length ?? '');
  if (span && reason !== '') return { verb: 'maintenance', pattern, span, reason };
  return usage('Give the models, a length and a reason, as in "maintenance prod-* 4h kernel upgrades".');
}

function notACommand(first: string, rest: string[]): Command {
  if (rest.length > 0 || pointsElsewhere([first])) return { verb: 'sentence', words: [first, ...rest] };
  return { verb: 'model', name: first.replace(/^model=(?=.)/i, ''), ...(topicMeantBy(first) && { orCommand: true }) };
}

function fromWords(typed: string[]): Command {
  const [first = 'help', ...all] = typed.map(plainWord);
  const rest = withoutCloser(all);
  const verb = first.toLowerCase();
  switch (verb) {
    case 'help':
    case 'h':
      return { verb: 'help', topic: topicMeantBy(rest[0] ?? '') };
    case 'model':
    case 'm':
    case 'check':
    case 'status': {
      const names = rest.length > 1 && /^(m|model)$/i.test(rest[0] ?? '') ? rest.slice(1) : rest;
      const isEnglish = verb === 'check' || verb === 'status';
      return isEnglish && (names.length > 1 || pointsElsewhere(names))
        ? { verb: 'sentence', words: [first, ...names] }
        : oneModel('model', names);
    }
    case 'models':
    case 'all':
      return { verb, patterns: rest.length > 0 ? rest : ['*'] };
    case 'explain':
      return { verb, name: rest.join('-').toLowerCase().replaceAll('_', '-') || undefined };
    case 'history':
      return rest.length > 1 ? usage('Name one model, or none.') : { verb, name: rest[0] };
    case 'snoozes':
    case 'doctor':
      return { verb };
    case 'digest':
      return digest(rest);
    case 'watch':
      return watch(rest);
    case 'unwatch':
      return oneModel(verb, rest);
    case 'maintenance':
      return maintenance(all, withoutMentions(typed.slice(3).join(' ')));
  }
  // "show billing" asks for the model, and "show db/0" lacks one.
  if (verb === 'show' && rest.length === 1 && !/\/\d+$/.test(rest.join())) return oneModel('model', rest);
  const question = parseQuestion(verb, rest);
  return typeof question === 'string' ? usage(question) : (question ?? notACommand(first, rest));
}

export function parseCommand(text: string): Command {
  if (text.length > MAX_COMMAND_LENGTH) return usage(`A command may have at most ${MAX_COMMAND_LENGTH} characters.`);
  return fromWords(typedWords(unescapeSlack(text)));
}
