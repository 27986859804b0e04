// The changes to the two configurations.
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { botConfigSchema, type BotConfig } from '../../config/bot';
import { proxyConfigSchema } from '../../config/proxy';
import { InputError } from '../../ports/input-error';
import { fullName, type Model } from '../../snapshot/model';
import { matchesModel } from '../../snapshot/model-pattern';
import { listOf } from '../../text/wording';
import type { SetupChange } from '../site/setup-change';
import type { ConfigFile } from '../site/files';
import type { Allowance } from './request';

type Rule = BotConfig['access'][number];

/** A key, and its new value. */
type Setting = readonly [key: readonly (string | number)[], value: unknown];

const union = (...lists: (readonly string[] | undefined)[]): string[] => [
  ...new Set(lists.flatMap((list) => list ?? [])),
];

function settingChange(title: string, file: ConfigFile, settings: readonly Setting[]): SetupChange[] {
  const lines = settings.map(([key, value]) => `${key.join('.')}: ${JSON.stringify(value)}`);
  const apply = (): void => {
    for (const [key, value] of settings) file.set(key, value);
  };
  return settings.length > 0 ? [{ title: `${title}, in ${file.path}`, lines, apply }] : [];
}

export function writesChange(proxy: ConfigFile, request: Allowance): SetupChange[] {
  const { operations, patterns } = request;
  const { shape } = proxyConfigSchema;
  const { writes, actions } = proxy.written(z.object({ writes: shape.writes, actions: shape.actions }));
  if (operations.includes('run-action') && actions.length + request.actions.length === 0) {
    throw new InputError('Name each action that run-action may run, such as --action resume-refresh.');
  }
  const widened = (key: Setting[0], old: readonly string[], more: readonly string[]): Setting[] =>
    more.every((each) => old.includes(each)) ? [] : [[key, union(old, more)]];
  return settingChange('Let the proxy send these operations', proxy, [
    ...operations.flatMap((operation) => widened(['writes', operation], writes[operation] ?? [], patterns)),
    ...widened(['actions'], actions, request.actions),
  ]);
}

function accessOf(bot: ConfigFile): Rule[] {
  return bot.written(z.object({ access: botConfigSchema.shape.access })).access;
}

/** The strictest rule wins, so a new rule could shut out today's fixers, and an old one could shut out the new. */
function refuseClash(others: readonly Rule[], models: readonly Model[], { users, groups }: Allowance): void {
  const clash = others.find(
    ({ fix, models: patterns }) =>
      fix &&
      models.some((model) => matchesModel(patterns, model)) &&
      !isDeepStrictEqual([fix.users.toSorted(), fix.groups.toSorted()], [users.toSorted(), groups.toSorted()]),
  );
  if (!clash) return;
  throw new InputError(
    `The access rule for ${listOf(clash.models)} already says who may fix some of these models, and a person must ` +
      "pass every rule. Leave out --fixer to keep its people, or give that rule's own patterns to add to them.",
  );
}

export function accessChange(bot: ConfigFile, request: Allowance, models: readonly Model[]): SetupChange[] {
  const { patterns, users, groups, approval } = request;
  const rules = accessOf(bot);
  const index = rules.findIndex((rule) => isDeepStrictEqual(rule.models.toSorted(), patterns.toSorted()));
  const rule = rules[index];
  const namesPeople = users.length + groups.length > 0;
  const unattended = models.filter((model) => !rules.some((each) => each.fix && matchesModel(each.models, model)));
  if (!namesPeople && unattended.length > 0) {
    const names = listOf(unattended.map((model) => fullName(model)));
    throw new InputError(`Nobody may fix ${names}. Add --fixer with the Slack id of a person or a user group.`);
  }
  if (namesPeople && !rule?.fix) refuseClash(rules, models, request);

  const fix = { users: union(rule?.fix?.users, users), groups: union(rule?.fix?.groups, groups) };
  const additions = {
    ...(namesPeople && !isDeepStrictEqual(fix, rule?.fix) && { fix }),
    ...(approval && rule?.approval !== true && { approval }),
  };
  const settings: Setting[] = Object.entries(additions).map(([key, value]) => [['access', index, key], value]);
  const asNewRule: Setting[] = [[['access', rules.length], { models: patterns, ...additions }]];
  return settingChange('Say who may fix', bot, rule || settings.length === 0 ? settings : asNewRule);
}
