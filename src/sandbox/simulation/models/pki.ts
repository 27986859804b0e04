import { HOUR, MINUTE } from '../../../text/time';
import { model, range, type UnitSpec } from '../builders';
import { addRelation } from '../relations';
import type { SimModel } from '../state';

const SEALED_AT = -3 * HOUR;
const certificates = { name: 'certificates', interface: 'tls-certificates' };

/** A Vault that offers certificates, and has been sealed since its machines restarted. */
export function pki(): SimModel {
  const sealed: UnitSpec = { workload: ['blocked', 'Please unseal Vault'], since: SEALED_AT };
  return model('pki', {
    type: 'iaas',
    applications: {
      vault: {
        charm: 'ch:amd64/jammy/vault-387',
        channel: '1.16/stable',
        certificates: 'signing-requests',
        provides: { 'vault-pki': certificates.interface },
        peers: { 'vault-peers': 'vault-peer' },
        units: range(0, 2).map(() => sealed),
      },
    },
  });
}

/** It waits for that offer. */
export function portal(): SimModel {
  const waiting: UnitSpec = { workload: ['waiting', 'Waiting for certificates'], since: SEALED_AT + 20 * MINUTE };
  const made = model('portal', {
    type: 'iaas',
    applications: {
      web: {
        charm: 'ch:amd64/jammy/web-12',
        certificates: 'signing-requests',
        requires: { certificates: certificates.interface },
        units: [waiting, waiting],
      },
    },
  });
  const ends = [
    { application: 'web', endpoint: { ...certificates, role: 'requirer' } },
    { application: 'ca', endpoint: { ...certificates, name: 'vault-pki', role: 'provider' } },
  ] as const;
  addRelation(made, [...ends], 'joined', made.createdAt);
  return { ...made, consumes: [{ name: 'ca', model: 'pki', application: 'vault' }] };
}
