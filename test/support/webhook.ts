import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const HOOK_KEY = 'k3yThatIsSecret';

/** Takes any request, unless it has been given a `status` to answer with. */
export async function startWebhook() {
  const hook = {
    url: '',
    status: 200,
    headers: {},
    requests: [],
    texts: () => hook.requests.map(({ body }) => JSON.parse(body).text),
  };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (hook.status === 200) hook.requests.push({ method: request.method, path: request.url, body });
    response.writeHead(hook.status, hook.headers).end('ok');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  hook.url = `http://127.0.0.1:${server.address().port}/hooks/${HOOK_KEY}`;
  return hook;
}
