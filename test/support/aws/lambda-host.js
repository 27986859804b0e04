// Stands in for Lambda's runtime: loads one handler, and invokes it for each message from the parent.
import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';

const [file, name] = process.argv[2].split('.');
const handlers = await import(resolve(`${file}.mjs`));

process.on('message', async ({ id, event, timeoutMs }) => {
  const endsAt = Date.now() + timeoutMs;
  const context = { awsRequestId: randomUUID(), getRemainingTimeInMillis: () => endsAt - Date.now() };
  try {
    process.send({ id, result: await handlers[name](event, context) });
  } catch (error) {
    process.send({ id, error: error.stack });
  }
});
process.on('disconnect', () => process.exit());
process.send({ id: 'ready' });
