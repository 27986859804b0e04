import { issueCertificate } from '../../src/local/certificate';
import { DAY } from '../../src/text/time';

/** A certificate for `host`, and its authority's, with their lives in days from `now`. */
export function certificateFor(host, now, [from, until], authorityUntil = 3000) {
  const at = (days) => new Date(Date.parse(now) + days * DAY);
  return issueCertificate([host], {
    subject: host,
    notBefore: at(from),
    notAfter: at(until),
    authority: { name: 'Example Root', notAfter: at(authorityUntil) },
  });
}
