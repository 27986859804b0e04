import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, it } from 'vitest';
import { readRecording } from '../conformance/juju-recording';
import { versions } from '../sandbox/simulation/wire';
import { realVersions, recordingOf } from '../support/real-juju';
import { describeShared, sharedPath } from '../support/shared';

/** The replay of these recordings shows that they are what the client sends. */
const requests = realVersions
  .flatMap((version) => readRecording(recordingOf(version)).exchanges)
  .flatMap(({ request }) => (request && request.type !== 'Pinger' ? [request] : []));

function checkerFor(version) {
  // Juju takes a missing key as its zero value, though its schemas call most keys required.
  const { facades, definitions } = JSON.parse(
    readFileSync(sharedPath('juju-api-schemas', `juju-${version}.json`), 'utf8'),
    (key, value) => (key === 'required' && Array.isArray(value) ? undefined : value),
  );
  const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false });
  ajv.addSchema({ definitions }, 'juju');
  return ({ type, request, params }) => {
    // The schemas before 2.9 have no login.
    if (type === 'Admin' && !facades.Admin) return [];
    return ajv.validate(`juju${facades[type].methods[request].Params.$ref}`, params) ? [] : ajv.errors;
  };
}

describeShared("the client's requests, against Juju's schemas", 'juju-api-schemas', () => {
  it.each(versions)('have no key or type that Juju %s would ignore or refuse', (version) => {
    expect(requests.map(({ request }) => request)).toContain('ResolveUnitErrors');
    expect(requests.flatMap(checkerFor(version))).toEqual([]);
  });

  it('would be caught with a misspelt key', () => {
    const misspelt = { type: 'Application', request: 'ResolveUnitErrors', params: { retries: true } };
    expect(checkerFor('4.0.15')(misspelt)).toMatchObject([{ params: { additionalProperty: 'retries' } }]);
  });
});
