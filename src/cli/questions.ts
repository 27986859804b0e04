import { DEFAULT_SPAN, readTimeline } from '../operations/questions/changes';
import { detailsOf } from '../operations/questions/details';
import { readErrors } from '../operations/questions/errors';
import { choicesFor, partNamed, unitToRead } from '../operations/questions/part';
import { search, unreadSentences } from '../operations/questions/placements';
import { examine } from '../collect/examine';
import { InputError } from '../ports/input-error';
import { fullName, type Model } from '../snapshot/model';
import { changesView } from '../views/changes';
import { detailsView } from '../views/details';
import { errorsView } from '../views/errors';
import { placementsView } from '../views/placements';
import { findModel, findModels, notListed } from './find-model';
import type { Answer } from './answer';
import { findingJson, SCHEMA_VERSION } from './json/report';
import type { changesSchema, findSchema, JsonOf, logsSchema, safeSchema, showSchema } from './json/schemas';
import { newCall, type Fleet } from './live-fleet';
import { readSafety, type Reason } from '../operations/questions/safety';
import { parseChange } from '../safety/planned-change';
import { safetyView } from '../views/safety';

const MODELS_AT_ONCE = 4;

const about = (model: Model): { schemaVersion: typeof SCHEMA_VERSION; model: string } => ({
  schemaVersion: SCHEMA_VERSION,
  model: fullName(model),
});

export async function answerShow(
  fleet: Fleet,
  typed: string,
  name: string,
): Promise<Answer<JsonOf<typeof showSchema>>> {
  const model = await findModel(fleet, typed);
  const examination = await examine(fleet.sources, model, newCall('interactive'));
  const part = partNamed(examination.snapshot, name);
  if (!part) throw new InputError(choicesFor(examination.snapshot, name, 'any').problem);
  const details = detailsOf(examination, part);
  const { health, facts, findings } = details;
  return {
    json: () => ({
      ...about(model),
      kind: part.kind,
      name: part.name,
      health,
      facts,
      findings: findings.map(findingJson),
    }),
    message: () => detailsView({ kind: 'details', model, details, logs: false }, Infinity),
  };
}

export async function answerLogs(
  fleet: Fleet,
  typed: string,
  name: string,
): Promise<Answer<JsonOf<typeof logsSchema>>> {
  const [model, call] = [await findModel(fleet, typed), newCall('interactive')];
  const { models, mayQuoteLog } = fleet.sources;
  if (!mayQuoteLog(model))
    throw new InputError(`The logs of ${fullName(model)} are off, by --no-logs or an access rule.`);
  const snapshot = { model, status: await models.status(model, call) };
  const unit = unitToRead(snapshot, name);
  if (unit === undefined) throw new InputError(choicesFor(snapshot, name, 'unit').problem);
  const log = await readErrors(models, model, unit, call);
  return {
    json: () => ({ ...about(model), ...log }),
    message: () => errorsView({ kind: 'errors', model, ...log }, Infinity),
  };
}

export async function answerChanges(
  fleet: Fleet,
  typed: string,
  span = DEFAULT_SPAN,
): Promise<Answer<JsonOf<typeof changesSchema>>> {
  const model = await findModel(fleet, typed);
  const timeline = await readTimeline(fleet.sources, model, span, newCall('interactive'));
  return {
    json: () => ({ ...about(model), ...timeline }),
    message: () => changesView({ kind: 'changes', model, span, timeline }, Infinity),
  };
}

export async function answerFind(
  fleet: Fleet,
  pattern: string,
  among: string,
): Promise<Answer<JsonOf<typeof findSchema>>> {
  const { models, failures } = await findModels(fleet, among);
  const result = await search(fleet.sources, models, pattern, newCall('background'), { atOnce: MODELS_AT_ONCE });
  const unlisted = failures.map(notListed);
  const gaps = [...unlisted.map(({ reason }) => reason), ...unreadSentences(result)];
  return {
    json: () => ({
      schemaVersion: SCHEMA_VERSION,
      placements: result.placements.map((each) => ({ ...each, model: fullName(each.model) })),
      unread: [...unlisted, ...result.unread.map(({ model, reason }) => ({ name: fullName(model), reason }))],
    }),
    message: () => placementsView({ kind: 'placements', search: result, gaps }, Infinity),
    failure: gaps.length > 0 ? 'Not every model could be searched. The answer says why.' : undefined,
  };
}

/** `words` are those after the model, such as `reboot 0 1`. */
export async function answerSafe(
  fleet: Fleet,
  typed: string,
  words: readonly string[],
): Promise<Answer<JsonOf<typeof safeSchema>>> {
  const planned = parseChange(words);
  if (typeof planned === 'string') throw new InputError(planned);
  const model = await findModel(fleet, typed);
  const around = { list: () => fleet.list('*'), mayLook: () => true, atOnce: MODELS_AT_ONCE };
  const safety = await readSafety(fleet.sources, model, planned, around, newCall('interactive'));
  if ('problem' in safety) throw new InputError(safety.problem);
  const { verdict, reasons, order, notes } = safety;
  const withNames = (all: Reason['dependants']): { model: string; applications: readonly string[] }[] =>
    all.map((each) => ({ ...each, model: fullName(each.model) }));
  const { groups = [], heldBack = [] } = order ?? {};
  return {
    json: () => ({
      ...about(model),
      verdict,
      reasons: reasons.map((reason) => ({
        application: reason.application ?? null,
        model: fullName(reason.model),
        verdict: reason.verdict,
        why: reason.why,
        commands: reason.commands,
        dependants: withNames(reason.dependants),
        possibleDependants: withNames(reason.possibleDependants),
      })),
      order: groups.map(({ targets }) => targets),
      waitFor: groups.map(({ waitFor }) => waitFor),
      verdictInOrder: groups.length > 0 ? order?.verdict : undefined,
      heldBack,
      notes,
    }),
    message: () => safetyView({ kind: 'safety', safety }, Infinity),
    isNo: verdict !== 'safe',
  };
}
