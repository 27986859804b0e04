import type { Layer } from '../candidates';
import type { Clue, Inquiry, Lead } from '../lead';
import { address } from './address';
import { charmSource } from './charm-source';
import { container } from './container';
import { earlierFailure } from './earlier-failure';
import { farEnd } from './far-end';
import { justBefore } from './just-before';
import { loadBalancer } from './load-balancer';
import { option } from './option';
import { peers } from './peers';
import { relation } from './relation';
import { secret } from './secret';

/** Only these can name a suspect. They are followed for every unwell unit, so none may search the whole model. */
const leadsToSuspects: readonly Lead[] = [secret, address, loadBalancer, relation];

/** In the order in which a report tells what they find: what the line points at, then the circumstances. */
const leads: readonly Lead[] = [
  secret,
  address,
  loadBalancer,
  container,
  earlierFailure,
  relation,
  farEnd,
  option,
  charmSource,
  justBefore,
  peers,
];

/** These hold whatever the charm does. */
const leadsOfAgent: readonly Lead[] = [address, justBefore, peers];

export function suspectsIn(inquiry: Inquiry): string[] {
  return leadsToSuspects.flatMap((lead) => lead(inquiry)?.suspect ?? []);
}

export function follow(inquiry: Inquiry, layer: Layer): Clue[] {
  return (layer === 'charm' ? leads : leadsOfAgent).flatMap((lead) => lead(inquiry) ?? []);
}
