import { speaksOfHealth } from './asks-for-report';

/** Keyboards turn quotes curly and hyphens into dashes, and pasted text brings backticks and invisible spaces. */
export function plainWord(word: string): string {
  return word
    .replace(/[`'"‘’‚“”„«»\p{Cf}]/gu, '')
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/^[-,]+|[.,?!]$/g, '');
}

/** The bot's own name comes along when a line of the help is copied. */
const OWN_NAME = /^(?:[/@]juju-check|<@\w+(?:\|[^<>]*)?>):?$/i;
const OPENER = /^(?:juju-check|hi|hey|hello|please|pls|can|could|would|you)$/i;
const CLOSER = /^(?:please|pls|thanks|thx)$/i;

/** The words as they were typed, from the first that can be a command. A last word is kept: it may be a model. */
export function typedWords(text: string): string[] {
  const words = text.split(/\s+/).filter((word) => plainWord(word) !== '');
  const start = words.findIndex((word, index) => {
    const plain = plainWord(word);
    return !OWN_NAME.test(plain) && (index === words.length - 1 || !OPENER.test(plain));
  });
  return start < 0 ? [] : words.slice(start);
}

/** Without a closing courtesy, unless that is all that a command was given. */
export function withoutCloser(words: string[]): string[] {
  return words.length > 1 && CLOSER.test(words.at(-1) ?? '') ? words.slice(0, -1) : words;
}

/** Whether the words speak of another message, as "check this" does. */
export function pointsElsewhere(words: readonly string[]): boolean {
  return words.some((word) => /^(?:this|that|it|above|here|pasted?)$/i.test(word));
}

/** They join a command's arguments as English does: "history of shop", "show me db/0 in shop". */
const LINKING = /^(?:me|us|the|of|for|in|on|about|to|everything)$/i;

/** No command takes these as arguments. */
const OF_A_SENTENCE = /^(?:out|whats?|why|how|whether|if|is|are|was|does|did|has|with|wrong|this|that|my|our)$/i;

export function withoutLinks(words: readonly string[]): string[] {
  return words.filter((word, index) => index === words.length - 1 || !LINKING.test(word));
}

/** Whether what follows a command's name is English, and not its arguments. A model may be called `broken`. */
export function readsAsEnglish(words: readonly string[]): boolean {
  const isLinked = withoutLinks(words).length < words.length;
  if (words.length > 1 && words.some((word) => OF_A_SENTENCE.test(word))) return true;
  return isLinked && words.some(speaksOfHealth);
}

/** `a, b` becomes `a,b`, unless `b` is a mention. */
export function withListsJoined(words: readonly string[]): string[] {
  return words
    .join(' ')
    .replace(/(?<=[^\s>]) ?, ?(?=[^\s<@])/g, ',')
    .split(' ');
}

export function listed(words: readonly string[]): string[] {
  return words.flatMap((word) => word.split(',')).filter(Boolean);
}

export function opensNote(text: string): boolean {
  return /^note:?$/i.test(plainWord(typedWords(text)[0] ?? ''));
}
