import type { Call } from '../../ports/models';

/** Gives a function by which callers who ask the same thing at the same time get one read between them. */
export function sharedReads<T>(): (key: string, call: Call, read: () => Promise<T>) => Promise<T> {
  const inFlight = new Map<string, Promise<T>>();
  return (key, { fresh, lane }, read) => {
    // A read that began earlier may show the model as it was before a write.
    if (fresh) return read();
    // A digest's read may be far back in its queue, so a person does not join it.
    const laneKey = `${lane} ${key}`;
    const reading = inFlight.get(laneKey) ?? read().finally(() => inFlight.delete(laneKey));
    inFlight.set(laneKey, reading);
    return reading;
  };
}
