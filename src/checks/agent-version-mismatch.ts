import type { Check } from '../diagnosis/check';
import { isKubernetes } from '../snapshot/applications';
import { sortedNames } from '../snapshot/collections';
import { readModelMessage } from '../snapshot/juju-messages';
import { latest } from '../snapshot/times';
import { applicationOf } from '../snapshot/units';
import { isAtLeast } from '../snapshot/version';
import { count, listOf } from '../text/wording';
import { isYounger } from './shared/progress';
import { firstLines } from './shared/sighting';
import { agentHome, debugLog } from './shared/unit-advice';

export const agentVersionMismatch: Check = {
  id: 'agent-version-mismatch',
  explanation: {
    finds: "Agents that run another version of Juju than their model, after the model's upgrade should have ended.",
    matters: 'They lack its fixes, may stop working with the controller, and block the next upgrade or migration.',
    fix: "Read the agent's log for why it cannot fetch the new binaries or image, mend that, and restart it.",
  },
  needs: [],
  *find(snapshot, { waitMinutes }) {
    const { model, machines = [] } = snapshot.status;
    const wanted = model.version;
    if (wanted === undefined) return;
    const differs = ({ agentVersion: version }: { agentVersion?: string }): boolean =>
      version !== undefined && version !== wanted && !(isAtLeast(version, wanted) && isAtLeast(wanted, version));
    // A machine that is down has not had the chance, and is another check's.
    const hosts = machines.filter((each) => differs(each) && each.agent.value === 'started');
    const units = snapshot.status.applications.flatMap((each) => each.units.filter(differs));
    const behind = [...hosts, ...units];
    if (behind.length === 0) return;

    // Juju 4 does not date a model's status, but an agent restarts when it is upgraded.
    const restarts = machines.filter(({ agentVersion }) => agentVersion === wanted).map(({ agent }) => agent.since);
    const isUpgrading =
      isYounger(snapshot, model.status?.since ?? latest(restarts), waitMinutes) ||
      (readModelMessage(model.status).isUpgrading && model.status?.since === undefined);
    const [host] = hosts;
    const [unit] = units;
    const log =
      host && debugLog(snapshot, '--level', 'WARNING', '--include', `machine-${host.id.replaceAll('/', '-')}`);
    yield {
      severity: isUpgrading ? 'info' : 'warning',
      subjects: [],
      applications: units.map(({ name }) => applicationOf(name)),
      units: units.map(({ name }) => name),
      machines: hosts.map(({ id }) => id),
      summary: `${model.name ?? 'The model'}: ${count(behind.length, 'agent runs', 'agents run')} Juju ${listOf(sortedNames(behind.map(({ agentVersion }) => agentVersion)), 3)}, not ${wanted}`,
      certainty: 'unknown',
      cause: isKubernetes(snapshot)
        ? "The model's upgrade has not reached them. Usual causes: their pods were not replaced, or cannot pull the new image."
        : "The model's upgrade has not reached them. Usual causes: they cannot fetch or unpack the new binaries, or have not restarted.",
      evidence: firstLines([
        ...hosts.map(({ id, agentVersion = '' }) => `Machine ${id}: ${agentVersion}`),
        ...units.map(({ name, agentVersion = '' }) => `${name}: ${agentVersion}`),
      ]),
      advice: [
        ...(log ? [{ title: 'Read why the upgrade fails there', commands: [log] }] : []),
        ...(unit && !log ? [agentHome(snapshot, applicationOf(unit.name), unit)] : []),
      ],
    };
  },
};
