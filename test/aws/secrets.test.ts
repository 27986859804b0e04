import { SSM } from '@aws-sdk/client-ssm';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { SECRET_CACHE_MS, SsmSecrets } from '../../src/aws/secrets';
import { startEndpoint } from '../support/aws/endpoint';
import { standIn } from '../support/aws/stand-in';

let aws, secrets, now;
const put = (Value) => new SSM(aws.connection).putParameter({ Name: '/token', Value });

beforeEach(async () => {
  now = 0;
  aws = await startEndpoint(standIn());
  secrets = new SsmSecrets({ ...aws.connection, clock: { now: () => now }, timeoutMs: 100_000 });
});
afterEach(() => aws.close());

it('asks once for many uses, and picks up a rotation within minutes', async () => {
  await put('first\n');
  expect(await Promise.all([secrets.get('ssm:/token'), secrets.get('ssm:/token')])).toEqual(['first', 'first']);
  await put('second');
  now += SECRET_CACHE_MS - 1;
  expect(await secrets.get('ssm:/token')).toBe('first');
  now += 1;
  expect(await secrets.get('ssm:/token')).toBe('second');
  expect(aws.calls.filter(({ operation }) => operation === 'GetParameter')).toHaveLength(2);
});

it('names a missing parameter, and does not remember that it was missing', async () => {
  await expect(secrets.get('ssm:/token')).rejects.toThrow(/read the secret ssm:\/token.*ParameterNotFound/);
  await put('now there');
  expect(await secrets.get('ssm:/token')).toBe('now there');
});

it('takes nothing from the environment', async () => {
  await expect(secrets.get('env:PATH')).rejects.toThrow('must be in Parameter Store');
});
