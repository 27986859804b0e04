export interface JujuLimits {
  /** To reach one of the addresses, and again to log in. */
  readonly connectMs: number;
  readonly callMs: number;
  /** JAAS closes a socket after 90 seconds without a ping. */
  readonly pingMs: number;
  /** An unused socket is closed after this long. */
  readonly idleMs: number;
  readonly sockets: number;
  readonly replyBytes: number;
}

export const defaultJujuLimits: JujuLimits = {
  connectMs: 8000,
  callMs: 20_000,
  pingMs: 30_000,
  idleMs: 120_000,
  sockets: 32,
  replyBytes: 64 * 1024 * 1024,
};

/** A Juju user, or a JAAS service account. */
export type Credentials =
  { readonly user: string; readonly password: string } | { readonly clientId: string; readonly clientSecret: string };

export type ControllerOptions = Credentials & {
  readonly name: string;
  /** `HOST:PORT` of each node, with a path if it is behind an ingress. */
  readonly addresses: readonly string[];
  /** In PEM. Without it the certificate must come from a public authority. */
  readonly ca?: string;
};

/** A controller as every part of the client sees it. */
export type ControllerConfig = ControllerOptions & { readonly limits: JujuLimits };
