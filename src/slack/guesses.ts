// What to answer when the words are no command.
import { checks as ownChecks } from '../checks';
import { requireInsider } from '../operations/access/access';
import { modelsNamedIn } from '../operations/access/find-model';
import { nearestTo } from '../operations/access/resolve-name';
import type { Bot, Request } from '../operations/bot';
import type { Notice } from '../operations/notices';
import { showModel } from '../operations/reports/commands';
import type { Model } from '../snapshot/model';
import { matchesModel } from '../snapshot/model-pattern';
import { asksForReport } from './asks-for-report';
import { parseCommand } from './grammar';
import { pointsElsewhere } from './grammar-words';
import { withoutMentions } from './unescape';
import { nearestCommand, topicMeantBy, topicNamed } from '../views/usage';
import { showSafety } from '../operations/questions/commands';
import { changeAskedAbout } from './planned-change';

/** Reading a thread would need the right to read every message of the channel. */
const HOW_TO_CHECK_A_PASTE =
  'I cannot read other messages. Open the menu of the one that holds the status, and pick "Check this status". ' +
  'Or paste the status after my name.';

const NOT_ANSWERED =
  'I cannot answer that as it is put. A report says what is wrong with a model now, and "safe" whether a change is safe.';

/** Commands, and words near one, that also begin sentences. */
const BEGINS_A_SENTENCE =
  /^(?:check|status|how|hows|show|find|explain|logs|changes|history|models?|all|help|doctor|safe)$/i;

/** An answer that reads no model. */
export async function tell(bot: Bot, { asker }: Request, notice: Notice): Promise<void> {
  await requireInsider(bot, asker);
  await bot.chat.reply(asker, notice, 'asker');
}

/** For a first word that stands for a command, or is near one. */
function aboutCommand([word = '', ...rest]: readonly string[], models: readonly Model[], orModel = ''): Notice {
  const topic = topicMeantBy(word);
  if (topicNamed(word)) return { kind: 'help', topic };
  const nearest = nearestCommand(word) ?? '';
  const problem = `I do not know the command "${word}". Did you mean "${nearest}"${orModel}?`;
  const text = [nearest, ...rest].join(' ');
  const { verb } = parseCommand(text);
  if (verb === 'help' || verb === 'sentence' || orModel !== '') return { kind: 'help', problem, topic, models };
  return { kind: 'help', problem, topic, command: { text, label: withoutMentions(text) } };
}

/** One word that is, or is near, a command. A model of that name comes first. */
export async function answerWord(bot: Bot, request: Request, word: string): Promise<void> {
  const { named, near } = await modelsNamedIn(bot, request, [word]);
  if (named.length > 0) return showModel(bot, request, word);
  return tell(bot, request, aboutCommand([word], near, near[0] && `, or the model ${near[0].name}`));
}

/** A sentence that names one model gets its report, if that answers it. */
export async function answerSentence(bot: Bot, request: Request, words: readonly string[]): Promise<void> {
  const { named, access } = await modelsNamedIn(bot, request, words);
  const models = named.filter((model) => access.mayLook(model));
  const [first = ''] = words;
  const isEnglish = BEGINS_A_SENTENCE.test(first) || models.some(({ name }) => name === first.toLowerCase());
  if (!isEnglish && topicMeantBy(first)) return tell(bot, request, aboutCommand(words, models));
  const [model, other] = models;
  const asked = words.map((word) => (models.some((each) => matchesModel([word], each)) ? 'model' : word));
  if (model && !asksForReport(asked)) {
    const planned = other ? undefined : changeAskedAbout(asked, model);
    const misfit = planned && (await showSafety(bot, request, { model, access }, planned));
    if (planned && !misfit) return;
    return tell(bot, request, { kind: 'help', problem: misfit?.problem ?? NOT_ANSWERED, topic: 'safe', models });
  }
  if (other) return tell(bot, request, { kind: 'help', problem: 'Which model shall I check?', models });
  if (model) return showModel(bot, request, model.uuid);
  const problem = pointsElsewhere(words)
    ? HOW_TO_CHECK_A_PASTE
    : `I do not know the command "${words.slice(0, 6).join(' ')}", and it names no model that I know.`;
  return tell(bot, request, { kind: 'help', problem, topic: pointsElsewhere(words) ? undefined : topicNamed(first) });
}

/** A check's explanation. Words that name no check may be a sentence, as in "explain why shop is broken". */
export async function explain(bot: Bot, request: Request, words: readonly string[]): Promise<void> {
  const checks = [...ownChecks, ...(bot.userChecks ?? [])];
  if (words.length === 0) return tell(bot, request, { kind: 'checks', checks });
  const name = words.join('-').toLowerCase().replaceAll('_', '-');
  const check = checks.find(({ id }) => id === name || words.includes(id));
  if (check) return tell(bot, request, { kind: 'explanation', check });
  const { named, access } = await modelsNamedIn(bot, request, words);
  if (pointsElsewhere(words) || named.some((model) => access.mayLook(model))) {
    return answerSentence(bot, request, ['explain', ...words]);
  }
  const nearest = nearestTo(name, checks, ({ id }) => id);
  const problem = `I have no check "${name}".`;
  return tell(bot, request, { kind: 'checks', checks: nearest.length > 0 ? nearest : checks, problem });
}
