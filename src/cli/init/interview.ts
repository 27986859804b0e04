// init at a terminal. Each part looks at the files and the far ends for what is lacking, so a second run resumes.
import { existsSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../../ports/input-error';
import { count, listOf } from '../../text/wording';
import { exitCodes } from '../options';
import { askOne, askSome, askText, say } from '../site/dialogue';
import { siteFiles } from '../site/files';
import { inert, print } from '../terminal';
import { askClusters } from './ask-clusters';
import { askJuju } from './ask-juju';
import { askSlack } from './ask-slack';
import { askUpkeep } from './ask-upkeep';
import type { InitFlags } from './choices';
import { proxyUrl } from './configurations';
import { writeSetup } from './index';
import { jujuDataFolder, readJujuClient } from './juju-client';
import { paths } from './layout';
import { isThisHost, nextSteps } from './next-steps';

const places = { serve: 'On this host, with no AWS and no inbound port', aws: 'On AWS Lambda' };

/** The choices that a new site's files are written for. */
async function completed(flags: InitFlags): Promise<InitFlags> {
  const names = readJujuClient(jujuDataFolder(process.env), flags.controller).map(({ name }) => name);
  if (names.length === 0) {
    throw new InputError('The Juju client knows no controller. Log in to one, or add --no-input for placeholders.');
  }
  const serve = flags.serve ?? (await askOne('Where will the bot run?', places)) === 'serve';
  const proxyHost =
    flags.proxyHost ??
    (serve ? undefined : await askText('By what name or address will AWS reach the proxy?', hostname()));
  const controller = flags.controller ?? (await askSome('Which controllers is it for?', names, names));
  return { ...flags, serve, proxyHost, controller };
}

export async function runInterview(folder: string, flags: InitFlags): Promise<number> {
  const isNew = ![paths.bot, paths.proxy].some((path) => existsSync(join(folder, path)));
  const { choices, written, problem } = await writeSetup(folder, isNew ? await completed(flags) : flags);
  if (written.length > 0) say.done(`Wrote ${count(written.length, 'file')} in ${folder}.`);
  if (problem !== undefined) say.problem(problem);

  const site = siteFiles(folder);
  const juju = await askJuju(site);
  const { context = [] } = flags;
  // Where a controller did not answer, the client's own list still tells that it has Kubernetes models.
  const hasKubernetes =
    juju.models.some(({ type }) => type === 'caas') ||
    choices.controllers.some(
      ({ name, models }) => juju.outcomes.get(name) === 'failed' && models.some(({ kubernetes }) => kubernetes),
    );
  const controllers = (wanted: string): string[] =>
    [...juju.outcomes].flatMap(([name, outcome]) => (outcome === wanted ? `Juju (${name})` : []));
  const isProxyHere = isThisHost(proxyUrl(choices));
  const left = [
    ...(problem === undefined ? [] : ["the proxy's certificate"]),
    ...controllers('failed'),
    ...(isProxyHere ? controllers('untested') : []),
    ...(context.length > 0 || hasKubernetes ? await askClusters(site, context) : []),
    ...((await askSlack(site, choices.serve)) ? [] : ['Slack']),
  ];
  // It builds on the parts above.
  if (left.length === 0) left.push(...(await askUpkeep(site, choices.serve)));
  const untested = isProxyHere ? [] : controllers('untested');
  if (untested.length > 0)
    say.problem(`Not tested, since this host cannot log in there: ${listOf(untested, Infinity)}.`);
  if (left.length > 0) say.problem(`Not finished: ${listOf(left, Infinity)}. Run init again to go on.`);
  print(
    ['', left.length > 0 ? 'After that:' : 'Next:', ...nextSteps(folder, choices, { byHand: false })]
      .map(inert)
      .join('\n'),
  );
  return left.length > 0 ? exitCodes.failed : exitCodes.passed;
}
