import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { DynamoStore } from '../../src/aws/store';
import { systemClock } from '../../src/ports/runtime';
import { awsError, startEndpoint } from '../support/aws/endpoint';
import { standIn } from '../support/aws/stand-in';

const key = { partition: 'plan', sort: '1' };
let aws, store;
const open = (timeoutMs) => new DynamoStore({ ...aws.connection, table: 'state', clock: systemClock, timeoutMs });
const overwrite = async (value) => store.put(key, value, { ifRevision: (await store.get(key))?.revision ?? null });

beforeEach(async () => {
  aws = await startEndpoint(standIn());
  store = open(100_000);
});
afterEach(() => aws.close());

it('reads consistently', async () => {
  await store.get(key);
  await store.list('plan');
  expect(aws.calls.map(({ input }) => input.ConsistentRead)).toEqual([true, true]);
});

describe.each([
  ['creation', () => store.put(key, 'mine', { ifRevision: null }), false],
  ['replacement', (ifRevision) => store.put(key, 'mine', { ifRevision }), true],
  ['deletion', (ifRevision) => store.delete(key, { ifRevision }), true],
])('a conditional %s whose reply is lost', (name, write, exists) => {
  async function writeWhile(meanwhile) {
    if (exists) await store.put(key, 'old');
    const revision = (await store.get(key))?.revision;
    aws.failNext('PutItem', async (call, backend) => void (await meanwhile(() => backend(call))));
    return write(revision);
  }

  it('succeeds if it had landed', async () => {
    expect(await writeWhile((land) => land())).toBe(true);
  });

  it('succeeds if it had not landed', async () => {
    expect(await writeWhile(() => {})).toBe(true);
    expect((await store.get(key))?.value).toBe(name === 'deletion' ? undefined : 'mine');
  });

  it('fails if a rival won', async () => {
    expect(await writeWhile(() => overwrite('rival'))).toBe(false);
  });

  it('does not guess once the item has moved on too far to tell', async () => {
    const outcome = writeWhile(async (land) => {
      land();
      await overwrite('second');
      await overwrite('third');
    });
    await expect(outcome).rejects.toThrow(/did not confirm a write/);
  });
});

it('knows a write with a lost reply by the one that built on it', async () => {
  aws.failNext('PutItem', async (call, backend) => {
    backend(call);
    await overwrite('next');
  });
  expect(await store.put(key, 'mine', { ifRevision: null })).toBe(true);
  expect((await store.get(key)).value).toBe('next');
});

it('rides out a moment of throttling', async () => {
  aws.failNext('PutItem', () => awsError('ProvisionedThroughputExceededException'), 2);
  expect(await store.put(key, 1, { ifRevision: null })).toBe(true);
});

it.each([
  ['throttles', () => awsError('ThrottlingException'), 'busy', 100_000],
  ['denies access', () => awsError('AccessDeniedException'), 'forbidden', 100_000],
  ['fails', () => awsError('InternalServerError', {}, 500), 'bad-reply', 100_000],
  ['sends garbage', () => ({ status: 200, body: { Item: { pk: { S: 'x' } } } }), 'bad-reply', 100_000],
  ['resets the connection', () => undefined, 'unreachable', 100_000],
  ['hangs', () => new Promise(() => {}), 'timeout', 200],
])('says so when DynamoDB %s, and works again afterwards', async (_, answer, fault, timeoutMs) => {
  aws.failNext('GetItem', answer, Infinity);
  const problem = expect.stringContaining('could not read the table state: DynamoDB');
  await expect(open(timeoutMs).get(key)).rejects.toMatchObject({ failure: { hop: 'store', fault, problem } });
  aws.mend();
  expect(await store.get(key)).toBeUndefined();
});
