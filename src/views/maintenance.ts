import type { Window } from '../operations/maintenance/windows';
import type { NoticeOf } from '../operations/notices';
import { count, listOf, shorten } from '../text/wording';
import { andMore, asManyAsFit, context, lines, listMessage, message, section, type Message } from './blocks';
import { alarmRow, namerFor, unreadRow } from './tally';
import { bold, code, moment, person, type Parts } from './text';

const MAX_UNREAD = 10;

function windowRow({ by, pattern, models, until, reason }: Window): Parts {
  return [
    ['🚧 ', person(by), ' put ', code(shorten(pattern, 200)), ` (${count(models.length, 'model')})`],
    [' in maintenance until ', moment(until), `: ${shorten(reason, 300)}`],
  ];
}

export function whichWindowView({ windows }: NoticeOf<'which-window'>, budget: number): Message {
  const question = ['Which maintenance shall I end?'];
  return message(
    question,
    asManyAsFit(windows, budget, (shown, omitted) => [
      section(question),
      ...shown.map((window) => ({
        ...section(windowRow(window)),
        button: { label: `End ${window.pattern}`, click: { do: 'end-maintenance', window: window.id } } as const,
      })),
      andMore(omitted),
    ]),
  );
}

export function windowsView({ windows, fresh }: NoticeOf<'windows'>, budget: number): Message {
  const rows = windows.map(windowRow);
  if (fresh) {
    const promise = 'Until then I keep quiet about them and refuse fixes. After it I say what is new or worse.';
    return message(rows, [section(rows), context(promise)]);
  }
  return listMessage([bold(rows.length > 0 ? 'Maintenance' : 'No maintenance is under way.')], rows, budget);
}

export function maintenanceOverView(notice: NoticeOf<'maintenance-over'>, budget: number): Message {
  const { window, broken, unread, stillCovered } = notice;
  const nothing =
    unread.length > 0 ? 'I found nothing newly broken, but could not check everything.' : 'Nothing is newly broken.';
  const worse = broken.filter((row) => row.worse).length;
  const found = [
    broken.length > worse && `${count(broken.length - worse, 'problem')} that I did not see before it`,
    worse > 0 && `${count(worse, 'problem')} that got worse`,
  ].filter((part) => part !== false);
  const verdict = found.length > 0 ? `${listOf(found)}:` : nothing;
  const heading = ['🚧 Maintenance of ', code(shorten(window.pattern, 200)), ' is over. ', bold(verdict)];
  const nameOf = namerFor(broken.map(({ model }) => model));
  const rows = broken.map((row) => [alarmRow(row, nameOf), row.worse && ' · worse']);
  return listMessage(heading, rows, budget, [
    ...lines(unread.slice(0, MAX_UNREAD).map(unreadRow)),
    stillCovered > 0 &&
      section(`🚧 Another window still covers ${count(stillCovered, 'model')} of these, so I fix nothing there.`),
  ]);
}
