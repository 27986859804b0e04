import * as z from 'zod';
import { applicationNamed } from '../snapshot/applications';
import { operatorPod } from '../snapshot/pods';
import { restartCommand } from '../snapshot/fix-commands';
import { initsToFree } from '../conditions/init-state';
import { restartOf, whyNotRestartAgain } from '../conditions/operator';
import { removalOf } from '../conditions/staleness';
import { defineWrite } from './kind';
import { applicationName, unitName, word } from './names';

const schema = z.strictObject({
  operation: z.literal('restart-operator'),
  application: applicationName,
  podUid: word,
  /** For a plan's second restart, the unit whose hook the first interrupted. `podUid` is then that of the first. */
  againFor: unitName.optional(),
});

export const restartOperator = defineWrite(schema, {
  goesTo: 'cluster',
  bypassesBlocks: true,
  needs: ({ againFor }) => (againFor === undefined ? ['pods'] : ['pods', 'hook-retries']),
  target: ({ application, againFor }) => `the ${againFor === undefined ? '' : 'new '}operator of ${application}`,

  objection(write, snapshot, { earlier }) {
    const application = applicationNamed(snapshot, write.application);
    if (!application) return `The model has no application ${write.application}.`;
    if (write.againFor !== undefined) {
      const [first, second] = earlier;
      const follows = first?.application === write.application && first.podUid === write.podUid && !second;
      if (!follows) return "A second restart may only follow the same plan's first, once.";
      return whyNotRestartAgain(snapshot, application, write.podUid, write.againFor);
    }
    const pod = operatorPod(snapshot, application.name);
    if (pod && pod.uid !== write.podUid) return `${pod.name} is not the pod with UID ${write.podUid}.`;
    const restart = restartOf(snapshot, application.name);
    if ('obstacle' in restart) return restart.obstacle;
    if (initsToFree(snapshot, application).length > 0 || removalOf(snapshot, application).restart) return undefined;
    return `${application.name} has no stuck init and no stale unit that a restart of its operator would free.`;
  },

  send: ({ application, podUid }, senders, snapshot) =>
    senders.deleteOperatorPod(application, operatorPod(snapshot, application)?.uid ?? podUid),
  command: ({ application }, snapshot) => restartCommand(snapshot, application),
});
