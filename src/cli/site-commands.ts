// The commands that set a site up and run it. Each imports its code when it runs.
import { Option, type Command } from 'commander';
import type { AllowFlags } from './allow/request';
import type { DoctorFlags } from './doctor';
import type { InitFlags } from './init/choices';
import { repeated, SETUP_FOLDER } from './options';

export function addSiteCommands(program: Command): void {
  program
    .command('init')
    .description('set up the bot and its proxy; at a terminal it asks for what it lacks, and a second run resumes')
    .argument('[directory]', 'where to write their files', SETUP_FOLDER)
    .option('--serve', "for this host and Slack's Socket Mode, not AWS")
    .option(
      '--proxy-host <host>',
      "where the bot reaches the proxy (default: this host's name; 127.0.0.1 with --serve)",
    )
    .option('--proxy-port <port>', "the proxy's port (default: 8443)")
    .option('--workspace <id>', 'the Slack workspace, such as T0123ABCD')
    .option('--channel <id>', 'the channel whose people may look, such as C0123ABCD')
    .option('--slack-api <url>', "Slack's Web API, if it is not https://slack.com/api/")
    .option('--controller <name>', 'only this controller; may be repeated', repeated)
    .option(
      '--context <name>',
      'at a terminal, set up the cluster of this kubeconfig context; may be repeated',
      repeated,
    )
    .option('--cluster <url>', 'a Kubernetes API for the proxy to read')
    .option('--no-input', 'ask nothing: write the files, and print the steps to do by hand')
    .action(async (directory: string, flags: InitFlags) => {
      process.exitCode =
        flags.input && process.stdin.isTTY && process.stdout.isTTY
          ? await (await import('./init/interview')).runInterview(directory, flags)
          : await (await import('./init/index')).runInit(directory, flags);
    });

  program
    .command('start')
    .description('run the bot and its proxy, from the files of init --serve')
    .argument('[directory]', 'where the files are', SETUP_FOLDER)
    .action(async (directory: string) => {
      process.exitCode = await (await import('./start')).runStart(directory);
    });

  program
    .command('allow')
    .description('allow fixes on some models: show each change that this takes, and make it after a yes')
    .argument('[operation...]', 'such as retry-hook; without one, list them')
    .option('--model <pattern>', '[CONTROLLER:][OWNER/]NAME, where * stands for anything; may be repeated', repeated)
    .option('--fixer <id>', 'the Slack id of a person or user group who may fix; may be repeated', repeated)
    .option('--action <name>', 'for run-action, an action that it may run; may be repeated', repeated)
    .option('--approval', 'a second person must approve each fix')
    .option('--yes', 'make the changes without asking')
    .option('--directory <path>', 'where the files of init are', SETUP_FOLDER)
    .action(async (operations: string[], flags: AllowFlags) => {
      process.exitCode = await (await import('./allow/index')).runAllow(operations, flags);
    });

  program
    .command('grant')
    .description('let the proxy read the models that were made since; for a timer, as an administrator')
    .argument('[directory]', 'where the files of init are', SETUP_FOLDER)
    .action(async (directory: string) => {
      process.exitCode = await (await import('./grant')).runGrant(directory);
    });

  program
    .command('doctor')
    .description("test each of the bot's connections, and say how to mend those that fail")
    .addOption(
      new Option('--config <file>', "the bot's configuration")
        .env('JUJU_CHECK_CONFIG')
        .default(`${SETUP_FOLDER}/juju-check.yaml`),
    )
    .option('--table <name>', 'also test this DynamoDB table')
    .action(async (flags: DoctorFlags) => {
      process.exitCode = await (await import('./doctor')).runDoctor(flags);
    });

  program
    .command('proxy')
    .description('run the proxy, on a bastion that can reach the controllers')
    .requiredOption('--config <file>', "the proxy's configuration")
    .action(async (options: { config: string }) => {
      await (await import('./proxy')).runProxy(options);
    });

  program
    .command('serve')
    .description("run the bot in one process, over Slack's Socket Mode")
    .requiredOption('--config <file>', "the bot's configuration")
    .action(async (options: { config: string }) => {
      await (await import('./serve')).runServe(options);
    });
}
