import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import type { AllOptions } from './all';
import type { CollectOptions } from './collect';
import { runFile, type FileOptions } from './file';
import type { ModelOptions } from './model';
import {
  configOption,
  exitCodes,
  expectation,
  failOnOption,
  formatOption,
  parseDuration,
  repeated,
  rulesOption,
} from './options';
import { addQuestions } from './question-commands';
import { addSiteCommands } from './site-commands';
import type { RuleOptions } from './rules';
import { inert, print } from './terminal';

const DESCRIPTION = 'Say what is wrong with a Juju model, why, and how to fix it';

const EXAMPLES = `
Examples:
  juju-check model lma                  one model, through your juju client
  juju-check all 'prod-*'               every model that fits, worst first
  juju-check model lma --wait 20m       in a pipeline, wait for it to settle
  juju status --relations | juju-check file -
  juju check -m lma                     as a Juju plugin

With no command, it checks the current model.

Exit codes: 0 no problem, 1 at least one, 2 bad usage or something unreadable.`;

function fail(message: string): void {
  process.stderr.write(`juju-check: ${inert(message.trim())}\n`);
  process.exitCode = exitCodes.error;
}

const program = new Command('juju-check')
  .description(DESCRIPTION)
  .version(version)
  .addHelpText('after', EXAMPLES)
  .exitOverride()
  .configureOutput({ writeErr: () => undefined });

// Most commands need the diagnosis, which comes with `file`. The others import their own code and libraries when they run.
program
  .command('model')
  .description('check a live model')
  .argument('[name]', "[CONTROLLER:][OWNER/]NAME; otherwise JUJU_MODEL, or the client's current model")
  .option('-m, --model <name>', 'the same, as juju takes it')
  .addOption(new Option('-c, --controller <name>', 'the controller, if the name gives none').env('JUJU_CONTROLLER'))
  .option('--wait <duration>', 'wait up to this long, such as 10m, for the model to settle', parseDuration)
  .option('--fail-fast', 'stop waiting at a fault that waiting cannot mend')
  .option('--application <name>', 'wait only for this application; may be repeated', repeated)
  .option(
    '--expect <application=state>',
    'wait for it to be in this state, such as blocked; may be repeated',
    expectation,
  )
  .addOption(configOption())
  .addOption(formatOption())
  .addOption(failOnOption())
  .addOption(rulesOption())
  .action(async (name: string | undefined, options: ModelOptions) => {
    process.exitCode = await (await import('./model')).runModel(name, options);
  });

program
  .command('all')
  .description('check every live model, worst first')
  .argument('[pattern]', '[CONTROLLER:][OWNER/]NAME, where * stands for anything', '*')
  .addOption(configOption())
  .addOption(formatOption())
  .addOption(failOnOption())
  .addOption(rulesOption())
  .action(async (pattern: string, options: AllOptions) => {
    process.exitCode = await (await import('./all')).runAll(pattern, options);
  });

program
  .command('file')
  .description('check saved or pasted output of juju and kubectl')
  .argument('<path...>', 'files, folders and archives, each told by its content; - for standard input')
  .option('-m, --model <name>', 'report on this one of several models')
  .option('--pods <file>', 'a file that must be kubectl get pods, get all or describe pod; may be repeated', repeated)
  .option('--events <file>', 'the same for kubectl get events', repeated)
  .option('--nodes <file>', 'the same for kubectl get nodes', repeated)
  .option('--log <file>', "the same for juju debug-log, or a unit's or a charm container's log", repeated)
  .option('--now <time>', 'judge at this ISO time, not at the newest one in the files')
  .addOption(formatOption())
  .addOption(failOnOption())
  .addOption(rulesOption())
  .action(async (paths: string[], options: FileOptions) => {
    process.exitCode = await runFile(paths, options);
  });

program
  .command('collect')
  .description('save what a check reads of live models, masked, to check later or attach to a bug report')
  .argument('<model...>', '[CONTROLLER:][OWNER/]NAME, where * stands for anything')
  .requiredOption('-o, --output <path>', 'a folder, or FILE.tar.gz')
  .addOption(configOption())
  .addOption(rulesOption())
  .action(async (names: string[], options: CollectOptions) => {
    await (await import('./collect')).runCollect(names, options);
  });

addQuestions(program);

program
  .command('explain')
  .description('say what a check finds and why it matters')
  .argument('[check]', 'such as stuck-init; without it, list the checks')
  .addOption(rulesOption())
  .action(async (check: string | undefined, options: RuleOptions) => {
    await (await import('./explain')).runExplain(check, options);
  });

addSiteCommands(program);

program
  .command('sandbox')
  .description('try the bot in a browser, against a simulated Slack, Juju and Kubernetes')
  .action(async () => {
    await (await import('./sandbox')).runSandbox();
  });

/** Juju runs a plugin with the user's own arguments, so `juju check -m lma` arrives with no command. */
function withCommand(words: readonly string[]): readonly string[] {
  const [first = '-'] = words;
  if (!first.startsWith('-') || ['-h', '--help', '-V', '--version'].includes(first)) return words;
  const options = program.commands.flatMap((command) => command.options);
  const takesValue = (word = ''): boolean =>
    options.some(({ required, short, long }) => required && [short, long].includes(word));
  const at = words.findIndex(
    (word, index) => program.commands.some((command) => command.name() === word) && !takesValue(words[index - 1]),
  );
  return at < 0 ? ['model', ...words] : [words[at] ?? '', ...words.toSpliced(at, 1)];
}

function report(error: unknown): void {
  if (!(error instanceof CommanderError)) fail(error instanceof Error ? error.message : String(error));
  else if (error.exitCode === 0) return;
  else if (error.code === 'commander.help') fail('There is no such command. See juju-check --help.');
  else fail(`${error.message.replace(/^error: |\.$/g, '')}. See juju-check --help.`);
}

// A reader such as `head` may close the pipe early, and the exit code still says what was found.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(`Cannot write the report: ${error.message}`);
});
process.stderr.on('error', () => undefined);
process.on('uncaughtException', (error) => {
  report(error);
  process.exit();
});

const words = process.argv.slice(2);
if (words[0] === '--description') print(DESCRIPTION);
else program.parseAsync(withCommand(words), { from: 'user' }).catch(report);
