import type { Check } from '../diagnosis/check';
import { unitsNotActiveAndIdle } from '../snapshot/statuses';
import { isOlder } from './shared/progress';
import { lasting } from './shared/sighting';
import { agentHome } from './shared/unit-advice';

export const rebootStuck: Check = {
  id: 'reboot-stuck',
  explanation: {
    finds: 'A unit whose charm asked for a reboot of its machine, and that has not run a hook since.',
    matters: 'It runs no hook meanwhile, whatever its workload reads.',
    fix: 'Look at its machine. Juju reboots it only once its containers have stopped and no hook runs on it.',
  },
  needs: ['times'],
  *find(snapshot, { agentStartMinutes }) {
    for (const { application, unit } of unitsNotActiveAndIdle(snapshot)) {
      const { value, since } = unit.agent;
      if (value !== 'rebooting' || !isOlder(snapshot, since, agentStartMinutes)) continue;
      yield {
        severity: 'warning',
        applications: [application],
        units: [unit.name],
        since,
        summary: `${application}: ${unit.name} has been rebooting${lasting(snapshot, since)}`,
        cause: "Usual causes: its machine has not restarted, or the unit's agent has not started again.",
        certainty: 'unknown',
        evidence: [`${unit.name}: agent rebooting`],
        advice: [agentHome(snapshot, application, unit)],
      };
    }
  },
};
