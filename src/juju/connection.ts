import { WebSocket } from 'ws';
import * as z from 'zod';
import type { HopError } from '../ports/hop-error';
import { jsonOf } from './dial';
import { dropped, LostReply, refusal, timedOut, unreadable } from './failures';
import type { ControllerConfig } from './controller-config';

const frameSchema = z.object({
  'request-id': z.number(),
  response: z.unknown().optional(),
  error: z.string().optional(),
  'error-code': z.string().optional(),
});

export interface Request {
  readonly type: string;
  readonly version: number;
  readonly request: string;
  readonly params: object;
}

interface Pending {
  readonly request: string;
  readonly timer: NodeJS.Timeout;
  resolve(response: unknown): void;
  reject(error: HopError): void;
}

/** Juju's calls and replies over one websocket. */
export class Connection {
  readonly #config: ControllerConfig;
  readonly #socket: WebSocket;
  readonly #pending = new Map<number, Pending>();
  // An id of 0 would switch the server to an older format.
  #nextId = 1;
  #retired = false;

  constructor(config: ControllerConfig, socket: WebSocket) {
    this.#config = config;
    this.#socket = socket;
    socket.on('message', (data) => {
      this.#receive(jsonOf(data));
    });
    socket.on('error', (error) => {
      this.#fail(dropped(config, error));
    });
    socket.on('close', () => {
      this.#fail(dropped(config));
    });
    socket.resume();
  }

  /** Whether new calls should use it. */
  get usable(): boolean {
    return !this.#retired && this.#socket.readyState === WebSocket.OPEN;
  }

  /** Rejects with `LostReply` if the request went out and no answer came, and with another `HopError` otherwise. */
  call(request: Request, timeoutMs = this.#config.limits.callMs): Promise<unknown> {
    if (this.#socket.readyState !== WebSocket.OPEN) return Promise.reject(dropped(this.#config));
    const id = this.#nextId++;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        // The far end may be gone without a word, so later calls get a new socket.
        this.#retired = true;
        this.#take(id)?.reject(new LostReply(timedOut(this.#config, request.request, timeoutMs)));
      }, timeoutMs);
      this.#pending.set(id, { request: request.request, timer, resolve, reject });
      this.#socket.send(JSON.stringify({ 'request-id': id, ...request }));
    });
  }

  async ping(): Promise<void> {
    await this.call({ type: 'Pinger', version: 1, request: 'Ping', params: {} }, this.#config.limits.connectMs);
  }

  /** Pings until the socket ends. A ping that gets no answer retires it. */
  keepAlive(): void {
    const timer = setInterval(() => {
      if (!this.usable) clearInterval(timer);
      else this.ping().catch(() => undefined);
    }, this.#config.limits.pingMs).unref();
    this.#socket.once('close', () => {
      clearInterval(timer);
    });
  }

  close(): void {
    this.#socket.terminate();
  }

  #receive(json: unknown): void {
    const frame = frameSchema.safeParse(json);
    if (!frame.success) {
      this.#fail(unreadable(this.#config, 'a call'));
      return;
    }
    const { 'request-id': id, error, 'error-code': code, response } = frame.data;
    const pending = this.#take(id);
    if (error) pending?.reject(refusal(this.#config, pending.request, error, code));
    else pending?.resolve(response);
  }

  #take(id: number): Pending | undefined {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    clearTimeout(pending?.timer);
    if (this.#retired && this.#pending.size === 0) this.close();
    return pending;
  }

  #fail(error: HopError): void {
    for (const id of [...this.#pending.keys()]) this.#take(id)?.reject(new LostReply(error));
    this.close();
  }
}
