import type { NoticeOf } from '../operations/notices';
import type { Change } from '../operations/questions/changes';
import { fullName } from '../snapshot/model';
import { DAY, HOUR } from '../text/time';
import { count, duration, shorten } from '../text/wording';
import { askedByNote, asManyAsFit, buttons, context, lines, message, section, type Message } from './blocks';
import { bold, joined, moment, type Parts } from './text';

/** More would push the latest, which matter most, out of sight in a channel. */
const MAX_CHANGES = 30;

function changeRow({ at, subject, what, count: times, lastAt }: Change, format: string): Parts {
  const last = lastAt !== at && [', last at ', moment(Date.parse(lastAt), format)];
  return [
    moment(Date.parse(at), format),
    '  ',
    bold(shorten(subject, 100)),
    ` ${what}`,
    times > 1 && [` · ${times} times`, last],
  ];
}

export function changesView(
  { model, span, timeline: { changes, notes }, askedBy }: NoticeOf<'changes'>,
  budget: number,
): Message {
  const found = changes.length > 0 ? count(changes.length, 'change') : 'No change found';
  const heading = [bold(found), ` in ${fullName(model)} in the last ${duration(span)}`];
  const format = span > 12 * HOUR ? '{date_short_pretty} {time}' : '{time}';
  const newestFirst = changes.slice(budget === Infinity ? 0 : -MAX_CHANGES).toReversed();
  return message(
    heading,
    asManyAsFit(newestFirst, budget, (shown) => [
      section(heading),
      shown.length < changes.length &&
        context(`The ${changes.length - shown.length} before these are left out. The CLI prints them all.`),
      ...lines(shown.toReversed().map((change) => changeRow(change, format))),
      notes.length > 0 &&
        context(
          joined(
            notes.map((note) => shorten(note, 300)),
            '\n',
          ),
        ),
      askedByNote(askedBy),
      buttons(span < DAY && { label: 'The last day', click: { do: 'changes', model: model.uuid, span: DAY } }),
    ]),
  );
}
