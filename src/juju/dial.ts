import { checkServerIdentity, createSecureContext, TLSSocket, type ConnectionOptions } from 'node:tls';
import { WebSocket, type RawData } from 'ws';
import type { HopError } from '../ports/hop-error';
import { dialFailure, timedOut } from './failures';
import type { ControllerConfig } from './controller-config';

/** How long one node has to answer before the next is tried beside it. */
const HEAD_START_MS = 300;

/** A controller's own certificate names this, whatever address it is reached at. */
const CONTROLLER_HOST = 'juju-apiserver';

/** JAAS takes a client that names no version for 3.6, and refuses it every model on Juju 4. */
const JAAS_HEADERS = { 'X-Juju-ClientVersion': '4.0.15' };

/** Opens a websocket to one of a controller's nodes. It comes paused, so that no message is missed: resume it. */
export type Dial = (path: string, headers?: Record<string, string>) => Promise<WebSocket>;

interface Opened {
  readonly address: string;
  readonly socket: WebSocket;
}

/** The JSON in a message, or `undefined` if it holds none. */
export function jsonOf(data: RawData): unknown {
  try {
    return Buffer.isBuffer(data) ? JSON.parse(data.toString()) : undefined;
  } catch {
    return undefined;
  }
}

function firstToOpen(
  config: ControllerConfig,
  addresses: readonly string[],
  open: (address: string) => WebSocket,
): Promise<Opened> {
  return new Promise((resolve, reject) => {
    const waiting = [...addresses];
    const trying = new Set<WebSocket>();
    const failures: HopError[] = [];
    const stagger = setInterval(tryNext, HEAD_START_MS);
    const deadline = setTimeout(() => {
      stop();
      reject(timedOut(config, `at ${config.addresses.join(', ')}`, config.limits.connectMs));
    }, config.limits.connectMs);

    function stop(): void {
      clearInterval(stagger);
      clearTimeout(deadline);
      const losers = [...trying];
      trying.clear();
      for (const socket of losers) socket.terminate();
    }

    function tryNext(): void {
      const address = waiting.shift();
      if (address === undefined) return;
      const socket = open(address);
      trying.add(socket);
      socket.once('open', () => {
        socket.pause();
        trying.delete(socket);
        stop();
        resolve({ address, socket });
      });
      socket.on('error', (error) => {
        if (!trying.delete(socket)) return;
        const failure = dialFailure(config, address, error);
        failures.push(failure);
        tryNext();
        if (trying.size > 0) return;
        stop();
        // A node that answered wrongly tells more than one that is merely down.
        reject(failures.find((each) => each.failure.fault !== 'unreachable') ?? failure);
      });
    }

    tryNext();
  });
}

export function tlsOptions(config: ControllerConfig): object {
  if (!config.ca) return {};
  const secureContext = createSecureContext({ ca: config.ca });
  if ('user' in config) return { secureContext, servername: CONTROLLER_HOST } satisfies ConnectionOptions;
  // JAAS's certificate names its own host, and an ingress routes by that name. Juju's client takes either.
  return {
    secureContext,
    checkServerIdentity: (host, certificate) =>
      checkServerIdentity(CONTROLLER_HOST, certificate) && checkServerIdentity(host, certificate),
  } satisfies ConnectionOptions;
}

/** `onCertificate` is given what each node presents, in DER. */
export function dialler(config: ControllerConfig, onCertificate?: (certificate: Buffer) => void): Dial {
  const tls = tlsOptions(config);
  let addresses = config.addresses;
  return async (path, given) => {
    const headers = 'user' in config ? given : { ...JAAS_HEADERS, ...given };
    const options = { ...tls, headers, maxPayload: config.limits.replyBytes, perMessageDeflate: false };
    const { address, socket } = await firstToOpen(config, addresses, (to) =>
      new WebSocket(`wss://${to}${path}`, options).once('upgrade', ({ socket: connection }) => {
        if (connection instanceof TLSSocket) onCertificate?.(connection.getPeerCertificate().raw);
      }),
    );
    addresses = [address, ...config.addresses.filter((other) => other !== address)];
    return socket;
  };
}
