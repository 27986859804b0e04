import { Agent as HttpAgent } from 'node:http';
import { Agent, type RequestOptions } from 'node:https';
import { ResponseContext, type RequestContext } from '@kubernetes/client-node';
import { exchange, type Request } from '../http/exchange';

/** The most that one reply, which is one page of a list, may hold. */
export const MAX_CLUSTER_REPLY_BYTES = 32 * 1024 * 1024;

/** Below the 60 seconds after which load balancers commonly drop a quiet connection. */
const IDLE_MS = 30_000;

/** The cluster answered, with something other than success. */
export class StatusError extends Error {
  override readonly name = 'StatusError';

  constructor(
    readonly status: number,
    readonly body: string,
    readonly retryAfter: string | undefined,
  ) {
    super(`HTTP ${status}`);
  }
}

/**
 * Carries the library's requests. Its own transport opens a connection for each, reads a reply of any size, and
 * follows redirects.
 */
export class Transport {
  private readonly agent = new Agent({ keepAlive: true, timeout: IDLE_MS });

  async send(request: RequestContext, options: Pick<Request, 'signal' | 'onSent'>): Promise<ResponseContext> {
    const method: string = request.getHttpMethod();
    const given: unknown = request.getBody();
    const sent = typeof given === 'string' ? given : '';
    const { status, headers, body } = await exchange(request.getUrl(), {
      ...this.route(request),
      ...options,
      method,
      headers: { ...request.getHeaders(), 'Content-Length': Buffer.byteLength(sent), 'User-Agent': 'juju-check' },
      body: sent,
      maxBytes: MAX_CLUSTER_REPLY_BYTES,
      repeatable: method === 'GET',
    });
    if (status < 200 || status > 299) throw new StatusError(status, body.toString(), headers['retry-after']);
    const type = { 'content-type': headers['content-type'] ?? 'text/plain' };
    return new ResponseContext(status, type, {
      text: () => Promise.resolve(body.toString()),
      binary: () => Promise.resolve(body),
    });
  }

  close(): void {
    this.agent.destroy();
  }

  /** The library's agent holds the TLS settings. Any other kind leads through the kubeconfig's `proxy-url`. */
  private route(request: RequestContext): RequestOptions {
    const agent: unknown = request.getAgent();
    if (!(agent instanceof HttpAgent)) return {};
    if (!(agent instanceof Agent) || agent.constructor !== Agent) return { agent };
    const { ca, cert, key, rejectUnauthorized = true, servername } = agent.options;
    return { agent: this.agent, ca, cert, key, rejectUnauthorized, servername };
  }
}
