import { createReceiver, type Answer } from '../src/app/receiver';
import { cloudWatchLog } from '../src/aws/cloudwatch';
import { queueUrls, setting } from '../src/aws/environment';
import { SqsQueue } from '../src/aws/queue';
import { SsmSecrets } from '../src/aws/secrets';
import { systemClock as clock } from '../src/ports/runtime';

/** Slack waits three seconds. */
const timeoutMs = 2400;

const secrets = new SsmSecrets({ clock, timeoutMs });
const reference = setting('SIGNING_SECRET_REFERENCE');

const receiver = createReceiver({
  signingSecret: () => secrets.get(reference),
  queue: new SqsQueue({ urls: queueUrls(), timeoutMs }),
  clock,
  log: cloudWatchLog(),
});

/** A site without Slack has no secret by which to trust a request. */
export const handler =
  reference === 'none' ? (): Promise<Answer> => Promise.resolve({ statusCode: 404, body: '' }) : receiver;
