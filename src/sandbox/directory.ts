import type { Directory } from '../ports/chat';
import { HopError } from '../ports/hop-error';

async function orElse<Value>(answer: Promise<Value>, fallback: Value): Promise<Value> {
  const result = await HopError.caught(answer);
  if (!(result instanceof HopError)) return result;
  if (result.failure.code === 'unknown_method') return fallback;
  throw result;
}

/** A stand-in for Slack may know only how to post. It then has no strangers and no shared channels. */
export function forStandIns(directory: Directory): Directory {
  return {
    ...directory,
    person: (user) => orElse(directory.person(user), { stranger: false }),
    channel: (channel) => orElse(directory.channel(channel), { externallyShared: false }),
  };
}
