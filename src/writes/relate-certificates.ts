import * as z from 'zod';
import { CERTIFICATES } from '../knowledge/certificates';
import { relate } from '../snapshot/commands';
import { choicesFor, groupOf } from '../conditions/certificate-groups';
import { certificateLinks } from '../conditions/certificate-providers';
import { defineWrite } from './kind';
import { endpointText } from '../conditions/relation-candidates';
import { endpointSchema } from './names';

const schema = z.strictObject({
  operation: z.literal('relate-certificates'),
  requirer: endpointSchema,
  provider: endpointSchema,
});

export const relateCertificates = defineWrite(schema, {
  goesTo: 'juju',
  waitsOutDoubt: true,
  target: ({ requirer, provider }) => `${endpointText(requirer)} and ${endpointText(provider)}`,

  objection({ requirer, provider }, snapshot) {
    if (snapshot.status.relations === undefined) return "The model's relations could not be read.";
    const group = groupOf(snapshot, requirer.application);
    if (!group || requirer.endpoint !== CERTIFICATES) {
      return `${endpointText(requirer)} is not an endpoint that must have certificates.`;
    }
    const [existing] = certificateLinks(snapshot, requirer.application);
    if (existing) return `${requirer.application} already gets its certificates from ${existing.other.application}.`;

    const choice = choicesFor(snapshot, group).find(
      (each) => each.provider.name === provider.application && each.provider.endpoint === provider.endpoint,
    );
    const names = choice?.members.map(({ application }) => application.name) ?? [];
    if (!choice || !names.includes(requirer.application)) {
      return `${endpointText(provider)} is not a certificate authority that ${requirer.application} may use.`;
    }
    const { obstacle } = choice.provider;
    if (obstacle) return `${provider.application} may not be able to issue: ${obstacle}.`;
    const [first = requirer.application] = names;
    return first === requirer.application ? undefined : `${first} must be related before ${requirer.application}.`;
  },

  send: ({ requirer, provider }, senders) => senders.addRelation([endpointText(requirer), endpointText(provider)]),
  command: ({ requirer, provider }, snapshot) => relate(snapshot, endpointText(requirer), endpointText(provider)),
});
