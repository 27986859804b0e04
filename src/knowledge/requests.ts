import { applicationNamed } from '../snapshot/applications';
import type { Snapshot } from '../snapshot/snapshot';
import { textOf, type ReportedStatus } from '../snapshot/statuses';
import { familyOf } from './families';

// The actions and options that a message names.

const MOST_NAMED = 4;

const NAME = /[a-z][a-z\d]*(?:[_.-][a-z\d]+)*/g;

const ACTION_FORMS = [
  /\bjuju run(?:-action)? (?:--?\w{1,20} ){0,3}\S{1,80} ([a-z][\w-]{1,60})/g,
  /\b(?:run|use|execute|call|with|via|see|using|requires?|for):? (?:the |a |an )?(?:juju )?[`'"]?([a-z][\w-]{1,60})[`'"]? (?:juju |charm )?action\b/g,
  /\baction:? [`'"]([a-z][\w-]{1,60})/g,
  /[`'"]([a-z][\w-]{1,60})[`'"] action\b/g,
  /\b([a-z]{1,30}(?:-[a-z\d]{1,30}){1,5}) action\b/g,
  /\b(?:run|execute|action):? (?:the )?[`'"]?([a-z]{1,30}(?:-[a-z\d]{1,30}){1,5})/g,
  /\brun:? `([a-z]{1,30})`/g,
];

const FORBIDS =
  /(?:\b(?:do|must|should|may) not|\b(?:don|mustn|shouldn).t|\bnever|\bavoid) (?:\w{1,20} )?(?:run|us|execut|call)/;

const ABOUT_OPTIONS =
  /\b(config\w{0,10}|options?|settings?|parameters?|set|unset|invalid|missing|required|empty|must|should|provided?|specif\w{1,5}|value|valid|unsupported)\b/;

/** Plain words that the forms above can take for a name. */
const NOT_A_NAME =
  /^(the|an?|this|that|juju|charm|unit|manual|user|required|missing|invalid|valid|mandatory|workload|config|configuration|further|no|any|\w{1,20}\.(py|ya?ml|json|conf|com|io))$/;

function captured(text: string, forms: readonly RegExp[]): string[] {
  return forms
    .flatMap((form) => [...text.matchAll(form)].flatMap(([, name]) => name ?? []))
    .filter((name) => !NOT_A_NAME.test(name));
}

function distinct(names: readonly string[]): string[] {
  return [...new Set(names)].slice(0, MOST_NAMED);
}

/** Whether the message warns against an action, where others ask for one. */
export function forbidsAction({ state }: ReportedStatus): boolean {
  return FORBIDS.test(textOf(state));
}

export function actionsNamed(snapshot: Snapshot, { application, state }: ReportedStatus): string[] {
  const text = textOf(state);
  const rated = Object.keys(familyOf(applicationNamed(snapshot, application))?.actions ?? {});
  const declared = snapshot.charms?.get(application)?.actions;
  const byName = (text.match(NAME) ?? []).filter((word) => word.includes('-') && (declared ?? rated).includes(word));
  const byWording = captured(text, ACTION_FORMS).filter((name) => declared?.includes(name) ?? true);
  return distinct([...byWording, ...byName]);
}

/** Only options that the charm is known to have. A word's looks do not tell an option from a product or a parameter. */
export function optionsNamed(snapshot: Snapshot, { application, state }: ReportedStatus): string[] {
  const text = textOf(state);
  if (!ABOUT_OPTIONS.test(text)) return [];
  const declared =
    snapshot.options?.get(application)?.map(({ name }) => name) ?? snapshot.charms?.get(application)?.options ?? [];
  // A charm that checks its options in Python often prints them with underscores.
  const bySpelling = new Map(declared.map((name) => [name.toLowerCase().replaceAll('_', '-'), name]));
  return distinct((text.match(NAME) ?? []).flatMap((word) => bySpelling.get(word.replaceAll('_', '-')) ?? []));
}

export function resourceNamed({ state }: ReportedStatus): string | undefined {
  const text = textOf(state);
  const forms = [
    /\bresources?:? \[?[`'"]([a-z][\w-]{1,60})/g,
    /\bresources?: ([a-z][\w-]{1,60})/g,
    /\b(?:missing|attach|invalid|for)(?: the)? [`'"]?([a-z][\w-]{1,60})[`'"]? resource\b/g,
  ];
  return captured(text, forms)[0];
}
