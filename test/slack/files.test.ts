import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { readSlackFile } from '../../src/slack/files';

async function serve(answer) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    answer(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

const redirectTo = (location) => (_, response) => response.writeHead(302, { location }).end();

function read({ url }) {
  const file = { size: 1, url_private: `${url}/file` };
  return readSlackFile({ call: async () => ({ file }), options: { apiUrl: url, token: async () => 'xoxb' } }, 'F1');
}

it('sends the token again after a redirect within Slack', async () => {
  const slack = await serve((request, response) =>
    request.url === '/file' ? redirectTo('/origin')(request, response) : response.end(request.headers.authorization),
  );
  expect(String((await read(slack)).content)).toBe('Bearer xoxb');
});

it('follows no redirect out of Slack, and none for ever', async () => {
  const other = await serve((_, response) => response.end('text'));
  await expect(read(await serve(redirectTo(other.url)))).rejects.toThrow('would not hand it over');
  expect(other.requests).toEqual([]);
  const loop = await serve(redirectTo('/file'));
  await expect(read(loop)).rejects.toThrow('would not hand it over');
  expect(loop.requests).toHaveLength(4);
});
