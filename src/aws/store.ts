import { randomUUID } from 'node:crypto';
import {
  ConditionalCheckFailedException,
  DynamoDBClient,
  GetItemCommand,
  PutItemCommand,
  QueryCommand,
  type PutItemCommandInput,
} from '@aws-sdk/client-dynamodb';
import { HopError } from '../ports/hop-error';
import { encodeValue, nameOfKey, SET_ASIDE } from '../ports/item-format';
import type { Clock, Log } from '../ports/runtime';
import type { Item, KeptAside, Key, ListOptions, PutOptions, Store } from '../ports/store';
import { DAY } from '../text/time';
import { fromRow, keyOf, NOTHING, toRow, type DynamoRow } from './row';
import { Service, type Connection } from './service';

const ABSENT = 'attribute_not_exists(revision) OR expiresAt <= :now';
const UNCHANGED = 'revision = :revision AND (attribute_not_exists(expiresAt) OR expiresAt > :now)';

const ASIDE = 'kept-aside';
const ASIDE_DAYS = 30;

export class DynamoStore implements Store {
  private readonly service: Service;
  private readonly client: DynamoDBClient;
  private readonly table: string;
  private readonly clock: Clock;
  private readonly log: Log | undefined;

  constructor({ table, clock, log, ...connection }: Connection & { table: string; clock: Clock; log?: Log }) {
    this.service = new Service('DynamoDB', 'store', connection);
    this.client = new DynamoDBClient(this.service.clientConfig);
    this.table = table;
    this.clock = clock;
    this.log = log;
  }

  async get(key: Key): Promise<Item | undefined> {
    const command = new GetItemCommand({ TableName: this.table, Key: keyOf(key), ConsistentRead: true });
    return this.service.call(`read the table ${this.table}`, async (options) => {
      const { Item: row } = await this.client.send(command, options);
      return row && fromRow(row, this.clock.now());
    });
  }

  async put(key: Key, value: unknown, { ifRevision, expiresAt }: PutOptions = {}): Promise<boolean> {
    const revision = randomUUID();
    const replaces = ifRevision === null ? NOTHING : ifRevision;
    const row = toRow(key, { json: encodeValue(value), revision, replaces, expiresAt }, this.clock.now());
    const command = new PutItemCommand({ TableName: this.table, Item: row, ...this.condition(ifRevision) });
    return this.service.call(`write to the table ${this.table}`, async (options) => {
      try {
        await this.client.send(command, options);
        return true;
      } catch (error) {
        if (!(error instanceof ConditionalCheckFailedException)) throw error;
        return (error.$metadata.attempts ?? 1) > 1 && earlierTryLanded(error.Item, revision, replaces);
      }
    });
  }

  /** Writes an item that has already expired. A real deletion would leave a retry nothing to know itself by. */
  delete(key: Key, { ifRevision }: { ifRevision?: string } = {}): Promise<boolean> {
    return this.put(key, null, { ifRevision, expiresAt: 0 });
  }

  async list(partition: string, { prefix = '', descending = false, limit }: ListOptions = {}): Promise<Item[]> {
    const { pk, sk } = keyOf({ partition, sort: prefix });
    const items: Item[] = [];
    let after: DynamoRow | undefined;
    if (limit === 0) return items;
    do {
      const command = new QueryCommand({
        TableName: this.table,
        KeyConditionExpression: 'pk = :pk AND begins_with(sk, :sk)',
        ExpressionAttributeValues: { ':pk': pk, ':sk': sk },
        ConsistentRead: true,
        ScanIndexForward: !descending,
        ExclusiveStartKey: after,
        // Expired items count towards the limit, so after a short page the rest come in full pages.
        Limit: after ? undefined : limit,
      });
      after = await this.service.call(`read the table ${this.table}`, async (options) => {
        const page = await this.client.send(command, options);
        items.push(...(page.Items ?? []).flatMap((row) => fromRow(row, this.clock.now()) ?? []));
        return page.LastEvaluatedKey;
      });
    } while (after && items.length < (limit ?? Infinity));
    return items.slice(0, limit);
  }

  async setAside({ key, value, revision }: Item, reason: string): Promise<void> {
    const name = nameOfKey(key);
    await this.put({ partition: ASIDE, sort: name }, value, { expiresAt: this.clock.now() + ASIDE_DAYS * DAY });
    if (await this.delete(key, { ifRevision: revision })) this.log?.error({ item: name, reason }, SET_ASIDE);
  }

  async keptAside(): Promise<KeptAside> {
    const names = (await this.list(ASIDE)).map(({ key }) => key.sort);
    return { names, where: `They stay in the partition ${ASIDE} of the table ${this.table} for ${ASIDE_DAYS} days.` };
  }

  private condition(ifRevision: string | null | undefined): Partial<PutItemCommandInput> {
    if (ifRevision === undefined) return {};
    return {
      ConditionExpression: ifRevision === null ? ABSENT : UNCHANGED,
      ExpressionAttributeValues: {
        ':now': { N: String(this.clock.now()) },
        ...(ifRevision !== null && { ':revision': { S: ifRevision } }),
      },
      ReturnValuesOnConditionCheckFailure: 'ALL_OLD',
    };
  }
}

/**
 * When a reply is lost the SDK sends the write again, and the second try then conflicts with the first.
 * Each row names the revision that it replaced, which tells that apart from a rival's win.
 */
function earlierTryLanded(found: DynamoRow | undefined, revision: string, replaces: string | undefined): boolean {
  if (!found) return false;
  if (found.revision?.S === revision || found.replaces?.S === revision) return true;
  if (found.revision?.S === replaces || found.replaces?.S === replaces) return false;
  throw new HopError({
    hop: 'store',
    fault: 'timeout',
    problem: 'DynamoDB did not confirm a write, and the item has changed since.',
    next: 'Try again.',
  });
}
