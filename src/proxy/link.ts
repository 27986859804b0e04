import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import type * as z from 'zod';
import { HopError, type HopFailure } from '../ports/hop-error';
import type { Call } from '../ports/models';
import { networkFault } from '../ports/network-fault';
import { cleanRequestId, errorReplySchema, REQUEST_ID_HEADER, type Role, type Route } from './contract';

export const MAX_PROXY_REPLY_BYTES = 64 * 1024 * 1024;

/** Shorter than the proxy's own keep-alive and a NAT gateway's. */
const IDLE_MS = 30_000;

export interface ProxyAddress {
  readonly name: string;
  readonly url: string;
  /** In PEM. */
  readonly ca?: string;
  readonly readToken: () => Promise<string>;
  readonly writeToken?: () => Promise<string>;
}

/** The request may have reached the proxy, and what came of it is not known. */
export class NoAnswer extends HopError {}

/** A kept socket had died unnoticed. */
class StaleSocket extends NoAnswer {}

const advice = {
  unreachable: 'Check that `juju-check proxy` runs on the bastion, and the network to it.',
  timeout: "Try again in a minute. If it lasts, check the network to the bastion and the proxy's log.",
  tls: "Check the proxy's certificate, and this proxy's `ca` and `url` in the bot's configuration.",
  'too-large': 'Use `juju status` and `juju-check file` for this model.',
  'bad-reply': "Check this proxy's `url`, and that it runs the same version of juju-check as the bot.",
  unauthorized: "Check this proxy's tokens in the bot's configuration.",
} satisfies Partial<Record<HopFailure['fault'], string>>;

interface Answer {
  readonly status: number;
  readonly body: string;
}

interface Sending {
  readonly path: string;
  readonly headers: Record<string, string>;
  readonly body: string;
  readonly deadline: AbortSignal;
  readonly timeoutMs: number;
  readonly signal: AbortSignal | undefined;
}

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Requests to one proxy. */
export class Link {
  readonly #kept: Agent;
  readonly #single: Agent;

  constructor(
    readonly proxy: ProxyAddress,
    readonly timeoutMs: number,
  ) {
    this.#kept = new Agent({ ca: proxy.ca, keepAlive: true, timeout: IDLE_MS, maxFreeSockets: 64 });
    this.#single = new Agent({ ca: proxy.ca });
  }

  /** Rejects with `NoAnswer` if the proxy may have acted, and with another `HopError` if it surely did not. */
  async send<Request extends z.ZodType, Reply extends z.ZodType>(
    route: Route<Request, Reply>,
    body: z.input<Request> & object,
    call: Call,
    { role = 'read', timeoutMs = this.timeoutMs }: { role?: Role; timeoutMs?: number } = {},
  ): Promise<z.output<Reply>> {
    const headers = {
      authorization: `Bearer ${await this.#token(role)}`,
      'content-type': 'application/json',
      [REQUEST_ID_HEADER]: cleanRequestId(call.requestId),
    };
    const json = JSON.stringify({ ...body, lane: call.lane, fresh: call.fresh });
    const deadline = AbortSignal.timeout(timeoutMs);
    const sending = { path: route.path, headers, body: json, deadline, timeoutMs, signal: call.signal };
    // A write takes a new socket: on a kept one that had died, nobody could tell whether it arrived.
    const answer = await (role === 'write' ? this.#exchange(this.#single, sending) : this.#read(sending));
    return this.#interpret(answer, route.reply);
  }

  close(): void {
    this.#kept.destroy();
    this.#single.destroy();
  }

  async #token(role: Role): Promise<string> {
    const token = (await (role === 'write' ? this.proxy.writeToken?.() : this.proxy.readToken()))?.trim();
    if (token !== undefined && /^[!-~]+$/.test(token)) return token;
    const what = token === undefined ? `has no ${role} token here` : `has a ${role} token here that is not one word`;
    throw new HopError(this.#failure('unauthorized', what));
  }

  async #read(sending: Sending): Promise<Answer> {
    try {
      return await this.#exchange(this.#kept, sending);
    } catch (error) {
      if (error instanceof StaleSocket) return this.#exchange(this.#single, sending);
      throw error;
    }
  }

