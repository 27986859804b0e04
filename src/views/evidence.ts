import type { NoticeOf } from '../operations/notices';
import type { Excerpt } from '../operations/reports/evidence';
import { fullName } from '../snapshot/model';
import { shorten } from '../text/wording';
import { andMore, asManyAsFit, context, lines, message, section, type Blocks, type Message } from './blocks';
import { bold, codeBlock } from './text';

const MAX_LINE = 300;
const MAX_EXCERPT = 2200;

/** The newest lines are the ones that matter, so the oldest go first when there is no room. */
function excerptBlocks({ title, lines: all, note }: Excerpt, budget: number): Blocks {
  const heading = [bold(shorten(title, MAX_LINE)), '\n'];
  if (note !== undefined) return [section(heading, shorten(note, 2 * MAX_LINE))];
  return asManyAsFit(all.toReversed(), Math.min(budget, MAX_EXCERPT), (newest) => [
    section(heading, codeBlock(newest.toReversed().map((line) => shorten(line, MAX_LINE)))),
  ]);
}

export function evidenceView({ model, summary, evidence, excerpts }: NoticeOf<'evidence'>, budget: number): Message {
  const heading = ['Evidence for ', bold(shorten(summary, MAX_LINE))];
  const fetched = excerpts.flatMap((excerpt) => excerptBlocks(excerpt, budget / 5));
  const rows = evidence.map((line) => [`• ${shorten(line, 2 * MAX_LINE)}`]);
  return message(
    heading,
    asManyAsFit(rows, budget, (shown, omitted) => [
      section(heading),
      ...lines(shown),
      andMore(omitted),
      ...fetched,
      context(`${fullName(model)}, read just now.`),
    ]),
  );
}
