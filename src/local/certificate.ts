import 'reflect-metadata';
import { KeyObject, randomUUID, webcrypto } from 'node:crypto';
import { isIP } from 'node:net';
import * as x509 from '@peculiar/x509';
import { DAY } from '../text/time';

/** All in PEM. */
export interface IssuedCertificate {
  readonly ca: string;
  readonly cert: string;
  readonly key: string;
}

const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

interface Particulars {
  readonly subject: string;
  readonly notBefore: Date;
  readonly notAfter: Date;
  readonly authority: { readonly name: string; readonly notAfter: Date };
}

function lasting(days: number): Particulars {
  const notAfter = new Date(Date.now() + days * DAY);
  return {
    subject: 'juju-check',
    notBefore: new Date(Math.min(Date.now(), +notAfter) - DAY),
    notAfter,
    // OpenSSL tries only the first authority of a name, and a renewal trusts two at once.
    authority: { name: `juju-check CA ${randomUUID()}`, notAfter },
  };
}

/**
 * Issues a server certificate from a new authority whose key is thrown away, so that it can sign nothing else. A number
 * is the days that both last.
 */
export async function issueCertificate(
  hosts: readonly string[],
  given: number | Particulars = 730,
): Promise<IssuedCertificate> {
  const { subject, notBefore, notAfter, authority } = typeof given === 'number' ? lasting(given) : given;
  const newKeys = (): Promise<webcrypto.CryptoKeyPair> =>
    webcrypto.subtle.generateKey(algorithm, true, ['sign', 'verify']);
  const [caKeys, keys] = await Promise.all([newKeys(), newKeys()]);
  const shared = { notBefore, signingAlgorithm: algorithm };
  const ca = await x509.X509CertificateGenerator.createSelfSigned({
    ...shared,
    name: `CN=${authority.name}`,
    notAfter: authority.notAfter,
    keys: caKeys,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
    ],
  });
  const cert = await x509.X509CertificateGenerator.create({
    ...shared,
    subject: `CN=${subject}`,
    notAfter,
    issuer: ca.subject,
    publicKey: keys.publicKey,
    signingKey: caKeys.privateKey,
    extensions: [
      new x509.SubjectAlternativeNameExtension(hosts.map((value) => ({ type: isIP(value) ? 'ip' : 'dns', value }))),
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
    ],
  });
  const key = KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' }).toString();
  return { ca: `${ca.toString('pem')}\n`, cert: `${cert.toString('pem')}\n`, key };
}
