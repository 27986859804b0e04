import { isJuju2, juju } from '../snapshot/commands';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import { busyWith } from '../snapshot/units';
import { quoted } from '../text/wording';
import { callsForAction, safeActionOf } from '../conditions/safe-action';
import type { ActionRun } from '../writes/senders';
import { absent, precheckByPrecondition, NO_SUCH_STEP, none, readApplication, stepOf, unknown, wait } from './outcomes';
import type { Remedy, Verification } from './plan';
import { proofs } from './proof';

/** Why an action that has not completed is no success. One that restarts its own pod can read as failed, and have worked. */
function unfinished(
  snapshot: Snapshot,
  application: Application,
  name: string,
  run: ActionRun,
): Verification | undefined {
  const look = `See the whole of it with: ${juju(snapshot, isJuju2(snapshot) ? 'show-action-output' : 'show-task', run.id)}`;
  if (run.status === 'pending') {
    const next = 'An action that has not started by the end of its plan is cancelled. See what holds up the agent.';
    return { kind: 'not-yet', seen: `${name} has not started.`, next };
  }
  if (run.status === 'running' || run.status === 'aborting') {
    return { kind: 'not-yet', seen: `${name} is still ${run.status}.`, next: `It is left to run. ${look}` };
  }
  if (run.status === 'completed' || callsForAction(snapshot, application).length === 0) return undefined;
  const why = run.message && `: ${quoted(run.message, 300)}`;
  return { kind: 'not-yet', seen: `${name} ended as ${run.status}${why}.`, next: look, final: true };
}

export const runAction: Remedy = {
  needs: ['charms'],

  propose(request, { snapshot }) {
    const application = readApplication(snapshot, request.application);
    if (!application) return none(absent(request.application));
    const safe = safeActionOf(snapshot, application);
    if ('obstacle' in safe) return none(safe.obstacle);
    const { unit, action, state } = safe;
    if (action !== request.action) return none(`${application.name} now calls for ${action}. Check the model again.`);
    return {
      kind: 'plan',
      plan: {
        request,
        title: `Run ${action} on ${unit}`,
        target: `${application.name}, which says ${quoted(state.message, 300)}`,
        steps: [stepOf(snapshot, { operation: 'run-action', unit, action })],
        first: `Juju shows every agent idle and no other fault in ${application.name}. Only you can tell whether it serves as it should.`,
        disturbs:
          'The charm acts at once, and may restart units or move the primary. Stop cancels the action only while it has not started.',
        success: `The action completes and ${application.name} is active, at two looks some time apart.`,
        proof: proofs['run-action'],
        applications: [application.name],
        units: [],
        looks: 2,
        patienceMinutes: 15,
      },
    };
  },

  precheck({ steps, request }, step, { snapshot }) {
    const write = steps[step]?.write;
    if (write?.operation !== 'run-action') return NO_SUCH_STEP;
    const busy = readApplication(snapshot, request.application)?.units.find(({ agent }) => agent.value === 'executing');
    return busy ? wait(`${busyWith(busy)}.`) : precheckByPrecondition(write, snapshot);
  },

  aftermath({ request: { action = '' } }, { action: run }) {
    if (!run) return undefined;
    if (run.status === 'cancelled') return { seen: 'Cancelled before it started.', takenBack: [0], isComplete: false };
    const goesOn = ['pending', 'running', 'aborting'].includes(run.status);
    return { seen: `${action} is ${run.status}, and is left to run.`, takenBack: [], isComplete: !goesOn };
  },

  verify({ request }, { snapshot, action: run }) {
    const { application: name, action = '' } = request;
    const application = readApplication(snapshot, name);
    if (!application) return unknown(absent(name));
    if (!run)
      return unknown(
        `I cannot tell what became of ${action}: ${juju(snapshot, isJuju2(snapshot) ? 'show-action-status' : 'operations')} lists it if it was sent.`,
      );
    const verification = unfinished(snapshot, application, action, run);
    if (verification) return verification;

    const seen = `${action} ended as ${run.status}`;
    const states = [{ name, workload: application.status }, ...application.units];
    const unsettled = states.find(({ workload }) => workload.value !== 'active');
    if (!unsettled) return { kind: 'fixed', seen: `${seen}, and ${name} is active.` };
    const { value, message } = unsettled.workload;
    const reads = `${seen}, but ${unsettled.name} reads ${value}${message && ` (${message})`}.`;
    return { kind: 'fault-remains', seen: reads, next: 'Give the charm time, then check the model again.' };
  },
};
