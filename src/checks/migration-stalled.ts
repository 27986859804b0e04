import type { Check } from '../diagnosis/check';
import type { Draft } from '../diagnosis/draft';
import type { Advice } from '../diagnosis/finding';
import { controllerModel, showModel } from '../snapshot/commands';
import { readModelMessage } from '../snapshot/juju-messages';
import type { Snapshot } from '../snapshot/snapshot';
import type { State } from '../snapshot/status';
import { earliest } from '../snapshot/times';
import { shellLine } from '../text/shell';
import { quoted } from '../text/wording';
import { isOlder, isYounger } from './shared/progress';
import { lasting, stateText } from './shared/sighting';
import { debugLog } from './shared/unit-advice';

/** An abort is news for this long. */
const ABORT_MINUTES = 24 * 60;

function readLogs(snapshot: Snapshot): Advice {
  return {
    title: 'See which agent or step holds it, on this controller and then on the target',
    commands: [
      showModel(snapshot),
      debugLog(snapshot, '--level', 'WARNING'),
      shellLine(
        'juju',
        'debug-log',
        '-m',
        controllerModel(snapshot),
        '--replay',
        '--no-tail',
        '--include-module',
        'juju.worker.migrationmaster',
      ),
    ],
  };
}

function ofAbort(snapshot: Snapshot, state: State): Draft {
  return {
    severity: 'warning',
    applications: [],
    units: [],
    summary: `${snapshot.model.name ?? 'The model'}: its migration was aborted`,
    impact: 'The model is still on this controller, and works as before.',
    certainty: 'likely',
    cause: `Juju says ${quoted(state.message, 250)}`,
    evidence: [`Model: ${stateText(state)}`],
    advice: [readLogs(snapshot)],
    whenFolded: () => ({ impact: "The model's migration was aborted, and it is still on this controller." }),
  };
}

export const migrationStalled: Check = {
  id: 'migration-stalled',
  explanation: {
    finds: 'A model whose migration to another controller has stopped part of the way.',
    matters: 'The model is frozen meanwhile: it takes no change, and its units run no hooks.',
    fix: "Read both controllers' logs for the step that fails. Most often an agent cannot reach the new controller.",
  },
  needs: [],
  *find(snapshot, { migrationMinutes }) {
    const { status: state, migratingSince } = snapshot.status.model;
    const { migration } = readModelMessage(state);
    if (!state || !migration) return;
    // A migration that has ended leaves its last message on an available model for ever.
    if (state.value === 'available') {
      if (migration.isAborted && isYounger(snapshot, state.since, ABORT_MINUTES)) yield ofAbort(snapshot, state);
      return;
    }
    const since = earliest([migratingSince, state.since]);
    const isStalled = isOlder(snapshot, since, migrationMinutes) || migration.hasFailed;
    yield {
      severity: isStalled ? 'warning' : 'info',
      applications: [],
      units: [],
      summary: `${snapshot.model.name ?? 'The model'}: ${isStalled ? `its migration has not finished${lasting(snapshot, since)}` : 'it is being migrated'}`,
      certainty: 'unknown',
      cause: `Its last step is ${quoted(state.message, 250)}.`,
      avoid: 'Destroying either copy of the model: both stand for the same machines and volumes.',
      evidence: [`Model: ${stateText(state)}`],
      advice: [readLogs(snapshot)],
    };
  },
};
