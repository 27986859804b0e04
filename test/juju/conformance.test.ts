import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startSimulation } from '../../src/sandbox/simulation';
import { describeJujuReads } from '../conformance/juju';
import { scratchModels, seededModels } from '../conformance/juju-models';
import { replayed } from '../conformance/juju-recording';
import { describeJujuWrites } from '../conformance/juju-writes';
import { versions } from '../sandbox/simulation/wire';
import { realVersions, recordingOf } from '../support/real-juju';

function conforms(start) {
  let target;
  beforeAll(async () => {
    target = await start();
  });
  afterAll(() => target?.close());
  describeJujuReads(() => target);
  describeJujuWrites(() => target);
  return () => target;
}

describe.each(versions)('the simulated Juju %s', (version) => {
  conforms(async () => {
    // With the clock stopped, a write has no effect beyond its record.
    const now = Date.now();
    const controllers = [{ name: 'main', version, models: seededModels() }];
    const simulation = await startSimulation({ controllers, clock: { now: () => now } });
    const { name, addresses, ca, user, password, reader } = simulation.controller('main');
    return {
      options: { name, addresses, ca, user, password },
      reader,
      scratch: scratchModels,
      close: simulation.close,
    };
  });
});

describe.each(realVersions)('the recording of a real Juju %s', (version) => {
  const target = conforms(() => replayed(recordingOf(version)));

  it('has been sent every recorded request, and no other', () => {
    expect(target().unexpected).toEqual([]);
    expect([...target().unsent].map(({ path, request }) => ({ path, request }))).toEqual([]);
  });
});
