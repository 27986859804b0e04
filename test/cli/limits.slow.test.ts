import { expect, it } from 'vitest';
import { CAPPED_HEAP, oversized } from '../support/oversized';
import { refusal, run } from '../support/program';
import { scratchFolder } from '../support/scratch';

it.each(oversized)('refuses %s within a capped memory', async (_, wordsIn, message) => {
  const env = { NODE_OPTIONS: CAPPED_HEAP };
  expect(await run(['file', ...wordsIn(scratchFolder())], { env })).toEqual(refusal(message));
});
