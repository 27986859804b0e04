import { format } from 'prettier';
import { analyse } from 'scslre';
import { knowledge } from 'virtual:knowledge';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { kindOfTemplate } from '../../src/knowledge/advice-kind';
import { knownCharms } from '../../src/knowledge/families';
import { matchLog } from '../../src/knowledge/matcher';
import { readMessage } from '../../src/knowledge/messages';
import {
  familySchema,
  logRulesSchema,
  topicsSchema,
  vocabularySchema,
  wordingSchema,
} from '../../src/knowledge/schema';
import { rulesFileSchema } from '../../src/knowledge/user-rules';
import { snapshot, solo, state } from '../support/snapshots';

const { families, libraries, vocabulary, harmless, logLines, bugs } = knowledge;
const placeholders = 'model application charm unit leader primary newest machine address namespace pod'.split(' ');

const adviceOf = (rule) => [...(rule.advice ?? []), ...(rule.beside ?? []).flatMap(({ advice = [] }) => advice)];
const unratedIn = (rules, ratings = {}) =>
  rules
    .flatMap(adviceOf)
    .flatMap((step) => (step.risk ? [] : (kindOfTemplate(step).actions ?? [])))
    .filter((action) => (ratings[action] ?? 'secret') === 'secret');
const namedIn = (value) => [...JSON.stringify(value).matchAll(/(?<!\$)\{([a-z]+)\}/g)].map(([, name]) => name);

function read(example, more) {
  const model = snapshot([solo('app/0', { workload: state(example.status, example.message) }, more)]);
  return readMessage(model, { application: 'app', state: model.status.applications[0].units[0].workload });
}

function expectSound(rule, matches) {
  const { when, ...rest } = rule;
  expect(matches.map((match) => match?.rule?.id)).toEqual(matches.map(() => rule.id));
  const filled = [...placeholders, ...matches.flatMap((match) => Object.keys(match.captures))];
  expect(namedIn({ ...rest, examples: [], lookAlikes: [] }).filter((name) => !filled.includes(name))).toEqual([]);
  expectLinear(when.message ?? when.log);
}

function expectLinear(pattern) {
  const { reports } = analyse(new RegExp(pattern, 'i'), { reportTypes: { Move: false } });
  expect(reports.filter(({ exponential }) => exponential)).toEqual([]);
}

describe.each(families)('$name', (family) => {
  it.each(family.rules)('reads the examples of $id', (rule) => {
    const charms = family.charms.filter(({ name }) => rule.charms?.includes(name) ?? true);
    expect(charms).not.toEqual([]);
    const matches = charms.flatMap(({ name, tracks, toldBy }) => {
      const more = { charm: name, channel: (rule.tracks ?? tracks)?.[0], endpoints: toldBy && [toldBy] };
      for (const each of rule.lookAlikes ?? []) expect(read(each, more)?.rule).not.toBe(rule);
      return rule.examples.map((example) => read(example, more));
    });
    expectSound(rule, matches);
    expect(rule.source).toBeDefined();
    if (!['fine', 'awaits', 'needs-relation'].includes(rule.means)) expect(rule.cause).toBeDefined();
    if (rule.action) expect(['repair', 'rollout']).toContain(family.actions?.[rule.action.name]);
    const states = [
      'active',
      'lost',
      'other',
      ...[...family.rules, ...libraries].flatMap(({ id, means }) => [id, means]),
    ];
    const named = [
      ...(rule.beside ?? []).map(({ peers }) => peers),
      ...adviceOf(rule).map(({ despite = [] }) => despite),
    ];
    expect(named.flat().filter((name) => !states.includes(name))).toEqual([]);
  });

  it('says of each charm how it bears the loss of a unit, whatever it is related to', () => {
    const fallbacks = family.unitLoss.filter((rule) => !rule.with);
    expect(family.charms.filter(({ name }) => !fallbacks.some(({ charms }) => charms?.includes(name) ?? true))).toEqual(
      [],
    );
    for (const { bears, why, ask } of family.unitLoss) {
      if (bears === 'pauses' || bears === 'unseen') expect(why).toBeDefined();
      if (bears === 'unseen') expect(ask).toBeDefined();
      const actions = (ask ?? []).flatMap((step) => kindOfTemplate(step).actions ?? []);
      expect(actions.filter((action) => family.actions?.[action] !== 'read')).toEqual([]);
    }
  });

  it('advises only actions that it rates, and none that returns a secret', () => {
    const asks = family.unitLoss.map(({ ask }) => ({ advice: ask }));
    const advice = [
      family.cluster ?? {},
      { advice: family.inspect },
      ...asks,
      ...family.rules,
      ...(family.exceptions ?? []),
    ];
    expect(unratedIn(advice, family.actions)).toEqual([]);
  });
});

it.each([...libraries, ...vocabulary])('reads the examples of $id in any charm, and no look-alike', (rule) => {
  const readAny = (example) => read(example, { charm: 'unheard-of' });
  expectSound(rule, rule.examples.map(readAny));
  expect((rule.lookAlikes ?? []).filter((each) => readAny(each)?.rule === rule)).toEqual([]);
  expect(unratedIn([rule], knowledge.actions)).toEqual([]);
});

it.each(Object.entries(knowledge.topics))('finds the topic %s', (topic, { when, examples, lookAlikes = [] }) => {
  const statuses = [...examples, ...lookAlikes];
  expect(statuses.filter((each) => read(each, { charm: 'unheard-of' }).speaksOf(topic))).toEqual(examples);
  for (const { message } of when) expectLinear(message);
});

it.each(harmless)(
  'takes the phrases of $id for no fault, and judges what is left',
  ({ when, examples, lookAlikes }) => {
    const isFault = (example) => (read(example, { charm: 'unheard-of' }).means ?? 'fine') !== 'fine';
    expect(examples.filter((each) => isFault(each) || !new RegExp(when.message, 'i').test(each.message))).toEqual([]);
    expect(lookAlikes.filter((each) => !isFault(each))).toEqual([]);
    expectLinear(when.message);
  },
);

it.each(
  [logLines, bugs, ...families.map((family) => family.exceptions ?? [])].flatMap((rules) =>
    rules.map((rule) => [rule.id, rule, rules]),
  ),
)('finds %s in its examples, and says its cause without their text', (_, rule, rules) => {
  const rivals = rules.filter(({ charms }) => !charms || charms.includes(rule.charms?.[0]));
  expectSound(
    rule,
    rule.examples.map(({ log }) => matchLog(rivals, log)),
  );
  expect(namedIn([rule.cause, rule.impact, rule.avoid]).filter((name) => !placeholders.includes(name))).toEqual([]);
});

it('can tell apart any two charms of one name', () => {
  const keys = knownCharms().flatMap(({ charm }) => (charm.tracks ?? ['']).map((track) => `${charm.name} ${track}`));
  expect(keys).toEqual([...new Set(keys)]);
});

it.each([
  ['charm-family', familySchema],
  ['charm-wording', wordingSchema],
  ['charm-vocabulary', vocabularySchema],
  ['charm-topics', topicsSchema],
  ['log-rules', logRulesSchema],
  ['rules', rulesFileSchema.omit({ file: true })],
])('publishes the JSON Schema %s', async (name, schema) => {
  const json = JSON.stringify(z.toJSONSchema(schema, { io: 'input', reused: 'ref' }));
  await expect(await format(json, { parser: 'json', printWidth: 120 })).toMatchFileSnapshot(
    `../../schemas/${name}.schema.json`,
  );
});
