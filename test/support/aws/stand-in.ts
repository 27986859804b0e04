import { createHash, randomUUID } from 'node:crypto';
import { awsError } from './endpoint';

const md5 = (text) => createHash('md5').update(text).digest('hex');

/** Just the calls that the bot makes, for `npm test`. The integration tests make the same calls of moto. */
export function standIn() {
  const parameters = new Map();
  const rows = new Map();
  let messages = [];
  const idOf = ({ pk, sk }) => `${pk.S}\n${sk.S}`;
  const after = (seconds) => Date.now() + seconds * 1000;

  const operations = {
    PutParameter: ({ Name, Value }) => void parameters.set(Name, Value),
    GetParameter: ({ Name }) =>
      parameters.has(Name) ? { Parameter: { Value: parameters.get(Name) } } : awsError('ParameterNotFound'),

    GetItem: ({ Key }) => ({ Item: rows.get(idOf(Key)) }),
    PutItem({ Item, ExpressionAttributeValues: condition }) {
      const old = rows.get(idOf(Item));
      const live = condition && old && Number(old.expiresAt?.N ?? Infinity) > Number(condition[':now'].N);
      if (condition && (live ? old.revision.S : undefined) !== condition[':revision']?.S) {
        return awsError('ConditionalCheckFailedException', { Item: old });
      }
      rows.set(idOf(Item), Item);
    },
    Query({ ExpressionAttributeValues: values, ScanIndexForward }) {
      const start = idOf({ pk: values[':pk'], sk: values[':sk'] });
      const ids = [...rows.keys()].filter((id) => id.startsWith(start)).sort();
      return { Items: (ScanIndexForward ? ids : ids.reverse()).map((id) => rows.get(id)) };
    },

    SendMessageBatch({ QueueUrl, Entries }) {
      for (const { MessageBody, DelaySeconds } of Entries) {
        messages.push({ QueueUrl, id: randomUUID(), body: MessageBody, dueAt: after(DelaySeconds), received: 0 });
      }
      return { Successful: Entries.map(({ Id, MessageBody }) => ({ Id, MD5OfMessageBody: md5(MessageBody) })) };
    },
    ReceiveMessage({ QueueUrl, MaxNumberOfMessages }) {
      const due = messages.filter((message) => message.QueueUrl === QueueUrl && message.dueAt <= Date.now());
      const receive = (message) => {
        message.dueAt = Infinity;
        const { id, body } = message;
        const Attributes = { ApproximateReceiveCount: String(++message.received) };
        return { MessageId: id, ReceiptHandle: id, Body: body, MD5OfBody: md5(body), Attributes };
      };
      return { Messages: due.slice(0, MaxNumberOfMessages).map(receive) };
    },
    ChangeMessageVisibility({ ReceiptHandle, VisibilityTimeout }) {
      messages.find(({ id }) => id === ReceiptHandle).dueAt = after(VisibilityTimeout);
    },
    DeleteMessage({ ReceiptHandle }) {
      messages = messages.filter(({ id }) => id !== ReceiptHandle);
    },
  };

  return ({ operation, input }) => {
    const result = operations[operation](input) ?? {};
    return 'status' in result ? result : { status: 200, body: result };
  };
}
