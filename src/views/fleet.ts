import type { NoticeOf } from '../operations/notices';
import { count } from '../text/wording';
import { buttons, context, lines, listMessage, type Message } from './blocks';
import { alarmRow, headlineWithHidden, namerFor, unprovenRows, unreadRow } from './tally';

const MAX_UNREAD = 10;
const MAX_BUTTONS = 5;

export function fleetView({ fleet }: NoticeOf<'fleet'>, budget: number): Message {
  const { total, ailing, unread, quiet } = fleet;
  const nameOf = namerFor(ailing.map(({ model }) => model));
  const rows = ailing.flatMap(({ model, alarms: [alarm, ...others] }) =>
    alarm ? [[alarmRow({ model, alarm }, nameOf), others.length > 0 && ` · and ${others.length} more`]] : [],
  );
  const { length: healthy } = quiet.healthy;
  const which = quiet.problems.length + quiet.unsettled.length + quiet.partial.length > 0 ? '' : 'the other ';
  const worst = ailing
    .slice(0, MAX_BUTTONS)
    .map(({ model }) => ({ label: nameOf(model), click: { do: 'check', model: model.uuid } as const }));
  const footer = [
    ...lines([...unread.slice(0, MAX_UNREAD).map(unreadRow), ...unprovenRows(fleet)]),
    healthy > 0 && healthy < total && context(`🟢 No problems in ${which}${count(healthy, 'model')}.`),
    buttons(...worst),
  ];
  return listMessage(headlineWithHidden(fleet), rows, budget, footer);
}
