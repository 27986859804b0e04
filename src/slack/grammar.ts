import type { Watch } from '../operations/watches/record';
import { parseSpan } from '../text/span';
import { parseMentions } from './grammar-mentions';
import { parseQuestion, type QuestionWords } from './grammar-questions';
import { parseDigestWords, type DigestWords } from './grammar-time';
import {
  listed,
  opensNote,
  plainWord,
  pointsElsewhere,
  readsAsEnglish,
  typedWords,
  withListsJoined,
  withoutCloser,
  withoutLinks,
} from './grammar-words';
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
  | { verb: 'watch'; names: string[]; mention?: Watch['mention'] }
  | { verb: 'unwatch'; names: string[] }
  | { verb: 'incidents'; patterns: string[]; span?: number }
  | { verb: 'note'; text: string }
  | { verb: 'history' | 'stop'; name?: string }
  /** The name of a check, with spaces for its hyphens, or else a sentence. */
  | { verb: 'explain'; words: string[] }
  | { verb: 'models' | 'all' | 'digest-now'; patterns: string[] }
  | { verb: 'snoozes' | 'doctor' | 'digest-list' | 'digest-off' | 'watch-list' | 'maintenance-list' }
  | ({ verb: 'digest' } & DigestWords)
  | { verb: 'maintenance'; pattern: string; span: number; reason: string }
  | { verb: 'maintenance-off'; pattern?: string };

function usage(problem: string): Command {
  return { verb: 'help', problem };
}

function oneModel([name, ...rest]: string[]): Command {
  return name !== undefined && rest.length === 0
    ? { verb: 'model', name }
    : usage('Name one model, as in "model lma".');
}

function unwatch(words: string[]): Command {
  const names = listed(words);
  return names.length > 0 ? { verb: 'unwatch', names } : usage('Name the models, as in "unwatch lma".');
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
  if (first.toLowerCase() === 'off') return unwatch(rest);
  if (rest[0]?.toLowerCase() === 'off') return unwatch([first]);
  if (/^[<@]/.test(first) || listed([first]).length === 0)
    return usage('Name the models first, as in "watch prod-* @sre".');
  const severity = /^warnings?$/i.test(rest.at(-1) ?? '') ? 'warning' : 'critical';
  const people = parseMentions(severity === 'warning' ? rest.slice(0, -1) : rest);
  if (typeof people === 'string') return usage(people);
  return { verb: 'watch', names: listed([first]), mention: people && { ...people, severity } };
}

const MAX_LENGTH_WORDS = 6;

function maintenance(typed: string[]): Command {
  const [pattern = 'list', ...words] = typed.map(plainWord);
  if (pattern.toLowerCase() === 'list') return { verb: 'maintenance-list' };
  if (pattern.toLowerCase() === 'off') return { verb: 'maintenance-off', pattern: words[0] };
  if (words[0]?.toLowerCase() === 'off') return { verb: 'maintenance-off', pattern };
  const start = words[0]?.toLowerCase() === 'for' ? 1 : 0;
  for (let end = Math.min(words.length, MAX_LENGTH_WORDS); end > start; end--) {
    const span = parseSpan(words.slice(start, end).join(' '));
    if (!span) continue;
    // In "1h 30m" the second word might have been meant as the reason, so no other is asked for.
    const reason = withoutMentions(typed.slice(end + 1).join(' ')) || (end - start > 1 ? 'no reason given' : '');
    if (reason !== '') return { verb: 'maintenance', pattern, span, reason };
  }
  return usage('Give the models, a length and a reason, as in "maintenance prod-* 4h kernel upgrades".');
}

function incidents(words: string[]): Command {
  const start = words.findIndex((_, index) => parseSpan(words.slice(index).join(' ')));
  const patterns = start < 0 ? words : words.slice(0, start);
  const span = start < 0 ? undefined : parseSpan(words.slice(start).join(' '));
  return { verb: 'incidents', patterns: patterns.length > 0 ? patterns : ['*'], span };
}

