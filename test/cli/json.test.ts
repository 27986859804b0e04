import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020';
import { format, resolveConfig } from 'prettier';
import { expect, it } from 'vitest';
import * as z from 'zod';
import {
  changesSchema,
  findSchema,
  fleetSchema,
  logsSchema,
  reportSchema,
  safeSchema,
  showSchema,
} from '../../src/cli/json/schemas';
import { clientFleet, oneUnit } from '../support/client-fleet';
import { run } from '../support/program';

const outputs = [
  ['report', reportSchema, ['model', 'shop']],
  ['all', fleetSchema, ['all']],
  ['show', showSchema, ['show', 'shop', 'db']],
  ['logs', logsSchema, ['logs', 'shop', 'db/0']],
  ['changes', changesSchema, ['changes', 'shop']],
  ['safe', safeSchema, ['safe', 'shop', 'upgrade']],
  ['find', findSchema, ['find', 'db']],
];

// As an input, an object may have more keys, which later versions may add.
const published = (schema) => z.toJSONSchema(schema, { io: 'input' });

it.each(outputs)('has a current schemas/output/%s.schema.json; --update writes it', async (name, schema) => {
  const filepath = join(import.meta.dirname, `../../schemas/output/${name}.schema.json`);
  const text = await format(JSON.stringify(published(schema)), { ...(await resolveConfig(filepath)), filepath });
  await expect(text).toMatchFileSnapshot(filepath);
});

it.each(outputs)('prints %s as its schema says, with no key that it lacks', async (_, schema, words) => {
  const fleet = clientFleet({
    '^status -m east:admin/shop ': oneUnit('error', 'hook failed: "install"'),
    '^debug-log ': 'unit-db-0: 2026-03-02 08:00:00 ERROR unit.db/0.juju-log no disk\n',
  });
  const json = JSON.parse((await run([...words, '--format', 'json'], fleet)).stdout);
  expect(new Ajv2020().validate(published(schema), json)).toBe(true);
  expect(schema.parse(json)).toEqual(json);
});
