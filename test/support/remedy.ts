import { remedies } from '../../src/remedies';
import { planSchema } from '../../src/remedies/plan';
import { situation } from './fixable';

/** One remedy, asked for one application. `retried` is what the bot has lately retried. */
export function remedyFor(request) {
  const remedy = remedies[request.remedy];
  const propose = (model, retried = []) => remedy.propose(request, situation(model, retried));
  return {
    propose,
    /** Through JSON and the schema, as the store would have it. */
    planOn: (model, retried = []) => planSchema.parse(JSON.parse(JSON.stringify(propose(model, retried)['plan']))),
    gate: (plan, step, model, retried = []) => remedy.gate(plan, step, situation(model, retried)),
    verify: (plan, model, retried = []) => remedy.verify(plan, situation(model, retried)),
  };
}
