import { randomUUID } from 'node:crypto';
import type { APIGatewayProxyEventV2 } from 'aws-lambda';

export const EVENTS_PATH = '/slack/events';

/** The shape of the Lambda that Slack calls. */
export type Receiver = (event: APIGatewayProxyEventV2) => Promise<{
  readonly statusCode: number;
  readonly headers?: Readonly<Record<string, string | number | boolean>>;
  readonly body: string;
}>;

/** What API Gateway makes of a POST from Slack. The body stays as it came, since the signature covers it. */
export function gatewayEvent(headers: Record<string, string | undefined>, body: string): APIGatewayProxyEventV2 {
  const routeKey = `POST ${EVENTS_PATH}`;
  const now = new Date();
  return {
    version: '2.0',
    routeKey,
    rawPath: EVENTS_PATH,
    rawQueryString: '',
    headers,
    body,
    isBase64Encoded: false,
    requestContext: {
      accountId: '000000000000',
      apiId: 'sandbox',
      domainName: '127.0.0.1',
      domainPrefix: 'sandbox',
      http: {
        method: 'POST',
        path: EVENTS_PATH,
        protocol: 'HTTP/1.1',
        sourceIp: '127.0.0.1',
        userAgent: headers['user-agent'] ?? '',
      },
      requestId: randomUUID(),
      routeKey,
      stage: '$default',
      time: now.toISOString(),
      timeEpoch: now.getTime(),
    },
  };
}
