import { CERTIFICATES } from '../knowledge/certificates';
import { readMessage } from '../knowledge/messages';
import type { Topic } from '../knowledge/schema';
import type { Snapshot } from '../snapshot/snapshot';
import type { Unit } from '../snapshot/status';
import { isLeaving, runningHook } from '../snapshot/units';
import { listOf } from '../text/wording';
import { MAX_STEPS } from '../snapshot/fix-commands';
import { choicesFor, groupOf, providersInUse, unrelated } from '../conditions/certificate-groups';
import { certificateLinks, providersOf } from '../conditions/certificate-providers';
import { absent, leftOver, moved, NO_SUCH_STEP, none, readApplication, stepOf, unknown, wait } from './outcomes';
import type { Plan, Remedy } from './plan';
import { proofs } from './proof';

const RELATIONS_UNREAD = "The model's relations could not be read.";

function isRelated(snapshot: Snapshot, application: string, provider: string | undefined): boolean {
  return certificateLinks(snapshot, application).some(({ other }) => other.application === provider);
}

function otherProvider({ applications, request }: Plan, snapshot: Snapshot): string | undefined {
  const rival = applications
    .flatMap((application) => certificateLinks(snapshot, application))
    .find(({ other }) => other.application !== request.provider);
  return rival && `${rival.own.application} is now related to ${rival.other.application}.`;
}

function mayHaveCertificate(unit: Unit, charm: string | undefined): boolean {
  const { workload, agent } = unit;
  if (runningHook(unit)?.startsWith(CERTIFICATES)) return false;
  if (agent.value === 'lost' || workload.value === 'error') return false;
  // The control plane stands on etcd. The other charms cannot be active before the later steps.
  return charm !== 'etcd' || workload.value === 'active';
}

/** Why an application does not yet show that it has its certificates. `final` is for when nothing else is missing. */
function unsettled(snapshot: Snapshot, name: string, provider: string | undefined, final: boolean): string | undefined {
  const application = readApplication(snapshot, name);
  if (!application) return absent(name);
  const link = certificateLinks(snapshot, name).find(({ other }) => other.application === provider);
  if (!link) return `${name} is not related to ${provider ?? 'the authority'}.`;
  const { value = '' } = link.relation.status ?? {};
  if (value !== '' && value !== 'joined' && application.units.length > 0) return `The relation of ${name} is ${value}.`;

  const waits: Topic[] = [
    'no-certificate',
    'no-certificate-authority',
    ...(final ? (['kubernetes-not-started'] as const) : []),
  ];
  const unit = application.units.find(
    (each) =>
      !isLeaving(each) &&
      (!mayHaveCertificate(each, application.charm) ||
        readMessage(snapshot, { application: name, state: each.workload }).speaksOf(...waits)),
  );
  if (!unit) return undefined;
  const { value: state, message } = runningHook(unit) === undefined ? unit.workload : unit.agent;
  return `${unit.name} reads ${state}${message && ` (${message})`}.`;
}

function firstUnsettled(snapshot: Snapshot, plan: Plan, names: readonly string[], final: boolean): string | undefined {
  return names.map((name) => unsettled(snapshot, name, plan.request.provider, final)).find((why) => why !== undefined);
}

function cannotIssue(snapshot: Snapshot, name = ''): string | undefined {
  const provider = providersOf(snapshot).find((each) => each.name === name);
  if (!provider) return absent(name);
  return provider.obstacle && `${name} may not be able to issue: ${provider.obstacle}.`;
}

