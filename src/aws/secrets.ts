import { GetParameterCommand, SSMClient } from '@aws-sdk/client-ssm';
import { HopError } from '../ports/hop-error';
import type { Clock, Secrets } from '../ports/runtime';
import { Service, type Connection } from './service';

/** How long a rotated secret may take to reach a running function. */
export const SECRET_CACHE_MS = 180_000;

const SCHEME = 'ssm:';

/** Resolves `ssm:/NAME` from Parameter Store. */
export class SsmSecrets implements Secrets {
  private readonly cache = new Map<string, { value: Promise<string>; until: number }>();
  private readonly service: Service;
  private readonly client: SSMClient;
  private readonly clock: Clock;

  constructor({ clock, ...connection }: Connection & { clock: Clock }) {
    this.service = new Service('Parameter Store', 'secrets', connection);
    this.client = new SSMClient(this.service.clientConfig);
    this.clock = clock;
  }

  async get(reference: string): Promise<string> {
    const cached = this.cache.get(reference);
    if (cached && cached.until > this.clock.now()) return cached.value;
    const value = this.fetch(reference);
    this.cache.set(reference, { value, until: this.clock.now() + SECRET_CACHE_MS });
    try {
      return await value;
    } catch (error) {
      this.cache.delete(reference);
      throw error;
    }
  }

  private async fetch(reference: string): Promise<string> {
    // Not quoted, since it may be the secret itself.
    if (!reference.startsWith(SCHEME)) throw unusable('On AWS a secret must be in Parameter Store.', 'Use ssm:/NAME.');
    const command = new GetParameterCommand({ Name: reference.slice(SCHEME.length), WithDecryption: true });
    const reply = await this.service.call(`read the secret ${reference}`, (options) =>
      this.client.send(command, options),
    );
    const secret = reply.Parameter?.Value?.trim();
    if (!secret) throw unusable(`The secret ${reference} is empty.`, 'Give it a value.');
    return secret;
  }
}

function unusable(problem: string, next: string): HopError {
  return new HopError({ hop: 'secrets', fault: 'not-found', problem, next });
}
