// The baseline of the receiver: Bolt verifies a command, the SQS client queues it, and Slack gets its answer.
import { SendMessageBatchCommand, SQSClient } from '@aws-sdk/client-sqs';
import { App, AwsLambdaReceiver } from '@slack/bolt';

const sqs = new SQSClient({ useQueueUrlAsEndpoint: false });
const receiver = new AwsLambdaReceiver({ signingSecret: process.env.SIGNING_SECRET });

new App({ receiver, authorize: async () => ({}) }).command('/juju-check', async ({ body, ack }) => {
  const Entries = [{ Id: '0', MessageBody: JSON.stringify(body) }];
  await sqs.send(new SendMessageBatchCommand({ QueueUrl: process.env.INTERACTIVE_QUEUE_URL, Entries }));
  await ack('On it…');
});

export const handler = receiver.toHandler();
