import { createHmac } from 'node:crypto';
import { gatewayEvent, type Receiver } from '../gateway';

/** The app's request URL, or its Lambda itself. */
export type Target = string | Receiver;

export interface SlackRequest {
  readonly headers: Record<string, string>;
  readonly body: string;
}

export interface Answer {
  readonly status: number;
  readonly body: string;
}

export const FORM = 'application/x-www-form-urlencoded';
export const JSON_TYPE = 'application/json';

/** `at` is real time by default, whatever clock a test uses, because Bolt compares it with real time. */
export function signRequest(secret: string, type: string, body: string, at = Date.now()): SlackRequest {
  const timestamp = String(Math.floor(at / 1000));
  const signature = createHmac('sha256', secret).update(`v0:${timestamp}:${body}`).digest('hex');
  return {
    headers: { 'content-type': type, 'x-slack-request-timestamp': timestamp, 'x-slack-signature': `v0=${signature}` },
    body,
  };
}

export async function deliver(target: Target, { headers, body }: SlackRequest): Promise<Answer> {
  if (typeof target === 'string') {
    const response = await fetch(target, { method: 'POST', headers, body });
    return { status: response.status, body: await response.text() };
  }
  const result = await target(gatewayEvent(headers, body));
  return { status: result.statusCode, body: result.body };
}
