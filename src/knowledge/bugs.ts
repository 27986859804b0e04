import { knowledge } from 'virtual:knowledge';
import { isAtLeast } from '../snapshot/version';

const partsOf = (version: string, count: number): string => version.split('.', count).join('.');

/** `mendedIn` has the first release of each series with the fix. A series that is not listed goes by the last. */
export function hasFix(version: string, mendedIn: readonly string[]): boolean {
  const first = mendedIn.find((release) => partsOf(release, 2) === partsOf(version, 2)) ?? mendedIn.at(-1);
  return first !== undefined && isAtLeast(version, first);
}

/** The known bugs that a later release of this major version mends. One mended only in the next may be new there. */
export function bugsMendedAfter(version: string): string[] {
  return knowledge.bugs.flatMap(({ bug }) => {
    const { id = '', mendedIn = [] } = bug ?? {};
    const isOfMajor = mendedIn.some((release) => partsOf(release, 1) === partsOf(version, 1));
    return isOfMajor && !hasFix(version, mendedIn) ? id : [];
  });
}
