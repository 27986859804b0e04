import { SQS } from '@aws-sdk/client-sqs';
import { REGION } from './endpoint';
import { queueArn } from './template';

/** One turn of Lambda's poller: receives a batch, invokes the function, and deletes what did not fail. */
export async function pollOnce(connection, QueueUrl, batchSize, invoke) {
  const sqs = new SQS({ ...connection, useQueueUrlAsEndpoint: false });
  const input = { QueueUrl, MaxNumberOfMessages: batchSize, MessageSystemAttributeNames: ['All'] };
  const { Messages = [] } = await sqs.receiveMessage(input);
  const Records = Messages.map((message) => ({
    messageId: message.MessageId,
    receiptHandle: message.ReceiptHandle,
    body: message.Body,
    attributes: message.Attributes,
    messageAttributes: {},
    md5OfBody: message.MD5OfBody,
    eventSource: 'aws:sqs',
    eventSourceARN: queueArn(QueueUrl),
    awsRegion: REGION,
  }));
  const { batchItemFailures } = Records.length > 0 ? await invoke({ Records }) : { batchItemFailures: [] };
  for (const { messageId, receiptHandle } of Records) {
    if (batchItemFailures.some(({ itemIdentifier }) => itemIdentifier === messageId)) continue;
    await sqs.deleteMessage({ QueueUrl, ReceiptHandle: receiptHandle });
  }
  sqs.destroy();
}
