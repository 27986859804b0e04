import * as z from 'zod';
import { applicationNamed } from '../snapshot/applications';
import { restartPodCommand } from '../snapshot/fix-commands';
import { applicationOf } from '../snapshot/units';
import { podRestartOf } from '../conditions/wedged-agent';
import { defineWrite } from './kind';
import { unitName, word } from './names';

const schema = z.strictObject({ operation: z.literal('restart-pod'), unit: unitName, podUid: word });

export const restartPod = defineWrite(schema, {
  goesTo: 'cluster',
  bypassesBlocks: true,
  needs: () => ['pods', 'nodes'],
  stopsAgentOf: ({ unit }) => unit,
  target: ({ unit }) => `the pod of ${unit}`,

  objection(write, snapshot) {
    const application = applicationNamed(snapshot, applicationOf(write.unit));
    const unit = application?.units.find(({ name }) => name === write.unit);
    if (!application || !unit) return `The model has no unit ${write.unit}.`;
    const restart = podRestartOf(snapshot, application, unit);
    if ('obstacle' in restart) return restart.obstacle;
    if (!snapshot.nodes?.some(({ name }) => name === restart.pod.node))
      return `The node of ${restart.pod.name} is not known.`;
    return restart.pod.uid === write.podUid ? undefined : `${restart.pod.name} has been replaced.`;
  },

  send: ({ unit, podUid }, senders) => senders.deleteUnitPod(unit, podUid),
  command: ({ unit }, snapshot) => restartPodCommand(snapshot, unit),
});
