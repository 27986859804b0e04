import type { Probe } from '../../operations/doctor';
import { HopError, type HopFailure } from '../../ports/hop-error';

export function passed(hop: string, text: string): Probe {
  return { hop, outcome: 'passed', text };
}

export function warning(hop: string, text: string, next: string): Probe {
  return { hop, outcome: 'warning', text, next };
}

export function failed(hop: string, text: string, next: string): Probe {
  return { hop, outcome: 'failed', text, next };
}

export function untested(hop: string, what: string, next?: string): Probe {
  return { hop, outcome: 'untested', text: `Not tested: ${what}`, next };
}

/** A secret that cannot be read has its own line, and says nothing of the hop that needed it. */
export function fromFailure(hop: string, failure: HopFailure): Probe {
  if (failure.hop === 'secrets') return untested(hop, 'its token could not be read.');
  return failed(hop, failure.problem, failure.next);
}

export async function attempt(hop: string, test: Promise<Probe[]>): Promise<Probe[]> {
  const result = await HopError.caught(test);
  return result instanceof HopError ? [fromFailure(hop, result.failure)] : result;
}
