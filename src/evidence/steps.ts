import type { Advice } from '../diagnosis/finding';
import { distinctAdvice } from '../diagnosis/join-advice';
import { fillAdvice } from '../knowledge/advice';
import { runsOf } from './candidates';
import type { Gathered } from './conclude';

/** Besides buttons and retries. */
const MOST_STEPS = 4;

const MEND = 'Mend what that line names, or look for a newer revision of the charm';
const ASK = "Its log tells nothing more. See what the charm's documentation says of this";

/** The steps that are worth a person's time, with any retry last. Nobody is sent to read what has been read. */
export function stepsLeft(advice: readonly Advice[], { snapshot, application, units, telling }: Gathered): Advice[] {
  const [unit] = units;
  const isQuoted = telling?.isTied === true && telling.quotable;
  const read: Partial<Record<NonNullable<Advice['kind']>, boolean>> = {
    'read-log': snapshot.log?.quotable === true && unit !== undefined && runsOf(snapshot, unit).length > 0,
    // Pebble puts the end of a service's output in the exception.
    'read-container-log': isQuoted && (telling.line.by === 'container' || telling.line.heading !== undefined),
    'read-history': snapshot.histories?.has(unit?.name ?? '') === true,
  };
  const all = distinctAdvice(advice);
  const retries = all.filter(({ kind }) => kind === 'retry-hook');
  const unread = all.filter(({ kind }) => kind === undefined || (kind !== 'retry-hook' && !read[kind]));
  const steps = unread.filter(({ button }, at) => at < MOST_STEPS || button);
  if (steps.length > 0) return [...steps, ...retries];
  if (!isQuoted && !read['read-log']) return all;
  const lastResort = { title: isQuoted ? MEND : ASK, commands: ['juju info {charm}'] };
  return [...fillAdvice({ snapshot, application, units }, [lastResort]), ...retries];
}
