import { chooseModel } from '../app/saved/choose';
import { diagnose } from '../checks/diagnose';
import { defaultThresholds } from '../diagnosis/thresholds';
import { InputError } from '../ports/input-error';
import { printed } from './all';
import { readFiles, type FilesOptions } from './files';
import { jsonReport } from './json-report';
import { exitCodeFor, type ReportOptions } from './options';
import { prometheusReport } from './prometheus-report';
import { readRules, type RuleOptions } from './rules';
import { inertJson, paintFor, print } from './terminal';
import { textReport } from './text-report';

export interface FileOptions extends ReportOptions, FilesOptions, RuleOptions {
  readonly model?: string;
}

export async function runFile(paths: readonly string[], options: FileOptions): Promise<number> {
  const { checks, keep } = await readRules(options.rules);
  const { snapshots, unread } = await readFiles(paths, options, keep);
  const chosen = options.model === undefined ? undefined : chooseModel(options.model, snapshots);
  const all = snapshots.map((snapshot) => ({ snapshot, diagnosis: diagnose(snapshot, defaultThresholds, checks) }));
  const shown = all.filter((_, index) => !chosen || snapshots[index] === chosen);
  const [examination, second] = shown;
  if (!examination || second) print(printed({ examinations: shown, unread: [] }, options));
  else if (options.format === 'json') print(inertJson(jsonReport(examination)));
  else if (options.format === 'prometheus') print(prometheusReport([examination]));
  else print(textReport(examination, paintFor(process.stdout)));
  if (unread.length > 0) throw new InputError(unread.join(' '));
  return exitCodeFor(
    shown.flatMap(({ diagnosis }) => diagnosis.findings),
    options,
  );
}
