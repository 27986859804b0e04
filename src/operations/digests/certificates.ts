import * as z from 'zod';
import { certificateEndings } from '../../conditions/certificate-ends';
import { compareText, distinct, groupBy, sortedNames } from '../../snapshot/collections';
import type { Model } from '../../snapshot/model';
import type { Snapshot } from '../../snapshot/snapshot';
import { listOf } from '../../text/wording';

const MOST_IN_A_MODEL = 5;

/** The earliest of one authority's certificates. The controller's own has no `holders`. */
export const expiringSchema = z.object({ holders: z.string().optional(), endsAt: z.string(), byHand: z.boolean() });

type Expiring = z.infer<typeof expiringSchema>;

export interface ExpiringRow extends Expiring {
  readonly model: Model;
}

export function expiringIn(snapshot: Snapshot): Expiring[] {
  const coming = certificateEndings(snapshot).filter(({ state }) => state !== 'ended');
  return [...groupBy(coming, ({ issuer, holder }) => issuer ?? holder).values()]
    .slice(0, MOST_IN_A_MODEL)
    .map((alike) => ({
      holders: listOf(sortedNames(alike.map(({ holder }) => holder)), 3) || undefined,
      endsAt: alike[0].certificate.notAfter,
      byHand: alike[0].byHand !== undefined,
    }));
}

/** The earliest first. Every model of a controller tells of its certificate, which is listed once. */
export function expiringRows(models: readonly { model: Model; expiring?: readonly Expiring[] }[]): ExpiringRow[] {
  const rows = models.flatMap(({ model, expiring = [] }) => expiring.map((each) => ({ ...each, model })));
  return distinct(rows, (row) => (row.holders === undefined ? row.model.controller : row)).sort((a, b) =>
    compareText(a.endsAt, b.endsAt),
  );
}
