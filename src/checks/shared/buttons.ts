// The buttons of the fixes that have conditions of their own. Each is offered only where the proxy would send its write.
import type { RelationCandidate } from '../../conditions/relation-candidates';
import type { Advice } from '../../diagnosis/finding';
import { buttonFor, type Button } from '../../diagnosis/remedy-request';
import { applicationNamed } from '../../snapshot/applications';
import type { Snapshot } from '../../snapshot/snapshot';
import type { Application, Machine, Unit } from '../../snapshot/status';
import { applicationOf } from '../../snapshot/units';
import { whyNotReprovision } from '../../conditions/provisioning';
import { relationsToAdd } from '../../conditions/relations-to-add';
import { safeActionOf } from '../../conditions/safe-action';
import { strandedUnitsOf } from '../../conditions/stranded-units';
import { podRestartOf } from '../../conditions/wedged-agent';
import { restartPodCommand } from '../../snapshot/fix-commands';

export function placeholderAdvice(snapshot: Snapshot, application: Application, minutes: number): Advice[] {
  if (strandedUnitsOf(snapshot, application, minutes).length === 0) return [];
  const title = 'Until then, clear them with a placeholder pod named after each lost one, which touches no live pod';
  return [{ title, commands: [], button: buttonFor({ remedy: 'clear-stale-units', application: application.name }) }];
}

export function restartPodAdvice(snapshot: Snapshot, unit: Unit): Advice[] {
  const application = applicationNamed(snapshot, applicationOf(unit.name));
  const restart = application && podRestartOf(snapshot, application, unit);
  if (!restart || 'obstacle' in restart) return [];
  const command = restartPodCommand(snapshot, unit.name);
  const button = buttonFor({ remedy: 'restart-pod', application: application.name });
  return [
    { title: 'Restart its pod, which gives it a new agent; the other units are active', commands: [command], button },
  ];
}

export function retryProvisioningButton(machines: readonly Machine[]): Button | undefined {
  const machine = machines.find((each) => whyNotReprovision(each) === undefined);
  return machine && buttonFor({ remedy: 'retry-provisioning', application: '', machine: machine.id });
}

/** Of several relations to one partner, the first carries the button. */
export function relateButton(snapshot: Snapshot, { own, partner }: RelationCandidate): Button | undefined {
  const [first] = relationsToAdd(snapshot, own.application).get(partner.application) ?? [];
  if (!first || first.own.endpoint !== own.endpoint) return undefined;
  return buttonFor({ remedy: 'relate', application: own.application, provider: partner.application });
}

/** Puts the button of the application's safe action on the advice that runs it. */
export function withActionButton(snapshot: Snapshot, name: string, advice: readonly Advice[]): readonly Advice[] {
  const application = applicationNamed(snapshot, name);
  const safe = application && safeActionOf(snapshot, application);
  if (!safe || 'obstacle' in safe) return advice;
  const runsIt = advice.find(({ actions }) => actions?.includes(safe.action));
  const button = buttonFor({ remedy: 'run-action', application: name, action: safe.action });
  return advice.map((each) => (each === runsIt ? { ...each, button } : each));
}
