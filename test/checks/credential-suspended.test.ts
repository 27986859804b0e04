import { describeCheck } from '../support/check-table';
import { snapshot, solo, state } from '../support/snapshots';

const MESSAGE = 'suspended since cloud credential is not valid';
const modelIn = (modelStatus) => snapshot([solo('db/0')], { modelStatus });

describeCheck('credential-suspended', {
  fires: [
    [
      'a suspended model whose units look healthy',
      modelIn(state('suspended', MESSAGE)),
      { severity: 'critical', commands: ['juju show-model prod', 'juju update-credential CLOUD CREDENTIAL'] },
    ],
    ['the message alone', modelIn(state('', MESSAGE)), { severity: 'critical' }],
  ],
  silent: [
    ['an available model', modelIn(state('available'))],
    ['a migration', modelIn(state('busy', 'migrating: exporting model'))],
  ],
});
