// Relation data as a unit sees it. Its values go no further than this file.
import * as z from 'zod';
import { isRecord, parseShape } from '../../input/shape';
import type { Evidence } from '../../snapshot/evidence';
import { endpointName, namePatterns, unitName } from '../../snapshot/fields';
import { fullName } from '../../snapshot/model';
import type { Certificate, RelationData } from '../../snapshot/relation-data';
import { applicationOf, unitTag } from '../../snapshot/units';
import { isAtLeast, isJuju4 } from '../../snapshot/version';
import { maskSecrets } from '../../text/mask';
import { certificatesIn } from './certificates';
import { errorSchema } from '../replies';
import { firstRefusal, json, namesIn, type SourceReader } from './reader';
import { documentIn, openingOf } from './saved-output';

/** Juju sets these for every unit, so they say nothing of what its charm has sent. */
const ADDRESSES = new Set(['egress-subnets', 'ingress-address', 'private-address']);

const MOST_KEYS = 100;

const SECRET = /\bsecret:(?:\/\/[\da-f-]{36}\/)?([\da-v]{20})\b/g;

/** Some charms make a key of a name or an id. One that is long or odd could as well be a secret. */
const PLAIN_KEY = /^[\w./:-]{1,80}$/;

/** An authority keeps a revoked certificate in its list, with a flag. */
function withoutRevoked(value: string): string {
  if (!value.includes('"revoked"')) return value;
  try {
    const entries: unknown = JSON.parse(value);
    return Array.isArray(entries) ? JSON.stringify(entries.filter((each) => !isRecord(each) || !each.revoked)) : value;
  } catch {
    return value;
  }
}

/** A reactive authority writes each unit's certificates under keys such as `app_0.server.cert`. */
function certificatesUnder(key: string, value: string): Certificate[] {
  const [, application, number = ''] = /^([a-z][\w-]{0,200})_(\d{1,9})\./.exec(key) ?? [];
  const unit = application && `${application.replaceAll('_', '-')}/${number}`;
  return certificatesIn(withoutRevoked(value)).map((each) => (each.authority ? each : { ...each, unit }));
}

const bagSchema = z
  .record(z.string(), z.unknown())
  .nullish()
  .transform((bag) => {
    const entries = Object.entries(bag ?? {})
      .filter(([key]) => !ADDRESSES.has(key))
      .map(([key, value]) => ({ key, value: typeof value === 'string' ? value : '' }));
    return {
      keys: entries.slice(0, MOST_KEYS).map(({ key }) => (PLAIN_KEY.test(key) ? maskSecrets(key) : '[masked]')),
      secrets: entries.flatMap(({ value }) => Array.from(value.matchAll(SECRET), ([, id = '']) => id)),
      certificates: entries.flatMap(({ key, value }) => certificatesUnder(key, value)),
    };
  });

type Bag = z.infer<typeof bagSchema>;

/** One relation, as one unit sees it. */
interface View {
  readonly id?: number;
  readonly endpoint: string;
  readonly farEndpoint: string;
  readonly applicationBag: Bag;
  readonly farUnits: readonly { name: string; inScope: boolean; bag: Bag }[];
}

const ends = { 'relation-id': z.number().optional(), endpoint: endpointName, 'related-endpoint': endpointName };

const wireViewSchema = z
  .object({
    ...ends,
    ApplicationData: bagSchema,
    'unit-relation-data': z.record(z.string(), z.object({ InScope: z.boolean(), UnitData: bagSchema })).nullish(),
  })
  .transform((view): View => ({
    id: view['relation-id'],
    endpoint: view.endpoint,
    farEndpoint: view['related-endpoint'],
    applicationBag: view.ApplicationData,
    farUnits: Object.entries(view['unit-relation-data'] ?? {}).map(([name, { InScope, UnitData }]) => ({
      name,
      inScope: InScope,
      bag: UnitData,
    })),
  }));

