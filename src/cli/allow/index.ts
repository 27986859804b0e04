import { join } from 'node:path';
import { botConfigSchema } from '../../config/bot';
import { loadConfig } from '../../config/load';
import { HopError } from '../../ports/hop-error';
import { InputError } from '../../ports/input-error';
import { fullName, type Model } from '../../snapshot/model';
import { matchesController, matchesModel } from '../../snapshot/model-pattern';
import { listOf } from '../../text/wording';
import { goesTo } from '../../writes/write';
import { paths } from '../init/layout';
import { numbered, runningSteps, type Instruction } from '../init/next-steps';
import { exitCodes } from '../options';
import { applyChanges, offerChanges, showChanges, type SetupChange } from '../site/setup-change';
import { hasTerminal, say } from '../site/dialogue';
import { siteFiles, type SiteFiles } from '../site/files';
import { clientModels, grantAccess, servedBy } from '../site/juju-access';
import { inert, print } from '../terminal';
import { clusterChanges } from './clusters';
import { requestOf, type AllowFlags, type Allowance } from './request';
import { accessChange, writesChange } from './settings';

const namesOf = (models: readonly Model[]): string => listOf(models.map((model) => fullName(model)));

/** The served models that the request means, and the grants that they need. */
async function jujuSide(
  site: SiteFiles,
  { operations, patterns }: Allowance,
): Promise<{ models: Model[]; grants: SetupChange[]; byHand: Instruction[] }> {
  const served = servedBy(site.proxy);
  const needsWrite = operations.some((operation) => goesTo(operation) === 'juju');
  const side = { models: [] as Model[], grants: [] as SetupChange[], byHand: [] as Instruction[] };
  for (const controller of served.controllers.filter(({ name }) => matchesController(patterns, name))) {
    const listed = await HopError.caught(clientModels(controller.name, served.models));
    if (listed instanceof HopError) {
      side.byHand.push([`Run this command again where juju reaches ${controller.name}. ${listed.failure.problem}`]);
      continue;
    }
    const models = listed.filter((model) => matchesModel(patterns, model));
    side.models.push(...models);
    if (needsWrite) side.grants.push(...grantAccess(controller, 'write', models));
  }
  return side;
}

async function carryOut(changes: readonly SetupChange[], { yes }: AllowFlags): Promise<boolean> {
  if (!yes && hasTerminal()) return offerChanges(changes);
  showChanges(changes);
  if (yes) return applyChanges(changes);
  say.problem('Nothing was changed. Add --yes to make these changes.');
  return false;
}

export async function runAllow(names: readonly string[], flags: AllowFlags): Promise<number> {
  const request = requestOf(names, flags);
  const site = siteFiles(flags.directory);
  const { slack, proxies } = loadConfig(site.bot.path, botConfigSchema);
  const { models, grants, byHand } = await jujuSide(site, request);
  if (models.length === 0) {
    const why =
      byHand.flat().join(' ') || "Compare it with juju models, and with `models` in the proxy's configuration.";
    throw new InputError(`No model that the proxy serves fits ${listOf(request.patterns)}. ${why}`);
  }
  const settings = [...writesChange(site.proxy, request), ...accessChange(site.bot, request, models)];
  const onClusters = request.operations.filter((operation) => goesTo(operation) === 'cluster');
  const clusters = await clusterChanges(site, onClusters, models);

  say.step(`Allowing ${listOf(request.operations, Infinity)} on ${namesOf(models)}.`);
  // The settings come last, so that no button is offered for a right that could not be given.
  if (!(await carryOut([...grants, ...clusters.changes, ...settings], flags))) return exitCodes.failed;

  if (clusters.left.length > 0) {
    byHand.push([`For ${namesOf(clusters.left)}, run the commands at the top of ${join(site.folder, paths.rbacFix)}.`]);
  }
  if (proxies.every(({ writeToken }) => writeToken === undefined)) {
    byHand.push([`Give the proxy a writeToken in ${site.bot.path}.`]);
  }
  const running = runningSteps(site.folder, {
    serve: !slack || slack.appToken !== undefined,
    url: proxies[0]?.url ?? '',
  });
  say.done('Done. The proxy and the bot read their files only as they start.');
  print(['', 'Next:', ...numbered([...byHand, ...running])].map(inert).join('\n'));
  return byHand.length > 0 ? exitCodes.failed : exitCodes.passed;
}
