import { kubectl } from '../snapshot/commands';
import { isReady, podOf } from '../snapshot/pods';
import { judgeLoss } from '../conditions/unit-loss';
import { isWedged, podRestartOf } from '../conditions/wedged-agent';
import { absent, moved, NO_SUCH_STEP, none, podsUnread, readApplication, stepOf, unknown, wait } from './outcomes';
import type { Remedy } from './plan';
import { proofs } from './proof';

export const restartPod: Remedy = {
  needs: ['nodes'],

  propose(request, { snapshot }) {
    const application = readApplication(snapshot, request.application);
    if (!application) return none(absent(request.application));
    const wedged = application.units.find(isWedged);
    if (!wedged) return none(`No agent of ${application.name} is lost or failed now.`);
    const restart = podRestartOf(snapshot, application, wedged);
    if ('obstacle' in restart) return none(restart.obstacle);

    const { unit, pod } = restart;
    const { verdict, why, commands = [] } = judgeLoss(snapshot, application, [unit]);
    return {
      kind: 'plan',
      plan: {
        request,
        title: `Restart the pod of ${unit.name}`,
        target: `Pod ${pod.name}, whose agent is ${unit.agent.value}`,
        steps: [stepOf(snapshot, { operation: 'restart-pod', unit: unit.name, podUid: pod.uid })],
        first:
          verdict === 'unknown'
            ? [why, ...commands.map((command) => `This tells more: ${command}`)].join(' ')
            : undefined,
        disturbs: `The workload in that pod stops, even if it is serving, and no disruption budget holds it back. If it is the primary or the leader, that role moves. The unit, its relations and its volumes stay; its other files and its address do not. The other units of ${application.name} are active.`,
        success: `A new ${pod.name} is ready and its agent is back, at two looks some time apart.`,
        proof: proofs['restart-pod'],
        applications: [application.name],
        units: [unit.name],
        looks: 2,
        patienceMinutes: 10,
      },
    };
  },

  precheck({ steps, request }, step, { snapshot }) {
    const write = steps[step]?.write;
    if (write?.operation !== 'restart-pod') return NO_SUCH_STEP;
    if (snapshot.namespace?.pods === undefined) return wait(podsUnread(snapshot));
    const application = readApplication(snapshot, request.application);
    const unit = application?.units.find(({ name }) => name === write.unit);
    if (!application || !unit) return moved(absent(write.unit));
    if (podOf(snapshot, unit)?.uid !== write.podUid) return moved(`The pod of ${unit.name} has been replaced.`);
    const restart = podRestartOf(snapshot, application, unit);
    return 'obstacle' in restart ? moved(restart.obstacle) : { kind: 'go' };
  },

  verify({ steps, request, units }, { snapshot }) {
    if (snapshot.namespace?.pods === undefined) return unknown(podsUnread(snapshot));
    const unit = readApplication(snapshot, request.application)?.units.find(({ name }) => units.includes(name));
    if (!unit) return unknown(absent(units.join()));
    const pod = podOf(snapshot, unit);
    const name = unit.name.replace('/', '-');
    const next = `See what holds it: ${kubectl(snapshot, 'describe', 'pod', name)}`;
    if (!pod || steps.some(({ write }) => 'podUid' in write && write.podUid === pod.uid)) {
      return { kind: 'not-yet', seen: `${name} has not been replaced.`, next };
    }
    // Idle, since the new agent first runs upgrade-charm, config-changed and start, and any of them can fail.
    if (unit.agent.value !== 'idle') {
      const log = `Read its log: ${kubectl(snapshot, 'logs', name, '-c', 'charm', '--tail=100')}`;
      return { kind: 'not-yet', seen: `In the new ${name}, the agent is ${unit.agent.value}.`, next: log };
    }
    const seen = `The agent of ${unit.name} is back in a new pod`;
    if (!isReady(pod)) return { kind: 'fault-remains', seen: `${seen}, but that is not ready.`, next };
    const { value, message } = unit.workload;
    if (value === 'active') return { kind: 'fixed', seen: `${seen}, and the unit is active.` };
    const reads = `${seen}, but the unit reads ${value}${message && ` (${message})`}.`;
    return { kind: 'fault-remains', seen: reads, next: 'Check the model again.' };
  },
};
