import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, it, vi } from 'vitest';
import { eitherSignal } from '../../src/ports/runtime';

it('keeps a timeout that nothing else refers to through a garbage collection', async () => {
  setFlagsFromString('--expose-gc');
  const signal = eitherSignal(new AbortController().signal, AbortSignal.timeout(500));
  await setImmediate();
  runInNewContext('gc')();
  await vi.waitUntil(() => signal.aborted, 30_000);
  expect(signal.reason.name).toBe('TimeoutError');
});
