import { HopError } from './hop-error';

/** Reads for all targets at once. It rejects only if every read fails, and otherwise `gap` tells of the first that did. */
export async function readEach<Target, Value>(
  targets: readonly Target[],
  read: (target: Target) => Promise<Value>,
): Promise<{ values: Value[]; gap?: string }> {
  const results = await Promise.all(targets.map((target) => HopError.caught(read(target))));
  const values = results.flatMap((result) => (result instanceof HopError ? [] : [result]));
  const failure = results.find((result) => result instanceof HopError);
  if (failure && values.length === 0) throw failure;
  return { values, gap: failure?.message };
}
