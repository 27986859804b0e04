// When the certificates that a model's applications hold end, and whether anything will put that off.
import { CERTIFICATES, CERTIFICATES_INTERFACE } from '../knowledge/certificates';
import { knownOf } from '../knowledge/families';
import { applicationNamed } from '../snapshot/applications';
import { compareText, groupBy } from '../snapshot/collections';
import { linksOf } from '../snapshot/links';
import type { Certificate, RelationData } from '../snapshot/relation-data';
import { ageOf, perSnapshot, type Snapshot } from '../snapshot/snapshot';
import type { Relation } from '../snapshot/status';
import { unitNamed } from '../snapshot/statuses';
import { DAY, MINUTE } from '../text/time';

const WARNING_MS = 14 * DAY;
const HORIZON_MS = 30 * DAY;

/** The certificate libraries ask for a new one when this share of its life is left, or earlier. */
const RENEWAL_SHARE = 0.1;

/** For the hooks of a renewal to run. */
const RENEWAL_MS = 10 * MINUTE;

const BY_HAND = 'It issues new ones only when a person has it do so.';

export interface Ending {
  readonly certificate: Certificate;
  /** The applications that issued it and that hold it. The controller's own has neither. */
  readonly issuer?: string;
  readonly holder?: string;
  /** Negative once it has ended. */
  readonly leftMs: number;
  /** How a person renews it. Absent where its charm does. */
  readonly byHand?: string;
  /** `soon` is not yet a fault. */
  readonly state: 'ended' | 'overdue' | 'ending' | 'soon';
}

/** A status may give no interfaces, and then the endpoints' usual name has to do. */
export function carriesCertificates({ interface: kind, endpoints }: Relation): boolean {
  return kind === undefined ? endpoints.some(({ name }) => name === CERTIFICATES) : kind === CERTIFICATES_INTERFACE;
}

function stateOf(
  { notBefore, notAfter }: Certificate,
  leftMs: number,
  isRenewed: boolean,
): Ending['state'] | undefined {
  if (leftMs <= 0) return 'ended';
  if (leftMs > HORIZON_MS) return undefined;
  if (!isRenewed) return leftMs <= WARNING_MS ? 'ending' : 'soon';
  const life = Date.parse(notAfter) - Date.parse(notBefore);
  if (leftMs < life * RENEWAL_SHARE - RENEWAL_MS) return 'overdue';
  // One that never has more than a month left is always within a month of its end.
  return life > 2 * HORIZON_MS ? 'soon' : undefined;
}

function endingOf(
  snapshot: Snapshot,
  certificate: Certificate,
  more: Pick<Ending, 'issuer' | 'holder' | 'byHand'>,
): Ending[] {
  const age = ageOf(snapshot, certificate.notAfter);
  if (age === undefined) return [];
  const state = stateOf(certificate, -age, more.byHand === undefined);
  return state ? [{ ...more, certificate, leftMs: -age, state }] : [];
}

/** An authority can keep a certificate that it has replaced, or whose unit has gone. */
function inUse(snapshot: Snapshot, certificates: readonly Certificate[]): Certificate[] {
  const held = certificates.filter(({ unit }) => unit === undefined || unitNamed(snapshot, unit));
  const newestFirst = held.sort((a, b) => compareText(b.notAfter, a.notAfter));
  const alike = groupBy(newestFirst, ({ subject, names, unit }) => [subject, unit, ...names].join(' '));
  return [...alike.values()].map(([newest]) => newest);
}

function endingsIn(snapshot: Snapshot, { from, to, keys, certificates }: RelationData): Ending[] {
  const holder = to.application;
  if (holder === undefined || certificates.length === 0) return [];
  const relation = linksOf(snapshot, holder).find(({ own }) => own.name === to.endpoint)?.relation;
  // Any other relation holds only a copy, which its reader may no longer use.
  if (!carriesCertificates(relation ?? { endpoints: [{ application: holder, name: to.endpoint }] })) return [];
  const known = knownOf(applicationNamed(snapshot, from.application ?? ''))?.charm.issuesCertificates;
  // Only the newer generation of the interface, which has this key, renews by itself.
  const byHand = known ? known.renewedByHand : keys?.includes('certificates') === false ? BY_HAND : undefined;
  return inUse(snapshot, certificates).flatMap((each) =>
    endingOf(snapshot, each, { issuer: from.application, holder, byHand }),
  );
}

/** The certificates that have ended or end within 30 days, the earliest first. One that is renewed often is left out. */
export const certificateEndings = perSnapshot((snapshot): Ending[] => {
  const byHand = 'Nothing renews it while the controller runs.';
  return [
    ...(snapshot.relationData ?? []).flatMap((data) => endingsIn(snapshot, data)),
    ...(snapshot.controllerCertificates ?? []).flatMap((each) => endingOf(snapshot, each, { byHand })),
  ].sort((a, b) => a.leftMs - b.leftMs);
});

/** What a person would know it by. */
export function certificateName({ subject, names }: Certificate): string {
  return subject || (names[0] ?? 'with no name');
}
