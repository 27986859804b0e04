// The parts of a report that read the same in Slack, in a terminal and in Markdown.
import { causeLabel } from '../diagnosis/doubt';
import { lightOf } from '../operations/reports/lights';
import type { Report, ShownFinding } from '../operations/reports/report';
import { count } from '../text/wording';
import { field } from './blocks';
import type { Block, Field } from './message';
import { bold, codeBlock, joined, type Parts } from './text';

export function headline(report: Report, verdict: Parts): Parts {
  const version = report.version && `Juju ${report.version}`;
  const words = [bold(report.name ?? 'This status'), version, verdict];
  return [`${lightOf(report.verdict, report.worst)} `, joined(words, ' · ')];
}

export function heading({ summary, severity, check }: Pick<ShownFinding, 'summary' | 'severity' | 'check'>): Block {
  return { type: 'heading', text: summary, severity, check };
}

/** What is wrong and why. The cause comes first. */
export function causeFields(finding: ShownFinding): Field[] {
  return [
    field(causeLabel(finding.doubt), finding.cause),
    field('Trail', ...(finding.trail ?? [])),
    field('Impact', finding.impact),
    field('Units', finding.units),
    field('Machines', finding.machines),
    field('Affects', finding.affects),
  ];
}

/** `elsewhere` says where the commands that were left out can be had. */
export function fixFields(
  advice: Readonly<ShownFinding['advice']>,
  avoid: string | undefined,
  elsewhere: string,
): Field[] {
  const steps = advice.map(({ title, commands, moreCommands, button }, index) => {
    const remedy = button?.request.remedy;
    // Each application's hook needs its own retry.
    const isAlternative =
      remedy !== undefined && remedy !== 'retry-hook' && advice[index - 1]?.button?.request.remedy === remedy;
    const later = isAlternative ? 'Or' : 'Also';
    return field(index === 0 ? 'Fix' : later, [
      title,
      commands.length > 0 && ['\n', codeBlock(commands)],
      moreCommands > 0 && ['\n', `…and ${count(moreCommands, 'more command')}, ${elsewhere}.`],
    ]);
  });
  return [...steps, field('Avoid', avoid)];
}

/** One line, or nothing. */
export function notCheckedLine({ gaps, notChecked }: Report): Parts | false {
  const reasons = [...gaps, ...notChecked.map(({ reason }) => reason)];
  return reasons.length > 0 && [bold('Not fully checked:'), ` ${reasons.join(' ')}`];
}
