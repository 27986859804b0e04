import * as z from 'zod';
import { applicationNamed } from '../snapshot/applications';
import type { Snapshot } from '../snapshot/snapshot';
import { applicationOf } from '../snapshot/units';
import { retryCommand, skipCommand } from '../snapshot/fix-commands';
import { canSkip, failuresOf, resolutionObstacles } from '../conditions/hook-resolution';
import { defineWrite } from './kind';
import { unitName, word } from './names';

const failedHook = z.strictObject({ unit: unitName, hook: word });

function whyNotResolve(write: z.infer<typeof failedHook>, snapshot: Snapshot, skips: boolean): string | undefined {
  const application = applicationNamed(snapshot, applicationOf(write.unit));
  const failure = application && failuresOf(snapshot, application).find(({ unit }) => unit.name === write.unit);
  if (!failure) return `${write.unit} has no failed hook.`;
  if (failure.hook !== write.hook) return `${write.unit} has failed ${failure.hook}, not ${write.hook}.`;
  if (failure.obstacle) return resolutionObstacles[failure.obstacle];
  if (skips && !canSkip(failure)) return `${write.unit} is not being removed, so its hook may not be skipped.`;
  return undefined;
}

export const retryHook = defineWrite(failedHook.extend({ operation: z.literal('retry-hook') }), {
  goesTo: 'juju',
  target: ({ unit, hook }) => `${hook} on ${unit}`,
  objection: (write, snapshot) => whyNotResolve(write, snapshot, false),
  send: ({ unit }, senders) => senders.resolveUnit(unit, { retry: true }),
  command: ({ unit }, snapshot) => retryCommand(snapshot, unit),
});

export const skipHook = defineWrite(failedHook.extend({ operation: z.literal('skip-hook') }), {
  goesTo: 'juju',
  target: ({ unit, hook }) => `${hook} on ${unit}`,
  objection: (write, snapshot) => whyNotResolve(write, snapshot, true),
  send: ({ unit }, senders) => senders.resolveUnit(unit, { retry: false }),
  command: ({ unit }, snapshot) => skipCommand(snapshot, unit),
});
