// How an item is laid out in DynamoDB.
import type { AttributeValue } from '@aws-sdk/client-dynamodb';
import * as z from 'zod';
import { checkFormat, checkKey } from '../ports/item-format';
import { STORE_FORMAT, type Item, type Key } from '../ports/store';

export type DynamoRow = Record<string, AttributeValue>;

/** What a row replaces when it was written where there was no item. */
export const NOTHING = 'nothing';

/** Starts both halves of a key, since DynamoDB refuses an empty one. */
const MARK = '#';

const text = z.object({ S: z.string() }).transform(({ S }) => S);
const number = z.object({ N: z.string() }).transform(({ N }) => Number(N));
const rowSchema = z.object({ pk: text, sk: text, json: text, revision: text, expiresAt: number.optional() });

interface Contents {
  readonly json: string;
  readonly revision: string;
  readonly replaces: string | undefined;
  readonly expiresAt: number | undefined;
}

export function keyOf(key: Key): Record<'pk' | 'sk', AttributeValue> {
  checkKey(key);
  return { pk: { S: MARK + key.partition }, sk: { S: MARK + key.sort } };
}

export function toRow(key: Key, { json, revision, replaces, expiresAt }: Contents, now: number): DynamoRow {
  return {
    ...keyOf(key),
    format: { N: String(STORE_FORMAT) },
    json: { S: json },
    revision: { S: revision },
    ...(replaces !== undefined && { replaces: { S: replaces } }),
    ...(expiresAt !== undefined && {
      expiresAt: { N: String(expiresAt) },
      // In seconds. DynamoDB never sweeps a row whose time is years in the past.
      ttl: { N: String(Math.ceil(Math.max(expiresAt, now) / 1000)) },
    }),
  };
}

/** DynamoDB goes on serving an expired row for days. */
export function fromRow(row: DynamoRow, now: number): Item | undefined {
  const format = number.parse(row.format);
  checkFormat(format);
  const { pk, sk, json, revision, expiresAt = Infinity } = rowSchema.parse(row);
  if (expiresAt <= now) return undefined;
  const key = { partition: pk.slice(MARK.length), sort: sk.slice(MARK.length) };
  return { key, value: JSON.parse(json), format, revision };
}
