import { isAlarm, type Advice, type Finding, type Severity } from '../diagnosis/finding';
import type { Excerpt } from '../operations/reports/evidence';
import type { Examination } from '../collect/examine';
import { gapsOf, looksCut } from '../operations/reports/gaps';
import { lightOf } from '../operations/reports/lights';
import { unsaidOf } from '../operations/reports/unsaid';
import { groupBy } from '../snapshot/collections';
import { fullName } from '../snapshot/model';
import { count, listOf, shorten } from '../text/wording';
import { inert, type Paint, type Style } from './terminal';

const MAX_EVIDENCE_LINES = 8;
const MAX_LINE_LENGTH = 1000;
const MAX_COMMAND_LENGTH = 2000;
const LABEL_WIDTH = 9;

/** Past this many findings, a report gives the first of each kind in full, and counts the rest. */
const MAX_FINDINGS = 15;
const MAX_NAMED_PER_KIND = 3;
const MAX_COMMANDS = { usually: 100, whenCrowded: 5 };

const styles: Record<Severity, Style> = { critical: 'red', warning: 'yellow', info: 'cyan' };

export type Excerpts = ReadonlyMap<Finding, readonly Excerpt[]>;

function line(text: string): string {
  return inert(shorten(text, MAX_LINE_LENGTH));
}

/** A label, and its lines one under another. They must be inert already. */
export function labelled(label: string, lines: readonly string[], paint: Paint, width = LABEL_WIDTH): string[] {
  return lines.map((text, index) => `  ${index === 0 ? paint('dim', label.padEnd(width)) : ' '.repeat(width)}${text}`);
}

export function verdict({ snapshot, diagnosis }: Examination, paint: Paint): string {
  const { findings, notChecked } = diagnosis;
  const { model, applications } = snapshot.status;
  const alarms = findings.filter(isAlarm);
  const notes = findings.length - alarms.length;
  const units = applications.reduce((sum, application) => sum + application.units.length, 0);
  const size = `${count(applications.length, 'application')} and ${count(units, 'unit')}`;
  const [worst] = alarms;
  const unchecked = listOf([...new Set(notChecked.map(({ check }) => check))], 4);
  const parts = [
    paint('bold', line(fullName(snapshot.model) ?? 'Unnamed model')),
    model.version && `Juju ${line(model.version)}`,
    worst ? paint(styles[worst.severity], count(alarms.length, 'problem')) : `no problems found in ${size}`,
    diagnosis.verdict === 'healthy' && paint('green', 'healthy'),
    diagnosis.verdict === 'unsettled' && paint('yellow', 'unsettled'),
    diagnosis.verdict === 'partial' && paint('bold', 'partial'),
    notes > 0 && count(notes, 'note'),
    looksCut(snapshot) && 'the status looks cut',
    unchecked && `not fully checked: ${unchecked}`,
  ];
  return `${lightOf(diagnosis.verdict, worst?.severity)} ${parts.filter(Boolean).join(' · ')}`;
}

function kindOf({ severity, check }: Finding): string {
  return `[${severity}, ${check}]`;
}

export function headline(finding: Finding, paint: Paint): string {
  return `${paint('bold', line(finding.summary))} ${paint(styles[finding.severity], kindOf(finding))}`;
}

export function andMore(amount: number): string[] {
  return amount > 0 ? [`and ${amount} more, with --format json`] : [];
}

function excerptLines({ title, lines, note }: Excerpt): string[] {
  return [line(`${title}:`), ...(note === undefined ? lines : [note]).map((text) => `  ${line(text)}`)];
}

/** A command is never shortened, since half of one may do something else. */
function adviceLines({ title, commands }: Advice, most: number, paint: Paint): string[] {
  const shown = commands.slice(0, most).filter(({ length }) => length <= MAX_COMMAND_LENGTH);
  const lines = [...shown.map((each) => paint('cyan', inert(each))), ...andMore(commands.length - shown.length)];
  return [line(title), ...lines.map((text) => `  ${text}`)];
}

function findingLines(finding: Finding, excerpts: readonly Excerpt[], mostCommands: number, paint: Paint): string[] {
  const { units, machines, affects, evidence } = unsaidOf(finding);
  const text = (label: string, value: string | undefined): string[] =>
    labelled(label, value ? [line(value)] : [], paint);
  return [
    headline(finding, paint),
    ...text('Impact', finding.impact),
    ...text('Cause', finding.cause),
    ...text('Units', units),
    ...text('Machines', machines),
    ...text('Affects', affects),
    ...labelled(
      'Fix',
      finding.advice.flatMap((advice) => adviceLines(advice, mostCommands, paint)),
      paint,
    ),
    ...text('Avoid', finding.avoid),
    ...labelled(
      'Evidence',
      [
        ...evidence.slice(0, MAX_EVIDENCE_LINES).map(line),
        ...andMore(evidence.length - MAX_EVIDENCE_LINES),
        ...excerpts.flatMap(excerptLines),
      ],
      paint,
    ),
  ];
}

/** The findings to print in full: all of a few, and of many the worst of each kind. */
export function inFull(findings: readonly Finding[]): readonly Finding[] {
  if (findings.length <= MAX_FINDINGS) return findings;
  return [...groupBy(findings, kindOf).values()].map(([first]) => first).slice(0, MAX_FINDINGS);
}

function restLines(rest: readonly Finding[], paint: Paint): string[] {
  if (rest.length === 0) return [];
  const kinds = [...groupBy(rest, kindOf)].flatMap(([kind, alike]) => [
    `  ${alike.length} ${paint(styles[alike[0].severity], kind)}`,
    ...alike.slice(0, MAX_NAMED_PER_KIND).map(({ summary }) => `    ${line(summary)}`),
    ...(alike.length > MAX_NAMED_PER_KIND ? ['    …'] : []),
  ]);
  return [paint('bold', `${count(rest.length, 'more finding')}, each in full with --format json`), ...kinds];
}

function notCheckedLines(examination: Examination, paint: Paint): string[] {
  const lines = [
    ...gapsOf(examination).map(line),
    ...[...groupBy(examination.diagnosis.notChecked, ({ reason }) => reason)].map(
      ([reason, alike]) => `${alike.map(({ check }) => check).join(', ')}: ${line(reason)}`,
    ),
  ];
  return lines.length === 0 ? [] : [paint('bold', 'Not fully checked'), ...lines.map((text) => `  ${text}`)];
}

export function textReport(examination: Examination, paint: Paint, excerpts?: Excerpts): string {
  const { findings } = examination.diagnosis;
  const shown = new Set(inFull(findings));
  const rest = findings.filter((finding) => !shown.has(finding));
  const mostCommands = rest.length > 0 ? MAX_COMMANDS.whenCrowded : MAX_COMMANDS.usually;
  const blocks = [
    [verdict(examination, paint)],
    ...[...shown].map((finding) => findingLines(finding, excerpts?.get(finding) ?? [], mostCommands, paint)),
    restLines(rest, paint),
    notCheckedLines(examination, paint),
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
