// One request and its whole reply. `fetch` takes no private authority, and cannot tell whether a request went out.
import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import { request as httpsRequest, type RequestOptions } from 'node:https';

export interface Request extends RequestOptions {
  readonly body?: string;
  /** A longer reply rejects with a `TooLargeError`. */
  readonly maxBytes: number;
  /** Whether it may be sent again when a kept connection turns out to have been closed. Only a read may. */
  readonly repeatable?: boolean;
  /** Called once the request may have reached the server. */
  readonly onSent?: () => void;
}

export interface Reply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
}

export class TooLargeError extends Error {
  override readonly name = 'TooLargeError';
}

const CLOSED = new Set(['ECONNRESET', 'EPIPE', 'ETIMEDOUT']);

function open(url: URL, request: Request): Promise<IncomingMessage> {
  const { body, repeatable, onSent = () => undefined, ...options } = request;
  const isSecure = url.protocol === 'https:';
  return new Promise((resolve, reject) => {
    let incoming: IncomingMessage | undefined;
    const outgoing = (isSecure ? httpsRequest : httpRequest)(url, options, (response) => {
      resolve((incoming = response));
    });
    outgoing.once('socket', (socket) => {
      if (socket.connecting) socket.once(isSecure ? 'secureConnect' : 'connect', onSent);
      else onSent();
    });
    outgoing.on('error', (error: NodeJS.ErrnoException) => {
      if (incoming) incoming.destroy(error);
      else if (repeatable && outgoing.reusedSocket && CLOSED.has(error.code ?? '')) resolve(open(url, request));
      else reject(error);
    });
    outgoing.end(body);
  });
}

/**
 * Resolves whatever the reply's status, and follows no redirect, which could carry a token elsewhere. It rejects with
 * the socket's own error, which `networkFault` sorts.
 */
export async function exchange(url: string, request: Request): Promise<Reply> {
  request.signal?.throwIfAborted();
  const incoming = await open(new URL(url), request);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of incoming as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > request.maxBytes) throw new TooLargeError(`a reply of over ${request.maxBytes / 2 ** 20} MiB`);
    chunks.push(chunk);
  }
  return { status: incoming.statusCode ?? 0, headers: incoming.headers, body: Buffer.concat(chunks) };
}
