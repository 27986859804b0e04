import * as z from 'zod';
import { applicationNamed } from '../snapshot/applications';
import { actionCommand } from '../snapshot/commands';
import type { Snapshot } from '../snapshot/snapshot';
import { applicationOf } from '../snapshot/units';
import { safeActionOf } from '../conditions/safe-action';
import { defineWrite } from './kind';
import { unitName, word } from './names';
import type { ActionParameters } from '../snapshot/fix-commands';

/** It has no parameters: the proxy takes them from its own knowledge, so that no caller chooses one. */
const schema = z.strictObject({ operation: z.literal('run-action'), unit: unitName, action: word });

function safeActionFor(snapshot: Snapshot, unit: string): ReturnType<typeof safeActionOf> {
  const application = applicationNamed(snapshot, applicationOf(unit));
  return application ? safeActionOf(snapshot, application) : { obstacle: `The model has no unit ${unit}.` };
}

function parametersFor(snapshot: Snapshot, unit: string): ActionParameters {
  const safe = safeActionFor(snapshot, unit);
  return 'obstacle' in safe ? {} : safe.parameters;
}

export const runAction = defineWrite(schema, {
  goesTo: 'juju',
  bypassesBlocks: true,
  needs: () => ['charms'],
  target: ({ unit, action }) => `${action} on ${applicationOf(unit)}`,

  objection({ unit, action }, snapshot) {
    const safe = safeActionFor(snapshot, unit);
    if ('obstacle' in safe) return safe.obstacle;
    return safe.action === action && safe.unit === unit
      ? undefined
      : `Only ${safe.action} on ${safe.unit} is safe now.`;
  },

  send: ({ unit, action }, senders, snapshot) => senders.enqueueAction(unit, action, parametersFor(snapshot, unit)),

  command({ unit, action }, snapshot) {
    const parameters = Object.entries(parametersFor(snapshot, unit)).map(([name, value]) => `${name}=${String(value)}`);
    return actionCommand(snapshot, unit, action, ...parameters);
  },

  // Left pending, it could run much later, when nobody expects it.
  cleanUp: {
    what: 'the action, which may still be pending',
    afterMinutes: 20,
    send: (_, senders, id) =>
      id === undefined ? Promise.resolve({ outcome: 'done' }) : senders.cancelPendingAction(id),
  },
});
