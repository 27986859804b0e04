import type { Model } from '../../snapshot/model';
import { matchesModel } from '../../snapshot/model-pattern';
import type { AccessRule, People, Settings } from '../settings';

/** What the rules that match one model say together. The strictest wins, and what none allows is denied. */
export interface Policy {
  /** A person must be in every one of these lists. */
  readonly lookers: readonly NonNullable<AccessRule['look']>[];
  readonly fixers: readonly People[];
  readonly approval: boolean;
  readonly logs: boolean;
  readonly sharedChannels: boolean;
}

/** A person who asks in a channel, or a channel that is alerted. */
export interface Viewer {
  readonly channel: string;
  readonly mayLook: (model: Model) => boolean;
}

export function policyOf({ access }: Pick<Settings, 'access'>, model: Model): Policy {
  const rules = access.filter(({ models }) => matchesModel(models, model));
  const allowed = (key: 'logs' | 'sharedChannels'): boolean =>
    rules.some((rule) => rule[key] === true) && !rules.some((rule) => rule[key] === false);
  return {
    lookers: rules.flatMap(({ look }) => look ?? []),
    fixers: rules.flatMap(({ fix }) => fix ?? []),
    approval: rules.some(({ approval }) => approval),
    logs: allowed('logs'),
    sharedChannels: allowed('sharedChannels'),
  };
}

/** Those who may fix a model, as far as the rules tell without opening the groups. */
export function fixersOf({ fixers }: Policy, except?: string): People {
  const couldPassAll = (user: string): boolean =>
    fixers.every(({ users, groups }) => users.includes(user) || groups.length > 0);
  const users = fixers.flatMap((list) => list.users).filter((user) => user !== except && couldPassAll(user));
  const groupsCount = fixers.every(({ groups }) => groups.length > 0);
  return { users: [...new Set(users)], groups: groupsCount ? [...new Set(fixers.flatMap((list) => list.groups))] : [] };
}
