import { issueCertificate } from '../../local/certificate';
import { DAY } from '../../text/time';
import type { Moment, SimApplication } from './state';
import type { World } from './world';

/** Puts the certificate that an application has issued in its relation data, dated by the simulation's clock. */
export async function publishIssued(world: World, application: SimApplication): Promise<void> {
  if (!application.issued) return;
  const { endpoint, host, notBefore, notAfter } = application.issued;
  const at = (moment: Moment): Date => new Date(world.iso(moment));
  const authority = { name: 'Example Root', notAfter: at(3650 * DAY) };
  const { cert, ca } = await issueCertificate([host], {
    subject: host,
    notBefore: at(notBefore),
    notAfter: at(notAfter),
    authority,
  });
  const certificates = JSON.stringify([{ certificate: cert, ca, chain: [cert, ca] }]);
  application.sends = { ...application.sends, [endpoint]: { application: { certificates } } };
}
