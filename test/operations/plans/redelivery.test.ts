import { expect, it } from 'vitest';
import { HopError } from '../../../src/ports/hop-error';
import { MINUTE, startBot } from '../../support/bot';
import { failing, fleet, site } from '../../support/fleet';

it('shows how a plan ended that was confirmed before the place of its message was stored', async () => {
  const { operator, store, pass, writes } = await startBot(fleet(['east', site('app', failing)]));
  const { put } = store;
  store.put = (key, ...rest) => {
    if (key.partition !== 'all-plans') return put(key, ...rest);
    store.put = put;
    return Promise.reject(
      new HopError({ hop: 'store', fault: 'timeout', problem: 'Down.', next: 'Wait.', retryAfterSeconds: 1 }),
    );
  };
  await operator.type('app');
  await operator.click('Retry hook');
  await operator.click('Confirm');
  await pass(2 * MINUTE);
  expect([operator.last(), writes.length]).toEqual([expect.stringContaining('Fixed'), 1]);
});
