// What to answer when the words are no command.
import { requireInsider } from '../operations/access/access';
import { modelsNamedIn } from '../operations/access/find-model';
import type { Bot, Request } from '../operations/bot';
import type { Notice } from '../operations/notices';
import { showModel } from '../operations/reports/commands';
import type { Model } from '../snapshot/model';
import { matchesModel } from '../snapshot/model-pattern';
import { asksForReport } from './asks-for-report';
import { pointsElsewhere } from './grammar-words';
import { nearestCommand, topicMeantBy, topicNamed } from '../views/usage';

/** Reading a thread would need the right to read every message of the channel. */
const HOW_TO_CHECK_A_PASTE =
  'I cannot read other messages. Open the menu of the one that holds the status, and pick "Check this status". ' +
  'Or paste the status after my name.';

const NOT_ANSWERED =
  'I cannot answer that. A report says only what is wrong with a model now, and not whether a change is safe.';

/** An answer that reads no model. */
export async function tell(bot: Bot, { asker }: Request, notice: Notice): Promise<void> {
  await requireInsider(bot, asker);
  await bot.chat.reply(asker, notice, 'asker');
}

/** For a word that stands for a command, or is near one. `models` get a button each. */
function aboutCommand(word: string, models: readonly Model[], orModel = ''): Notice {
  const topic = topicMeantBy(word);
  if (topicNamed(word)) return { kind: 'help', topic };
  const problem = `I do not know the command "${word}". Did you mean "${nearestCommand(word) ?? ''}"${orModel}?`;
  return { kind: 'help', problem, topic, models };
}

/** One word that is, or is near, a command. A model of that name comes first. */
export async function answerWord(bot: Bot, request: Request, word: string): Promise<void> {
  const { named, near } = await modelsNamedIn(bot, request, [word]);
  if (named.length > 0) return showModel(bot, request, word);
  return tell(bot, request, aboutCommand(word, near, near[0] && `, or the model ${near[0].name}`));
}

/** A sentence that names one model gets its report, if that answers it. */
export async function answerSentence(bot: Bot, request: Request, words: readonly string[]): Promise<void> {
  const { named, access } = await modelsNamedIn(bot, request, words);
  const models = named.filter((model) => access.mayLook(model));
  const [first = ''] = words;
  const isEnglish = /^(?:check|status|how)$/i.test(first) || models.some(({ name }) => name === first.toLowerCase());
  if (!isEnglish && topicMeantBy(first)) return tell(bot, request, aboutCommand(first, models));
  const [model, other] = models;
  const asked = words.map((word) => (models.some((each) => matchesModel([word], each)) ? 'model' : word));
  if (model && !asksForReport(asked)) return tell(bot, request, { kind: 'help', problem: NOT_ANSWERED, models });
  if (other) return tell(bot, request, { kind: 'help', problem: 'Which model shall I check?', models });
  if (model) return showModel(bot, request, model.uuid);
  const problem = pointsElsewhere(words)
    ? HOW_TO_CHECK_A_PASTE
    : `I do not know the command "${words.slice(0, 6).join(' ')}", and it names no model that I know.`;
  return tell(bot, request, { kind: 'help', problem });
}
