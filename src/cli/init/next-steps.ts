import { join, resolve } from 'node:path';
import { PLACEHOLDER_URL, slackManifest } from '../../slack/manifest';
import { shellLine } from '../../text/shell';
import { SETUP_FOLDER } from '../options';
import { proxyUrl } from './configurations';
import { paths, type Choices } from './layout';

/** A sentence, then its commands. */
export type Instruction = readonly string[];

const INVITE: Instruction = ['In the channel, type /invite @juju-check and then /juju-check models.'];

export const manifestFor = (serve: boolean): object => slackManifest(serve ? undefined : PLACEHOLDER_URL);

/** Opens Slack's "create app" page with the manifest filled in. */
export function createAppLink(serve: boolean): string {
  return `https://api.slack.com/apps?new_app=1&manifest_json=${encodeURIComponent(JSON.stringify(manifestFor(serve)))}`;
}

export const isThisHost = (url: string): boolean => ['127.0.0.1', '[::1]', 'localhost'].includes(new URL(url).hostname);

/** What puts the files to work, at first and after a change to them. */
export function runningSteps(folder: string, { serve, url }: { serve: boolean; url: string }): Instruction[] {
  const install = (path: string): string => shellLine('sudo', 'sh', join(folder, path));
  const start = shellLine('juju-check', 'start', ...(folder === SETUP_FOLDER ? [] : [folder]));
  if (serve && isThisHost(url)) {
    const services = `${install(paths.installer)} && ${install(paths.botInstaller)}`;
    return [['Start the proxy and the bot in this terminal, or else as services.', start, services]];
  }
  const config = join(folder, paths.bot);
  return [
    [
      `Start the proxy, for ${url}. Copy ${join(folder, 'proxy')} to that host and, with juju-check installed there:`,
      `sudo sh ${paths.installer}`,
    ],
    serve
      ? [
          'Start the bot in this terminal, or else as a service.',
          shellLine('juju-check', 'serve', '--config', config),
          install(paths.botInstaller),
        ]
      : [
          'Store the secrets and deploy, from the checkout of juju-check. It prints a manifest to save in the Slack app.',
          `AWS_REGION=REGION JUJU_CHECK_CONFIG=${shellLine(resolve(config))} npm run deploy`,
        ],
  ];
}

/** What init does itself at a terminal. */
function manualSteps(folder: string, { serve, cluster }: Choices): Instruction[] {
  const at = (path: string): string => shellLine(join(folder, path));
  const listed = cluster === undefined ? `, and uncomment clusters in ${at(paths.proxy)}` : '';
  const inbound = serve
    ? `an app-level token with connections:write in ${at(paths.appToken)}`
    : `its signing secret in ${at(paths.signingSecret)}`;
  return [
    [`Read ${at(paths.bot)} and ${at(paths.proxy)}, and fill in any placeholder in capitals.`],
    [`Read ${at(paths.jujuUser)}, which makes the proxy's Juju user, and run it.`, `sh ${at(paths.jujuUser)}`],
    [`For Kubernetes models, run the commands at the top of ${at(paths.rbacLook)}${listed}.`],
    [`Create a Slack app from ${at(paths.manifest)} or with this link, and install it.`, createAppLink(serve)],
    [`Save its bot token in ${at(paths.botToken)}, and ${inbound}.`],
    [`For alerts, a digest and a heartbeat, uncomment them in ${at(paths.bot)}.`],
    [
      `To grant models that are made later, add this to your crontab, and set grantsNewModels: true in ${at(paths.bot)}.`,
      `*/10 * * * * ${shellLine('juju-check', 'grant', resolve(folder))}`,
    ],
  ];
}

export function numbered(steps: readonly Instruction[]): string[] {
  return steps.flatMap(([sentence = '', ...commands], index) => [
    `${String(index + 1).padStart(2)}. ${sentence}`,
    ...commands.map((command) => `      ${command}`),
  ]);
}

export function nextSteps(folder: string, choices: Choices, { byHand }: { byHand: boolean }): string[] {
  const running = runningSteps(folder, { serve: choices.serve, url: proxyUrl(choices) });
  return numbered([...(byHand ? manualSteps(folder, choices) : []), ...running, INVITE]);
}
