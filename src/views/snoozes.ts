import type { NoticeOf } from '../operations/notices';
import type { Snooze } from '../operations/snoozes/record';
import { fullName, type Model } from '../snapshot/model';
import { listOf } from '../text/wording';
import { andMore, asManyAsFit, buttons, context, message, section, type Message } from './blocks';
import { bold, code, joined, moment, person, type Parts } from './text';

const MAX_IGNORES = 10;

function subject(check: string, subjects: readonly string[], model: Model): Parts {
  const names = listOf(subjects);
  return [code(check), ` on ${names === '' ? '' : `${names} in `}${fullName(model)}`];
}

/** `web`, or `machine 0`. */
function subjectsOf(snooze: Snooze): string[] {
  const keys = snooze.mark.subjects;
  if (!keys) return [snooze.application];
  return keys.filter((key) => !key.endsWith(':')).map((key) => key.replace('application:', '').replace(':', ' '));
}

function span({ until }: Snooze): Parts {
  return until === undefined ? [' until it changes'] : [' until ', moment(until)];
}

export function snoozeChoiceView({ model, finding }: NoticeOf<'snooze-choice'>): Message {
  const question = ['Snooze ', subject(finding.check, [finding.application], model), '?'];
  const spans = [
    ['For a day', 'day'],
    ['For a week', 'week'],
    ['Until it changes', 'change'],
  ] as const;
  return message(question, [
    section(question),
    buttons(
      ...spans.map(([label, length]) => ({
        label,
        click: { do: 'snooze', model: model.uuid, ...finding, span: length } as const,
      })),
    ),
    context('It comes back sooner if it gets worse.'),
  ]);
}

export function snoozedView({ snooze }: NoticeOf<'snoozed'>): Message {
  const text = [
    '💤 ',
    person(snooze.by),
    ' snoozed ',
    subject(snooze.check, subjectsOf(snooze), snooze.model),
    span(snooze),
    '.',
  ];
  return message(text, [section(text)]);
}

export function snoozesView({ snoozes, ignores }: NoticeOf<'snoozes'>, budget: number): Message {
  const heading = [bold(snoozes.length > 0 ? 'Snoozes' : 'Nothing is snoozed.')];
  const ignored = ignores.slice(0, MAX_IGNORES).map((ignore) => `Ignored by the configuration: ${ignore}`);
  return message(
    heading,
    asManyAsFit(snoozes, budget, (shown, omitted) => [
      section(heading),
      ...shown.map((snooze) => {
        const { model, check, application, id, by } = snooze;
        return {
          ...section(subject(check, subjectsOf(snooze), model), span(snooze), ', by ', person(by)),
          button: { label: 'Lift', click: { do: 'lift', model: model.uuid, check, application, id } } as const,
        };
      }),
      andMore(omitted + ignores.length - ignored.length),
      ignored.length > 0 && context(joined(ignored, '\n')),
    ]),
  );
}
