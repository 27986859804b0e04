import { isAlarm, type Verdict } from '../diagnosis/finding';
import type { LastTime } from '../operations/incidents/accounts';
import type { NoticeOf } from '../operations/notices';
import { isFor } from '../operations/plans/record';
import type { Report, ShownFinding } from '../operations/reports/report';
import { isMostlySaid } from '../operations/reports/unsaid';
import type { Model } from '../snapshot/model';
import { count, shorten } from '../text/wording';
import {
  asManyAsFit,
  buttons,
  checkButton,
  context,
  divider,
  fields,
  lights,
  message,
  section,
  sizeOf,
  whatChanged,
  type Blocks,
  type ButtonSpec,
  type Message,
} from './blocks';
import { aboutPart } from './details';
import { causeFields, fixFields, heading, headline, notCheckedLine } from './finding';
import { lastTimeNote } from './incidents';
import { bold, joined, moment, person } from './text';
import { runningRow } from './plan';

const MAX_REMARKS = 5;
const MAX_RUNNING = 3;

const verdictWords: Record<Verdict, string> = {
  problems: 'no other problems',
  unsettled: 'unsettled',
  partial: 'no problems found',
  healthy: 'healthy',
};

function verdictOf({ verdict, alarms, partial, cut, snoozed, ignored }: Report): string {
  const hidden = snoozed + ignored;
  return [
    alarms > 0 ? count(alarms, 'problem') : verdictWords[verdict],
    hidden > 0 && `${hidden} hidden`,
    (partial || verdict === 'partial') && 'partial check',
    cut && 'incomplete input',
  ]
    .filter(Boolean)
    .join(' · ');
}

/** What decides a finding's buttons. A fix that is running is not offered again. */
type Offers = Pick<NoticeOf<'report'>, 'logs' | 'running'>;

function findingButtons(
  model: Model,
  finding: ShownFinding,
  { logs = false, running = [] }: Offers,
): (ButtonSpec | false)[] {
  const { uuid } = model;
  const { id, check, application, advice, part, logOf } = finding;
  const remedies = advice
    .flatMap(({ button }) => button ?? [])
    .filter(({ request }) => !running.some((record) => isFor(record, request)));
  return [
    ...remedies.map(({ label, request, premature }): ButtonSpec => {
      const style = remedies.length === 1 && !premature ? 'primary' : undefined;
      return { label, style, click: { do: 'propose', model: uuid, ...request } };
    }),
    { label: 'Evidence', click: { do: 'evidence', model: uuid, check, application, id } },
    part !== undefined && aboutPart(model, 'show', part, 'Details'),
    logs && logOf !== undefined && aboutPart(model, 'logs', logOf, 'Logs'),
    { label: 'Snooze', click: { do: 'snooze', model: uuid, check, application, id } },
  ];
}

export function findingBlocks(
  finding: ShownFinding,
  model: Model | undefined,
  budget: number,
  offers: Offers & { readonly lastTime?: LastTime } = {},
): Blocks {
  // A live model's evidence is a click away, so one line of it is shown, and only if it is news.
  const news = finding.evidence.slice(0, finding.trail?.length ? 0 : 1).filter((line) => !isMostlySaid(line, finding));
  const shown = model ? news : finding.evidence;
  const evidence = shown.map((line) => shorten(line, 240));
  const { moreAdvice = 0 } = finding;
  return asManyAsFit(finding.advice, budget, (advice, omitted) => [
    divider,
    heading(finding),
    fields(...causeFields(finding)),
    evidence.length > 0 && context(joined(evidence, '\n')),
    fields(...fixFields(advice, finding.avoid, 'which the CLI prints')),
    omitted + moreAdvice > 0 && context(`…and ${count(omitted + moreAdvice, 'more step')}, which the CLI prints.`),
    offers.lastTime && lastTimeNote(offers.lastTime),
    model && buttons(...findingButtons(model, finding, offers)),
  ]);
}

function footnotes({ report, askedBy, maintenance, note }: NoticeOf<'report'>): Blocks {
  const notChecked = notCheckedLine(report);
  const gapsMatter = report.partial || report.cut || report.verdict === 'partial';
  const facts = [
    `${count(report.applications, 'application')}, ${count(report.units, 'unit')}`,
    report.snoozed > 0 && `${report.snoozed} snoozed`,
    report.ignored > 0 && `${report.ignored} ignored by the configuration`,
    !report.model && 'from the pasted text alone',
    askedBy !== undefined && ['asked by ', person(askedBy)],
  ];
  return [
    notChecked && (gapsMatter ? section : context)('⚠️ ', notChecked),
    maintenance &&
      context('🚧 In maintenance until ', moment(maintenance.until), `: ${shorten(maintenance.reason, 200)}`),
    note !== undefined && context(note),
    context(joined(facts, ' · ')),
  ];
}

/** In small print, unless they are all that there is to say. */
function remarks({ findings: all, alarms }: Report): Blocks {
  const findings = all.filter((finding) => !isAlarm(finding));
  const shown = findings.slice(0, MAX_REMARKS).map(({ summary }) => `${lights.info} ${shorten(summary, 160)}`);
  const more = findings.length - shown.length;
  return [
    shown.length > 0 && (alarms > 0 ? context : section)(joined([...shown, more > 0 && '…and more remarks.'], '\n')),
  ];
}

export function reportView(notice: NoticeOf<'report'>, budget: number): Message {
  const { report } = notice;
  const { model } = report;
  const alarms = report.findings.filter(isAlarm);
  const title = headline(report, [bold(verdictOf(report))]);
  const top = section(joined([title, ...(notice.running ?? []).slice(0, MAX_RUNNING).map(runningRow)], '\n'));
  const bottom = [...remarks(report), ...footnotes(notice)];
  const room = (budget - sizeOf([top, ...bottom])) * 0.7;

  const blocks = asManyAsFit(alarms, budget, (shown) => {
    const from = report.from + shown.length;
    const left = report.alarms - from;
    const next = alarms.slice(shown.length, shown.length + 3);
    const rest = next.map(({ severity, summary }) => `${lights[severity]} ${shorten(summary, 120)}`);
    return [
      top,
      ...shown.flatMap((finding) =>
        findingBlocks(finding, model, room, { ...notice, lastTime: notice.lastTimes?.get(finding.id) }),
      ),
      alarms.length > 0 && divider,
      left > 0 && section(joined([bold(`${count(left, 'more problem')}:`), ...rest, left > rest.length && '…'], '\n')),
      ...bottom,
      model &&
        buttons(
          left > 0 && { label: 'Show more', click: { do: 'check', model: model.uuid, from } },
          checkButton(model),
          whatChanged(model.uuid),
        ),
    ];
  });
  return message([title, alarms[0] && ` · ${alarms[0].summary}`], blocks);
}