const printedViewSchema = z
  .object({
    ...ends,
    'application-data': bagSchema,
    'related-units': z.record(z.string(), z.object({ 'in-scope': z.boolean(), data: bagSchema })).nullish(),
  })
  .transform((view): View => ({
    id: view['relation-id'],
    endpoint: view.endpoint,
    farEndpoint: view['related-endpoint'],
    applicationBag: view['application-data'],
    farUnits: Object.entries(view['related-units'] ?? {}).map(([name, unit]) => ({
      name,
      inScope: unit['in-scope'],
      bag: unit.data,
    })),
  }));

const replySchema = z.object({
  results: z.array(
    z.object({
      result: z.object({ 'relation-data': z.array(wireViewSchema).nullish() }).nullish(),
      error: errorSchema.nullish(),
    }),
  ),
});

const outputSchema = z
  .record(unitName, z.object({ 'relation-info': z.array(printedViewSchema).nullish() }))
  .transform((units) => Object.entries(units).map(([unit, info]) => ({ unit, views: info['relation-info'] ?? [] })));

/** Up to 3.6 a unit is shown the far application's data. On 4.0 it is shown its own application's. */
function sentIn(view: View, application: string, showsOwnBag: boolean): RelationData[] {
  const { id, endpoint, farEndpoint, applicationBag } = view;
  const farUnits = view.farUnits.filter(({ name }) => namePatterns.unit.test(name));
  const own = { application, endpoint };
  const far = { application: farUnits[0] && applicationOf(farUnits[0].name), endpoint: farEndpoint };
  const bags = [...farUnits.map(({ bag }) => bag), ...(showsOwnBag ? [] : [applicationBag])];
  const received = {
    id,
    from: far,
    to: own,
    keys: showsOwnBag ? undefined : applicationBag.keys,
    units: farUnits.map(({ name, inScope, bag }) => ({ name, inScope, keys: bag.keys })),
    secrets: bags.flatMap(({ secrets }) => secrets),
    certificates: bags.flatMap(({ certificates }) => certificates),
  };
  return showsOwnBag ? [received, { id, from: own, to: far, units: [], ...applicationBag }] : [received];
}

function evidenceOf(units: z.infer<typeof outputSchema>, version: string | undefined): Evidence {
  const showsOwnBag = isJuju4({ version });
  return {
    relationData: units.flatMap(({ unit, views }) =>
      views.flatMap((view) => sentIn(view, applicationOf(unit), showsOwnBag)),
    ),
  };
}

export const relationData: SourceReader = {
  byApi: ({ model, run }, targets) =>
    run(async (controller) => {
      const version = await controller.version(model);
      if (!isAtLeast(version, '2.8.1')) return { gap: `Juju ${version} does not give relation data.` };
      const units = namesIn(targets, 'unit');
      const params = { entities: units.map((unit) => ({ tag: unitTag(unit) })) };
      const call = { facade: 'Application', request: 'UnitsInfo', params, reply: replySchema } as const;
      const { results } = await controller.ask(model, call);
      const seen = units.map((unit, index) => ({ unit, views: results[index]?.result?.['relation-data'] ?? [] }));
      return { ...evidenceOf(seen, version), gap: firstRefusal('relation data', units, results) };
    }),

  async byClient({ model, ask, version }, targets) {
    const words = ['show-unit', '-m', fullName(model), '--format=json', ...namesIn(targets, 'unit')];
    return evidenceOf(await ask(words, json(outputSchema)), version);
  },

  saved: {
    name: 'juju show-unit',
    sign: /\/\d{1,9}["”]?:/,
    recognises: (text) =>
      /^[\w-]+\/\d+:(?:workload-version|machine|address|opened-ports|public-address|charm|relation-info):/.test(
        openingOf(text),
      ),
    read(text) {
      const units = parseShape(outputSchema, documentIn(text), 'the output of juju show-unit');
      return {
        applications: units.map(({ unit }) => applicationOf(unit)),
        evidenceFor: ({ model }) => evidenceOf(units, model.version),
      };
    },
  },
};
