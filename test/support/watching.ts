import { expect } from 'vitest';
import { MINUTE, startBot } from './bot';
import { fleet } from './fleet';
import { textOf } from './slack';

/** Equals a list of texts that match these patterns, one each. */
export const like = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

/** The timing of production, which the sandbox shortens. */
export const realTiming = { watchSeconds: 300, acknowledgeSeconds: 900, flapSeconds: 3600, digestSeconds: 180 };

/** A bot that has been told `commands`, and has had its first look. Every job of a round is delivered twice. */
export async function watching(commands, controllers, { config = {}, ...options } = {}) {
  const bot = await startBot({
    ...fleet(...controllers),
    config: { timing: realTiming, ...config },
    proxy: { limits: { probeWaitMs: 30_000, listWaitMs: 30_000 } },
    repeat: ({ type }) => ['start-round', 'finish-round', 'send-pages'].includes(type),
    ...options,
  });
  for (const command of commands) await bot.operator.type(command);
  await bot.pass(5 * MINUTE);
  const before = bot.viewer.messages().length;
  const messages = () => bot.viewer.messages().slice(before);
  return {
    ...bot,
    looks: (count) => bot.live(count * 5 * MINUTE),
    messages,
    posts: () =>
      messages()
        .filter(({ thread }) => !thread)
        .map(textOf),
    replies: () =>
      messages()
        .filter(({ thread }) => thread)
        .map(textOf),
    fail: (model = 'app', unit = 'web/0') => bot.simulation.failHook(model, unit, 'install'),
    mend: (model = 'app', unit = 'web/0') => void (bot.simulation.unit(model, unit).failure = undefined),
    block(model = 'app', unit = 'web/0') {
      bot.simulation.unit(model, unit).workload = { value: 'blocked', message: 'Set the key', since: -60 * MINUTE };
    },
  };
}
