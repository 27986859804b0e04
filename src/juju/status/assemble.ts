import * as z from 'zod';
import { fastestFor, parseShape } from '../../input/shape';
import { later } from '../../input/time';
import type { Application, Machine, Relation, Offer, State, Status, Unit } from '../../snapshot/status';
import { statusSchema } from '../../snapshot/status';
import { timeBetween } from '../../snapshot/times';
import { applicationOf } from '../../snapshot/units';
import { isJuju4 } from '../../snapshot/version';
import { MINUTE } from '../../text/time';

/** Juju 4 works out a model's status whenever it is asked, and dates it then. Only an earlier date would tell anything. */
function withoutFalseDate({ model, takenAt }: Status): Status['model'] {
  const isEarlier = timeBetween(model.status?.since, takenAt) > MINUTE;
  if (!model.status || isEarlier || !isJuju4(model)) return model;
  return { ...model, status: { ...model.status, since: undefined } };
}

/** With its messages masked. Throws an `InputError` for a name that Juju does not allow. */
export function checkedStatus(status: Status): Status {
  const size = status.applications.reduce((sum, { units }) => sum + units.length, status.relations?.length ?? 0);
  return parseShape(fastestFor(statusSchema, size), { ...status, model: withoutFalseDate(status) }, 'the status');
}

/** Go writes an empty string for what it does not have. */
export function given(text: string | null | undefined): string | undefined {
  return text === '' || text === null ? undefined : text;
}

/** One of Juju's keywords. In a file that was edited, `Blocked` or `Dying` must not pass for a new and harmless one. */
export function plainWord(word: string | null | undefined): string {
  if (!word) return '';
  return /^[a-z]*$/.test(word) ? word : word.normalize('NFKC').trim().toLowerCase().replace(/\.$/, '');
}

export function blankState(): State {
  return { value: '', message: '' };
}

/** What stands for a state that the controller failed to read. It must not pass for a healthy one. */
export function unreadableState(reason: string): State {
  return { value: 'error', message: `Juju could not read this status: ${reason}` };
}

/** Juju writes `pending` for a machine that has no instance. */
export function toInstanceId(id: string | null | undefined): string | undefined {
  return id === 'pending' ? undefined : given(id);
}

export function toLife(word: string | null | undefined): NonNullable<Unit['life']> {
  const life = plainWord(word);
  return life === 'dying' || life === 'dead' ? life : 'alive';
}

export function toModelType(word: string | null | undefined): Status['model']['type'] {
  const type = plainWord(word);
  return type === 'iaas' || type === 'caas' ? type : undefined;
}

export function isCharmUrl(charm: string): boolean {
  return /^(?:cs|ch|local):/.test(charm);
}

export const placementShape = {
  series: z.string().nullish(),
  base: z.object({ name: z.string().nullish(), channel: z.string().nullish() }).nullish().catch(undefined),
  hardware: z.string().nullish(),
};

export function toPlacement({
  series,
  base,
  hardware,
}: z.infer<z.ZodObject<typeof placementShape>>): Pick<Machine, 'base' | 'zone'> {
  const [release] = base?.channel?.split('/') ?? [];
  return {
    base: release ? `${base?.name ?? ''}@${release}` : given(series),
    zone: /\bavailability-zone=(\S{1,100})/.exec(hardware ?? '')?.[1],
  };
}

/** `cs:~owner/series/name-12` gives `name`. */
export function charmName(charm: string): string {
  return isCharmUrl(charm) ? (charm.split(/[:/]/).at(-1) ?? charm).replace(/-\d+$/, '') : charm;
}

export function charmRevision(charm: string): number | undefined {
  const revision = isCharmUrl(charm) ? /-(\d{1,9})$/.exec(charm)?.[1] : undefined;
  return revision === undefined ? undefined : Number(revision);
}

/** The binding with no name is the default space, not an endpoint. */
export function endpointNames(bindings: object | null | undefined): string[] | undefined {
  return bindings ? Object.keys(bindings).filter((name) => name !== '') : undefined;
}

/** As the table shows it: a machine whose LXD profile could not be applied is in error. */
export function machineAgent(agent: State, modification: State): State {
  return agent.value === 'started' && modification.value === 'error' ? modification : agent;
}

/** Gives each unit to its own application, adding any application that a filter or a paste left out. */
export function withUnits(applications: readonly Application[], units: readonly Unit[]): Application[] {
  const byName = new Map(applications.map((application) => [application.name, application]));
  for (const unit of units) {
    const name = applicationOf(unit.name);
    const application = byName.get(name);
    if (application) application.units.push(unit);
    else byName.set(name, { name, status: blankState(), units: [unit] });
  }
  return [...byName.values()];
}

export function newestChange(
  model: State | undefined,
  applications: Application[],
  machines: Machine[],
): string | undefined {
  let latest = model?.since;
  for (const { status, units } of applications) {
    latest = units.reduce(
      (time, unit) => later(later(time, unit.workload.since), unit.agent.since),
      later(latest, status.since),
    );
  }
  return machines.reduce((time, { agent, instance }) => later(later(time, agent.since), instance?.since), latest);
}

export function toRole(word: string | null | undefined): Relation['endpoints'][number]['role'] {
  const role = plainWord(word);
  return role === 'provider' || role === 'requirer' || role === 'peer' ? role : undefined;
}

export function remoteEndpoints(
  endpoints: readonly { name: string; role?: string | null; interface?: string | null }[],
): Offer['endpoints'] {
  return endpoints.flatMap((endpoint) => {
    const role = toRole(endpoint.role);
    return role ? [{ name: endpoint.name, role, interface: endpoint.interface ?? '' }] : [];
  });
}

type NamedEndpoints = Record<string, { role?: string | null; interface?: string | null }>;

export function offerOf(name: string, application: string, endpoints: NamedEndpoints | null | undefined): Offer {
  const named = Object.entries(endpoints ?? {}).map(([key, endpoint]) => ({ ...endpoint, name: key }));
  return { name, application, endpoints: remoteEndpoints(named) };
}

/** Juju shows offers only to a model's admins, and gives anyone else an empty list with no error. */
export function knownOffers(offers: Offer[]): Offer[] | undefined {
  return offers.length > 0 ? offers : undefined;
}

/** In a status that an admin asked for, no offers means that there are none. */
export function asReadWith(access: string | undefined, status: Status): Status {
  return access === 'admin' ? { ...status, offers: status.offers ?? [] } : status;
}
