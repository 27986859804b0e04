import { createHash, timingSafeEqual } from 'node:crypto';
import type { Role } from '../contract';
import type { ProxyCredentials } from './options';

export interface Caller {
  readonly role: Role;
  /** The start of the token's SHA-256, which names it in the log without giving it away. */
  readonly token: string;
}

const digestOf = (token: string): Buffer => createHash('sha256').update(token).digest();

/** Gives a function that tells who sent an `Authorization` header, if anyone known. */
export function recogniser(tokens: ProxyCredentials['tokens']): (header: string | undefined) => Caller | undefined {
  const roles = ['read', 'write'] as const;
  const known = roles.flatMap((role) => (tokens[role] ?? []).map((token) => ({ role, digest: digestOf(token) })));
  return (header) => {
    const offered = /^Bearer (\S+)$/i.exec(header ?? '')?.[1];
    if (offered === undefined) return undefined;
    // Digests have one length, and every one is compared, so the time taken tells nothing.
    const digest = digestOf(offered);
    const [match] = known.filter((each) => timingSafeEqual(each.digest, digest));
    return match && { role: match.role, token: digest.toString('hex', 0, 4) };
  };
}
