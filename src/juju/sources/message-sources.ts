// The line of a deployed charm's code that sets a status message. The code goes no further than the proxy.
import { setTimeout } from 'node:timers/promises';
import { readEach } from '../../ports/each-target';
import { HopError } from '../../ports/hop-error';
import type { SourceReader } from './reader';

/** Within the source's own wait, so that the charms that are at hand are not lost with one that is not. */
const WAIT_MS = 1500;

const STILL_FETCHING = {
  hop: 'controller',
  fault: 'busy',
  problem: "The charm's source is still being fetched.",
  next: 'Check again in a minute.',
} as const;

export const messageSources: SourceReader = {
  async byApi({ model, run }, targets) {
    // Only the proxy searches code, and every command of the CLI would pay for the import.
    const { linesSetting } = await import('../charm-code/find-message');
    const late = setTimeout(WAIT_MS, undefined, { ref: false });
    const { values, gap } = await readEach(targets, async ({ application, message, charmUrl }) => {
      if (application === undefined || message === undefined || charmUrl === undefined) return [];
      // The download goes on outside the turn, since it can take long and its failure is not the controller's.
      const { code, charm } = await run(async (controller) => ({
        code: HopError.caught(controller.charmCode(model, application, charmUrl)),
        charm: await controller.charm(model, charmUrl),
      }));
      const files = await Promise.race([code, late]);
      if (files === undefined || files instanceof HopError) throw files ?? new HopError(STILL_FETCHING);
      return linesSetting(message, files, charm).map((line) => ({ ...line, application, message }));
    });
    return { messageSources: values.flat(), gap };
  },

  byClient: () => Promise.resolve({ gap: "The juju client does not give a deployed charm's source." }),
};
