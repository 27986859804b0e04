import { compareSeverity, type Severity } from '../diagnosis/finding';
import type { NoticeOf } from '../operations/notices';
import { rankByFault } from '../operations/surveys/shared-faults';
import type { ModelAlarm } from '../operations/surveys/alarms';
import type { Ailing, Tally } from '../operations/surveys/tally';
import type { Group } from '../snapshot/collections';
import { fullName, type Model } from '../snapshot/model';
import { count, listOf } from '../text/wording';
import {
  buttons,
  checkButton,
  context,
  divider,
  lights,
  lines,
  message,
  pagedMessage,
  section,
  type Message,
  type ListPosition,
} from './blocks';
import { alarmRow, headlineWithHidden, namerFor, unprovenRows, unreadRow, type Namer } from './tally';
import { bold, type Parts } from './text';

const MAX_UNREAD = 10;
const MAX_BUTTONS = 5;
const MAX_ALARMS_PER_MODEL = 10;

/** The lines of a list, worst first: one for each fault that many models share, and `own` for what else a model has. */
function ailingRows(
  ailing: readonly Ailing[],
  shared: (first: ModelAlarm, models: Model[]) => Parts[],
  own: (model: Model, alarms: Group<ModelAlarm['alarm']>) => Parts[],
): Parts[] {
  const rows = ailing.flatMap(({ model, alarms }) => alarms.map((alarm) => ({ model, alarm })));
  const groups = rankByFault(rows).filter(({ length }) => length > 1);
  const grouped = new Set(groups.flat().map(({ alarm }) => alarm));
  const entries: [Severity, Parts[]][] = groups.map((group) => [
    group[0].alarm.severity,
    shared(group[0], [...new Set(group.map(({ model }) => model))]),
  ]);
  for (const { model, alarms } of ailing) {
    const [first, ...others] = alarms.filter((alarm) => !grouped.has(alarm));
    if (first) entries.push([first.severity, own(model, [first, ...others])]);
  }
  return entries.sort(([a], [b]) => compareSeverity(a, b)).flatMap(([, each]) => each);
}

function sharedRow(
  { model, alarm }: ModelAlarm,
  models: readonly Model[],
  nameOf: Namer,
  named: string | false,
): Parts {
  return [
    `${lights[alarm.severity]} `,
    bold(count(models.length, 'model')),
    named !== false && ` (${named})`,
    ` · as in ${nameOf(model)}, ${alarm.summary}`,
  ];
}

export function fleetView({ fleet, survey, from }: NoticeOf<'fleet'>, budget: number): Message {
  const { total, ailing, unread, quiet } = fleet;
  const nameOf = namerFor(ailing.map(({ model }) => model));
  const rows = ailingRows(
    ailing,
    (first, models) => [sharedRow(first, models, nameOf, listOf(models.map(nameOf), 4))],
    (model, [alarm, ...others]) => [
      [alarmRow({ model, alarm }, nameOf), others.length > 0 && ` · and ${others.length} more`],
    ],
  );
  const { length: healthy } = quiet.healthy;
  const which =
    fleet.heldUp.length + quiet.problems.length + quiet.unsettled.length + quiet.partial.length > 0 ? '' : 'the other ';
  const worst = ailing.slice(0, MAX_BUTTONS).map(({ model }) => checkButton(model, nameOf(model)));
  const footer = [
    ...lines([...unread.slice(0, MAX_UNREAD).map(unreadRow), ...unprovenRows(fleet)]),
    healthy > 0 && healthy < total && context(`🟢 No problems in ${which}${count(healthy, 'model')}.`),
    buttons(...worst),
  ];
  const position: ListPosition = { from, next: (place) => ({ do: 'fleet', survey, from: place }) };
  return pagedMessage(headlineWithHidden(fleet), rows.slice(from), budget, position, from > 0 ? [] : footer);
}

/** For a terminal or a file: it names every model in full. */
export function wholeFleetView(fleet: Tally): Message {
  const { ailing, unread, quiet } = fleet;
  const namesOf = (models: readonly Model[]): string => models.map((model) => fullName(model)).join(', ');
  const rows = ailingRows(
    ailing,
    (first, models) => [sharedRow(first, models, fullName, false), [`   in ${namesOf(models)}`]],
    (model, alarms) => [
      [`${lights[alarms[0].severity]} `, bold(fullName(model)), ` · ${count(alarms.length, 'problem')}`],
      ...alarms
        .slice(0, MAX_ALARMS_PER_MODEL)
        .map(({ summary, severity, check }) => [`   ${summary} [${severity}, ${check}]`]),
      ...(alarms.length > MAX_ALARMS_PER_MODEL ? [['   …']] : []),
    ],
  );
  const heldRows = fleet.heldUp.map((model) => [
    `${lights.warning} `,
    bold(fullName(model)),
    ' · held up by another model',
  ]);
  const words = { unsettled: 'unsettled', partial: 'no problems found, checked only in part', healthy: 'healthy' };
  const quietRows = (['unsettled', 'partial', 'healthy'] as const).flatMap((verdict) =>
    quiet[verdict].map((model) => [`${lights[verdict]} `, bold(fullName(model)), ` · ${words[verdict]}`]),
  );
  const headline = headlineWithHidden(fleet);
  return message(headline, [
    section(headline),
    divider,
    ...lines([...rows, ...heldRows, ...quietRows, ...unread.map(({ reason }) => [`❔ ${reason}`])]),
    ailing.length > 0 && divider,
    ailing.length > 0 && context('For causes and fixes, check one model by its name.'),
  ]);
}
