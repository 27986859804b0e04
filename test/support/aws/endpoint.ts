import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export const REGION = 'eu-west-1';
export const ACCOUNT = '123456789012';

export const awsError = (name, fields = {}, status = 400) => ({ status, body: { __type: `aws#${name}`, ...fields } });

/**
 * The one loopback address of DynamoDB, SQS and SSM. It records each call, with its caller's access key id,
 * and has `backend` answer. A fault stands in for the backend: it may call it, and loses the reply by giving none.
 */
export async function startEndpoint(backend) {
  const calls = [];
  const faults = new Map();

  const server = createServer(async (request, response) => {
    const [, caller, service] = /Credential=([^/]+)\/\d+\/[^/]+\/(\w+)/.exec(request.headers.authorization);
    const operation = request.headers['x-amz-target'].split('.')[1];
    const call = { caller, service, operation, input: JSON.parse(await text(request)), headers: request.headers };
    calls.push(call);
    const fault = faults.get(operation);
    const reply = await (fault && fault.left-- > 0 ? fault.answer(call, backend) : backend(call));
    if (!reply) return request.socket.destroy();
    response.writeHead(reply.status, { 'content-type': request.headers['content-type'] });
    response.end(JSON.stringify(reply.body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const credentials = { accessKeyId: 'test', secretAccessKey: 'test' };
  return {
    calls,
    connection: { endpoint: `http://127.0.0.1:${server.address().port}`, region: REGION, credentials },
    failNext: (operation, answer, times = 1) => void faults.set(operation, { answer, left: times }),
    mend: () => faults.clear(),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
