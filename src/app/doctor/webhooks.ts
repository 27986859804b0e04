import type { BotConfig } from '../../config/bot';
import type { Probe } from '../../operations/doctor';
import type { Secrets } from '../../ports/runtime';
import { addressIn } from '../../webhooks/client';
import { attempt, untested } from './probe';

/** Nothing is sent: a test would post a message, or tell a monitor that a round has finished. */
export function probeWebhooks({ webhooks, heartbeat }: BotConfig, secrets: Secrets): Promise<Probe[]>[] {
  const test = (hop: string, reference: string): Promise<Probe[]> =>
    attempt(
      hop,
      addressIn(secrets, reference).then(() => [untested(hop, `that the address in ${reference} answers.`)]),
    );
  return [...webhooks.map(({ url }) => test('Webhook', url)), ...(heartbeat ? [test('Heartbeat', heartbeat.url)] : [])];
}
