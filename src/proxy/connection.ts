import { Agent } from 'node:https';
import type * as z from 'zod';
import { exchange, TooLargeError, type Reply as HttpReply, type Request as HttpRequest } from '../http/exchange';
import { HopError, type HopFailure } from '../ports/hop-error';
import type { Call } from '../ports/models';
import { networkFault } from '../ports/network-fault';
import { eitherSignal } from '../ports/runtime';
import {
  cleanRequestId,
  errorReplySchema,
  PROTOCOL,
  PROTOCOL_HEADER,
  REQUEST_ID_HEADER,
  type Role,
  type Route,
} from './contract';

const MAX_PROXY_REPLY_BYTES = 64 * 1024 * 1024;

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

const advice = {
  unreachable: 'Check that `juju-check proxy` runs on the bastion, and the network to it.',
  timeout: "Try again in a minute. If it lasts, check the network to the bastion and the proxy's log.",
  tls: "Check the proxy's certificate, and this proxy's `ca` and `url` in the bot's configuration.",
  'too-large': 'Use `juju status` and `juju-check file` for this model.',
  'bad-reply': "Check this proxy's `url` in the bot's configuration.",
  unauthorized: "Check this proxy's tokens in the bot's configuration.",
} satisfies Partial<Record<HopFailure['fault'], string>>;

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Requests to one proxy. */
export class ProxyConnection {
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
      [PROTOCOL_HEADER]: PROTOCOL,
      [REQUEST_ID_HEADER]: cleanRequestId(call.requestId),
    };
    const json = JSON.stringify({ ...body, lane: call.lane, fresh: call.fresh });
    // A write takes a new socket: on a kept one that had died, nobody could tell whether it arrived.
    const socket = role === 'write' ? { agent: this.#single } : { agent: this.#kept, repeatable: true };
    const reply = await this.#post(route.path, { ...socket, headers, body: json, signal: call.signal }, timeoutMs);
    return this.#interpret(reply, route.reply);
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

  async #post(path: string, request: Omit<HttpRequest, 'maxBytes'>, timeoutMs: number): Promise<HttpReply> {
    const deadline = AbortSignal.timeout(timeoutMs);
    const signal = eitherSignal(request.signal, deadline);
    const progress = { sent: false };
    try {
      return await exchange(`${this.proxy.url.replace(/\/$/, '')}${path}`, {
        ...request,
        method: 'POST',
        signal,
        maxBytes: MAX_PROXY_REPLY_BYTES,
        onSent: () => (progress.sent = true),
      });
    } catch (error) {
      const failure =
        signal.aborted || !(error instanceof Error)
          ? this.#failure('timeout', `did not answer ${deadline.aborted ? `within ${timeoutMs / 1000} s` : 'in time'}`)
          : this.#socketFailure(error, progress.sent);
      throw progress.sent ? new NoAnswer(failure) : new HopError(failure);
    }
  }

  #interpret<Reply extends z.ZodType>({ status, headers, body }: HttpReply, schema: Reply): z.output<Reply> {
    const json = jsonOf(body.toString());
    if (status === 200) {
      const reply = schema.safeParse(json);
      if (!reply.success) throw new NoAnswer(this.#failure('bad-reply', 'sent a reply that could not be read'));
      this.#requireProtocol(headers);
      return reply.data;
    }
    const failure = errorReplySchema.safeParse(json).data?.failure;
    if (!failure) throw new NoAnswer(this.#failure('bad-reply', `answered with HTTP ${status} and no reason`));
    this.#requireProtocol(headers);
    // The proxy does not know what the bot calls it.
    const named = { ...failure, problem: failure.problem.replace(/^The proxy\b/, () => `Proxy ${this.proxy.name}`) };
    throw status === 500 ? new NoAnswer(named) : new HopError(named);
  }

  /** A proxy of another protocol refuses by itself. One that names none does not, and may have acted. */
  #requireProtocol(headers: HttpReply['headers']): void {
    if (headers[PROTOCOL_HEADER] !== undefined) return;
    throw new NoAnswer({ ...this.#failure('bad-reply', 'is older than the bot'), next: 'Upgrade the proxy.' });
  }

  #socketFailure(error: Error, connected: boolean): HopFailure {
    if (error instanceof TooLargeError) return this.#failure('too-large', `sent ${error.message}`);
    const { fault, detail } = networkFault(error);
    if (fault === 'tls') return this.#failure(fault, `has a certificate that is not trusted: ${detail}`);
    if (connected && fault === 'unreachable') return this.#failure(fault, 'dropped the connection before it answered');
    return this.#failure(fault, `could not be reached at ${new URL(this.proxy.url).host}: ${detail}`);
  }

  #failure(fault: keyof typeof advice, what: string): HopFailure {
    return { hop: 'proxy', fault, problem: `Proxy ${this.proxy.name} ${what}.`, next: advice[fault] };
  }
}
