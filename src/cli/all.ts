import pLimit from 'p-limit';
import { isAlarm, verdicts, type Severity, type Verdict } from '../diagnosis/finding';
import { examine, type Examination, type Sources } from '../collect/examine';
import { HopError } from '../ports/hop-error';
import { InputError } from '../ports/input-error';
import { fullName, type Model } from '../snapshot/model';
import { count, listOf } from '../text/wording';
import { findModels } from './find-model';
import { withFleet } from './fleet';
import { jsonReport, SCHEMA_VERSION } from './json-report';
import { newCall } from './live-fleet';
import { exitCodeFor, type ReportOptions } from './options';
import { prometheusReport } from './prometheus-report';
import { inert, inertJson, paintFor, print, printProgress, type Paint } from './terminal';
import { andMore, headline, verdict } from './text-report';

const MODELS_AT_ONCE = 4;
const MAX_ALARMS_PER_MODEL = 10;

export interface AllOptions extends ReportOptions {
  readonly config?: string;
}

interface Unread {
  /** A model's full name, a controller's, or null for a whole proxy. */
  readonly name: string | null;
  readonly reason: string;
}

interface Survey {
  readonly examinations: Examination[];
  readonly unread: Unread[];
}

function worstFirst(one: Examination, other: Examination): number {
  const amount = ({ diagnosis }: Examination, severity: Severity): number =>
    diagnosis.findings.filter((finding) => finding.severity === severity).length;
  return (
    amount(other, 'critical') - amount(one, 'critical') ||
    amount(other, 'warning') - amount(one, 'warning') ||
    verdicts.indexOf(one.diagnosis.verdict) - verdicts.indexOf(other.diagnosis.verdict)
  );
}

async function survey(sources: Sources, models: readonly Model[]): Promise<Survey> {
  let done = 0;
  const results = await pLimit(MODELS_AT_ONCE).map(models, async (model) => {
    const result = await HopError.caught(examine(sources, model, newCall('background')));
    printProgress(`[${++done}/${models.length}] ${fullName(model)}`);
    return result instanceof HopError ? { name: fullName(model), reason: result.message } : result;
  });
  return {
    examinations: results.filter((result) => 'diagnosis' in result),
    unread: results.filter((result) => 'reason' in result),
  };
}

function modelLines(examination: Examination, paint: Paint): string[] {
  const alarms = examination.diagnosis.findings.filter(isAlarm);
  const shown = alarms.slice(0, MAX_ALARMS_PER_MODEL).map((finding) => headline(finding, paint));
  return [
    verdict(examination, paint),
    ...[...shown, ...andMore(alarms.length - shown.length)].map((text) => `   ${text}`),
  ];
}

function surveyText({ examinations, unread }: Survey, paint: Paint): string {
  const amount = (wanted: Verdict): number =>
    examinations.filter(({ diagnosis }) => diagnosis.verdict === wanted).length;
  const troubled = amount('problems');
  const totals = [
    `${count(examinations.length, 'model')} checked, ${troubled} with problems.`,
    amount('unsettled') > 0 && `${amount('unsettled')} unsettled.`,
    amount('partial') > 0 && `${amount('partial')} checked only in part.`,
    troubled > 0 && 'For causes and fixes, run juju-check model NAME.',
  ];
  return [
    ...examinations.flatMap((examination) => modelLines(examination, paint)),
    ...unread.map(({ name, reason }) => `❔ ${paint('bold', inert(name ?? 'A proxy'))} · not read · ${inert(reason)}`),
    '',
    totals.filter(Boolean).join(' '),
  ].join('\n');
}

function surveyJson({ examinations, unread }: Survey): string {
  const models = examinations.map((each) => ({ name: fullName(each.snapshot.model) ?? null, ...jsonReport(each) }));
  const found = new Set(examinations.map(({ diagnosis }) => diagnosis.verdict));
  if (unread.length > 0) found.add('partial');
  return inertJson({
    schemaVersion: SCHEMA_VERSION,
    verdict: verdicts.find((each) => found.has(each)),
    models,
    unread,
  });
}

export function printed({ examinations, unread }: Survey, { format }: ReportOptions): string {
  const result = { examinations: examinations.toSorted(worstFirst), unread };
  if (format === 'text') return surveyText(result, paintFor(process.stdout));
  if (format === 'json') return surveyJson(result);
  return prometheusReport(
    result.examinations,
    result.unread.map(({ name }) => name ?? 'a proxy'),
  );
}

export function runAll(pattern: string, options: AllOptions): Promise<number> {
  return withFleet(options, async (fleet) => {
    const { models, failures } = await findModels(fleet, pattern);
    const result = await survey(fleet.sources, models);
    for (const { controller, failure } of failures) {
      result.unread.push({ name: controller ?? null, reason: new HopError(failure).message });
    }
    print(printed(result, options));
    if (result.unread.length > 0) {
      throw new InputError(
        `Could not read ${listOf(result.unread.map(({ name }) => name ?? 'a proxy'))}. The report says why.`,
      );
    }
    return exitCodeFor(
      result.examinations.flatMap(({ diagnosis }) => diagnosis.findings),
      options,
    );
  });
}
