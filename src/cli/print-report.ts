// The answers of `model`, `all` and `file`.
import type { Examination } from '../collect/examine';
import { verdicts } from '../diagnosis/finding';
import { wholeReport, type Excerpts } from '../operations/reports/whole-report';
import { toLook } from '../operations/surveys/alarms';
import type { ModelReading } from '../operations/surveys/readings';
import { tally, type Tally } from '../operations/surveys/tally';
import { InputError } from '../ports/input-error';
import { isKubernetes } from '../snapshot/applications';
import { fullName } from '../snapshot/model';
import { listOf } from '../text/wording';
import { wholeFleetView } from '../views/fleet';
import { wholeReportView, type Wait } from '../views/whole-report';
import { printAnswer, type Answer } from './answer';
import { jsonReport, SCHEMA_VERSION } from './json/report';
import type { fleetSchema, JsonOf, reportSchema } from './json/schemas';
import type { ReportOptions } from './options';
import { prometheusReport } from './prometheus-report';
import { print } from './terminal';

/** What only a live model has. */
interface Extras {
  readonly excerpts?: Excerpts;
  readonly wait?: Wait;
}

export function reportAnswer(
  examination: Examination,
  { excerpts, wait }: Extras = {},
): Answer<JsonOf<typeof reportSchema>> {
  return {
    json: () => ({ ...jsonReport(examination), unsettled: wait?.unsettled }),
    message: () => wholeReportView(wholeReport(examination, excerpts), wait),
  };
}

export function printReport(examination: Examination, { format }: ReportOptions, extras?: Extras): void {
  if (format === 'prometheus') print(prometheusReport([examination]));
  else printAnswer(reportAnswer(examination, extras), format);
}

export type NotRead = JsonOf<typeof fleetSchema>['unread'];

const namesOf = (unread: NotRead): string[] => unread.map(({ name }) => name ?? 'a proxy');

/** A saved status may give no UUID, so a model's place in the list stands for one. */
function readingOf(examination: Examination, place: number): ModelReading {
  const { snapshot, diagnosis } = examination;
  const { controller = '', owner = '', name = 'unnamed' } = snapshot.model;
  return {
    model: { uuid: String(place), controller, owner, name, type: isKubernetes(snapshot) ? 'caas' : 'iaas' },
    reading: {
      look: toLook(examination, { shown: diagnosis.findings, snoozed: [] }, 0),
      verdict: diagnosis.verdict,
      snoozed: 0,
      ignored: 0,
    },
  };
}

function tallyOf(examinations: readonly Examination[], unread: NotRead): Tally {
  const notListed = unread.map(({ name, reason }) => ({
    reason: `${name ?? 'A proxy'} · not read · ${reason}`,
    models: [],
    partly: false,
  }));
  return tally(examinations.map(readingOf), notListed, 0);
}

function fleetJson(examinations: readonly Examination[], unread: NotRead): JsonOf<typeof fleetSchema> {
  const { ailing, heldUp, quiet } = tallyOf(examinations, unread);
  const worstFirst = [...ailing.map(({ model }) => model), ...heldUp, ...verdicts.flatMap((verdict) => quiet[verdict])];
  const models = worstFirst.flatMap((model) => {
    const examination = examinations[Number(model.uuid)];
    return examination ? { name: fullName(examination.snapshot.model) ?? null, ...jsonReport(examination) } : [];
  });
  const found = new Set([...models.map(({ verdict }) => verdict), ...(unread.length > 0 ? ['partial'] : [])]);
  return {
    schemaVersion: SCHEMA_VERSION,
    verdict: verdicts.find((each) => found.has(each)) ?? 'partial',
    models,
    unread,
  };
}

export function fleetAnswer(examinations: readonly Examination[], unread: NotRead): Answer<JsonOf<typeof fleetSchema>> {
  return {
    json: () => fleetJson(examinations, unread),
    message: () => wholeFleetView(tallyOf(examinations, unread)),
    failure: unread.length > 0 ? `Could not read ${listOf(namesOf(unread))}. The report says why.` : undefined,
  };
}

/** Throws once it has printed, if anything was not read. */
export function printFleet(examinations: readonly Examination[], unread: NotRead, { format }: ReportOptions): void {
  const answer = fleetAnswer(examinations, unread);
  if (format === 'prometheus') print(prometheusReport(examinations, namesOf(unread)));
  else printAnswer(answer, format);
  if (answer.failure !== undefined) throw new InputError(answer.failure);
}
