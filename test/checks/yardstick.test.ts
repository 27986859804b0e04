import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { refusedAdvice } from '../support/command-lines';
import { examineIncident, incidentsIn, missesOf } from '../support/incidents';

// Faults that were caused on real agents and published charms: see the README beside the recordings.

const fixtures = join(import.meta.dirname, '../fixtures');
const halves = readdirSync(join(fixtures, 'yardstick')).filter((name) => name.endsWith('-half'));

describe.each(halves)('the %s of the yardstick', (half) => {
  const folder = join(fixtures, 'yardstick', half);
  const names = incidentsIn(folder);

  it.each(names)('advises no harm for %s, and only commands that the clients take', async (name) => {
    const { snapshot } = await examineIncident(join(folder, name));

    expect((await missesOf(join(folder, name))).filter((miss) => miss.startsWith('HARMFUL'))).toEqual([]);
    expect(refusedAdvice(snapshot)).toEqual([]);
  });

  // Each known miss is pinned by name, so that a new one fails and a mended one must be struck off, with --update.
  it('is given its true causes, but for the known misses', async () => {
    const misses = await Promise.all(names.map((name) => missesOf(join(folder, name))));
    const missed = names.filter((_, index) => misses[index].length > 0).map((name) => `${name}\n`);

    await expect(missed.join('')).toMatchFileSnapshot(join(fixtures, 'known-misses', `yardstick-${half}.txt`));
  });
});
