import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readStatus } from '../../../src/juju/status/read';
import { describeShared, sharedPath } from '../../support/shared';
import { journeys, sharedFacts, tableJourneys, unitsOf } from '../../support/statuses';

describeShared('the corpus of real statuses', 'corpus', () => {
  const read = (name) => readFileSync(sharedPath('corpus', name), 'utf8');
  const entries = Object.entries(JSON.parse(read('expected.json'))).filter(([name]) => !name.includes('.pods.'));

  it.each(entries)('%s has the right name, version and counts', (name, { model, jujuVersion, applications, units }) => {
    const status = readStatus(read(name));
    expect(status.model).toMatchObject({ name: model ?? undefined, version: jujuVersion ?? undefined });
    expect([status.applications.length, unitsOf(status).length]).toEqual([applications, units]);
    expect(status.unitsOmitted).toBeUndefined();
  });

  it.each(entries)('%s reads the same however it was pasted', (name, { format }) => {
    const text = `${read(name).trimEnd()}\n`;
    const status = readStatus(text);
    for (const [how, change] of [...journeys, ...(format === 'tabular' ? tableJourneys : [])]) {
      expect(readStatus(change(text)), how).toEqual(status);
    }
  });

  it.each(['observability-k8s', 'sunbeam-openstack-k8s-3.6'])(
    '%s gives the same facts as JSON and as a table',
    (name) => {
      expect(sharedFacts(readStatus(read(`${name}.txt`)))).toEqual(sharedFacts(readStatus(read(`${name}.json`))));
    },
  );
});
