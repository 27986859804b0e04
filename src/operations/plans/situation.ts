import type { RemedyRequest } from '../../diagnosis/remedy-request';
import { HopError } from '../../ports/hop-error';
import type { Call } from '../../ports/models';
import { remedies } from '../../remedies';
import type { Plan, Situation } from '../../remedies/plan';
import { applicationNamed } from '../../snapshot/applications';
import type { Model } from '../../snapshot/model';
import type { Snapshot } from '../../snapshot/snapshot';
import { withoutText, type ActionRun } from '../../writes/senders';
import { policyOf } from '../access/policy';
import type { Bot } from '../bot';
import { collect } from '../../collect/examine';
import { LookUps } from '../../collect/look-ups';
import { retriedHooks } from './history';
import { latestPlans, type PlanRecord } from './record';

/** The model, with what the remedy needs of it. What cannot be read is left out, and the remedy says so. */
export async function snapshotFor(bot: Bot, model: Model, { remedy }: RemedyRequest, call: Call): Promise<Snapshot> {
  const { needs = [] } = remedies[remedy];
  const [snapshot, retriesHooks] = await Promise.all([
    collect(bot, model, call),
    needs.includes('hook-retries') ? HopError.caught(bot.writer.retriesHooks(model, call)) : undefined,
  ]);
  const lookups = needs.flatMap((kind) => (kind === 'hook-retries' ? [] : [{ kind }]));
  const forUserRules = (bot.userChecks ?? []).flatMap((check) => check.asksFor?.(snapshot) ?? []);
  const whole = await new LookUps(bot, model, call).round(snapshot, [...lookups, ...forUserRules]);
  return retriesHooks instanceof HopError ? whole : { ...whole, retriesHooks };
}

export function charmsOf({ applications }: Plan, snapshot: Snapshot): Record<string, string> {
  return Object.fromEntries(
    applications.flatMap((name) => {
      const url = applicationNamed(snapshot, name)?.charmUrl;
      return url === undefined ? [] : [[name, url]];
    }),
  );
}

async function actionOf(bot: Bot, { id, model, plan, steps }: PlanRecord, call: Call): Promise<ActionRun | undefined> {
  if (!plan.steps.slice(0, steps.length).some(({ write }) => 'action' in write)) return undefined;
  const run = await HopError.caught(bot.writer.action(model, id, call));
  if (run instanceof HopError) return undefined;
  return policyOf(bot.settings, model).logs ? run : withoutText(run);
}

export async function situationOf(bot: Bot, record: PlanRecord, call: Call): Promise<Situation | HopError> {
  const { model, plan, steps } = record;
  // Read first, so that the snapshot is no older than an ending that this shows.
  const action = await actionOf(bot, record, call);
  const [snapshot, earlier] = await Promise.all([
    HopError.caught(snapshotFor(bot, model, plan.request, call)),
    latestPlans(bot, model),
  ]);
  if (snapshot instanceof HopError) return snapshot;
  const retried = retriedHooks(earlier, bot.clock.now());
  return {
    snapshot,
    thresholds: bot.thresholds,
    userChecks: bot.userChecks,
    retried,
    stepsBegun: steps.length,
    failedAt: record.failedAt,
    action,
  };
}
