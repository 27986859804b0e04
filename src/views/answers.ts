import type { NoticeOf } from '../operations/notices';
import { fullName } from '../snapshot/model';
import { count, shorten } from '../text/wording';
import { SLASH_COMMAND } from './command';
import {
  buttons,
  context,
  field,
  fields,
  message,
  pagedMessage,
  section,
  type Blocks,
  type Message,
  type ListPosition,
} from './blocks';
import { bold, code, joined, people, person, channelLink } from './text';

export const MAX_PROBLEM = 1500;
const MAX_CHOICES = 10;

export function saidView({ text, by }: NoticeOf<'said'>): Message {
  const parts = [by !== undefined && [person(by), ' '], shorten(text, MAX_PROBLEM)];
  return message(parts, [section(parts)]);
}

export function problemView({ text, ask, channel }: NoticeOf<'problem'>): Message {
  const problem = `⚠️ ${shorten(text, MAX_PROBLEM)}`;
  const whom = ask && ['Ask ', people(ask), '.'];
  return message(
    [problem, whom && [' ', whom]],
    [section(problem), whom && section(whom), channel !== undefined && context('In ', channelLink(channel))],
  );
}

export function explanationView({ check: { id, explanation } }: NoticeOf<'explanation'>): Message {
  const { finds, matters, fix } = explanation;
  const told = fields(field('Finds', finds), field('Why it matters', matters), field('Fix', fix));
  return message([`${id}: ${finds}`], [section(code(id)), told]);
}

export function checksView({ checks, problem }: NoticeOf<'checks'>): Message {
  const text = [
    problem !== undefined && `${problem} `,
    'I can explain ',
    joined(
      checks.map(({ id }) => code(id)),
      ', ',
    ),
    '.',
  ];
  return message(text, [section(text)]);
}

export function failureBlocks(failures: readonly string[]): Blocks {
  const shown = failures.slice(0, 3).map((failure) => `⚠️ ${shorten(failure, 400)}`);
  const more = failures.length - shown.length;
  return [shown.length > 0 && section(joined([...shown, more > 0 && `…and ${more} more.`], '\n'))];
}

export function modelsView({ models, patterns, from, failures }: NoticeOf<'models'>, budget: number): Message {
  const rows = models.slice(from).map((model) => [bold(model.name), ' · ', code(fullName(model))]);
  const position: ListPosition = { from, next: (place) => ({ do: 'models', patterns, from: place }) };
  return pagedMessage([bold(count(models.length, 'model'))], rows, budget, position, failureBlocks(failures));
}

function whichQuestion({ name, several, models, failures }: NoticeOf<'which-model'>): string {
  const typed = `"${shorten(name, 100)}"`;
  if (several) return `${typed} could be ${count(models.length, 'model')}. Which do you mean?`;
  const missing =
    failures.length > 0 ? `I cannot find ${typed}, but I could not look everywhere.` : `I know no model ${typed}.`;
  const [nearest] = models;
  return `${missing} ${nearest ? `Did you mean ${nearest.name}?` : `"${SLASH_COMMAND} models" lists them.`}`;
}

export function whichModelView(notice: NoticeOf<'which-model'>): Message {
  const { models, intent, failures } = notice;
  const question = whichQuestion(notice);
  const choices = models.slice(0, MAX_CHOICES).map((model) => ({
    label: fullName(model),
    click: { ...(typeof intent === 'string' ? { do: intent } : intent), model: model.uuid },
  }));
  return message(
    [question],
    [
      section(question),
      ...failureBlocks(failures),
      buttons(...choices),
      models.length > choices.length && context('For the others, type CONTROLLER:OWNER/NAME.'),
    ],
  );
}
