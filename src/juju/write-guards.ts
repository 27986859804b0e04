// What the proxy asks Juju before a write that Juju itself would not stop.
import * as z from 'zod';
import { unitTag } from '../snapshot/units';
import { maskSecrets } from '../text/mask';
import { shorten } from '../text/wording';
import type { ReadCall } from './session';

const blockSchema = z.object({ result: z.object({ type: z.string(), message: z.string().default('') }) });

/** The block that `juju disable-command all` sets, if the model has one. */
export const changeBlockCall: ReadCall<{ message: string } | undefined> = {
  facade: 'Block',
  request: 'List',
  params: {},
  reply: z.object({ results: z.array(blockSchema).nullish() }).transform(({ results }) => {
    const block = results?.find(({ result }) => result.type === 'BlockChange')?.result;
    return block && { message: shorten(maskSecrets(block.message), 300) };
  }),
};

/** The reply also has each action's parameters in clear, which this leaves behind. */
const taskSchema = z.object({
  action: z.object({ receiver: z.string(), name: z.string() }).nullish(),
  status: z.string().default(''),
});

/** The names of the actions that a unit has started and not ended. */
export function runningActionsCall(unit: string): ReadCall<string[]> {
  const status = ['running', 'aborting'];
  return {
    facade: 'Action',
    request: 'ListOperations',
    params: { units: [unit], status },
    reply: z
      .object({ results: z.array(z.object({ actions: z.array(taskSchema).nullish() })).nullish() })
      .transform(({ results }) =>
        (results ?? [])
          .flatMap(({ actions }) => actions ?? [])
          .flatMap((task) =>
            task.action?.receiver === unitTag(unit) && status.includes(task.status) ? task.action.name : [],
          ),
      ),
  };
}