export const relateCertificates: Remedy = {
  propose(request, { snapshot }) {
    if (snapshot.status.relations === undefined) return none(RELATIONS_UNREAD);
    const group = groupOf(snapshot, request.application);
    if (!group) return none(`${request.application} is not an application that must have certificates.`);
    const lacking = unrelated(snapshot, group);
    if (lacking.length === 0) return none(`${request.application} and its cluster have a certificate authority now.`);

    const choice = choicesFor(snapshot, group).find(({ provider }) => provider.name === request.provider);
    if (!choice) {
      const inUse = providersInUse(snapshot, group);
      const hint = inUse.length === 0 ? '' : ` The cluster uses ${listOf(inUse)}.`;
      return none(`${request.provider ?? 'That'} is not an authority that this cluster may be related to.${hint}`);
    }
    const { provider, members } = choice;
    const obstacle = cannotIssue(snapshot, provider.name);
    if (obstacle) return none(obstacle);

    const names = members.slice(0, MAX_STEPS).map(({ application }) => application.name);
    const excluded = lacking.filter((member) => !members.includes(member)).map(({ application }) => application.name);
    const note = excluded.length === 0 ? '' : `. ${listOf(excluded)} cannot use ${provider.name} and is left out`;
    return {
      kind: 'plan',
      plan: {
        request,
        title: `Relate ${listOf(names, 4)} to ${provider.name}`,
        target: `${names.join(', then ')}${names.length > 1 ? ', each once the last has settled' : ''}${note}${leftOver(members.length)}`,
        steps: names.map((application) =>
          stepOf(snapshot, {
            operation: 'relate-certificates',
            requirer: { application, endpoint: CERTIFICATES },
            provider: { application: provider.name, endpoint: provider.endpoint },
          }),
        ),
        disturbs: `Each application restarts its services with certificates from ${provider.name}. Changing the authority later is a migration.`,
        success: `Every relation is listed, ${provider.name} can issue, and no unit still waits for a certificate.`,
        proof: proofs['relate-certificates'],
        applications: names,
        units: [],
        looks: 2,
        patienceMinutes: 15,
      },
    };
  },

  precheck(plan, step, { snapshot }) {
    const write = plan.steps[step]?.write;
    if (write?.operation !== 'relate-certificates') return NO_SUCH_STEP;
    if (snapshot.status.relations === undefined) return wait(RELATIONS_UNREAD);
    const rival = otherProvider(plan, snapshot);
    if (rival) return moved(rival);
    const { application } = write.requirer;
    const provider = write.provider.application;
    if (isRelated(snapshot, application, provider)) return { kind: 'skip' };

    const group = groupOf(snapshot, application);
    const choice = group && choicesFor(snapshot, group).find((each) => each.provider.name === provider);
    const names = choice?.members.map((member) => member.application.name) ?? [];
    if (choice?.provider.endpoint !== write.provider.endpoint || !names.includes(application)) {
      return moved(`${application} may no longer be related to ${provider}.`);
    }
    // Vault says that it has no CA only once something is related, and a person can mend that while the plan waits.
    const obstacle = cannotIssue(snapshot, provider);
    if (obstacle) return step === 0 ? moved(obstacle) : wait(obstacle);
    const pending = firstUnsettled(snapshot, plan, plan.applications.slice(0, step), false);
    if (pending) return wait(pending);
    return names[0] === application ? { kind: 'go' } : moved(`${names[0] ?? ''} now has to be related first.`);
  },

  verify(plan, { snapshot }) {
    if (snapshot.status.relations === undefined) return unknown(RELATIONS_UNREAD);
    const { application, provider = '' } = plan.request;
    const rival = otherProvider(plan, snapshot);
    if (rival)
      return { kind: 'not-yet', seen: rival, next: 'A person must choose one authority and remove the other.' };
    const obstacle = cannotIssue(snapshot, provider);
    if (obstacle) {
      return {
        kind: 'not-yet',
        seen: obstacle,
        next: `Make ${provider} ready by hand. Keep keys and tokens out of chat.`,
      };
    }
    const lacking = unrelated(snapshot, groupOf(snapshot, application) ?? []).map((each) => each.application.name);
    const pending = firstUnsettled(snapshot, plan, plan.applications, lacking.length === 0);
    if (pending) return { kind: 'not-yet', seen: pending, next: 'Give the charms time, then check the model again.' };
    const rest = lacking.length === 0 ? '' : ` Still without an authority: ${listOf(lacking)}.`;
    return {
      kind: 'fixed',
      seen: `Related to ${provider}, with no unit waiting for a certificate: ${listOf(plan.applications, MAX_STEPS)}.${rest}`,
    };
  },
};
