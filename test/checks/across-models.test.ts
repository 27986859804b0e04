import { describe, expect, it } from 'vitest';
import { linkModels } from '../../src/checks/across-models/link';
import { diagnose } from '../../src/checks/diagnose';
import { saying } from '../support/check-table';
import { application, members, relation, snapshot, solo, state } from '../support/snapshots';
import { blocked, inError, waiting } from '../support/troubles';

const SEALED = state('blocked', 'Please unseal Vault', 360);
const named = (name, each, controller = 'east') => ({ ...each, model: { controller, owner: 'admin', name } });
const offer = (name, application, endpoint = 'certificates') => ({
  name,
  application,
  endpoints: [{ name: endpoint, role: 'provider', interface: endpoint }],
});

const pki = (parts = {}, controller?) =>
  named(
    'pki',
    snapshot([solo('vault/0', { workload: SEALED, leader: true }, { channel: '1.16/stable' })], parts),
    controller,
  );
const consumer = (
  name,
  { url = 'admin/pki.authority', status = SEALED, web = waiting('Waiting for certificates', 300) } = {},
) =>
  named(
    name,
    snapshot([solo('web/0', web)], {
      remoteApplications: [{ name: 'ca', url, status }],
      relations: [relation('ca:certificates', 'web:certificates')],
    }),
  );

/** The first finding of each model. */
const linked = (...snapshots) =>
  linkModels(snapshots.map((each) => ({ snapshot: each, diagnosis: diagnose(each) }))).map(
    ({ diagnosis }) => diagnosis.findings[0],
  );

describe('an alarm that waits for an offer', () => {
  it("takes the offering model's cause and fix, and is named there", () => {
    const [portal, wiki, vault] = linked(consumer('portal'), consumer('wiki'), pki());
    expect(portal).toMatchObject({
      causedIn: { model: 'east:admin/pki', id: vault.id },
      cause: saying(/^ca is an offer of vault in east:admin\/pki \(vault\/0 is sealed\)\. /),
    });
    expect(portal.advice.map(({ commands }) => commands)).toEqual(vault.advice.map(({ commands }) => commands));
    expect(wiki.causedIn).toEqual(portal.causedIn);
    expect(vault.dependants).toEqual([
      { model: 'east:admin/portal', applications: ['web'] },
      { model: 'east:admin/wiki', applications: ['web'] },
    ]);
  });

  it("has none of the other model's buttons", () => {
    const failed = named('pki', snapshot([solo('authority/0', inError('hook failed: "install"'))]));
    const [portal, own] = linked(consumer('portal', { status: state('error', 'hook failed: "install"') }), failed);
    expect(own.advice.some(({ button }) => button)).toBe(true);
    expect(portal.causedIn).toBeDefined();
    expect(portal.advice.some(({ button }) => button)).toBe(false);
  });

  it('is followed through an offer that reads active to a leader that is out, but not to a follower', () => {
    const portal = consumer('portal', { status: state('active') });
    const withSick = (units) => named('pki', snapshot([members('authority', units, { status: state('active') })]));
    expect(linked(portal, withSick([blocked('Disk is full'), {}]))[0]).toMatchObject({
      check: 'long-wait',
      causedIn: {},
    });
    const [alone] = linked(portal, withSick([{}, blocked('Disk is full')]));
    expect(alone).toMatchObject({ cause: saying('ca, an offer in east:admin/pki that reads active') });
    expect(alone.causedIn).toBeUndefined();
  });

  it('says that the offered application has no units', () => {
    const portal = consumer('portal', { status: state('unknown') });
    const empty = named('pki', snapshot([application('vault')], { offers: [offer('authority', 'vault')] }));
    expect(linked(portal, empty)[0].cause).toBe('ca is an offer of vault in east:admin/pki, and vault has no units.');
  });

  it('is followed down a chain to its root', () => {
    const status = state('waiting', 'Waiting for certificates', 300);
    const [shop, , vault] = linked(consumer('shop', { url: 'admin/portal.web', status }), consumer('portal'), pki());
    expect(shop).toMatchObject({
      causedIn: { id: vault.id },
      cause: saying('held up by a fault in east:admin/pki (vault: vault/0 is sealed)'),
    });
    expect(vault.dependants).toHaveLength(2);
  });

  it('stays an alarm where two models wait for each other', () => {
    const status = state('waiting', 'Waiting for certificates', 300);
    const both = linked(consumer('a', { url: 'admin/b.web', status }), consumer('b', { url: 'admin/a.web', status }));
    expect(both.map(({ causedIn }) => causedIn)).toEqual([undefined, undefined]);
  });

  it.each([
    [
      "a controller's name that only its consumer knows",
      'prod:admin/pki.authority',
      [pki({}, 'west')],
      'west:admin/pki',
    ],
    ['no controller, between namesakes', 'admin/pki.authority', [pki({}, 'west'), pki()], 'east:admin/pki'],
    ['a controller, between namesakes', 'west:admin/pki.authority', [pki({}, 'west'), pki()], 'west:admin/pki'],
    ['an unknown controller, between namesakes', 'prod:admin/pki.authority', [pki({}, 'west'), pki()], undefined],
    ['no controller, and only a namesake elsewhere', 'admin/pki.authority', [pki({}, 'west')], undefined],
    ['another owner', 'ops/pki.authority', [pki()], undefined],
    [
      'an offer that is known to be of another application',
      'admin/pki.authority',
      [pki({ offers: [offer('authority', 'other')] })],
      undefined,
    ],
  ])('resolves a URL with %s', (_, url, others, model) => {
    expect(linked(consumer('portal', { url }), ...others)[0].causedIn?.model).toBe(model);
  });

  it('is not put down to the application where Juju refuses the permission', () => {
    const refused = consumer('portal', {
      url: 'admin/pki.vault',
      status: state('error', 'cannot discharge: permission denied'),
    });
    expect(linked(refused, pki())[0].causedIn).toBeUndefined();
  });
});

describe('a missing relation', () => {
  const openstack = named(
    'openstack',
    snapshot([solo('cinder/0', blocked('(storage-backend) integration missing', 600), { charm: 'cinder-k8s' })]),
  );
  const machines = (volume, controller?) =>
    named(
      'machines',
      snapshot([volume], { offers: [offer('volumes', 'cinder-volume', 'storage-backend')] }),
      controller,
    );

  it('says that the offer which fits has no units', () => {
    expect(linked(openstack, machines(application('cinder-volume')))[0].cause).toBe(
      'Nothing is related to cinder:storage-backend. east:admin/machines offers cinder-volume:storage-backend as volumes, but cinder-volume has no units.',
    );
  });

  it('gives the commands that consume an offer which works', () => {
    expect(linked(openstack, machines(solo('cinder-volume/0')))[0].advice[0].commands).toEqual([
      'juju consume -m east:admin/openstack admin/machines.volumes',
      'juju relate -m east:admin/openstack cinder:storage-backend volumes:storage-backend',
    ]);
  });

  it("names no offer of another controller's", () => {
    expect(linked(openstack, machines(solo('cinder-volume/0'), 'west'))[0].cause).not.toContain('volumes');
  });
});
