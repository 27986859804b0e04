// Lists the fleet for a survey, and remembers each controller's models for the day when it cannot list them.
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import type { Call, Catalogue } from '../../ports/models';
import type { Key } from '../../ports/store';
import { compareText, groupBy } from '../../snapshot/collections';
import { modelSchema, type Model } from '../../snapshot/model';
import { DAY } from '../../text/time';
import type { Bot } from '../bot';
import { Records } from '../storage/records';
import { failureHiding, type ListFailure, type ListOutcome } from './failures';

/** After this long, a controller that lists no models is taken to have none. */
const EMPTY_DAYS = 7;

/** Keeps a controller's models within one stored item. */
const MAX_REMEMBERED = 1500;

const knownSchema = z.object({
  controller: z.string(),
  models: z.array(modelSchema),
  /** Since when it has listed none of them, with no error. */
  emptySince: z.number().optional(),
});

type KnownModels = z.infer<typeof knownSchema>;

const KNOWN_MODELS = 'known-models';

const knownModels = new Records(knownSchema);

const keyOf = ({ controller }: KnownModels): Key => ({ partition: KNOWN_MODELS, sort: controller });

export interface Listing extends ListOutcome {
  readonly models: readonly Model[];
  /** Models of an earlier listing that one of the `failures` hides. */
  readonly unlisted: readonly Model[];
}

export function listFailuresOf({ failures }: Pick<Catalogue, 'failures'>): ListFailure[] {
  return failures.map(({ controller, failure }) => ({ controller, reason: failure.problem }));
}

/** Models are destroyed one by one, so the loss of a last one is no surprise. Several at once are lost grants. */
function stillExpected(known: KnownModels, now: number): KnownModels[] {
  const { models, emptySince = now } = known;
  return models.length > 1 && now - emptySince < EMPTY_DAYS * DAY ? [{ ...known, emptySince }] : [];
}

function emptyFailure({ controller }: KnownModels): ListFailure {
  const reason = `Controller ${controller} lists none of its models. The proxy's Juju user may have lost its grants.`;
  return { controller, reason };
}

async function remember({ store }: Bot, before: readonly KnownModels[], after: readonly KnownModels[]): Promise<void> {
  const changed = after.filter((each) => !before.some((earlier) => isDeepStrictEqual(earlier, each)));
  const gone = before.filter(({ controller }) => !after.some((each) => each.controller === controller));
  await Promise.all([
    ...changed.map((each) => knownModels.put(store, keyOf(each), each)),
    ...gone.map((each) => store.delete(keyOf(each))),
  ]);
}

export async function listFleet(bot: Bot, call: Call): Promise<Listing> {
  const [catalogue, before] = await Promise.all([bot.models.list(call), knownModels.list(bot.store, KNOWN_MODELS)]);
  const { models } = catalogue;
  const current = [...groupBy(models, ({ controller }) => controller)].map(([controller, own]) => ({
    controller,
    models: own.toSorted((a, b) => compareText(a.uuid, b.uuid)).slice(0, MAX_REMEMBERED),
  }));
  const outcome = { answered: current.map(({ controller }) => controller), failures: listFailuresOf(catalogue) };

  // A model that has migrated is listed by its new controller, and is not missing from the old one.
  const listed = new Set(models.map(({ uuid }) => uuid));
  const silent = before
    .filter(({ controller }) => !outcome.answered.includes(controller))
    .map((known) => ({ ...known, models: known.models.filter(({ uuid }) => !listed.has(uuid)) }));
  const failed = silent.filter((known) => failureHiding(known, outcome));
  const empty = silent
    .filter((known) => !failed.includes(known))
    .flatMap((each) => stillExpected(each, bot.clock.now()));
  await remember(bot, before, [...current, ...failed, ...empty]);
  return {
    models,
    answered: outcome.answered,
    failures: [...outcome.failures, ...empty.map(emptyFailure)],
    unlisted: [...failed, ...empty].flatMap((known) => known.models),
  };
}
