import type { LocalQueue } from '../local/queue';
import { noLog, type Log } from '../ports/runtime';
import { EVENTS_PATH } from './gateway';
import { startServer } from './server';
import { startStack, type Stack, type StackOptions } from './stack';

export interface SandboxOptions extends StackOptions<LocalQueue> {
  /** A free one, unless given. */
  readonly port?: number;
}

export interface Sandbox extends Stack {
  readonly url: string;
}

const TICK_MS = 3000;

/** The stack, running by itself behind the page and Slack's request URL. */
export async function startSandbox({ port = 0, ...options }: SandboxOptions = {}): Promise<Sandbox> {
  const stack = await startStack(options);
  const { slack, receiver, simulation, config } = stack;
  const elsewhere = config.slack?.apiUrl !== slack.apiUrl;
  const server = await startServer({ port, receiver, slack, elsewhere, simulation }).catch(async (error: unknown) => {
    await stack.close();
    throw error;
  });
  slack.sender.target = `${server.url}${EVENTS_PATH}`;
  stack.queue.start(stack.handle);
  const stopTicking = keepTicking(stack.tick, options.log ?? noLog);
  return {
    ...stack,
    url: server.url,
    async close() {
      await server.close();
      await stopTicking();
      await stack.close();
    },
  };
}

/** Returns what stops the ticks. They never overlap. */
function keepTicking(tick: () => Promise<void>, log: Log): () => Promise<void> {
  let running: Promise<void> | undefined;
  const timer = setInterval(() => {
    running ??= tick()
      .catch((err: unknown) => {
        log.error({ err }, 'The schedule failed');
      })
      .finally(() => (running = undefined));
  }, TICK_MS);
  return async () => {
    clearInterval(timer);
    await running;
  };
}
