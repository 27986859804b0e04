import { certificateEndings, certificateName, type Ending } from '../conditions/certificate-ends';
import type { Check } from '../diagnosis/check';
import type { Draft } from '../diagnosis/draft';
import type { Advice } from '../diagnosis/finding';
import { applicationNamed } from '../snapshot/applications';
import { distinct, groupBy, sortedNames, type Group } from '../snapshot/collections';
import { juju } from '../snapshot/commands';
import type { Snapshot } from '../snapshot/snapshot';
import { leadingUnit } from '../snapshot/units';
import { DAY, HOUR } from '../text/time';
import { duration, listOf, quoted } from '../text/wording';
import { firstLines } from './shared/sighting';
import { showController, unitLog } from './shared/unit-advice';

function whenOf({ leftMs }: Ending): string {
  // Two days and 23 hours are three days to a reader, who also has the date.
  const span = duration(Math.abs(leftMs) + (leftMs > 2 * DAY ? HOUR : 0));
  return leftMs > 0 ? `ends in ${span}` : `ended ${span} ago`;
}

function describe({ certificate, leftMs }: Ending): string {
  const { authority, notAfter } = certificate;
  const what = `${authority ? "authority's certificate" : 'certificate'} ${quoted(certificateName(certificate), 80)}`;
  return `${what} ${leftMs > 0 ? 'ends' : 'ended'} at ${notAfter.slice(0, 16).replace('T', ' ')} UTC`;
}

function adviceFor(snapshot: Snapshot, { issuer, holder, byHand }: Ending): Advice[] {
  if (holder === undefined) {
    const commands = [showController(snapshot)];
    return [{ title: 'Plan to replace it, or to migrate the models to a new controller', commands }];
  }
  const isHere = issuer !== undefined && applicationNamed(snapshot, issuer) !== undefined;
  if (byHand !== undefined) {
    return [
      {
        title: `Have ${issuer ?? 'its authority'} issue a new one`,
        commands: isHere ? [juju(snapshot, 'actions', issuer)] : [],
      },
    ];
  }
  const titles = [
    [issuer, 'See whether it was asked for a new one, and why it gave none'],
    [holder, 'See whether it asked'],
  ];
  return titles.flatMap(([name = '', title]) => {
    const unit = leadingUnit(applicationNamed(snapshot, name));
    return unit ? [unitLog(snapshot, unit, `${name}: ${title ?? ''}`)] : [];
  });
}

/** `endings` are of one authority, the earliest first. */
function draftOf(snapshot: Snapshot, endings: Group<Ending>): Draft {
  const [first] = endings;
  const { issuer, holder, byHand, state } = first;
  const holders = sortedNames(endings.map((each) => each.holder));
  const subject = holder === undefined ? 'controller' : listOf(holders, 3);
  const certificates = distinct(endings, describe);
  const others = certificates.length > 1 ? `, and ${certificates.length - 1} more after it` : '';
  const source = holder === undefined ? '' : `It is from ${issuer ?? 'another model'}. `;
  const renewal = byHand ?? 'Its charm should have renewed it before nine tenths of its life had passed, and has not.';
  return {
    severity: state === 'ended' ? 'critical' : 'warning',
    subjects: [
      holder === undefined ? { kind: 'controller', name: '' } : { kind: 'application', name: issuer ?? holder },
    ],
    applications: holders,
    units: [],
    variety: holder === undefined ? 'controller' : 'relation',
    summary: `${subject}: a certificate ${whenOf(first)}${others}`,
    impact:
      holder === undefined
        ? `Agents and clients ${state === 'ended' ? 'can no longer' : 'will then fail to'} connect.`
        : undefined,
    cause: `The ${describe(first)}. ${source}${renewal}`,
    certainty: 'shown',
    evidence: firstLines(certificates.map((each) => `${each.holder ?? 'controller'}: the ${describe(each)}`)),
    advice: adviceFor(snapshot, first),
  };
}

export const certificateExpiry: Check = {
  id: 'certificate-expiry',
  explanation: {
    finds:
      "A certificate in relation data, or the controller's own, that has ended, is overdue for renewal, or ends within 14 days with nothing to renew it.",
    matters: 'Every unit can read active until the moment that it ends, and then no client that checks it can connect.',
    fix: 'Have its authority issue a new one, or find why the renewal did not happen.',
  },
  needs: ['certificates'],
  find(snapshot) {
    const faults = certificateEndings(snapshot).filter(({ state }) => state !== 'soon');
    return [...groupBy(faults, ({ issuer, holder }) => issuer ?? holder).values()].map((each) =>
      draftOf(snapshot, each),
    );
  },
};
