import { traceOf } from '../../diagnosis/change';
import { isAlarm } from '../../diagnosis/finding';
import { HopError } from '../../ports/hop-error';
import { listOf, unitRanges } from '../../text/wording';
import type { Access } from '../access/access';
import { describeFailures, findModel, findModels } from '../access/find-model';
import { policyOf } from '../access/policy';
import type { Bot, Request } from '../bot';
import { lastTimesOf } from '../incidents/accounts';
import { pastIncidentsOf } from '../incidents/history';
import { windowOn } from '../maintenance/windows';
import { runningPlans } from '../plans/running';
import { fetchEvidence } from './evidence';
import type { FindingRef } from './finding-ref';
import { findAgain, inspect } from './inspect';
import { toReport } from './report';

function whyPrivate({ audience, room }: Access): string | undefined {
  if (audience === 'channel') return undefined;
  const next = room instanceof HopError ? room.message : 'Invite me to answer in the open.';
  return `Only you see this, because I cannot tell who else is in this channel. ${next}`;
}

export async function showModel(bot: Bot, request: Request, name: string, from = 0): Promise<void> {
  const found = await findModel(bot, request, name);
  if (!found) return;
  const { model, access } = found;
  const [{ visible, ...examination }, window, running, past] = await Promise.all([
    inspect(bot, model, request.call, { mayLook: access.viewer.mayLook }),
    HopError.caught(windowOn(bot, model)),
    HopError.caught(runningPlans(bot, model)),
    pastIncidentsOf(bot.store, model.uuid).catch(() => []),
  ]);
  const alarms =
    past.length > 0 ? visible.findings.filter(isAlarm).map((each) => ({ ...traceOf(each), id: each.id })) : [];
  const lastTimes = await HopError.caught(lastTimesOf(bot, access.viewer, alarms, past));
  await bot.chat.reply(
    request.asker,
    {
      kind: 'report',
      report: toReport(examination, visible, model, from < visible.findings.length ? from : 0),
      askedBy: request.asker.user,
      maintenance: window instanceof HopError ? undefined : window,
      running: running instanceof HopError ? undefined : running,
      lastTimes: lastTimes instanceof HopError ? undefined : lastTimes,
      note: whyPrivate(access),
      logs: policyOf(bot.settings, model).logs,
    },
    access.audience,
  );
}

export async function listModels(bot: Bot, request: Request, patterns: readonly string[], from = 0): Promise<void> {
  const { models, failures } = await findModels(bot, request, patterns);
  await bot.chat.reply(
    request.asker,
    { kind: 'models', models, patterns, from, failures: describeFailures(failures) },
    'asker',
  );
}

export async function showEvidence(bot: Bot, request: Request, uuid: string, ref: FindingRef): Promise<void> {
  const model = (await findModel(bot, request, uuid))?.model;
  if (!model) return;
  const { finding, snapshot } = await findAgain(bot, model, ref, request.call);
  const excerpts = await fetchEvidence(bot, { model, snapshot }, finding, request.call, policyOf(bot.settings, model));
  const effects = finding.effects.map(
    ({ check, applications, units }) =>
      `It also explains ${check} on ${unitRanges(units) || listOf(applications) || 'the model'}`,
  );
  const [summary, evidence] = [finding.summary, [...finding.evidence, ...effects]];
  await bot.chat.reply(request.asker, { kind: 'evidence', model, summary, evidence, excerpts }, 'asker');
}
