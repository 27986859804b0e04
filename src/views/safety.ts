import type { SafetyVerdict } from '../conditions/safety-verdict';
import type { NoticeOf } from '../operations/notices';
import type { Reason, Safety } from '../operations/questions/safety';
import type { Order } from '../safety/order';
import { groupBy } from '../snapshot/collections';
import { fullName } from '../snapshot/model';
import { listOf, shorten } from '../text/wording';
import {
  andMore,
  askedByNote,
  asManyAsFit,
  buttons,
  context,
  lights,
  lines,
  message,
  section,
  type Blocks,
  type ButtonSpec,
  type Message,
} from './blocks';
import { MAX_WINDOWS_AT_ONCE } from './clicks';
import { bold, codeBlock, joined, type Parts } from './text';

const MAX_WHY = 900;
const MAX_GROUPS = 10;

const verdicts: Record<SafetyVerdict, { light: string; word: string; inOrder: string }> = {
  unsafe: { light: lights.critical, word: 'Unsafe', inOrder: 'unsafe' },
  disrupts: { light: lights.warning, word: 'Disrupts', inOrder: 'some service still pauses or needs a person' },
  unknown: { light: lights.partial, word: 'Unknown', inOrder: 'it is still not known to be safe' },
  safe: { light: lights.healthy, word: 'Safe', inOrder: 'every service stays up' },
};

function subjectOf({ change, targets, order }: Safety): string {
  const isSeveral =
    order !== undefined && order.groups.flatMap((group) => group.targets).length + order.heldBack.length > 1;
  const names = targets.map((name) => (/^\d/.test(name) && change === 'reboot' ? `machine ${name}` : name));
  return shorten(`${change} ${change === 'upgrade' ? 'Juju' : listOf(names)}${isSeveral ? ', all at once' : ''}`, 200);
}

/** Applications of which the same is said share a row. */
function reasonRows({ model, reasons }: Safety): Parts[] {
  const nameOf = (reason: Reason): string =>
    reason.model.uuid === model.uuid
      ? (reason.application ?? 'The model')
      : [reason.application, fullName(reason.model)].filter(Boolean).join(' in ');
  const named = (all: Reason['dependants']): string =>
    shorten(
      all
        .map(
          (each) =>
            `${listOf(each.applications)}${each.model.uuid === model.uuid ? '' : ` in ${fullName(each.model)}`}`,
        )
        .join('; '),
      MAX_WHY,
    );
  const alike = groupBy(reasons, (reason) => (reason.verdict === 'safe' ? reason.why : reason));
  return [...alike.values()].map((group) => {
    const [{ verdict, why, commands, dependants, possibleDependants }] = group;
    return [
      [`${verdicts[verdict].light} `, bold(listOf(group.map(nameOf))), `: ${shorten(why, MAX_WHY)}`],
      dependants.length > 0 && ` Needed by ${named(dependants)}.`,
      possibleDependants.length > 0 && ` Perhaps needed by ${named(possibleDependants)}.`,
      commands.length > 0 && ['\n', codeBlock(commands)],
    ];
  });
}

function orderBlocks(order: Order | undefined, budget: number): Blocks {
  if (!order || order.groups.length + order.heldBack.length < 2) return [];
  const { groups, heldBack, verdict } = order;
  const shown = budget === Infinity ? groups : groups.slice(0, MAX_GROUPS);
  const rows = shown.map(({ targets, waitFor }, index) => [
    `${index + 1}. `,
    bold(listOf(targets, budget === Infinity ? Infinity : 10)),
    `. ${waitFor}`,
  ]);
  return [
    groups.length > 0 && section(bold('In this order'), `, ${verdicts[verdict].inOrder}:`),
    ...lines(rows),
    shown.length < groups.length &&
      context(`…and ${groups.length - shown.length} more groups. The CLI prints them all.`),
    heldBack.length > 0 && section(bold('Unsafe even alone:'), ` ${listOf(heldBack, 20)}`),
  ];
}

function maintenanceButton(safety: Safety): ButtonSpec | false {
  const { model, reasons, verdict, order } = safety;
  const models = [...new Set([model, ...reasons.map((reason) => reason.model)].map(({ uuid }) => uuid))];
  const canGo = verdict !== 'unsafe' || (order !== undefined && order.groups.length > 0);
  const reason = shorten(`${safety.change} ${safety.targets.join(' ')}`.trim(), 200);
  const click = { do: 'maintain', models: models.slice(0, MAX_WINDOWS_AT_ONCE), reason } as const;
  return canGo && { label: 'Start an hour of maintenance', click };
}

export function safetyView({ safety, askedBy }: NoticeOf<'safety'>, budget: number): Message {
  const { light, word } = verdicts[safety.verdict];
  const heading = [`${light} `, bold(word), `: ${subjectOf(safety)} · ${fullName(safety.model)}`];
  const footer = [
    ...orderBlocks(safety.order, budget),
    safety.notes.length > 0 && context(joined(safety.notes, '\n')),
    askedByNote(askedBy),
    buttons(maintenanceButton(safety)),
  ];
  return message(
    heading,
    asManyAsFit(reasonRows(safety), budget, (shown, omitted) => [
      section(heading),
      ...lines(shown),
      andMore(omitted),
      ...footer,
    ]),
  );
}
