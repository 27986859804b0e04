import pLimit from 'p-limit';
import { linkModels } from '../checks/across-models/link';
import { examine, type Examination } from '../collect/examine';
import { HopError } from '../ports/hop-error';
import { fullName } from '../snapshot/model';
import { findModels, notListed } from './find-model';
import { withFleet } from './fleet';
import { newCall, type Fleet } from './live-fleet';
import { exitCodeFor, type ReportOptions } from './options';
import { printFleet, type NotRead } from './print-report';
import { printProgress } from './terminal';

/** Enough to keep busy the calls that one controller is allowed. */
const MODELS_AT_ONCE = 12;

export interface AllOptions extends ReportOptions {
  readonly config?: string;
}

/** Examines every model that fits, and says on standard error how far it is. */
export async function examineAll(
  fleet: Fleet,
  pattern: string,
): Promise<{ examinations: Examination[]; unread: NotRead }> {
  const { models, failures } = await findModels(fleet, pattern);
  let done = 0;
  const results = await pLimit(MODELS_AT_ONCE).map(models, async (model) => {
    const result = await HopError.caught(examine(fleet.sources, model, newCall('background')));
    printProgress(`[${++done}/${models.length}] ${fullName(model)}`);
    return result instanceof HopError ? { name: fullName(model), reason: result.message } : result;
  });
  return {
    examinations: linkModels(results.filter((result) => 'diagnosis' in result)),
    unread: [...results.filter((result) => 'reason' in result), ...failures.map(notListed)],
  };
}

export async function runAll(pattern: string, options: AllOptions): Promise<number> {
  const { examinations, unread } = await withFleet(options, (fleet) => examineAll(fleet, pattern));
  printFleet(examinations, unread, options);
  return exitCodeFor(
    examinations.flatMap(({ diagnosis }) => diagnosis.findings),
    options,
  );
}
