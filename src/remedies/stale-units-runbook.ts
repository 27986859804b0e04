import { explainHolds, missedUpgrade, upgradeController } from '../checks/stale-units-advice';
import { juju, kubectl } from '../snapshot/commands';
import type { Snapshot } from '../snapshot/snapshot';
import { shellLine } from '../text/shell';
import { count } from '../text/wording';
import { MENDED_OPERATOR } from '../conditions/operator';
import type { StaleUnit } from '../conditions/staleness';
import { podsUnread } from './outcomes';
import type { Runbook } from './plan';

const NEVER_SCALE =
  'Do not use juju remove-unit --num-units or lower the scale: dead units are not part of it, so a healthy pod goes.';

function upgradeSteps(snapshot: Snapshot, application: string): Runbook['steps'] {
  const { controller } = snapshot.model;
  const controllerModel = controller === undefined ? 'admin/controller' : `${controller}:admin/controller`;
  return [
    {
      text: `Make sure that ${application} has a running pod. One that is scaled to 0 or stuck in init keeps its old operator.`,
      commands: [kubectl(snapshot, 'get', 'pods')],
    },
    {
      text: `Unless it is there already, back up the controller and upgrade it to the latest 2.9 (${MENDED_OPERATOR} at least). Juju cannot back up a controller that runs on Kubernetes.`,
      commands: [shellLine('juju', 'create-backup', '-m', controllerModel), upgradeController(snapshot)],
    },
    { text: 'In the same maintenance window, upgrade this model.', commands: [juju(snapshot, 'upgrade-model')] },
    {
      text: "See that the operator's image has the new version. The dead units then leave by themselves.",
      commands: [
        kubectl(snapshot, 'get', 'pod', `${application}-operator-0`, '-o', 'jsonpath={.spec.containers[*].image}'),
      ],
    },
    { text: 'Check again. A unit that a failed hook still holds can then be retried.', commands: [] },
  ];
}

const upgradeCautions = [
  'The upgrade restarts the pods of every podspec application in the model.',
  "Upgrade the controller's podspec models in the same window as the controller. Under Juju 2.9.61, a 2.9.18 leader runs no hooks.",
  'Until the upgrade, restarting the operator or resolving errors does not clear these units, and each replaced pod can add one.',
  'Without an upgrade, the last resort is to remove the application by force and deploy it again, which is an outage.',
];

/** For stale units that no safe call can clear. */
export function staleUnitsRunbook(snapshot: Snapshot, application: string, stale: readonly StaleUnit[]): Runbook {
  const explained = explainHolds(snapshot, application, stale);
  const holds = explained.map(({ hold }) => hold);
  const onMachines = holds.includes('machine-teardown');
  const upgrades = holds.includes('old-operator') && !missedUpgrade(snapshot);
  const unread = !onMachines && !upgrades && snapshot.namespace?.pods === undefined;
  const steps = explained.flatMap(({ hold, advice }) =>
    hold === 'old-operator' && upgrades
      ? upgradeSteps(snapshot, application)
      : [{ text: `${advice.title.replace(/\.$/, '')}.`, commands: advice.commands }],
  );
  return {
    title: `How to remove the ${count(stale.length, 'stale unit')} of ${application}`,
    reason: [
      onMachines ? 'No safe call removes them.' : 'No Juju call removes a named unit from a Kubernetes model.',
      ...explained.map(({ cause }) => cause),
      ...(unread ? [podsUnread(snapshot)] : []),
    ].join(' '),
    steps,
    cautions: onMachines
      ? ['A forced removal skips hooks, and removes the machine too if nothing else is on it.']
      : [NEVER_SCALE, ...(upgrades ? upgradeCautions : [])],
  };
}
