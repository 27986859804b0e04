import { followOffers } from '../collect/follow-offers';
import { isAlarm } from '../diagnosis/finding';
import { fetchEvidence } from '../operations/reports/evidence';
import { inFull, type Excerpts } from '../operations/reports/whole-report';
import { examine, type Examination, type Sources } from '../collect/examine';
import { InputError } from '../ports/input-error';
import type { Model } from '../snapshot/model';
import { findModel } from './find-model';
import { withFleet } from './fleet';
import { newCall } from './live-fleet';
import { exitCodeFor, exitCodes, type ReportOptions } from './options';
import { printReport } from './print-report';
import { waitToSettle, type WaitOptions } from './wait';

const MAX_FINDINGS_WITH_LOGS = 5;
const LOGS_TIMEOUT_MS = 20_000;

export interface ModelOptions extends ReportOptions, WaitOptions {
  readonly config?: string;
  readonly model?: string;
  readonly controller?: string;
  /** In milliseconds. */
  readonly wait?: number;
}

async function fetchExcerpts(sources: Sources, model: Model, { snapshot, diagnosis }: Examination): Promise<Excerpts> {
  const call = { ...newCall('interactive'), signal: AbortSignal.timeout(LOGS_TIMEOUT_MS) };
  const findings = inFull(diagnosis.findings).filter((finding) => isAlarm(finding) && finding.lookups.length > 0);
  const entries = findings
    .slice(0, MAX_FINDINGS_WITH_LOGS)
    .map(async (finding) => [finding, await fetchEvidence(sources, { model, snapshot }, finding, call)] as const);
  return new Map(await Promise.all(entries));
}

async function report(sources: Sources, model: Model, options: ModelOptions): Promise<number> {
  const { examination: own, wait } =
    options.wait === undefined
      ? { examination: await examine(sources, model, newCall('interactive')), wait: undefined }
      : await waitToSettle(sources, model, options.wait, options);
  const examination = await followOffers(sources, own, newCall('interactive'));
  const isForPeople = options.format === 'text' || options.format === 'markdown';
  printReport(examination, options, {
    excerpts: isForPeople ? await fetchExcerpts(sources, model, examination) : undefined,
    wait,
  });
  if (wait) return wait.unsettled.length > 0 ? exitCodes.failed : exitCodes.passed;
  return exitCodeFor(examination.diagnosis.findings, options);
}

export function runModel(name: string | undefined, options: ModelOptions): Promise<number> {
  if (name !== undefined && options.model !== undefined && name !== options.model) {
    throw new InputError(`Give one model, not both "${name}" and "${options.model}".`);
  }
  if (options.wait === undefined && (options.failFast ?? options.application ?? options.expect)) {
    throw new InputError('--fail-fast, --application and --expect say what to wait for. Add --wait, as in --wait 10m.');
  }
  return withFleet(options, async (fleet) => {
    const model = await findModel(fleet, name ?? options.model ?? process.env.JUJU_MODEL, options.controller);
    return report(fleet.sources, model, options);
  });
}
