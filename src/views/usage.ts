import { distance } from 'fastest-levenshtein';

/** What `help` says of one command. */
export interface Usage {
  /** Each way to type it, with what that does. The list of all commands shows only the first. */
  readonly forms: readonly [Form, ...Form[]];
  readonly examples: readonly string[];
  readonly note?: string;
}

type Form = readonly [words: string, does: string];

const PATTERNS = 'A pattern is [CONTROLLER:][OWNER/]NAME, in which a star stands for anything.';

/** In the order of `help`. */
export const usages = {
  model: {
    forms: [
      ['model NAME', 'what is wrong with a model, why, and how to fix it'],
      ['NAME', 'the same'],
    ],
    examples: ['model billing', 'model east:ops/billing'],
  },
  show: {
    forms: [['show MODEL NAME', 'one application, unit or machine']],
    examples: ['show billing db', 'show billing db/0', 'show billing 2'],
  },
  logs: {
    forms: [['logs MODEL UNIT', "a unit's last errors"]],
    examples: ['logs billing db/0', 'logs billing db/leader'],
    note: 'Only you see the answer, and only where the configuration allows logs.',
  },
  changes: {
    forms: [['changes MODEL [2h]', 'what changed, in order']],
    examples: ['changes billing', 'changes billing 30m', 'changes billing 2d'],
  },
  find: {
    forms: [
      ['find PATTERN', 'where a charm or an application runs'],
      ['find PATTERN MODELS', 'the same, in some models only'],
    ],
    examples: ['find postgresql', 'find *-exporter prod-*'],
  },
  safe: {
    forms: [
      ['safe MODEL reboot MACHINE|UNIT…', 'whether a change is safe now, and in what order'],
      ['safe MODEL drain NODE…', 'the same for Kubernetes nodes, across the models on them'],
      ['safe MODEL refresh APPLICATION', "the same for a charm's refresh"],
      ['safe MODEL upgrade', "the same for an upgrade of the model's Juju"],
    ],
    examples: ['safe billing reboot 0 1 2', 'safe billing drain node-2', 'safe billing refresh db'],
    note: 'It only reads. With several targets, the verdict is for all at once.',
  },
  models: {
    forms: [['models [PATTERN]', 'the models that you may look at']],
    examples: ['models east:*'],
    note: PATTERNS,
  },
  all: { forms: [['all [PATTERN]', 'every model at a glance, worst first']], examples: ['all prod-*'], note: PATTERNS },
  explain: {
    forms: [
      ['explain CHECK', 'what a check looks for'],
      ['explain', 'the list of checks'],
    ],
    examples: ['explain hook-failed'],
  },
  history: { forms: [['history [MODEL]', 'who fixed what, and how it ended']], examples: ['history billing'] },
  stop: { forms: [['stop [MODEL]', 'links to the plans that are running, where Stop is']], examples: [] },
  incidents: {
    forms: [
      ['incidents [PATTERN] [7d]', 'open and ended incidents of watched models'],
      ['note TEXT', "as a mention in an alert's thread, keep a note with its incident"],
    ],
    examples: ['incidents', 'incidents prod-* 30d'],
  },
  digest: {
    forms: [
      ['digest daily 09:00 [ZONE] [PATTERN]', 'a digest in this channel every day'],
      ['digest weekdays 09:00 [ZONE] [PATTERN]', 'the same, from Monday to Friday'],
      ['digest now [PATTERN]', 'one digest, at once'],
      ['digest list', 'what this channel gets, and when'],
      ['digest off', 'stop it'],
    ],
    examples: ['digest weekdays 9am Europe/London prod-*', 'digest now'],
    note: 'With no zone, the time is in your own.',
  },
  watch: {
    forms: [
      ['watch PATTERN [@PERSON or @GROUP]', 'alerts here for every model that fits, as problems come and go'],
      ['watch PATTERN @PERSON warnings', 'mention them for warnings too, and not only for what is critical'],
      ['watch list', 'what this channel watches'],
      ['unwatch PATTERN', 'stop it'],
    ],
    examples: ['watch billing', 'watch prod-* @sre'],
    note: PATTERNS,
  },
  snoozes: {
    forms: [['snoozes', 'list and lift snoozes']],
    examples: [],
    note: 'To snooze a problem, check its model and press Snooze under it. To silence whole models, use maintenance.',
  },
  maintenance: {
    forms: [
      ['maintenance PATTERN 4h REASON', 'silence models and refuse fixes on them'],
      ['maintenance list', 'the open windows'],
      ['maintenance off [PATTERN]', 'end a window early'],
    ],
    examples: ['maintenance prod-* 4h kernel upgrades'],
    note: PATTERNS,
  },
  doctor: { forms: [['doctor', 'test my own connections']], examples: [] },
  help: { forms: [['help [COMMAND]', "one command's forms, with examples"]], examples: ['help digest'] },
} as const satisfies Record<string, Usage>;

export type Topic = keyof typeof usages;

/** Words that people try, and the command that does what they are after. */
const synonyms = new Map<string, Topic>([
  ['check', 'model'],
  ['status', 'model'],
  ['describe', 'show'],
  ['debug-log', 'logs'],
  ['events', 'changes'],
  ['search', 'find'],
  ['list', 'models'],
  ['unwatch', 'watch'],
  ['note', 'incidents'],
  ['snooze', 'snoozes'],
  ['unsnooze', 'snoozes'],
  ['mute', 'snoozes'],
  ['silence', 'snoozes'],
]);

function isTopic(word: string): word is Topic {
  return Object.hasOwn(usages, word);
}

/** The command that a word names, or stands for. */
export function topicNamed(typed: string): Topic | undefined {
  const word = typed.toLowerCase();
  return isTopic(word) ? word : synonyms.get(word);
}

/** Two swapped letters are one slip of the fingers, though they are two edits. */
function slips(typed: string, name: string): number {
  const letters = (word: string): string => word.split('').sort().join('');
  const edits = distance(typed, name);
  return edits === 2 && letters(typed) === letters(name) ? 1 : edits;
}

/** The command that a word was meant to be. Short words get less leeway, or most of English would be near one. */
export function nearestCommand(word: string): string | undefined {
  const allowed = word.length < 6 ? 1 : 2;
  return [...Object.keys(usages), 'unwatch', 'check', 'status']
    .map((name) => ({ name, slips: slips(word.toLowerCase(), name) }))
    .filter((each) => each.slips <= allowed)
    .sort((a, b) => a.slips - b.slips)[0]?.name;
}

export function topicMeantBy(word: string): Topic | undefined {
  return topicNamed(word) ?? topicNamed(nearestCommand(word) ?? '');
}
