import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/**
 * - `refuse`: the port is closed.
 * - `reset`: the connection is reset a few bytes into the next reply.
 * - `hang`: requests arrive, and no reply comes back.
 * - `trickle`: replies come a byte at a time.
 * - `garbage`: replies are replaced with noise.
 */
export type Fault = 'refuse' | 'reset' | 'hang' | 'trickle' | 'garbage';

export interface Relay {
  /** `127.0.0.1:PORT`, to use in place of the real address. */
  readonly address: string;
  /** How many connections are open, and how many there have been. */
  readonly open: number;
  readonly total: number;
  /** Applies to open connections as well as new ones. */
  inject(fault: Fault): Promise<void>;
  /** Ends the fault, and the connections that it spoiled. */
  heal(): Promise<void>;
  close(): Promise<void>;
}

const TRICKLE_MS = 50;

/** A TCP relay on loopback to a server of the test's own, given as `HOST:PORT` or a URL. TLS passes through it. */
export async function startRelay(target: string): Promise<Relay> {
  const { hostname, port: targetPort } = new URL(target.includes('://') ? target : `tcp://${target}`);
  const clients = new Set<Socket>();
  const spoiled = new Set<Socket>();
  let fault: Fault | undefined;
  let total = 0;

  const server = createServer({ noDelay: true }, (client) => {
    total++;
    clients.add(client);
    const far = connect({ host: hostname, port: Number(targetPort), noDelay: true });
    let held = Buffer.alloc(0);
    const drip = setInterval(() => {
      if (held.length > 0) client.write(held.subarray(0, 1));
      held = held.subarray(1);
    }, TRICKLE_MS);

    client.pipe(far);
    far.on('data', (chunk) => {
      if (fault) spoiled.add(client);
      if (!fault) client.write(chunk);
      if (fault === 'reset') client.write(chunk.subarray(0, 10), () => client.destroyed || client.resetAndDestroy());
      if (fault === 'trickle') held = Buffer.concat([held, chunk]);
      if (fault === 'garbage') client.write('This is not the protocol that you expected.\r\n\r\n');
    });
    far.on('close', () => spoiled.has(client) || client.end());
    far.on('error', () => client.destroy());
    client.on('error', () => client.destroy());
    client.on('close', () => {
      clearInterval(drip);
      clients.delete(client);
      spoiled.delete(client);
      far.destroy();
    });
  });

  const listen = (port: number) => once(server.listen(port, '127.0.0.1'), 'listening');
  async function stop() {
    if (!server.listening) return;
    server.close();
    for (const client of clients) client.destroy();
    await once(server, 'close');
  }

  await listen(0);
  const { port } = server.address() as AddressInfo;
  return {
    address: `127.0.0.1:${port}`,
    get open() {
      return clients.size;
    },
    get total() {
      return total;
    },
    async inject(next) {
      fault = next;
      if (next === 'refuse') await stop();
    },
    async heal() {
      fault = undefined;
      for (const client of spoiled) client.destroy();
      if (!server.listening) await listen(port);
    },
    close: stop,
  };
}
