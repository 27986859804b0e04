import type { Check } from '../diagnosis/check';
import { showModel } from '../snapshot/commands';
import { readModelMessage } from '../snapshot/juju-messages';
import { shellLine } from '../text/shell';
import { stateText } from './shared/sighting';

export const credentialSuspended: Check = {
  id: 'credential-suspended',
  explanation: {
    finds: 'A model that Juju has suspended because the cloud rejects its credential.',
    matters: 'Juju stops creating and changing machines, pods and storage, while the units still look healthy.',
    fix: 'Renew the credential in the cloud and give it to the controller with juju update-credential.',
  },
  needs: [],
  *find(snapshot) {
    const { model, status } = snapshot;
    const state = status.model.status;
    if (!state || !readModelMessage(state).isSuspended) return;
    const controller = model.controller === undefined ? [] : ['--controller', model.controller];
    yield {
      severity: 'critical',
      applications: [],
      units: [],
      summary: `${model.name ?? 'The model'}: suspended, because its cloud credential is not valid`,
      certainty: 'shown',
      cause: 'The cloud rejected the credential. Usual causes: it has expired, or been rotated or revoked.',
      evidence: [`Model: ${stateText(state)}`],
      advice: [
        {
          title: 'Find the names of the cloud and the credential, then upload a valid one',
          commands: [showModel(snapshot), shellLine('juju', 'update-credential', ...controller, 'CLOUD', 'CREDENTIAL')],
        },
      ],
    };
  },
};
