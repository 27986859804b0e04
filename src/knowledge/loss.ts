import { applicationNamed } from '../snapshot/applications';
import { actionNamesOf } from '../snapshot/charms';
import { linksOf } from '../snapshot/links';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import { charmNameOf, familyOf, trackOf } from './families';
import type { LossRule } from './loss-schema';

const PRE_CHECKS = ['pre-refresh-check', 'pre-upgrade-check'];

/** Where the relations are not known, an entry that needs a partner does not fit, and a more cautious one follows. */
export function lossRuleOf(snapshot: Snapshot, application: Application): LossRule | undefined {
  const partners = linksOf(snapshot, application.name).map(({ other }) =>
    charmNameOf(applicationNamed(snapshot, other.application) ?? { name: other.application }),
  );
  return familyOf(application)?.unitLoss.find(
    (rule) =>
      (rule.charms?.includes(charmNameOf(application)) ?? true) &&
      (rule.with ?? []).every((charms) => charms.some((charm) => partners.includes(charm))),
  );
}

/** The action by which a charm says whether it can be refreshed. */
export function preCheckOf(snapshot: Snapshot, application: Application): string | undefined {
  const declared = actionNamesOf(snapshot, application.name);
  if (declared) return PRE_CHECKS.find((action) => declared.includes(action));
  return familyOf(application)?.preChecks?.find(
    ({ charms, tracks }) =>
      (charms?.includes(charmNameOf(application)) ?? true) && (tracks?.includes(trackOf(application) ?? '') ?? true),
  )?.action;
}
