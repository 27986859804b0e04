import { expect } from 'vitest';
import { remedies } from '../../src/remedies';
import { planSchema } from '../../src/remedies/plan';
import { commandsWithin, refusedCommands } from './command-lines';
import { situation } from './fixable';

function withWorkingCommands(result, model) {
  expect(refusedCommands(commandsWithin(result), model.status.model.version)).toEqual([]);
  return result;
}

/** One remedy, asked for one application. `retried` is what the bot has lately retried. */
export function remedyFor(request) {
  const remedy = remedies[request.remedy];
  const propose = (model, retried = []) =>
    withWorkingCommands(remedy.propose(request, situation(model, retried)), model);
  return {
    propose,
    /** Through JSON and the schema, as the store would have it. */
    planOn: (model, retried = []) => planSchema.parse(JSON.parse(JSON.stringify(propose(model, retried)['plan']))),
    precheck: (plan, step, model, retried = []) => remedy.precheck(plan, step, situation(model, retried)),
    verify: (plan, model, retried = []) => withWorkingCommands(remedy.verify(plan, situation(model, retried)), model),
  };
}
