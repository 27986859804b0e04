import { linksOf } from '../snapshot/links';
import type { Snapshot } from '../snapshot/snapshot';
import { isLeaving, isStaying } from '../snapshot/units';
import { listOf } from '../text/wording';
import { MAX_STEPS } from '../snapshot/fix-commands';
import { relationsToAdd, type RelationToAdd } from '../conditions/relations-to-add';
import { endpointText } from '../conditions/relation-candidates';
import { absent, precheckByPrecondition, NO_SUCH_STEP, none, readApplication, stepOf, unknown, wait } from './outcomes';
import type { Remedy } from './plan';
import { proofs } from './proof';

const UNREAD = "The model's relations or its charms could not be read.";

/** The relation's status, or nothing while it is not in the model. */
function statusOf(snapshot: Snapshot, { own, partner }: RelationToAdd): string | undefined {
  const link = linksOf(snapshot, own.application).find(
    (each) => each.own.name === own.endpoint && each.other.application === partner.application,
  );
  return link && (link.relation.status?.value || 'joined');
}

export const relate: Remedy = {
  needs: ['charms'],

  propose(request, { snapshot }) {
    const { application, provider: partner = '' } = request;
    if (snapshot.status.relations === undefined || !snapshot.charms?.has(application)) return none(UNREAD);
    const relations = relationsToAdd(snapshot, application).get(partner)?.slice(0, MAX_STEPS);
    if (!relations)
      return none(`${application} does not ask for a relation now that ${partner} is a sensible partner for.`);
    return {
      kind: 'plan',
      plan: {
        request,
        title: `Relate ${application} to ${partner}`,
        target: listOf(relations.map(({ own, partner: other }) => `${endpointText(own)} to ${endpointText(other)}`)),
        steps: relations.map((relation) => stepOf(snapshot, { operation: 'relate', ...relation })),
        first: `The charms' metadata shows that the two fit. Whether ${partner} is the one that ${application} is meant to use is for you to know.`,
        disturbs:
          'Both charms run their relation hooks, which may create accounts or data, hand over credentials and restart the workloads. Removing the relation later does not undo all of that.',
        success: `The relation has joined and ${application} is active, at two looks some time apart.`,
        proof: proofs.relate,
        applications: [application, partner],
        units: [],
        looks: 2,
        patienceMinutes: 15,
      },
    };
  },

  precheck({ steps }, step, { snapshot }) {
    const write = steps[step]?.write;
    if (write?.operation !== 'relate') return NO_SUCH_STEP;
    if (snapshot.status.relations === undefined || !snapshot.charms?.has(write.own.application)) return wait(UNREAD);
    if (statusOf(snapshot, write) !== undefined) return { kind: 'skip' };
    const precheck = precheckByPrecondition(write, snapshot);
    // While the charm takes in the last relation, its status asks for none.
    return step > 0 && precheck.kind === 'moved' ? wait(precheck.reason) : precheck;
  },

  verify({ steps, request }, { snapshot }) {
    const application = readApplication(snapshot, request.application);
    if (!application) return unknown(absent(request.application));
    if (snapshot.status.relations === undefined) return unknown(UNREAD);
    const next = 'Give the charms time, then check the model again.';
    for (const { write } of steps) {
      if (write.operation !== 'relate') continue;
      const status = statusOf(snapshot, write) ?? 'not in the model';
      if (status !== 'joined')
        return { kind: 'not-yet', seen: `The relation of ${endpointText(write.own)} is ${status}.`, next };
    }
    const joined = `${application.name} is related to ${request.provider ?? ''}`;
    const leaving = [application, readApplication(snapshot, request.provider ?? '')].find(
      (each) => each && !isStaying(each),
    );
    if (leaving) {
      const seen = `${joined}, but the units of ${leaving.name} are being removed.`;
      return { kind: 'fault-remains', seen, next: 'Check the model again.', final: true };
    }
    const unit = application.units.find((each) => !isLeaving(each) && each.workload.value !== 'active');
    if (!unit) return { kind: 'fixed', seen: `${joined}, and active.` };
    const { value, message } = unit.workload;
    return {
      kind: 'fault-remains',
      seen: `${joined}, but ${unit.name} reads ${value}${message && ` (${message})`}.`,
      next,
    };
  },
};
