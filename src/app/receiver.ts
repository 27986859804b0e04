import { App, AwsLambdaReceiver, type Receiver } from '@slack/bolt';
import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import { boltLogger } from '../slack/bolt-logger';
import { listen, type Intake } from '../slack/listeners';

/** A click carries its whole message, and a pasted status can be 40,000 characters, form-encoded. */
export const MAX_BODY_BYTES = 900_000;

const SIGNATURE_WINDOW_SECONDS = 300;

type BoltHandler = ReturnType<AwsLambdaReceiver['toHandler']>;
export type Answer = Awaited<ReturnType<BoltHandler>>;

export interface ReceiverOptions extends Intake {
  readonly signingSecret: () => Promise<string>;
}

/** Only the worker calls Slack as the bot, so Bolt needs no bot token. */
export function listeningApp(receiver: Receiver, intake: Intake): App {
  const logger = boltLogger(intake.log);
  const app = new App({ receiver, logger, authorize: () => Promise.resolve({}), ignoreSelf: false, convoStore: false });
  listen(app, intake);
  return app;
}

function boltHandler(signingSecret: string, intake: Intake): BoltHandler {
  const receiver = new AwsLambdaReceiver({ signingSecret, logger: boltLogger(intake.log) });
  listeningApp(receiver, intake);
  return receiver.toHandler();
}

/** Bolt refuses only timestamps that are too old. One from the future could be replayed for longer. */
function isFromTheFuture({ headers }: APIGatewayProxyEventV2): boolean {
  return Number(headers['x-slack-request-timestamp']) > Date.now() / 1000 + SIGNATURE_WINDOW_SECONDS;
}

export function createReceiver(options: ReceiverOptions): (event: APIGatewayProxyEventV2) => Promise<Answer> {
  let current: { secret: string; handle: BoltHandler } | undefined;
  return async (event) => {
    // Bolt would decode base64 as ASCII, which breaks the signature of any other text.
    const bytes = Buffer.from(event.body ?? '', event.isBase64Encoded ? 'base64' : 'utf8');
    if (bytes.length > MAX_BODY_BYTES) return { statusCode: 413, body: `The limit is ${MAX_BODY_BYTES} bytes.` };
    if (isFromTheFuture(event)) return { statusCode: 401, body: '' };
    const secret = await options.signingSecret();
    if (current?.secret !== secret) current = { secret, handle: boltHandler(secret, options) };
    try {
      return await current.handle({ ...event, body: bytes.toString(), isBase64Encoded: false }, {});
    } catch {
      // Bolt parses a body before it verifies it, so only what Slack did not send throws.
      return { statusCode: 401, body: '' };
    }
  };
}
