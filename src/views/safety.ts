import type { SafetyVerdict } from '../conditions/safety-verdict';
import type { NoticeOf } from '../operations/notices';
import type { Reason, Safety } from '../operations/questions/safety';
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

/** `machines 0 and 1/lxd/2`, or `db/0 and machine 2`. */
function targetsNamed(change: Safety['change'], targets: readonly string[], most?: number): string {
  const isMachine = (name: string): boolean => change === 'reboot' && /^\d/.test(name);
  if (targets.length > 1 && targets.every(isMachine)) return `machines ${listOf(targets, most)}`;
  return listOf(
    targets.map((name) => (isMachine(name) ? `machine ${name}` : name)),
    most,
  );
}

function subjectOf({ change, targets, order }: Safety): string {
  const isSeveral =
    order !== undefined && order.groups.flatMap((group) => group.targets).length + order.heldBack.length > 1;
  return shorten(
    `${change} ${change === 'upgrade' ? 'Juju' : targetsNamed(change, targets)}${isSeveral ? ', all at once' : ''}`,
    200,
  );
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

function orderBlocks({ order, change }: Safety, budget: number): Blocks {
  if (!order || order.groups.length + order.heldBack.length < 2) return [];
  const { groups, heldBack, verdict } = order;
  const shown = budget === Infinity ? groups : groups.slice(0, MAX_GROUPS);
  const rows = shown.map(({ targets, waitFor }, index) => [
    `${index + 1}. `,
    bold(targetsNamed(change, targets, budget === Infinity ? Infinity : 10)),
    `. ${waitFor}`,
  ]);
  return [
    groups.length > 0 && section(bold('In this order'), `, ${verdicts[verdict].inOrder}:`),
    ...lines(rows),
    shown.length < groups.length &&
      context(`…and ${groups.length - shown.length} more groups. The CLI prints them all.`),
    heldBack.length > 0 && section(bold('Unsafe even alone:'), ` ${targetsNamed(change, heldBack, 20)}`),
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
    ...orderBlocks(safety, budget),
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
