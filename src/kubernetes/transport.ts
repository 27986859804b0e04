import { Agent as HttpAgent, request as httpRequest, type IncomingMessage } from 'node:http';
import { Agent, request as httpsRequest, type RequestOptions } from 'node:https';
import { ResponseContext, type RequestContext } from '@kubernetes/client-node';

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

export class TooLargeError extends Error {
  override readonly name = 'TooLargeError';
}

export interface Exchange {
  readonly signal: AbortSignal;
  /** Called once the request may have reached the far end. */
  readonly onSent?: () => void;
}

async function readBody(response: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_CLUSTER_REPLY_BYTES) {
      throw new TooLargeError(`a reply of over ${MAX_CLUSTER_REPLY_BYTES / 1024 / 1024} MiB`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/**
 * Carries the library's requests. Its own transport opens a connection for each, reads a reply of any size, and
 * follows redirects.
 */
export class Transport {
  private readonly agent = new Agent({ keepAlive: true, timeout: IDLE_MS });

  async send(request: RequestContext, exchange: Exchange): Promise<ResponseContext> {
    const response = await this.open(request, exchange);
    const body = await readBody(response);
    const status = response.statusCode ?? 0;
    if (status < 200 || status > 299) throw new StatusError(status, body.toString(), response.headers['retry-after']);
    const headers = { 'content-type': response.headers['content-type'] ?? 'text/plain' };
    return new ResponseContext(status, headers, {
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

  private open(request: RequestContext, exchange: Exchange): Promise<IncomingMessage> {
    const url = new URL(request.getUrl());
    const secure = url.protocol === 'https:';
    const method: string = request.getHttpMethod();
    const given: unknown = request.getBody();
    const body = typeof given === 'string' ? given : '';
    const headers = { ...request.getHeaders(), 'Content-Length': Buffer.byteLength(body), 'User-Agent': 'juju-check' };
    const options = { ...this.route(request), method, headers, signal: exchange.signal };
    return new Promise((resolve, reject) => {
      let answered = false;
      const outgoing = (secure ? httpsRequest : httpRequest)(url, options, (response) => {
        answered = true;
        resolve(response);
      });
      outgoing.once('socket', (socket) => {
        if (socket.connecting) socket.once(secure ? 'secureConnect' : 'connect', () => exchange.onSent?.());
        else exchange.onSent?.();
      });
      outgoing.on('error', (error: NodeJS.ErrnoException) => {
        // A kept connection may have been closed just as it was reused. Only a read is safe to send again.
        const stale = outgoing.reusedSocket && !answered && error.code === 'ECONNRESET';
        if (stale && method === 'GET') resolve(this.open(request, exchange));
        else reject(error);
      });
      outgoing.end(body);
    });
  }
}
