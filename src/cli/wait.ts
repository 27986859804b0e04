import { setTimeout as sleep } from 'node:timers/promises';
import { examine, type Examination, type Sources } from '../collect/examine';
import { HopError } from '../ports/hop-error';
import type { Model } from '../snapshot/model';
import { listOf } from '../text/wording';
import type { Wait } from '../views/whole-report';
import { FailFast } from './fail-fast';
import { newCall } from './live-fleet';
import { printProgress } from './terminal';
import { obstaclesTo, reasonsOf, type Goal } from './wait-goal';

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 5000;

/** A look that starts as the time runs out still gets this long. */
const LAST_LOOK_MS = 30_000;

export interface WaitOptions extends Goal {
  readonly failFast?: boolean;
}

interface Waited {
  readonly examination: Examination;
  readonly wait: Wait;
}

/** A wait asks for more than a look does, and its report must not call healthy what it still waits for. */
function ended(examination: Examination, wait: Wait): Waited {
  const { diagnosis } = examination;
  if (wait.unsettled.length === 0 || diagnosis.verdict === 'problems') return { examination, wait };
  return { examination: { ...examination, diagnosis: { ...diagnosis, verdict: 'unsettled' } }, wait };
}

/** An agent is idle for a moment between two hooks, so a model has settled only when two looks in a row say so. */
export async function waitToSettle(sources: Sources, model: Model, ms: number, options: WaitOptions): Promise<Waited> {
  const deadline = sources.clock.now() + ms;
  const left = (): number => Math.max(deadline - sources.clock.now(), 0);
  const failFast = options.failFast ? new FailFast() : undefined;
  let previous: string | undefined;
  let pause = FIRST_PAUSE_MS;
  for (;;) {
    const call = {
      ...newCall('interactive'),
      fresh: true,
      signal: AbortSignal.timeout(Math.min(Math.ceil(left()) + LAST_LOOK_MS, 2 ** 31 - 1)),
    };
    const examination = await HopError.caught(examine(sources, model, call, { deep: false }));
    let news: string;
    if (examination instanceof HopError) {
      // A controller may be restarting, but a refusal will not change.
      if (left() === 0 || ['unauthorized', 'forbidden', 'not-found'].includes(examination.failure.fault))
        throw examination;
      news = examination.failure.problem;
    } else {
      const obstacles = obstaclesTo(options, examination);
      const unsettled = reasonsOf(obstacles);
      const hopeless = failFast?.reasonIn(examination.snapshot, obstacles);
      if (hopeless) return ended(examination, { ms: ms - left(), unsettled: [hopeless, ...unsettled] });
      news = listOf(unsettled, 2);
      if (left() === 0 || (news === '' && previous === '')) return ended(examination, { ms, unsettled });
    }
    if (news !== previous && news !== '') printProgress(`Waiting: ${news}`);
    previous = news;
    await sleep(Math.min(pause, left()));
    pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
  }
}
