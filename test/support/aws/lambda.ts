import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export function unpack(files, folder) {
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
}

/** Runs `handler`, such as `handlers/slack.handler`, from `folder` in a process of its own, with only `env`. */
export async function startLambda({ folder, handler, env, timeout = 60, node = process.execPath }) {
  const options = { cwd: folder, env, execPath: node, execArgv: [], silent: true };
  const child = fork(join(import.meta.dirname, 'lambda-host.js'), [handler], options);
  const waiting = new Map();
  const answerTo = (id) => new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
  let output = '';

  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  child.on('message', ({ id, result, error }) => {
    if (error) waiting.get(id).reject(new Error(error));
    else waiting.get(id).resolve(result);
  });
  child.on('close', () =>
    waiting.forEach(({ reject }) => reject(new Error(`${handler} ended: ${output.slice(-3000)}`))),
  );
  await answerTo('ready');

  return {
    /** The time that the next invocations are told they have. */
    timeoutMs: timeout * 1000,
    output: () => output,
    entries: () => (output.match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line)),
    invoke(event) {
      const id = randomUUID();
      child.send({ id, event, timeoutMs: this.timeoutMs });
      return answerTo(id);
    },
    close: () => child.kill('SIGKILL'),
  };
}
