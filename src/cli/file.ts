import { chooseModel } from '../app/saved/choose';
import { linkModels } from '../checks/across-models/link';
import { diagnose } from '../checks/diagnose';
import { defaultThresholds } from '../diagnosis/thresholds';
import { InputError } from '../ports/input-error';
import { message, section } from '../views/blocks';
import { printMessage } from './answer';
import { readFiles, type FilesOptions } from './files';
import { exitCodeFor, type ReportOptions } from './options';
import { printFleet, printReport } from './print-report';
import { readRules, type RuleOptions } from './rules';
import { print, printProgress } from './terminal';

export interface FileOptions extends ReportOptions, FilesOptions, RuleOptions {
  readonly model?: string;
}

/** What is printed for programs holds nothing but the report. */
function printNote(note: string, { format }: ReportOptions): void {
  if (format !== 'text' && format !== 'markdown') printProgress(note);
  else {
    print('');
    printMessage(message([note], [section(note)]), format);
  }
}

export async function runFile(paths: readonly string[], options: FileOptions): Promise<number> {
  const { checks, keep } = await readRules(options.rules);
  const { snapshots, evidenceOnly, unread, note } = await readFiles(paths, options, keep);
  const chosen = options.model === undefined ? undefined : chooseModel(options.model, snapshots);
  const all = linkModels(
    snapshots.map((snapshot) => ({ snapshot, diagnosis: diagnose(snapshot, defaultThresholds, checks) })),
  );
  const shown = all.filter((_, index) => (chosen ? snapshots[index] === chosen : !evidenceOnly.has(index)));
  const [examination, second] = shown;
  if (!examination || second) printFleet(shown, [], options);
  else printReport(examination, options);
  if (note !== undefined) printNote(note, options);
  if (unread.length > 0) throw new InputError(unread.join(' '));
  return exitCodeFor(
    shown.flatMap(({ diagnosis }) => diagnosis.findings),
    options,
  );
}
