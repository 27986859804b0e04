// A failed hook, to the failure that came first: an earlier try that failed differently, or a set-up that failed quietly.
import { bestOf, isLoggedIn, isQuiet, isTelling, runsOf, wellPeersOf, type Candidate } from '../candidates';
import { failedRunsOf, tellingLineOfRun } from '../failed-hook';
import { explanationOf, quoteOf, type Clue, type Inquiry, type Lead } from '../lead';
import { linesOfRun } from '../runs';
import { isHarmless, signatureOf, tellsOfFailure } from '../signatures';
import { stemsOf } from '../unwell-unit';

const QUOTED = 160;
const SETS_UP = /^(?:install|upgrade-charm|start|config-changed)$/;

function clueOf(
  { snapshot, application, unit }: Inquiry,
  when: string,
  earlier: Pick<Candidate, 'line' | 'signature'>,
): Clue {
  const { cause, advice } = explanationOf(snapshot, application.name, [unit], earlier);
  const fact = snapshot.log?.quotable ? `${when} ${quoteOf(earlier, QUOTED)}` : `${when} another error`;
  return {
    says: [`${fact}.`, cause].filter(Boolean).join(' '),
    advice,
    trail: [{ subject: unit.name, fact, source: 'log' }],
  };
}

export const earlierFailure: Lead = (inquiry) => {
  const { snapshot, application, unit, hook, telling } = inquiry;
  if (hook === undefined || !telling) return undefined;
  const runs = runsOf(snapshot, unit);
  const [firstRun] = failedRunsOf(runs, hook);
  const first = firstRun && tellingLineOfRun(snapshot, application, unit, firstRun);
  const differs = first && first.line.template !== telling.line.template && isTelling(first);
  // What a retry gets past was a passing fault, and a line that a rule explains needs no other.
  if (differs && first.signature.known?.rule.retry !== 'helps' && !telling.signature.known?.rule.advice) {
    return clueOf(inquiry, 'Its first try failed with', first);
  }

  const peers = wellPeersOf(snapshot, application, unit).flat();
  const stems = stemsOf(telling.line.text);
  const passed = runs.filter((run) => !run.failed && run.hook !== undefined);
  const periodic = passed.filter((run) => run.hook === 'update-status');
  const quiet = passed
    .filter((run) => SETS_UP.test(run.hook ?? ''))
    .flatMap((run) => linesOfRun(run).map((line) => ({ line, hook: run.hook })))
    .filter(
      ({ line }) =>
        line.by !== 'juju' &&
        !isQuiet(line) &&
        (line.level === 'ERROR' || tellsOfFailure(line.text)) &&
        line.template !== telling.line.template,
    )
    .filter(({ line }) => !isHarmless(line) && !isLoggedIn([...peers, ...periodic], line))
    .map((each) => ({ ...each, signature: signatureOf(each.line, application) }))
    .filter(
      ({ line, signature, hook }) =>
        (hook === 'install' && signature.known !== undefined) ||
        [...stemsOf(line.text)].some((stem) => stems.has(stem)),
    )
    .map((each) => ({ ...each, score: each.signature.strength }));
  const best = bestOf(quiet);
  return best && clueOf(inquiry, `Its ${best.hook ?? ''} hook had passed, but logged`, best);
};
