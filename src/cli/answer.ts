import { InputError } from '../ports/input-error';
import { toMarkdown } from '../views/draw/markdown';
import type { Message } from '../views/message';
import { toTerminal } from './draw-terminal';
import { exitCodes } from './options';
import { inertJson, paintFor, print } from './terminal';

export type AnswerFormat = 'text' | 'json' | 'markdown';

/** What a command found, for programs and for people. Only the one that is asked for is worked out. */
export interface Answer<Json extends object = object> {
  json(): Json;
  message(): Message;
  /** Why the command ends with exit code 2, though it has an answer. */
  readonly failure?: string;
  /** The command ends with exit code 1. */
  readonly isNo?: boolean;
}

export function printMessage(message: Message, format: Exclude<AnswerFormat, 'json'> = 'text'): void {
  print(format === 'markdown' ? toMarkdown(message) : toTerminal(message, paintFor(process.stdout)));
}

export function printAnswer(answer: Answer, format: AnswerFormat): void {
  if (format === 'json') print(inertJson(answer.json()));
  else printMessage(answer.message(), format);
  if (answer.isNo) process.exitCode = exitCodes.failed;
  if (answer.failure !== undefined) throw new InputError(answer.failure);
}
