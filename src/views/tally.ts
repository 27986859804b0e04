import type { Fault } from '../operations/surveys/shared-faults';
import type { ModelAlarm } from '../operations/surveys/alarms';
import type { Tally, Unread } from '../operations/surveys/tally';
import { fullName, type Model } from '../snapshot/model';
import { count, listOf, shorten } from '../text/wording';
import { lights } from './blocks';
import { bold, joined, type Parts } from './text';

export type Namer = (model: Model) => string;

/** Bare names where they tell the models of one message apart. */
export function namerFor(models: readonly Model[]): Namer {
  const uuids = new Map<string, string>();
  const shared = new Set<string>();
  for (const { name, uuid } of models) {
    if ((uuids.get(name) ?? uuid) !== uuid) shared.add(name);
    uuids.set(name, uuid);
  }
  return (model) => (shared.has(model.name) ? fullName(model) : model.name);
}

export function alarmRow({ model, alarm }: ModelAlarm, nameOf: Namer): Parts {
  return [`${lights[alarm.severity]} `, bold(nameOf(model)), ` · ${alarm.summary}`];
}

export function faultText({ models, modelCount, summary }: Fault, nameOf: Namer): Parts {
  const [first = '', ...others] = models.map(nameOf);
  if (modelCount === 1) return [bold(first), ` · ${summary}`];
  const names = listOf([
    first,
    ...others,
    ...(modelCount > models.length ? [`${modelCount - models.length} more`] : []),
  ]);
  return [bold(count(modelCount, 'model')), ` (${names}) · as in ${first}, ${summary}`];
}

export function faultRow(fault: Fault, nameOf: Namer): Parts {
  return [`${lights[fault.severity]} `, faultText(fault, nameOf)];
}

function namesOf(models: readonly Model[]): string {
  return models.length > 3 ? count(models.length, 'model') : listOf(models.map(({ name }) => name));
}

/** The models that have no alarm and still are not healthy. */
export function unprovenRows({ quiet: { unsettled, partial } }: Tally): Parts[] {
  return [
    unsettled.length > 0 && [
      `${lights.unsettled} `,
      bold(namesOf(unsettled)),
      ': something is waiting, pending or leaving',
    ],
    partial.length > 0 && [`${lights.partial} `, bold(namesOf(partial)), ': not every check could run'],
  ].filter((row) => row !== false);
}

export function unreadRow({ reason, models, partly }: Unread): Parts {
  return [
    `${lights.partial} `,
    models.length > 0 && [bold(namesOf(models)), partly ? ' (pods not read): ' : ': '],
    shorten(reason, 250),
  ];
}

/** Green only if every model's verdict is `healthy`. */
function headlineOf({ total, ailing, unread, quiet, snoozed, ignored }: Tally): Parts {
  const worst = ailing[0]?.alarms[0];
  if (worst) {
    const verb = ailing.length === 1 ? 'needs' : 'need';
    return [`${lights[worst.severity]} `, bold(`${ailing.length} of ${count(total, 'model')} ${verb} attention`)];
  }
  if (unread.length > 0) {
    const missed = unread.reduce((sum, { models }) => sum + models.length, 0);
    const which = missed > 0 ? `${missed} of ${count(total, 'model')}` : 'some models';
    return [
      `${lights.partial} `,
      bold(
        missed === total && !unread.some(({ partly }) => partly)
          ? 'No model could be checked'
          : `No problems found, but ${which} could not be fully checked`,
      ),
    ];
  }
  if (total === 0) return [`${lights.partial} `, bold('No model to report on')];
  const butOf = ({ length }: readonly Model[]): string =>
    `No problems found, but ${length} of ${count(total, 'model')}`;
  if (quiet.unsettled.length > 0) {
    return [
      `${lights.unsettled} `,
      bold(`${butOf(quiet.unsettled)} ${quiet.unsettled.length === 1 ? 'is' : 'are'} unsettled`),
    ];
  }
  if (quiet.partial.length > 0)
    return [`${lights.partial} `, bold(`${butOf(quiet.partial)} could not be fully checked`)];
  if (snoozed + ignored > 0)
    return [`${lights.partial} `, bold(`Nothing else needs attention in ${count(total, 'model')}`)];
  return [`${lights.healthy} `, bold(total === 1 ? 'The 1 model is healthy' : `All ${total} models are healthy`)];
}

/** The headline with counts of what it leaves out, on one line. */
export function headlineWithHidden(tally: Tally, ...more: (string | false)[]): Parts {
  const { snoozed, ignored, inMaintenance } = tally;
  return joined(
    [
      headlineOf(tally),
      snoozed > 0 && `${count(snoozed, 'finding')} snoozed`,
      ignored > 0 && `${count(ignored, 'finding')} ignored`,
      inMaintenance > 0 && `${count(inMaintenance, 'model')} in maintenance`,
      ...more,
    ],
    ' · ',
  );
}
