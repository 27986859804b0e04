import type { Check } from '../diagnosis/check';
import type { Draft, Wording } from '../diagnosis/draft';
import type { Thresholds } from '../diagnosis/thresholds';
import { isKubernetes } from '../snapshot/applications';
import { sortedNames } from '../snapshot/collections';
import { juju, jujuStatus, kubectl, showModel } from '../snapshot/commands';
import { lastChangeOf } from '../snapshot/episodes';
import { readModelMessage } from '../snapshot/juju-messages';
import { linksOf } from '../snapshot/links';
import { ageOf, type Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { applicationsNotActiveAndIdle } from '../snapshot/statuses';
import { latest } from '../snapshot/times';
import { isLeaving } from '../snapshot/units';
import { count, listOf, quoted } from '../text/wording';
import { isBusy, isOlder } from './shared/progress';
import { firstLines, lasting, stateText } from './shared/sighting';
import { agentHome, unitLog } from './shared/unit-advice';

const MANY_ATTEMPTS = 20;
const FORCING =
  '--force before you know what holds it: it skips the hooks that clean up, and can leave resources behind in the cloud.';

function holdOf(
  snapshot: Snapshot,
  { name }: Application,
  [unit]: readonly Unit[],
): Pick<Wording, 'cause' | 'certainty' | 'avoid' | 'advice'> {
  if (!unit) {
    const related = listOf(sortedNames(linksOf(snapshot, name).map(({ other }) => other.application)));
    const left = isKubernetes(snapshot)
      ? [kubectl(snapshot, 'get', 'all,pvc', '-l', `app.kubernetes.io/name=${name}`)]
      : [];
    return {
      certainty: related ? 'likely' : 'unknown',
      avoid: FORCING,
      cause: related
        ? `Its units have gone, but its relation to ${related} has not: a unit at the other end has not run its last hooks.`
        : 'Its units have gone. Usual causes: Juju has not finished with its storage, its offers or what it made in the cloud.',
      advice: [
        { title: 'See what is left of it', commands: [juju(snapshot, 'status', '--relations', '--storage'), ...left] },
      ],
    };
  }
  if (unit.agent.value === 'allocating' || unit.agent.value === 'lost') {
    const why =
      unit.agent.value === 'lost'
        ? 'has lost its agent'
        : `never got ${isKubernetes(snapshot) ? 'a pod' : 'a machine'}`;
    return {
      certainty: 'likely',
      cause: `A unit leaves only when its own agent has run its last hooks, and ${unit.name} ${why}.`,
      advice: [
        agentHome(snapshot, name, unit),
        { title: 'Only if no agent will ever run there, repeat the removal with --force', commands: [] },
      ],
    };
  }
  return {
    certainty: 'unknown',
    avoid: FORCING,
    cause: `${unit.name} runs no hook and does not go. Usual causes: a subordinate, a relation that it is still in, or attached storage holds it.`,
    advice: [
      { title: 'See what is still attached', commands: [jujuStatus(snapshot, ['--relations', '--storage'], [name])] },
      unitLog(snapshot, unit),
    ],
  };
}

/** Nothing dates a removal, so it is taken to be as old as the last change of a status. A table shows it only as a scale of 0. */
function ofApplication(snapshot: Snapshot, application: Application, { removalMinutes }: Thresholds): Draft[] {
  const { name, status, scale } = application;
  const isGoing = isLeaving(application) || (scale === 0 && application.units.length > 0);
  const leaving = isGoing ? application.units : application.units.filter(isLeaving);
  // Terminated units that stay are another check's.
  const units = leaving.filter(({ workload }) => workload.value !== 'terminated');
  if (units.length === 0 && (!isGoing || leaving.length > 0 || snapshot.status.unitsOmitted)) return [];
  const since = latest(
    units.length > 0 ? [lastChangeOf(snapshot, units), ...units.map(({ agent }) => agent.since)] : [status.since],
  );
  const isStuck =
    ageOf(snapshot, since) === undefined ? !isBusy(snapshot, name) : isOlder(snapshot, since, removalMinutes);
  const names = units.map((unit) => unit.name);
  const who = isLeaving(application)
    ? 'it is'
    : units.length === 1
      ? `${names.join()} is`
      : `${count(units.length, 'unit')} are`;
  const draft: Draft = {
    severity: isStuck ? 'warning' : 'info',
    applications: [name],
    units: names,
    summary: `${name}: ${who} being removed${isStuck ? `, and nothing has moved${lasting(snapshot, since)}` : ''}`,
    ...(isStuck
      ? holdOf(snapshot, application, units)
      : { cause: 'Its last hooks are running.', certainty: 'likely', advice: [] }),
    evidence: firstLines(
      units.length > 0
        ? units.map(
            (unit) => `${unit.name}: ${unit.life ?? 'leaving'}, agent ${unit.agent.value}, ${stateText(unit.workload)}`,
          )
        : [`Application ${name}: dying`],
    ),
    whenFolded: () => ({ impact: `The removal of ${isGoing ? name : listOf(names, 3)} cannot finish.` }),
  };
  return [draft];
}

/** Up to 3.6 the status's time moves at every attempt, so the number of attempts stands in for it. */
function ofModel(snapshot: Snapshot, { removalMinutes }: Thresholds): Draft[] {
  const state = snapshot.status.model.status;
  const { destruction } = readModelMessage(state);
  if (!state || !destruction) return [];
  const isStuck =
    state.value === 'error' || destruction.attempts >= MANY_ATTEMPTS || isOlder(snapshot, state.since, removalMinutes);
  const draft: Draft = {
    severity: isStuck ? 'warning' : 'info',
    applications: [],
    units: [],
    summary: `${snapshot.model.name ?? 'The model'}: ${isStuck ? 'its destruction does not finish' : 'it is being destroyed'}`,
    certainty: 'unknown',
    cause: `Juju removes a model only once it is empty${state.message ? `, and says ${quoted(state.message, 250)}` : '.'}`,
    avoid: isStuck ? FORCING : undefined,
    evidence: [`Model: ${stateText(state)}`],
    advice: [
      {
        title: 'See what is left, and mend what holds that',
        commands: [juju(snapshot, 'status', '--storage'), showModel(snapshot)],
      },
    ],
    whenFolded: () => ({ impact: 'The model cannot be destroyed until this is mended.' }),
  };
  return [draft];
}

export const removalStuck: Check = {
  id: 'removal-stuck',
  explanation: {
    finds: 'A unit, an application or a model that was removed and does not go.',
    matters: 'It keeps its resources and its name, and its messages often read like a deploy.',
    fix: 'Mend what holds it: a failed hook, an agent that never ran, a relation or storage. Force it only as a last resort.',
  },
  needs: ['units'],
  find: (snapshot, thresholds) => [
    ...applicationsNotActiveAndIdle(snapshot).flatMap((application) =>
      ofApplication(snapshot, application, thresholds),
    ),
    ...ofModel(snapshot, thresholds),
  ],
};
