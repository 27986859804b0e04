import { byName, resolveName } from '../operations/access/resolve-name';
import { HopError } from '../ports/hop-error';
import { InputError } from '../ports/input-error';
import type { Catalogue } from '../ports/models';
import { fullName, type Model } from '../snapshot/model';
import { matchesModel } from '../snapshot/model-pattern';
import { listOf } from '../text/wording';
import type { Fleet } from './live-fleet';

async function wantedName(fleet: Fleet, name: string | undefined, controller: string | undefined): Promise<string> {
  if (name) return controller && !name.includes(':') ? `${controller}:${name}` : name;
  const current = await fleet.currentModel(controller);
  if (current === undefined) throw new InputError('No model is selected. Name one, as in juju-check model NAME.');
  return current;
}

/** As for `juju`, a name with no controller means the current one's model. The others are tried only if it has none. */
async function candidates(fleet: Fleet, name: string): ReturnType<Fleet['list']> {
  const current = name.includes(':') ? undefined : await fleet.currentController();
  if (current === undefined) return fleet.list(name);
  const near = await fleet.list(`${current}:*`);
  // A namesake elsewhere must not stand in for a model whose controller is down.
  const isDecided = near.failures.length > 0 || near.models.some((model) => matchesModel([name], model));
  return isDecided ? near : fleet.list(name);
}

/** With no name, the client's current model. */
export async function findModel(fleet: Fleet, typed: string | undefined, controller?: string): Promise<Model> {
  const name = await wantedName(fleet, typed, controller);
  const { models, failures } = await candidates(fleet, name);
  const resolution = resolveName(name, models);
  if (resolution.kind === 'one') return resolution.model;
  if (resolution.kind === 'several') {
    const choices = listOf(
      resolution.models.map((model) => fullName(model)),
      10,
    );
    throw new InputError(`"${name}" fits several models: ${choices}. Give one in full, or use juju-check all.`);
  }
  const [unlisted] = failures;
  const nearest = resolution.nearest.map((model) => fullName(model)).join(' or ');
  const suggestion = nearest && ` Did you mean ${nearest}?`;
  if (!unlisted) throw new InputError(`There is no model "${name}".${suggestion}`);
  const { problem, next } = unlisted.failure;
  throw new HopError({
    ...unlisted.failure,
    problem: `Cannot find the model "${name}". ${problem}`,
    next: next + suggestion,
  });
}

/** Every model that fits, by name. Throws if there is none. */
export async function findModels(fleet: Fleet, pattern: string): Promise<Catalogue> {
  const { models, failures } = await fleet.list(pattern);
  const fitting = models.filter((model) => matchesModel([pattern], model)).sort(byName);
  if (fitting.length > 0) return { models: fitting, failures };
  throw failures[0] ? new HopError(failures[0].failure) : new InputError(`No model fits "${pattern}".`);
}

/** A controller whose models could not be listed or, with no name, a whole proxy. */
export function notListed({ controller, failure }: Catalogue['failures'][number]): {
  name: string | null;
  reason: string;
} {
  return { name: controller ?? null, reason: new HopError(failure).message };
}
