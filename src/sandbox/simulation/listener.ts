import { once } from 'node:events';
import type { Server, Socket } from 'node:net';

/** A simulated far end, as tests handle it. */
export interface FarEnd {
  /** How often each call was received, by names such as `Client.FullStatus` or `ListPods`. */
  readonly calls: Record<string, number>;
  openConnections(): number;
  /** Drops every connection and refuses new ones. */
  stop(): Promise<void>;
  /** Listens again on the same port. */
  start(): Promise<void>;
}

export function countCall({ calls }: Pick<FarEnd, 'calls'>, call: string): void {
  calls[call] = (calls[call] ?? 0) + 1;
}

export async function listenOnLoopback(server: Server): Promise<FarEnd & { readonly address: string }> {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
  });
  const listen = async (port: number): Promise<void> => {
    if (!server.listening) await once(server.listen(port, '127.0.0.1'), 'listening');
  };
  await listen(0);
  const bound = server.address();
  if (bound === null || typeof bound === 'string') throw new Error('The simulated server has no port.');
  return {
    address: `127.0.0.1:${bound.port}`,
    calls: {},
    openConnections: () => sockets.size,
    start: () => listen(bound.port),
    async stop() {
      if (!server.listening) return;
      const closed = once(server.close(), 'close');
      for (const socket of sockets) socket.destroy();
      await closed;
    },
  };
}
/** Replies in the same turn when there is no latency, so that a benchmark measures the client and not a timer. */
export function afterLatency({ latencyMs }: { latencyMs: number }, reply: () => void): void {
  if (latencyMs > 0) setTimeout(reply, latencyMs).unref();
  else reply();
}
