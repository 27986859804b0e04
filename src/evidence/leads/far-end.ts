// A unit that waits, to an error that the application at the far end logged as it handled their relation.
import { readsActive } from '../../conditions/unit-health';
import type { Lookup } from '../../diagnosis/finding';
import { awaitedBy } from '../../knowledge/neighbours';
import { applicationNamed } from '../../snapshot/applications';
import { linksOf } from '../../snapshot/links';
import { leadingUnit } from '../../snapshot/units';
import { bestOf, depthOf, isTelling, runsOf } from '../candidates';
import { explanationOf, quoteOf, type Lead } from '../lead';
import { linesOfRun } from '../runs';
import { isHarmless, signatureOf } from '../signatures';
import { isOver } from '../unwell-unit';

const MOST_FAR_ENDS = 2;
const QUOTED = 260;

export const farEnd: Lead = ({ snapshot, application, unit, hook, telling }) => {
  if (hook !== undefined || (telling && isTelling(telling) && telling.line.level === 'ERROR')) return undefined;
  const awaited = new Set(awaitedBy(snapshot, { application: application.name, unit, state: unit.workload }));
  // Its leader answers a relation. One that is itself unwell has a finding of its own.
  const ends = linksOf(snapshot, application.name)
    .flatMap(({ other }) => {
      const far = awaited.has(other.application) ? applicationNamed(snapshot, other.application) : undefined;
      const leader = leadingUnit(far);
      return far && leader && readsActive(leader) ? [{ far, leader, endpoint: other.name }] : [];
    })
    .slice(0, MOST_FAR_ENDS);
  const lookups = ends.map(({ leader }): Lookup => ({ kind: 'unit-log', unit: leader.name }));

  const errors = ends.flatMap(({ far, leader, endpoint }) => {
    const runs = runsOf(snapshot, leader);
    return runs.flatMap((run, at) =>
      linesOfRun(run)
        .filter(
          (line) =>
            line.level === 'ERROR' && line.endpoint !== undefined && line.endpoint === (endpoint ?? line.endpoint),
        )
        .filter((line) => !isHarmless(line) && !isOver(line, run, runs.slice(at + 1)))
        .map((line) => ({ far, leader, line, signature: signatureOf(line, far) })),
    );
  });
  const best = bestOf(errors.map((each) => ({ ...each, score: each.signature.strength + depthOf(each.line) })));
  if (!best) return { lookups };
  const { far, leader, line } = best;
  const { cause, advice } = explanationOf(snapshot, far.name, [leader], best);
  const fact = `${leader.name} reads active, but logged an error as it handled ${line.endpoint ?? ''}`;
  return {
    says: [`${fact}${snapshot.log?.quotable ? `: ${quoteOf(best, QUOTED)}` : ''}.`, cause].filter(Boolean).join(' '),
    certainty: 'likely',
    trail: [{ subject: leader.name, fact, source: 'log' }],
    advice,
    lookups,
  };
};
