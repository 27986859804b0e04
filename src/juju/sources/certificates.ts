// Certificates, of which only names and dates are kept. The private keys that can lie beside them are never parsed.
import type { X509Certificate } from 'node:crypto';
import { certificateSchema, type Certificate } from '../../snapshot/relation-data';

/** In a JSON string, its line ends are written as `\n`. */
const PEM = /-----BEGIN CERTIFICATE-----[\w+/=\s\\]{100,20000}-----END CERTIFICATE-----/g;

const MOST_NAMES = 20;

function commonName(distinguished: string | undefined = ''): string {
  return /^CN=(.*)$/m.exec(distinguished)?.[1] ?? distinguished.split('\n', 1).join();
}

export function summaryOf({
  subject,
  issuer,
  subjectAltName = '',
  validFrom,
  validTo,
  ca,
}: X509Certificate): Certificate {
  const names = subjectAltName.split(', ').flatMap((name) => /^(?:DNS|IP Address):(.*)/.exec(name)?.[1] ?? []);
  return certificateSchema.parse({
    subject: commonName(subject),
    issuer: commonName(issuer),
    names: names.slice(0, MOST_NAMES),
    notBefore: new Date(validFrom).toISOString(),
    notAfter: new Date(validTo).toISOString(),
    authority: ca,
  });
}

/** Every distinct certificate in a text, whatever JSON or YAML surrounds it. */
export function certificatesIn(text: string): Certificate[] {
  return [...new Set(text.match(PEM))].flatMap((pem) => {
    try {
      // Most runs meet no certificate, and this module is slow to load.
      const crypto = process.getBuiltinModule('node:crypto');
      return [summaryOf(new crypto.X509Certificate(pem.replace(/\\{1,4}n/g, '\n').replace(/\\{1,4}r/g, '')))];
    } catch {
      // A charm can write anything between the two lines.
      return [];
    }
  });
}
