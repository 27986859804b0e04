// Requests to an address that is itself a secret. No error holds any part of it, only the reference to it.
import { exchange, type Request } from '../http/exchange';
import { HopError, type HopFailure } from '../ports/hop-error';
import { networkFault } from '../ports/network-fault';
import type { Secrets } from '../ports/runtime';

const TIMEOUT_MS = 10_000;
const MAX_REPLY_BYTES = 2 ** 20;

function failure(reference: string, fault: HopFailure['fault'], what: string, retryAfterSeconds?: number): HopError {
  const next =
    fault === 'forbidden' ? 'Check that it is still the right one.' : 'Check the service, and the network to it.';
  return new HopError({
    hop: 'webhook',
    fault,
    problem: `The address in ${reference} ${what}.`,
    next,
    retryAfterSeconds,
  });
}

export async function addressIn(secrets: Secrets, reference: string): Promise<string> {
  const url = (await secrets.get(reference)).trim();
  if (/^https?:\/\//.test(url) && URL.canParse(url)) return url;
  throw failure(reference, 'forbidden', 'is not an http:// or https:// URL');
}

/** `refused` is for one message, and `forbidden` for any. */
function faultOf(status: number): HopFailure['fault'] {
  if (status === 429 || status >= 500) return 'busy';
  return [400, 413, 422].includes(status) ? 'refused' : 'forbidden';
}

async function send(secrets: Secrets, reference: string, request: Omit<Request, 'maxBytes'>): Promise<void> {
  const url = await addressIn(secrets, reference);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const { status, headers } = await exchange(url, {
    ...request,
    signal,
    agent: false,
    maxBytes: MAX_REPLY_BYTES,
  }).catch((error: unknown) => {
    if (signal.aborted) throw failure(reference, 'timeout', 'did not answer in time');
    if (error instanceof Error && networkFault(error).fault === 'tls') {
      throw failure(reference, 'tls', 'has a certificate that is not trusted');
    }
    throw failure(reference, 'unreachable', 'could not be reached');
  });
  if (status >= 200 && status < 300) return;
  throw failure(
    reference,
    faultOf(status),
    `answered with HTTP ${status}`,
    Number(headers['retry-after']) || undefined,
  );
}

/** As Slack's incoming webhooks take it, and so Mattermost, Rocket.Chat and others. */
export function postText(secrets: Secrets, reference: string, text: string): Promise<void> {
  const headers = { 'content-type': 'application/json' };
  return send(secrets, reference, { method: 'POST', headers, body: JSON.stringify({ text }) });
}

export function ping(secrets: Secrets, reference: string): Promise<void> {
  return send(secrets, reference, { method: 'GET' });
}
