import type { NoticeOf } from '../operations/notices';
import { fullName } from '../snapshot/model';
import { shorten } from '../text/wording';
import { SLASH_COMMAND } from './command';
import { topicNamed, usages, type Usage } from './usage';
import { MAX_PROBLEM } from './answers';
import { buttons, checkButton, context, lines, message, section, type Blocks, type Message } from './blocks';
import { bold, code, joined, type TextPart, type Parts } from './text';

const MAX_CHOICES = 10;

const typed = (words: string): TextPart => code(`${SLASH_COMMAND} ${words}`);

const formLine = ([words, does]: Usage['forms'][number]): Parts => [typed(words), ` ${does}`];

function commandBlocks({ forms, examples, note }: Usage): Blocks {
  return [
    ...lines(forms.map(formLine)),
    note !== undefined && section(note),
    examples.length > 0 && section(bold('For example'), '\n', joined(examples.map(typed), '\n')),
  ];
}

function listBlocks(): Blocks {
  return [
    ...lines(Object.values<Usage>(usages).map(({ forms }) => formLine(forms[0]))),
    context(
      ['In a thread, mention me instead: ', code('@juju-check model lma'), '. '],
      ['For a ', code('juju status'), ', paste it after my name, or pick "Check this status" in its message\'s menu.'],
    ),
  ];
}

export function helpView({ problem, topic = '', models = [], command: meant }: NoticeOf<'help'>): Message {
  const command = topicNamed(topic);
  const explained = command && commandBlocks(usages[command]);
  if (problem === undefined)
    return message([command ? `How to use ${command}` : 'What I can do'], explained ?? listBlocks());
  const choices = models.slice(0, MAX_CHOICES).map((model) => checkButton(model, fullName(model)));
  return message(
    [problem],
    [
      section(`⚠️ ${shorten(problem, MAX_PROBLEM)}`),
      ...(explained ?? [context(typed('help'), ' lists the commands.')]),
      buttons(meant && { label: meant.label, click: { do: 'command', text: meant.text } }, ...choices),
    ],
  );
}
