import type { Excerpt } from '../operations/reports/evidence';
import { lights } from '../operations/reports/lights';
import type { WholeReport } from '../operations/reports/whole-report';
import { count, duration, shorten } from '../text/wording';
import { divider, field, fields, lines, message, section, type Blocks, type Message } from './blocks';
import { causeFields, fixFields, heading, headline, notCheckedLine } from './finding';
import { bold, codeBlock, joined, type Parts } from './text';

const MAX_LINE = 1000;
const ELSEWHERE = 'with --format json';

/** How a wait for a model to settle ended. */
export interface Wait {
  readonly ms: number;
  /** Empty if it has settled. */
  readonly unsettled: readonly string[];
}

function verdictOf({ verdict, alarms, total, applications, units, cut, partial }: WholeReport): Parts {
  const size = `${count(applications, 'application')} and ${count(units, 'unit')}`;
  const words = [
    alarms > 0 ? bold(count(alarms, 'problem')) : `no problems found in ${size}`,
    verdict !== 'problems' && bold(verdict),
    total > alarms && count(total - alarms, 'note'),
    partial && verdict !== 'partial' && 'partial check',
    cut && 'incomplete input',
  ];
  return joined(words, ' · ');
}

function excerptParts({ title, lines: all, note }: Excerpt): Parts {
  return [`${title}:`, note === undefined ? ['\n', codeBlock(all.map((line) => shorten(line, MAX_LINE)))] : ` ${note}`];
}

function findingBlocks(finding: WholeReport['findings'][number]): Blocks {
  const { evidence, moreEvidence = 0, excerpts } = finding;
  const more = moreEvidence > 0 && `…and ${moreEvidence} more, ${ELSEWHERE}.`;
  return [
    divider,
    heading(finding),
    fields(
      ...causeFields(finding),
      ...fixFields(finding.advice, finding.avoid, ELSEWHERE),
      field('Evidence', ...evidence, more, ...excerpts.map(excerptParts)),
    ),
  ];
}

function restBlocks({ rest, total, findings }: WholeReport): Blocks {
  if (rest.length === 0) return [];
  const rows = rest.flatMap(({ check, severity, count: amount, summaries }) => [
    [`${lights[severity]} ${amount} ${check}`],
    ...summaries.map((summary) => [`   ${shorten(summary, MAX_LINE)}`]),
    ...(amount > summaries.length ? [['   …']] : []),
  ]);
  return [
    divider,
    section(bold(`${count(total - findings.length, 'more finding')}, each in full ${ELSEWHERE}`)),
    ...lines(rows),
  ];
}

function waitBlocks({ ms, unsettled }: Wait): Blocks {
  if (unsettled.length === 0) return [];
  return [divider, section(bold(`Not settled after ${duration(ms)}`)), ...lines(unsettled.map((why) => [`  ${why}`]))];
}

export function wholeReportView(report: WholeReport, wait?: Wait): Message {
  const top = headline(report, verdictOf(report));
  const notChecked = notCheckedLine(report);
  return message(top, [
    section(top),
    ...report.findings.flatMap(findingBlocks),
    ...restBlocks(report),
    ...(notChecked ? [divider, section(notChecked)] : []),
    ...(wait ? waitBlocks(wait) : []),
  ]);
}
