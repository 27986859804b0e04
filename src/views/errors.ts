import type { NoticeOf } from '../operations/notices';
import { byImportance, type LoggedError } from '../operations/questions/errors';
import { fullName } from '../snapshot/model';
import { count, shorten } from '../text/wording';
import {
  asManyAsFit,
  buttons,
  codeSections,
  context,
  fitsBudget,
  message,
  section,
  whatChanged,
  type Blocks,
  type Message,
} from './blocks';
import { aboutPart } from './details';
import { bold, joined, moment } from './text';

const MAX_LINE = 400;

function errorBlocks(error: LoggedError, lines: readonly string[]): Blocks {
  const { time, level, module, count: times, firstTime } = error;
  const since = firstTime !== undefined && [' since ', moment(Date.parse(firstTime))];
  const facts = [
    time !== undefined && moment(Date.parse(time)),
    level,
    module !== undefined && shorten(module, 100),
    times > 1 && [bold(`${times} times`), since],
  ];
  return [level !== '' && context(joined(facts, ' · ')), ...codeSections(lines)];
}

/** Whole, unless it alone would fill the message. Then its end is kept, where a traceback names its error. */
function fitted(error: LoggedError, budget: number): Blocks {
  const lines = error.message.split('\n').map((line) => (budget === Infinity ? line : shorten(line, MAX_LINE)));
  const whole = errorBlocks(error, lines);
  if (fitsBudget(whole, budget)) return whole;
  return asManyAsFit(lines.toReversed(), budget, (end, omitted) =>
    errorBlocks(error, [`… ${count(omitted, 'line')}, which juju-check logs prints`, ...end.toReversed()]),
  );
}

export function errorsView({ model, unit, errors, gap }: NoticeOf<'errors'>, budget: number): Message {
  const heading = [
    errors.length > 0 ? 'Last errors of ' : 'No recent warning or error from ',
    bold(unit),
    ` in ${fullName(model)}`,
  ];
  const drawn = new Map(errors.map((error) => [error, fitted(error, budget * 0.75)]));
  return message(
    heading,
    asManyAsFit(byImportance(errors), budget, (shown, omitted) => [
      section(heading),
      omitted > 0 && context(`${omitted} more did not fit. The CLI prints them.`),
      ...[...drawn].flatMap(([error, blocks]) => (shown.includes(error) ? blocks : [])),
      gap !== undefined && context(`⚠️ ${shorten(gap, 400)}`),
      buttons(aboutPart(model, 'show', unit, `Show ${unit}`), whatChanged(model.uuid)),
    ]),
  );
}
