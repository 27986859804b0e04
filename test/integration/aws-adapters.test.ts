import { DynamoDB } from '@aws-sdk/client-dynamodb';
import { SSM } from '@aws-sdk/client-ssm';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { runBatch } from '../../src/aws/batch';
import { cloudWatchLog, cloudWatchMetrics } from '../../src/aws/cloudwatch';
import { SqsQueue } from '../../src/aws/queue';
import { keyOf } from '../../src/aws/row';
import { SsmSecrets } from '../../src/aws/secrets';
import { DynamoStore } from '../../src/aws/store';
import { systemClock } from '../../src/ports/runtime';
import { STORE_FORMAT } from '../../src/ports/store';
import { pollOnce } from '../support/aws/event-source';
import { startMoto } from '../support/aws/moto';
import { propertiesOf } from '../support/aws/service-file';
import { queueContract } from '../support/queue-contract';
import { storeContract } from '../support/store-contract';

let moto, patient, table;

beforeAll(async () => {
  moto = await startMoto();
  patient = { ...moto.connection, timeoutMs: 100_000 };
  table = await moto.createTable(propertiesOf('Table'));
});
afterAll(() => moto?.close());

describe('the store on DynamoDB', () => {
  const open = (clock = systemClock) => new DynamoStore({ ...patient, table, clock });
  storeContract(open);

  it('writes its format and a time to live in seconds, and refuses a later format', async () => {
    const key = { partition: 'formats', sort: 'a' };
    const dynamo = new DynamoDB(moto.connection);
    await open().put(key, 1, { expiresAt: 4_000_000_000_500 });
    const { Item } = await dynamo.getItem({ TableName: table, Key: keyOf(key) });
    const { AttributeName: ttl } = propertiesOf('Table').TimeToLiveSpecification;
    expect(Item).toMatchObject({ format: { N: String(STORE_FORMAT) }, [ttl]: { N: '4000000001' } });

    await dynamo.putItem({ TableName: table, Item: { ...keyOf(key), format: { N: String(STORE_FORMAT + 1) } } });
    await expect(open().get(key)).rejects.toThrow(/format 2.*upgrade juju-check/);
    await expect(open().list('formats')).rejects.toThrow(/format 2/);
  });

  it('knows its own write when the reply to it is lost', async () => {
    moto.failNext('PutItem', async (call, backend) => void (await backend(call)));
    expect(await open().put({ partition: 'lost', sort: 'a' }, 1, { ifRevision: null })).toBe(true);
  });

  it('names a table that does not exist', async () => {
    const store = new DynamoStore({ ...patient, table: 'absent', clock: systemClock });
    await expect(store.list('p')).rejects.toThrow(/read the table absent: DynamoDB does not have it/);
  });
});

describe('the queue on SQS', () => {
  queueContract(async () => {
    const { url, deadLetters } = await moto.createQueue(propertiesOf('InteractiveQueue'));
    const queue = new SqsQueue({ ...patient, urls: { interactive: url, background: url } });
    const parts = { queue, log: cloudWatchLog(() => {}), metrics: cloudWatchMetrics('test', systemClock, () => {}) };
    const context = { getRemainingTimeInMillis: () => 100_000 };
    const deliver = (handle) =>
      pollOnce(moto.connection, url, 10, (event) => runBatch(event, context, { ...parts, handle }));
    return { queue, deliver, deadLetters };
  });
});

it('decrypts a secret from Parameter Store', async () => {
  await new SSM(moto.connection).putParameter({ Name: '/juju-check/token', Value: 'plain', Type: 'SecureString' });
  expect(await new SsmSecrets({ ...patient, clock: systemClock }).get('ssm:/juju-check/token')).toBe('plain');
});
