// A standing order is a watch, a digest or a maintenance window: one person sets it, and a whole channel relies on it.
import type { Catalogue } from '../../ports/models';
import type { Model } from '../../snapshot/model';
import { matchesModel, splitPattern } from '../../snapshot/model-pattern';
import type { Bot, Request } from '../bot';
import { Refusal } from '../refusal';
import type { People } from '../settings';
import { failuresFor } from '../surveys/failures';
import { accessOf, type Access } from './access';
import { tellPrivately } from './invitation';

/** A pattern as if it were one model's name, which another pattern then fits only if it is at least as wide. */
export function standInFor(pattern: string): Model {
  return { ...splitPattern(pattern), uuid: pattern, type: 'iaas' };
}

function modelsFitting(pattern: string, { models }: Catalogue): Model[] {
  const fitting = models.filter((model) => matchesModel([pattern], model));
  return fitting.length > 0 ? fitting : [standInFor(pattern)];
}

/** What one person may know and change of the standing orders in one channel. */
export class OrderRights {
  private constructor(
    private readonly user: string,
    private readonly access: Access,
    readonly catalogue: Catalogue,
  ) {}

  static async of(bot: Bot, { asker, call }: Request): Promise<OrderRights> {
    const [access, catalogue] = await Promise.all([accessOf(bot, asker), bot.models.list(call)]);
    return new OrderRights(asker.user, access, catalogue);
  }

  /** A pattern can give a model's name away, so it is hidden unless it is the person's own or fits a model of theirs. */
  maySee(pattern: string, owner?: string): boolean {
    return (
      owner === this.user || modelsFitting(pattern, this.catalogue).some((model) => this.access.mayLookIfKnown(model))
    );
  }

  /** Changing another's order silences its models, so it takes the right to silence every one that the order shows. */
  requireChange(what: 'watch' | 'digest', patterns: readonly string[], owner: string): void {
    if (owner === this.user) return;
    const ownerAccess = this.access.forUser(owner);
    const affected = patterns.flatMap((pattern) => [
      ...modelsFitting(pattern, this.catalogue).filter((model) => ownerAccess.mayLookIfKnown(model) ?? true),
      ...(failuresFor([pattern], this.catalogue).length > 0 ? [standInFor(pattern)] : []),
    ]);
    if (affected.every((model) => this.access.maySilence(model))) return;
    const problem = `That ${what} is someone else's. Only its owner, or someone who may fix its models, can change it.`;
    throw new Refusal(problem, { users: [owner], groups: [] });
  }
}

/** `deed` follows the asker's name, as in "stopped your watch on shop". Nobody is told of their own change. */
export async function tellOwner(
  bot: Bot,
  { asker }: Request,
  order: { readonly by?: string; readonly channel: string },
  deed: string,
  mentioned?: People,
): Promise<void> {
  if (order.by === undefined || order.by === asker.user) return;
  await tellPrivately(bot, order.by, {
    kind: 'order-changed',
    by: asker.user,
    channel: order.channel,
    deed,
    mentioned,
  });
}
