import * as z from 'zod';
import { relate as relateCommand } from '../snapshot/commands';
import { relationsToAdd } from '../conditions/relations-to-add';
import { defineWrite } from './kind';
import { endpointText } from '../conditions/relation-candidates';
import { endpointSchema } from './names';

/** `own` is the end of the application whose status asks for the relation. */
const schema = z.strictObject({ operation: z.literal('relate'), own: endpointSchema, partner: endpointSchema });

export const relate = defineWrite(schema, {
  goesTo: 'juju',
  waitsOutDoubt: true,
  needs: () => ['charms'],
  target: ({ own, partner }) => `${endpointText(own)} and ${endpointText(partner)}`,

  objection({ own, partner }, snapshot) {
    const wanted = relationsToAdd(snapshot, own.application).get(partner.application) ?? [];
    if (wanted.some((each) => each.own.endpoint === own.endpoint && each.partner.endpoint === partner.endpoint)) {
      return undefined;
    }
    return `${endpointText(own)} does not ask for a relation now that ${endpointText(partner)} is a sensible partner for.`;
  },

  send: ({ own, partner }, senders) => senders.addRelation([endpointText(own), endpointText(partner)]),
  command: ({ own, partner }, snapshot) => relateCommand(snapshot, endpointText(own), endpointText(partner)),
});
