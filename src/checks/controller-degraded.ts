import type { Check } from '../diagnosis/check';
import type { Thresholds } from '../diagnosis/thresholds';
import { juju } from '../snapshot/commands';
import type { Snapshot } from '../snapshot/snapshot';
import type { Machine } from '../snapshot/status';
import { unitsOnMachine } from '../snapshot/statuses';
import { applicationOf } from '../snapshot/units';
import { count } from '../text/wording';
import { isOlder } from './shared/progress';
import { firstLines, machinesText, stateText } from './shared/sighting';
import { debugLog, showController } from './shared/unit-advice';

/** A table shows no votes, but every machine of the controller application wants one. */
function membersOf(snapshot: Snapshot): Machine[] {
  const machines = snapshot.status.machines ?? [];
  const voting = machines.filter(({ vote }) => vote !== undefined && vote !== 'removing-vote');
  if (voting.length > 0 || snapshot.model.name !== 'controller') return voting;
  const hosts = snapshot.status.applications
    .find(({ charm }) => charm === 'juju-controller')
    ?.units.map(({ machine }) => machine);
  return machines.filter(({ id }) => hosts?.includes(id) ?? !id.includes('/'));
}

function lacksVote(snapshot: Snapshot, { vote, agent }: Machine, { waitMinutes }: Thresholds): boolean {
  return (
    (vote === 'adding-vote' || vote === 'no-vote') &&
    agent.value === 'started' &&
    isOlder(snapshot, agent.since, waitMinutes)
  );
}

const named = (machines: readonly Machine[]): string =>
  machinesText(
    machines.map(({ id }) => id),
    'Machine',
  );

export const controllerDegraded: Check = {
  id: 'controller-degraded',
  explanation: {
    finds: 'In the controller model, a highly available controller with members that are down or have no vote.',
    matters: 'Its database needs a majority. Once that is lost, no model on it can be read or changed.',
    fix: 'Bring the member back, or mend why it cannot join. Replace it only while the others still have a majority.',
  },
  needs: [],
  *find(snapshot, thresholds) {
    const members = membersOf(snapshot);
    const down = members.filter(({ agent }) => agent.value === 'down');
    const voteless = members.filter((each) => lacksVote(snapshot, each, thresholds));
    const out = [...down, ...voteless];
    const [first] = out;
    if (!first || members.length < 2) return;
    const voters = members.filter(({ vote }) => vote === undefined || vote === 'has-vote');
    const working = voters.filter(({ agent }) => agent.value !== 'down').length;
    const spare = working - Math.floor(voters.length / 2) - 1;
    const units = out.flatMap(({ id }) => unitsOnMachine(snapshot, id)).map(({ name }) => name);
    const { controller } = snapshot.model;
    yield {
      severity: spare < 0 ? 'critical' : 'warning',
      subjects: [{ kind: 'controller', name: '' }],
      applications: units.map(applicationOf),
      units,
      machines: out.map(({ id }) => id),
      summary: `controller${controller === undefined ? '' : ` ${controller}`}: ${working} of ${count(members.length, 'member')} ${working === 1 ? 'is' : 'are'} up and voting`,
      impact:
        spare < 0
          ? 'It has lost its majority, so its models cannot be changed. Workloads keep running.'
          : `It still works, ${spare === 0 ? 'but is no longer highly available: one more failure costs it its majority and stops every model' : `and can lose ${spare} more`}.`,
      certainty: voteless.length > 0 ? 'unknown' : 'likely',
      cause: [
        ...(down.length > 0 ? [`${named(down)} ${down.length === 1 ? 'is' : 'are'} down.`] : []),
        ...(voteless.length > 0
          ? [
              `${named(voteless)} ${voteless.length === 1 ? 'has' : 'have'} no vote in the database's replica set. Usual causes: the members cannot reach each other, or have several addresses and no juju-ha-space.`,
            ]
          : []),
      ].join(' '),
      avoid: 'Restarting or removing another member before this one is back.',
      evidence: firstLines(
        members.map(({ id, agent, vote }) => `Machine ${id}: ${stateText(agent)}${vote ? `, ${vote}` : ''}`),
      ),
      advice: [
        {
          title: 'Look at the members, and start any that is off',
          commands: [showController(snapshot), juju(snapshot, 'show-machine', first.id)],
        },
        {
          title: 'Read why it does not join',
          commands: [debugLog(snapshot, '--include-module', 'juju.worker.peergrouper')],
        },
      ],
    };
  },
};
