import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import type { Group } from '../snapshot/collections';
import type { Snapshot } from '../snapshot/snapshot';
import type { Unit } from '../snapshot/status';
import { unitsNotActiveAndIdle } from '../snapshot/statuses';
import { hasFailedHook } from '../snapshot/units';
import { quoted } from '../text/wording';
import { restartPodAdvice } from './shared/buttons';
import { agentLines, report, whoOf, type Sighting } from './shared/sighting';
import { statusHistory, unitLog } from './shared/unit-advice';

type Match = Sighting & { readonly application: string; readonly unit: Unit };

function hasFailedAgent(unit: Unit): boolean {
  return unit.agent.value === 'failed' || (unit.agent.value === 'error' && !hasFailedHook(unit));
}

function describe(snapshot: Snapshot, group: Group<Match>): Wording {
  const [{ application, unit }] = group;
  const said = unit.agent.message ? ` with ${quoted(unit.agent.message)}` : '';
  return {
    summary: `${application}: the agent is failing on ${whoOf(group)}`,
    certainty: 'unknown',
    cause: `Juju's own agent stops${said} and starts again.`,
    evidence: agentLines(group.map((each) => each.unit)),
    advice: [
      unitLog(snapshot, unit, "Read the agent's error"),
      ...restartPodAdvice(snapshot, unit),
      statusHistory(snapshot, unit),
    ],
  };
}

export const agentFailed: Check = {
  id: 'agent-failed',
  explanation: {
    finds: 'A unit whose Juju agent reports that it has failed, most often with "resolver loop error".',
    matters: 'The unit runs no hooks, though its workload may still read active.',
    fix: "Read the agent's log and mend what it names. No hook has failed, so juju resolved does nothing.",
  },
  needs: ['units'],
  find: (snapshot) =>
    report(
      unitsNotActiveAndIdle(snapshot)
        .filter(({ unit }) => hasFailedAgent(unit))
        .map((each): Match => ({ ...each, severity: 'warning' })),
      ({ application }) => application,
      (group) => describe(snapshot, group),
    ),
};
