import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { incidentsIn, missesOf } from '../support/incidents';
import { missOf } from '../support/messages';
import { describeShared, sharedPath } from '../support/shared';

const fixtures = join(import.meta.dirname, '../fixtures');

const OTHER_NAMESPACES = 'observability-model-will-not-go-after-its-namespace-went';

const namesRootCauses = (folder) =>
  it.each(incidentsIn(folder).filter((name) => name !== OTHER_NAMESPACES))(
    'names the root cause of %s, and advises no harm',
    async (name) => expect(await missesOf(join(folder, name))).toEqual([]),
  );

describeShared('the shared incidents', 'incidents', () => namesRootCauses(sharedPath('incidents')));

describeShared('the shared misreads', 'misreads', () => namesRootCauses(sharedPath('misreads')));

describeShared('the shared causes', 'causes', () => {
  const folder = sharedPath('causes');
  namesRootCauses(folder);

  it('are found with no knowledge of their charms, none harmfully, but for the known misses', async () => {
    const names = incidentsIn(folder);
    const misses = await Promise.all(names.map((name) => missesOf(join(folder, name), { stranger: true })));
    expect(misses.flat().filter((miss) => miss.startsWith('HARMFUL'))).toEqual([]);
    expect(names.filter((_, index) => misses[index].length > 0)).toEqual([
      'hardware-observer-not-related-to-the-agent-beside-it',
      'postgresql-k8s-stuck-after-upgrade-on-a-full-volume',
      'real-active-while-waiting-for-a-relation',
      'real-certificate-signed-by-hand-ends-within-the-hour',
    ]);
  });
});

describe.each(readdirSync(join(fixtures, 'incidents')))('the incidents of %s', (batch) => {
  namesRootCauses(join(fixtures, 'incidents', batch));
});

it("refuses a list of pods that are all in other namespaces, since it may be another cluster's", async () => {
  await expect(missesOf(join(fixtures, 'incidents/batch-5', OTHER_NAMESPACES))).rejects.toThrow('2 namespaces');
});

describe('messages that are shown for six hours', () => {
  const samples = readdirSync(join(fixtures, 'messages')).flatMap((batch) =>
    parse(readFileSync(join(fixtures, 'messages', batch), 'utf8')),
  );

  // Each known miss is pinned by name, so that a new one fails and a mended one must be struck off, with --update.
  it.each([
    ['with-knowledge', {}],
    ['without-knowledge', { stranger: true }],
  ])('are handled %s of their charms, none harmfully, but for the known misses', async (name, options) => {
    const misses = samples.flatMap((sample) => {
      const miss = missOf(sample, options);
      return miss
        ? [
            `${sample.charm}, ${sample.status}, ${sample.message}: ${miss.replace(/^(does not say).*/s, '$1 what to do')}\n`,
          ]
        : [];
    });
    expect(misses.filter((miss) => miss.endsWith('HARMFUL\n'))).toEqual([]);
    await expect(misses.join('')).toMatchFileSnapshot(join(fixtures, 'known-misses', `${name}.txt`));
  });
});