  #exchange(agent: Agent, { path, headers, body, deadline, timeoutMs, signal }: Sending): Promise<Answer> {
    const stops = signal ? [deadline, signal] : [deadline];
    const late = (): HopFailure =>
      this.#failure('timeout', `did not answer ${deadline.aborted ? `within ${timeoutMs / 1000} s` : 'in time'}`);
    if (stops.some(({ aborted }) => aborted)) return Promise.reject(new HopError(late()));

    const outgoing = request(`${this.proxy.url.replace(/\/$/, '')}${path}`, { method: 'POST', agent, headers });
    let stop = (): void => undefined;
    return new Promise<Answer>((resolve, reject) => {
      let connected = false;
      const fail = (failure: HopFailure, Kind = connected ? NoAnswer : HopError): void => {
        reject(new Kind(failure));
        outgoing.destroy();
      };
      stop = () => {
        fail(late());
      };
      for (const each of stops) each.addEventListener('abort', stop);
      outgoing.once('socket', (socket) => {
        if (outgoing.reusedSocket) connected = true;
        else socket.once('secureConnect', () => (connected = true));
      });
      outgoing.on('error', (error) => {
        const failure = this.#socketFailure(error, connected);
        fail(failure, outgoing.reusedSocket && failure.fault === 'unreachable' ? StaleSocket : undefined);
      });
      outgoing.once('response', (incoming) => {
        this.#collect(incoming, resolve, fail);
      });
      outgoing.end(body);
    }).finally(() => {
      for (const each of stops) each.removeEventListener('abort', stop);
    });
  }

  #collect(incoming: IncomingMessage, done: (answer: Answer) => void, fail: (failure: HopFailure) => void): void {
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_PROXY_REPLY_BYTES) chunks.push(chunk);
      else fail(this.#failure('too-large', `sent a reply of more than ${MAX_PROXY_REPLY_BYTES} bytes`));
    });
    incoming.on('error', (error) => {
      fail(this.#socketFailure(error, true));
    });
    incoming.once('end', () => {
      done({ status: incoming.statusCode ?? 0, body: Buffer.concat(chunks).toString() });
    });
  }

  #interpret<Reply extends z.ZodType>({ status, body }: Answer, schema: Reply): z.output<Reply> {
    if (status === 200) {
      const reply = schema.safeParse(jsonOf(body));
      if (reply.success) return reply.data;
      throw new NoAnswer(this.#failure('bad-reply', 'sent a reply that could not be read'));
    }
    const failure = errorReplySchema.safeParse(jsonOf(body)).data?.failure;
    if (!failure) throw new NoAnswer(this.#failure('bad-reply', `answered with HTTP ${status} and no reason`));
    // The proxy does not know what the bot calls it.
    const named = { ...failure, problem: failure.problem.replace(/^The proxy\b/, () => `Proxy ${this.proxy.name}`) };
    throw status === 500 ? new NoAnswer(named) : new HopError(named);
  }

  #socketFailure(error: Error, connected: boolean): HopFailure {
    const { fault, detail } = networkFault(error);
    if (fault === 'tls') return this.#failure(fault, `has a certificate that is not trusted: ${detail}`);
    if (connected && fault === 'unreachable') return this.#failure(fault, 'dropped the connection before it answered');
    return this.#failure(fault, `could not be reached at ${new URL(this.proxy.url).host}: ${detail}`);
  }

  #failure(fault: keyof typeof advice, what: string): HopFailure {
    return { hop: 'proxy', fault, problem: `Proxy ${this.proxy.name} ${what}.`, next: advice[fault] };
  }
}
