import { DAY, HOUR } from '../../../text/time';
import { model } from '../builders';
import type { SimModel } from '../state';

/** Every status is good, and only its relation data shows that a certificate is about to end. */
export function billing(daysLeft = 3): SimModel {
  const certificates = 'tls-certificates';
  const sidecar = { kind: 'sidecar', channel: 'latest/stable', certificates: 'signing-requests' } as const;
  const notAfter = daysLeft * DAY + 6 * HOUR;
  return model('billing', {
    owner: 'ops',
    applications: {
      api: { ...sidecar, requires: { certificates }, units: 2 },
      ca: {
        ...sidecar,
        charm: 'ch:amd64/jammy/manual-tls-certificates-108',
        provides: { certificates },
        issued: { endpoint: 'certificates', host: 'billing.example.com', notBefore: notAfter - 365 * DAY, notAfter },
      },
    },
    relations: ['api ca'],
  });
}