/** All of it is kept, since it may hold a command. Slack sends a person's id without their name. */
function note(text: string): Command {
  return {
    verb: 'note',
    text: withoutMentions(text.replace(/<(@\w+)>/g, '$1'))
      .replace(/\s+/g, ' ')
      .trim(),
  };
}

/** The commands that only read, and whose names also begin English sentences. */
const ALSO_ENGLISH = /^(?:show|find|logs|changes|history|models?|all|help|doctor)$/;

/** "show me the logs of db/0 in shop" becomes "logs shop db/0". */
function asArguments(verb: string, words: string[]): [string, ...string[]] {
  const [first, ...rest] = withoutLinks(words);
  if (first === undefined || rest.length + 1 === words.length) return [verb, ...words];
  if (verb === 'show' && /^(?:logs|changes|history|models)$/i.test(first) && words[0] !== first) {
    return asArguments(first.toLowerCase(), words.slice(words.indexOf(first) + 1));
  }
  const endsWithModel = (verb === 'show' || verb === 'logs') && words.at(-2)?.toLowerCase() === 'in';
  const all = [first, ...rest];
  return [verb, ...(endsWithModel ? [...all.slice(-1), ...all.slice(0, -1)] : all)];
}

function notACommand(first: string, rest: string[]): Command {
  if (rest.length > 0 || pointsElsewhere([first])) return { verb: 'sentence', words: [first, ...rest] };
  return { verb: 'model', name: first.replace(/^model=(?=.)/i, ''), ...(topicMeantBy(first) && { orCommand: true }) };
}

function fromWords(typed: string[]): Command {
  const plain = typed
    .map(plainWord)
    .join(' ')
    .replace(/^what(?:s| has)? changed(?= )/i, 'changes');
  const [first = 'help', ...all] = plain.split(' ').filter(Boolean);
  const [said, words] = [first.toLowerCase(), withoutCloser(all)];
  const mayBeEnglish = ALSO_ENGLISH.test(said);
  if (mayBeEnglish && readsAsEnglish(words)) return { verb: 'sentence', words: [first, ...words] };
  const [verb, ...rest] = mayBeEnglish ? asArguments(said, words) : [said, ...words];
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
        : oneModel(names);
    }
    case 'models':
    case 'all':
      return { verb, patterns: listed(rest).length > 0 ? listed(rest) : ['*'] };
    case 'explain':
      return { verb, words: rest };
    case 'history':
      return rest.length > 1 ? usage('Name one model, or none.') : { verb, name: rest[0] };
    case 'stop':
    case 'abort':
      if (rest.length <= 1)
        return { verb: 'stop', name: /^(?:it|that|plans?|fix)$/i.test(rest.join()) ? undefined : rest[0] };
      break;
    case 'incidents':
      return incidents(listed(withoutLinks(rest)));
    case 'snoozes':
    case 'doctor':
      return { verb };
    case 'digest':
      return digest(listed(rest));
    case 'watch':
      return watch(withoutCloser(withListsJoined(typed.slice(1)).map(plainWord)).filter(Boolean));
    case 'unwatch':
      return unwatch(rest);
    case 'maintenance':
      return maintenance(typed.slice(1));
  }
  // "show billing" asks for the model, and "show db/0" lacks one.
  if (verb === 'show' && rest.length === 1 && !/\/\d+$/.test(rest.join())) return oneModel(rest);
  const question = parseQuestion(verb, rest);
  return typeof question === 'string' ? usage(question) : (question ?? notACommand(first, rest));
}

export function parseCommand(text: string): Command {
  if (text.length > MAX_COMMAND_LENGTH) return usage(`A command may have at most ${MAX_COMMAND_LENGTH} characters.`);
  const plain = unescapeSlack(text);
  const typed = typedWords(plain);
  const [first = '', second] = typed;
  if (!opensNote(plain) || second === undefined) return fromWords(typed);
  return note(plain.slice(plain.indexOf(first) + first.length));
}
