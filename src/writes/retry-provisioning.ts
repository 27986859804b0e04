import * as z from 'zod';
import { juju } from '../snapshot/commands';
import { machineNamed } from '../snapshot/statuses';
import { whyNotReprovision } from '../conditions/provisioning';
import { defineWrite } from './kind';

const schema = z.strictObject({ operation: z.literal('retry-provisioning'), machine: z.string().regex(/^\d{1,10}$/) });

export const retryProvisioning = defineWrite(schema, {
  goesTo: 'juju',
  target: ({ machine }) => `machine ${machine}`,

  objection(write, snapshot) {
    const machine = machineNamed(snapshot, write.machine);
    return machine ? whyNotReprovision(machine) : `The model has no machine ${write.machine}.`;
  },

  send: ({ machine }, senders) => senders.retryProvisioning(machine),
  command: ({ machine }, snapshot) => juju(snapshot, 'retry-provisioning', machine),
});
