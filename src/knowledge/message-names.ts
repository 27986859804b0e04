// The names in a status message, by its wording alone. `declared-names.ts` says which of them the charm has.
import { knowledge } from 'virtual:knowledge';
import { memoized } from '../snapshot/collections';

export interface MessageNames {
  /** Each of its words with hyphens for underscores, and each pair of them with a hyphen between. */
  readonly words: readonly string[];
  /** The relations that it lists as missing, by their endpoints or their services. */
  readonly relations: readonly string[];
  /** The words that may be options, if it speaks of any. */
  readonly options: readonly string[];
  /** The names that it puts in quotes and calls missing or required. */
  readonly quoted: readonly string[];
  readonly actions: readonly string[];
  readonly resource?: string;
}

const ACTION_FORMS = [
  /\bjuju run(?:-action)? (?:--?\w{1,20} ){0,3}\S{1,80} ([a-z][\w-]{1,60})/g,
  /\b(?:run|use|execute|call|with|via|see|using|requires?|for):? (?:the |a |an )?(?:juju )?[`'"]?([a-z][\w-]{1,60})[`'"]? (?:juju |charm )?action\b/g,
  /\baction:? [`'"]([a-z][\w-]{1,60})/g,
  /[`'"]([a-z][\w-]{1,60})[`'"] action\b/g,
  /\b([a-z]{1,30}(?:-[a-z\d]{1,30}){1,5}) action\b/g,
  /\b(?:run|execute|action):? (?:the )?[`'"]?([a-z]{1,30}(?:-[a-z\d]{1,30}){1,5})/g,
  /\brun:? `([a-z]{1,30})`/g,
];

const RESOURCE_FORMS = [
  /\bresources?:? \[?[`'"]([a-z][\w-]{1,60})/g,
  /\bresources?: ([a-z][\w-]{1,60})/g,
  /\b(?:missing|attach|invalid|for)(?: the)? [`'"]?([a-z][\w-]{1,60})[`'"]? resource\b/g,
];

/** Plain words that the forms above can take for a name. */
const NOT_A_NAME =
  /^(the|an?|this|that|juju|charm|unit|manual|user|required|missing|invalid|valid|mandatory|workload|config|configuration|further|no|any)$/;

const ABOUT_OPTIONS =
  /\b(config\w{0,10}|options?|settings?|parameters?|set|unset|invalid|missing|required|empty|must|should|provided?|specif\w{1,5}|value|valid|unsupported)\b/;

const OPTION = /[a-z][a-z\d]*(?:[_.-][a-z\d]+)*/g;

const ABSENT = /\b(missing|required|not set)\b/;

const QUOTED = /[`'"]([a-z][a-z\d]{0,30}[_-][\w-]{1,60})[`'"]/g;

const everywhere = memoized((pattern: string) => new RegExp(pattern, 'g'));

function captured(text: string, forms: readonly RegExp[]): string[] {
  return forms.flatMap((form) => [...text.matchAll(form)].flatMap(([, name]) => name ?? []));
}

function namesBy(text: string, forms: readonly RegExp[]): string[] {
  return [...new Set(captured(text, forms))].filter((name) => !NOT_A_NAME.test(name));
}

function listedRelations(text: string): string[] {
  const names = captured(text, knowledge.relationLists.map(everywhere))
    .flatMap((list) => list.split(/[,|]| or | and /))
    .map((item) => item.replace(/[[\]'"()]/g, '').trim());
  // The OpenStack charms append other complaints to the list, each with words of its own.
  const end = names.findIndex((name) => name.includes(':') || name.includes(' '));
  return names.slice(0, end < 0 ? undefined : end).filter((name) => /^[a-z][\w-]*$/.test(name));
}

export function wordsOf(text: string): string[] {
  const words = text.replaceAll('_', '-').match(/[a-z0-9]+(?:-[a-z0-9]+)*/g) ?? [];
  // Prose writes gateway-info as "gateway info".
  return [...new Set([...words, ...words.slice(1).map((word, at) => `${words[at] ?? ''}-${word}`)])];
}

/** `text` is in lower case. */
export function namesIn(text: string): MessageNames {
  return {
    words: wordsOf(text),
    relations: listedRelations(text),
    options: ABOUT_OPTIONS.test(text) ? [...new Set(text.replaceAll('_', '-').match(OPTION))] : [],
    quoted: ABSENT.test(text) ? namesBy(text, [QUOTED]) : [],
    actions: namesBy(text, ACTION_FORMS),
    resource: namesBy(text, RESOURCE_FORMS)[0],
  };
}
