import { applicationNamed } from '../snapshot/applications';
import { memoized } from '../snapshot/collections';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import type { ReportedStatus } from '../snapshot/statuses';
import { charmNameOf, familyOf, trackOf } from './families';
import { withoutHarmlessPhrases } from './harmless';
import { matchStatus, MOST_READ, type Match } from './matcher';
import type { StatusRule } from './schema';
import { knowledge } from 'virtual:knowledge';

/** What a status means. `general` is set where no rule of the charm's own says so. */
export type Reading = Match<StatusRule> & { readonly general?: boolean };

function ownRules(application: Application): StatusRule[] {
  const [charm, track] = [charmNameOf(application), trackOf(application)];
  return (familyOf(application)?.rules ?? []).filter(
    ({ charms, tracks }) =>
      (charms?.includes(charm) ?? true) && (track === undefined || (tracks?.includes(track) ?? true)),
  );
}

type Reader = (value: string) => (message: string) => Reading | undefined;

function readerOf(rules: readonly StatusRule[], now: string | undefined): Reader {
  return memoized((value: string) =>
    memoized((message: string) => {
      const own = matchStatus(rules, { value, message });
      if (own) return own;
      const general =
        matchStatus(knowledge.libraries, { value, message }) ??
        matchStatus(knowledge.vocabulary, {
          value,
          message: withoutHarmlessPhrases(value, message.slice(0, MOST_READ), now),
        });
      return general && { ...general, general: true };
    }),
  );
}

/** Thousands of units say the same few things, so each is read once. */
const readersIn = perSnapshot((snapshot) => {
  const byCharm = new Map<string, Reader>();
  return memoized((name: string): Reader | undefined => {
    const application = applicationNamed(snapshot, name);
    if (!application) return undefined;
    const family = familyOf(application);
    const key = family ? `${family.name} ${charmNameOf(application)} ${application.channel ?? ''}` : '';
    const reader = byCharm.get(key) ?? readerOf(ownRules(application), snapshot.now);
    byCharm.set(key, reader);
    return reader;
  });
});

/** The charm's own rules come first, then the wording that charms share. Juju's own errors are no charm's words. */
export function readingOf(
  snapshot: Snapshot,
  { application, state: { value, message } }: ReportedStatus,
): Reading | undefined {
  if (message === '' || value === 'error' || value === 'terminated') return undefined;
  return readersIn(snapshot)(application)?.(value)(message);
}
