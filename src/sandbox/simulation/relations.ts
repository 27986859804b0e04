import type { Moment, RelationEnd, SimApplication, SimModel, SimRelation } from './state';

/** The requirer comes first, as in Juju. */
export function relationKey(ends: readonly RelationEnd[]): string {
  return ends
    .toSorted((one, other) => other.endpoint.role.localeCompare(one.endpoint.role))
    .map(({ application, endpoint }) => `${application}:${endpoint.name}`)
    .join(' ');
}

export function findRelation(model: SimModel, ends: readonly RelationEnd[]): SimRelation | undefined {
  return model.relations.find((relation) => relationKey(relation.ends) === relationKey(ends));
}

/** Every charm provides this without declaring it. */
const jujuInfo = { name: 'juju-info', role: 'provider', interface: 'juju-info' } as const;

function endsOf(application: SimApplication, name: string | undefined): RelationEnd[] {
  return [...application.endpoints, jujuInfo]
    .filter((endpoint) => endpoint.role !== 'peer' && (name === undefined || endpoint.name === name))
    .map((endpoint) => ({ application: application.name, endpoint }));
}

/** Why two names do not give one relation. */
export class NoRelation extends Error {
  constructor(
    message: string,
    readonly code = '',
  ) {
    super(message);
  }
}

function candidates(model: SimModel, given: string): RelationEnd[] {
  const [name, endpoint] = given.split(':');
  const application = model.applications.find((each) => each.name === name);
  if (!application) throw new NoRelation(`application "${name ?? ''}" not found`, 'not found');
  const ends = endsOf(application, endpoint);
  if (endpoint !== undefined && ends.length === 0) {
    throw new NoRelation(`application "${application.name}" has no "${endpoint}" relation`);
  }
  return ends;
}

/** Turns two of `APPLICATION[:ENDPOINT]` into the one pair of endpoints that fits. */
export function inferEnds(model: SimModel, names: readonly string[]): RelationEnd[] {
  const [ones, others] = names.map((name) => candidates(model, name));
  if (!ones || !others || names.length > 2) throw new NoRelation(`cannot relate ${names.length} endpoints`);
  const fits = (one: RelationEnd, other: RelationEnd): boolean =>
    one.application !== other.application &&
    one.endpoint.interface === other.endpoint.interface &&
    one.endpoint.role !== other.endpoint.role;
  const pairs = ones.flatMap((one) => others.filter((other) => fits(one, other)).map((other) => [one, other]));
  if (!pairs[0]) throw new NoRelation('no relations found');
  if (pairs.length === 1) return pairs[0];
  const keys = pairs.map((pair) => `"${relationKey(pair)}"`).join('; ');
  throw new NoRelation(`ambiguous relation: "${names.join(' ')}" could refer to ${keys}`);
}

export function addRelation(model: SimModel, ends: RelationEnd[], value: string, since: Moment): SimRelation {
  const relation = { id: (model.relations.at(-1)?.id ?? -1) + 1, ends, status: { value, message: '', since } };
  model.relations.push(relation);
  return relation;
}
