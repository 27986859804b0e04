import type { NoticeOf } from '../operations/notices';
import { placementWords, searchWords } from '../operations/questions/placements';
import { fullName } from '../snapshot/model';
import { failureBlocks } from './answers';
import { askedByNote, buttons, lights, listMessage, type Message } from './blocks';
import { aboutPart } from './details';
import { namerFor, type Namer } from './tally';
import { bold } from './text';

const MAX_BUTTONS = 5;

export function placementsView({ search, gaps, askedBy }: NoticeOf<'placements'>, budget: number): Message {
  const { placements, nearest } = search;
  const nameOf: Namer = budget === Infinity ? fullName : namerFor(placements.map(({ model }) => model));
  const rows = placements.map((each) => [
    `${lights[each.health]} `,
    bold(nameOf(each.model)),
    ` · ${placementWords(each)}`,
  ]);
  const worst = placements
    .slice(0, MAX_BUTTONS)
    .map(({ model, application }) => aboutPart(model, 'show', application, `${application} in ${nameOf(model)}`));
  const instead = nearest.map((pattern) => ({ label: pattern, click: { do: 'find', pattern } as const }));
  const footer = [...failureBlocks(gaps), rows.length > 0 && askedByNote(askedBy), buttons(...worst, ...instead)];
  return listMessage([bold(searchWords(search))], rows, budget, footer);
}
