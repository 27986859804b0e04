import { Option, type Command } from 'commander';
import { printAnswer, type Answer, type AnswerFormat } from './answer';
import type { FleetOptions } from './fleet';
import type { Fleet } from './live-fleet';
import type { McpOptions } from './mcp/index';
import { configOption, fromOption, parseDuration, rulesOption } from './options';
import type * as Questions from './questions';

const MODEL = '[CONTROLLER:][OWNER/]NAME';

interface QuestionOptions extends FleetOptions {
  readonly format: AnswerFormat;
}

/** The code of the questions is imported when one runs. */
async function ask(
  options: QuestionOptions,
  answer: (questions: typeof Questions, fleet: Fleet) => Promise<Answer>,
): Promise<void> {
  const [questions, { withFleet }] = await Promise.all([import('./questions'), import('./fleet')]);
  printAnswer(await withFleet(options, (fleet) => answer(questions, fleet)), options.format);
}

/** `show`, `logs`, `changes`, `find` and `safe`; and `mcp`, which asks them for an assistant. */
export function addQuestions(program: Command): void {
  const question = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .addOption(configOption())
      .addOption(fromOption())
      .addOption(
        new Option('--format <format>', 'how to print the answer')
          .choices(['text', 'json', 'markdown'])
          .default('text'),
      );

  question('show', 'describe one application, unit or machine')
    .argument('<model>', MODEL)
    .argument('<name>', 'such as db, db/0, db/leader or 2')
    .action((model: string, name: string, options: QuestionOptions) =>
      ask(options, ({ answerShow }, fleet) => answerShow(fleet, model, name)),
    );

  question('logs', "print a unit's last errors")
    .argument('<model>', MODEL)
    .argument('<unit>', 'such as db/0 or db/leader')
    .action((model: string, unit: string, options: QuestionOptions) =>
      ask(options, ({ answerLogs }, fleet) => answerLogs(fleet, model, unit)),
    );

  question('changes', 'list what changed in a model, in order')
    .argument('<model>', MODEL)
    .argument('[duration]', 'how far to look back (default: 2h)', parseDuration)
    .action((model: string, span: number | undefined, options: QuestionOptions) =>
      ask(options, ({ answerChanges }, fleet) => answerChanges(fleet, model, span)),
    );

  question('safe', 'say whether a reboot, drain, refresh or upgrade is safe now; exits with 0 only if it is')
    .argument('<model>', MODEL)
    .argument('<change...>', 'reboot MACHINE|UNIT..., drain NODE..., refresh APPLICATION or upgrade')
    .action((model: string, words: string[], options: QuestionOptions) =>
      ask(options, ({ answerSafe }, fleet) => answerSafe(fleet, model, words)),
    );

  question('find', 'list where a charm or an application runs')
    .argument('<pattern>', 'its name, where * stands for anything')
    .argument('[models]', `${MODEL}, where * stands for anything`, '*')
    .action((pattern: string, models: string, options: QuestionOptions) =>
      ask(options, ({ answerFind }, fleet) => answerFind(fleet, pattern, models)),
    );

  program
    .command('mcp')
    .description('give the reading commands to an assistant, by the Model Context Protocol on standard input')
    .addOption(configOption())
    .addOption(fromOption())
    .addOption(rulesOption())
    .addOption(new Option('--no-logs', 'quote no line of a log').conflicts('from'))
    .action(async (options: McpOptions) => {
      await (await import('./mcp/index')).runMcp(options);
    });
}
