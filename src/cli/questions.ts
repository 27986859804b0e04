import { DEFAULT_SPAN, readTimeline } from '../operations/questions/changes';
import { detailsOf } from '../operations/questions/details';
import { readErrors } from '../operations/questions/errors';
import { choicesFor, partNamed, unitToRead } from '../operations/questions/part';
import { search, unreadSentences } from '../operations/questions/placements';
import { examine } from '../collect/examine';
import { HopError } from '../ports/hop-error';
import { InputError } from '../ports/input-error';
import { fullName } from '../snapshot/model';
import { findModel, findModels } from './find-model';
import { withFleet } from './fleet';
import { findingJson, SCHEMA_VERSION } from './json-report';
import { newCall } from './live-fleet';
import { inertJson, paintFor, print, type Paint } from './terminal';
import { changesText, detailsText, errorsText, placementsText } from './text-answers';

const MODELS_AT_ONCE = 4;

export interface QuestionOptions {
  readonly config?: string;
  readonly format: 'text' | 'json';
}

function answer({ format }: QuestionOptions, json: object, text: (paint: Paint) => string[]): void {
  print(
    format === 'json'
      ? inertJson({ schemaVersion: SCHEMA_VERSION, ...json })
      : text(paintFor(process.stdout)).join('\n'),
  );
}

export function runShow(typed: string, name: string, options: QuestionOptions): Promise<void> {
  return withFleet(options, async (fleet) => {
    const model = await findModel(fleet, typed, undefined);
    const examination = await examine(fleet.sources, model, newCall('interactive'));
    const part = partNamed(examination.snapshot, name);
    if (!part) throw new InputError(choicesFor(examination.snapshot, name, 'any').problem);
    const details = detailsOf(examination, part);
    const { health, facts, findings } = details;
    const json = {
      model: fullName(model),
      kind: part.kind,
      name: part.name,
      health,
      facts,
      findings: findings.map(findingJson),
    };
    answer(options, json, (paint) => detailsText(model, details, paint));
  });
}

export function runLogs(typed: string, name: string, options: QuestionOptions): Promise<void> {
  return withFleet(options, async (fleet) => {
    const [model, call] = [await findModel(fleet, typed, undefined), newCall('interactive')];
    const { models } = fleet.sources;
    const snapshot = { model, status: await models.status(model, call) };
    const unit = unitToRead(snapshot, name);
    if (unit === undefined) throw new InputError(choicesFor(snapshot, name, 'unit').problem);
    const log = await readErrors(models, model, unit, call);
    answer(options, { model: fullName(model), ...log }, (paint) => errorsText(model, log, paint));
  });
}

export function runChanges(typed: string, span: number | undefined, options: QuestionOptions): Promise<void> {
  return withFleet(options, async (fleet) => {
    const model = await findModel(fleet, typed, undefined);
    const timeline = await readTimeline(fleet.sources, model, span ?? DEFAULT_SPAN, newCall('interactive'));
    answer(options, { model: fullName(model), ...timeline }, (paint) => changesText(model, timeline, paint));
  });
}

export function runFind(pattern: string, among: string, options: QuestionOptions): Promise<void> {
  return withFleet(options, async (fleet) => {
    const { models, failures } = await findModels(fleet, among);
    const result = await search(fleet.sources, models, pattern, newCall('background'), { atOnce: MODELS_AT_ONCE });
    const unlisted = failures.map(({ controller, failure }) => ({
      name: controller ?? null,
      reason: new HopError(failure).message,
    }));
    const json = {
      placements: result.placements.map((each) => ({ ...each, model: fullName(each.model) })),
      unread: [...unlisted, ...result.unread.map(({ model, reason }) => ({ name: fullName(model), reason }))],
    };
    const gaps = [...unlisted.map(({ reason }) => reason), ...unreadSentences(result)];
    answer(options, json, (paint) => placementsText(result, gaps, paint));
    if (gaps.length > 0) throw new InputError('Not every model could be searched. The answer says why.');
  });
}
