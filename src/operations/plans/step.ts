import { HopError } from '../../ports/hop-error';
import type { Call } from '../../ports/models';
import { remedies } from '../../remedies';
import { baselineOf, unwellUnitsOf } from '../../remedies/fixed';
import { failureTimesOf } from '../../remedies/hook-steps';
import type { Precheck, Signs, Situation } from '../../remedies/plan';
import { SECOND } from '../../text/time';
import { kindOfWrite } from '../../writes/write';
import type { Bot } from '../bot';
import { cleanUp } from './clean-up';
import { takeLocks } from './locks';
import { maintenanceOn } from './propose';
import { hasWritten, type PlanRecord } from './record';
import { charmsOf, situationOf } from './situation';
import { abandonedAt } from './timing';
import { authorOf, end, giveUp, isPatient, nextLook, progressAfter, type PlanUpdate, type Save } from './plan-update';

/** Moves on from a step that is over. `pause` gives the model time to show what the step did. */
function after(bot: Bot, { plan }: PlanRecord, steps: PlanRecord['steps'], pause: boolean): PlanUpdate {
  const now = bot.clock.now();
  const state = steps.length < plan.steps.length ? 'running' : 'verifying';
  const dueAt = pause || state === 'verifying' ? nextLook(bot) : now;
  return { steps, state, note: undefined, waitingSince: now, progress: undefined, dueAt };
}

function waitFor(bot: Bot, record: PlanRecord, reason: string, signs?: Signs): PlanUpdate {
  const progress = progressAfter(bot, record, signs);
  if (isPatient(bot, { ...record, progress })) return { note: reason, progress, dueAt: nextLook(bot) };
  return end(bot, record, hasWritten(record) ? 'not-fixed' : 'failed', reason, { offer: record.plan.request });
}

async function send(bot: Bot, before: PlanRecord, save: Save, call: Call): Promise<PlanUpdate> {
  const { model, plan, steps } = before;
  const write = plan.steps[steps.length]?.write;
  const leftover = await cleanUp(bot, before, call);
  if (leftover !== undefined) return waitFor(bot, before, leftover);
  // A write cut off with the function would leave its outcome unknown.
  if (!write || call.signal?.aborted) return {};
  const saved = await save({ steps: [...steps, 'sending'], cleanedUp: steps.length });
  if (!saved || saved.stopped) return { steps };

  const record = { ...saved, steps };
  const result = await bot.writer.write(model, write, authorOf(record), call);
  switch (result.outcome) {
    case 'done':
      return after(bot, record, [...steps, 'done'], kindOfWrite(write).waitsOutDoubt ?? false);
    case 'unknown':
      return { steps: [...steps, 'unknown'], note: result.reason, waitingSince: bot.clock.now(), dueAt: nextLook(bot) };
    case 'moved':
      return { ...giveUp(bot, record, result.reason), steps };
    case 'refused': {
      const now = bot.clock.now();
      const notBefore = now + (result.retryAfterSeconds ?? Infinity) * SECOND;
      // Nothing was sent, and the proxy will take the step in time.
      if (notBefore < record.deadline)
        return { steps, notBefore, note: result.reason, waitingSince: notBefore, dueAt: nextLook(bot) };
      const step = result.partly ? 'partly-refused' : 'refused';
      return end(bot, record, 'failed', result.reason, { steps: [...steps, step], offer: plan.request });
    }
  }
}

function precheckOf({ plan }: PlanRecord, step: number, situation: Situation | HopError): Precheck {
  if (situation instanceof HopError) return { kind: 'wait', reason: situation.message };
  return remedies[plan.request.remedy].precheck(plan, step, situation);
}

/** What was confirmed for one revision of a charm may do something else on another. */
function refreshedSince({ plan, charms = {} }: PlanRecord, { snapshot }: Situation): string | undefined {
  return Object.entries(charmsOf(plan, snapshot)).find(([name, url]) => (charms[name] ?? url) !== url)?.[0];
}

/** What the end of a plan is compared with. */
function beforeFirstWrite({ plan }: PlanRecord, situation: Situation): PlanUpdate {
  return {
    baseline: baselineOf(plan, situation),
    unwellBefore: unwellUnitsOf(plan, situation),
    failedAt: failureTimesOf(plan, situation.snapshot),
  };
}

/** A step that may have been sent is never sent again. The run goes on only if the model shows that it arrived. */
function afterDoubt(bot: Bot, record: PlanRecord, situation: Situation | HopError): PlanUpdate {
  const before = record.steps.slice(0, -1);
  if (precheckOf(record, before.length, situation).kind === 'skip')
    return after(bot, record, [...before, 'done'], true);
  const now = bot.clock.now();
  return { steps: [...before, 'unknown'], state: 'verifying', waitingSince: now, dueAt: now };
}

/** One turn of a plan that has steps left: it sends the next, passes over it, or waits for the model. */
export async function step(bot: Bot, record: PlanRecord, save: Save, call: Call): Promise<PlanUpdate> {
  if (!(await takeLocks(bot, record, abandonedAt(bot.settings, record)))) {
    return end(bot, record, 'outdated', 'Another plan is already running on the same target.');
  }
  const [situation, maintenance] = await Promise.all([
    situationOf(bot, record, call),
    maintenanceOn(bot, record.model),
  ]);
  const last = record.steps.at(-1);
  if (last === 'sending' || last === 'unknown') return afterDoubt(bot, record, situation);
  if (maintenance !== undefined) return giveUp(bot, record, maintenance);
  if (bot.clock.now() >= record.deadline) return giveUp(bot, record, 'The time to run this plan ran out.');

  const refreshed = situation instanceof HopError ? undefined : refreshedSince(record, situation);
  if (refreshed !== undefined) return giveUp(bot, record, `${refreshed} has been refreshed since the plan was made.`);

  const precheck = precheckOf(record, record.steps.length, situation);
  const isFirst = record.steps.length === 0 && !(situation instanceof HopError);
  const before = isFirst ? beforeFirstWrite(record, situation) : {};
  switch (precheck.kind) {
    case 'go':
      if (bot.clock.now() < (record.notBefore ?? 0)) return { dueAt: nextLook(bot) };
      return send(bot, record, (changes) => save({ ...changes, ...before }), call);
    case 'skip':
      return { ...after(bot, record, [...record.steps, 'skipped'], false), ...before };
    case 'moved':
      return giveUp(bot, record, precheck.reason);
    case 'wait':
      return waitFor(bot, record, precheck.reason, precheck.signs);
  }
}
