import { describe, expect, it } from 'vitest';
import { certificateExpiry } from '../../src/checks/certificate-expiry';
import { diagnose } from '../../src/checks/diagnose';
import { evidenceReaders, withSavedEvidence } from '../../src/juju/sources';
import { certificatesIn } from '../../src/juju/sources/certificates';
import { certificateFor } from '../support/certificates';
import { describeCheck, saying, whyNotChecked } from '../support/check-table';
import { NOW, relation, snapshot, solo } from '../support/snapshots';

const issued = (life, authorityUntil) => certificateFor('api.example', NOW, life, authorityUntil);

/** A model in which `ca` has sent these to `api`, as `juju show-unit` prints it. */
function holding(charm, { application = {}, unit = {} }, kind = 'tls-certificates') {
  const model = snapshot([solo('api/0'), solo('ca/0', {}, { charm })], {
    relations: [relation('ca:certificates', 'api:certificates', { interface: kind })],
  });
  const view = {
    endpoint: 'certificates',
    'related-endpoint': 'certificates',
    'application-data': application,
    'related-units': { 'ca/0': { 'in-scope': true, data: unit } },
  };
  const text = JSON.stringify({ 'api/0': { machine: '0', 'relation-info': [view] } });
  return withSavedEvidence(model, [evidenceReaders.find((each) => each.recognises(text)).read(text)]);
}

const requested = (...all) => ({
  application: {
    certificates: JSON.stringify(
      all.map(({ cert, ca, revoked }) => ({ certificate: cert, ca, chain: [cert, ca], revoked })),
    ),
  },
});

const reactive = ({ cert, key, ca }, unit = 'api_0') => ({
  unit: { ca, [`${unit}.processed_requests`]: JSON.stringify({ 'api.example': { cert, key } }) },
});

const [ended, lastDays, tenDays, fresh] = await Promise.all(
  [
    [-366, -1],
    [-362, 3],
    [-20, 10],
    [-1, 364],
  ].map((life) => issued(life)),
);
const AUTOMATIC = 'self-signed-certificates';

describeCheck('certificate-expiry', {
  fires: [
    [
      'one that has ended',
      holding(AUTOMATIC, requested(ended)),
      { severity: 'critical', applications: ['api'], summary: saying(/^api: a certificate ended .* ago$/) },
    ],
    [
      'one that its charm should have renewed',
      holding(AUTOMATIC, requested(lastDays)),
      {
        severity: 'warning',
        summary: 'api: a certificate ends in 3 days',
        cause: saying(/“api.example” ends at 2024-06-04 12:00 UTC. It is from ca. Its charm should/),
      },
    ],
    [
      'one that a person must sign',
      holding('manual-tls-certificates', requested(tenDays)),
      { severity: 'warning', cause: saying('provide-certificate'), commands: ['juju actions -m prod ca'] },
    ],
    [
      'one of the reactive interface, from any charm',
      holding('home-made', reactive(tenDays)),
      { cause: saying('only when a person') },
    ],
    [
      'an authority that has ended',
      holding(AUTOMATIC, requested(await issued([-20, 300], -1))),
      { severity: 'critical', cause: saying("authority's certificate “Example Root”") },
    ],
    [
      "the controller's own",
      { ...snapshot(), controllerCertificates: certificatesIn(tenDays.cert) },
      { summary: 'controller: a certificate ends in 10 days' },
    ],
  ],
  silent: [
    ['a short-lived one in mid-life', holding(AUTOMATIC, requested(tenDays))],
    ['one with an hour left of its two', holding(AUTOMATIC, requested(await issued([-1 / 24, 1 / 24])))],
    ['one that a person has 20 days to sign', holding('manual-tls-certificates', requested(await issued([-345, 20])))],
    ['one that was replaced', holding(AUTOMATIC, requested(ended, fresh))],
    ['one that was revoked', holding(AUTOMATIC, requested({ ...ended, revoked: true }))],
    ['one of a unit that is gone', holding('easyrsa', reactive(ended, 'api_7'))],
    ['a copy in another kind of relation', holding('postgresql', requested(ended), 'postgresql_client')],
  ],
});

describe('certificates', () => {
  it('are not checked with no date to go by', () => {
    expect(whyNotChecked(certificateExpiry, { ...holding(AUTOMATIC, requested(ended)), now: undefined })).toContain(
      'no date',
    );
  });

  it('leave the private keys beside them out of the snapshot', () => {
    const held = holding('easyrsa', reactive(tenDays));
    expect(diagnose(held).verdict).toBe('problems');
    expect(JSON.stringify(held)).not.toContain(tenDays.key.split('\n')[1]);
  });
});
