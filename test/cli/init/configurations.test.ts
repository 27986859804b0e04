import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { format, resolveConfig } from 'prettier';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { botJsonSchema, proxyJsonSchema } from '../../../src/cli/init/configurations';
import { writeSetup } from '../../../src/cli/init/index';
import { botConfigSchema } from '../../../src/config/bot';
import { loadConfig } from '../../../src/config/load';
import { proxyConfigSchema } from '../../../src/config/proxy';
import { scratchFolder } from '../../support/scratch';
import { JUJU_DATA } from '../../support/setup';

async function written() {
  const folder = scratchFolder();
  await writeSetup(folder, { proxyHost: '::1', workspace: 'T01', channel: 'C01' }, { JUJU_DATA });
  return folder;
}

describe('the JSON Schemas', () => {
  it.each([
    ['juju-check.schema.json', botJsonSchema],
    ['proxy.schema.json', proxyJsonSchema],
  ])('has a current schemas/%s; run this file with --update to write it', async (name, generate) => {
    const filepath = join(import.meta.dirname, '../../../schemas', name);
    const text = await format(generate(), { ...(await resolveConfig(filepath)), filepath });
    await expect(text).toMatchFileSnapshot(filepath);
  });

  it.each(['juju-check.yaml', 'proxy/proxy.yaml'])(
    'lets an editor accept %s, and mark an unknown key',
    async (name) => {
      const path = join(await written(), name);
      const text = readFileSync(path, 'utf8');
      const [, schema] = /^# yaml-language-server: \$schema=(.+)/.exec(text);
      const validate = new Ajv({ validateFormats: false }).compile(
        JSON.parse(readFileSync(join(path, '..', schema), 'utf8')),
      );
      expect([validate(parse(text)), validate({ ...parse(text), surprise: 1 })]).toEqual([true, false]);
    },
  );
});

describe('the configurations', () => {
  it('allow no fix and no log in Slack', async () => {
    const folder = await written();
    const { access, proxies } = loadConfig(join(folder, 'juju-check.yaml'), botConfigSchema);
    expect(access).toEqual([{ models: ['*'], look: { channels: ['C01'], users: [], groups: [], everyone: false } }]);
    expect(proxies[0].url).toBe('https://[::1]:8443');
    expect(loadConfig(join(folder, 'proxy/proxy.yaml'), proxyConfigSchema).writes).toEqual({});
  });

  it.each([
    ['juju-check.yaml', botConfigSchema, { access: [{ approval: true, logs: true }], digests: [{ channel: 'C01' }] }],
    [
      'proxy/proxy.yaml',
      proxyConfigSchema,
      { writes: { 'retry-hook': ['stg-*'] }, clusters: [{ name: 'kubernetes' }] },
    ],
  ])('%s is still valid with its examples uncommented', async (name, schema, expected) => {
    const text = readFileSync(join(await written(), name), 'utf8').replace(/^( *)# (?= |[a-z]+:)/gm, '$1');
    const withCa = text.replace(/ca: \S+\.pem/, "ca: '-----BEGIN CERTIFICATE-----'");
    expect(schema.parse(parse(withCa))).toMatchObject(expected);
  });
});
