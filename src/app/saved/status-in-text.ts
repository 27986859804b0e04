// Finds a status in a chat message, where it may start in the middle of a line.
import { indentOf } from '../../input/paste';
import { readers } from './readers';

const statusReaders = readers.filter(({ kind }) => kind === 'status');

/** More than any reader needs of a line to tell that it opens. */
const LINE_START = 2000;

/** For a paste that has lost its headers. The readers' test of a row is looser, and a sentence can pass it. */
const UNIT_ROW =
  /(?<![\w-])[a-z][a-z\d-]{0,100}\/\d{1,6}\*?[^\S\n]+[a-z]+[^\S\n]+(?:idle|executing|lost|failed|allocating)\b/;

const NEXT_KEY = /\n([^\S\n]{0,40})(?:machines|applications):(?: \{\})?[^\S\n]{0,9}$/m;

function opensStatus(line: string, next: string): boolean {
  return statusReaders.some((reader) => {
    const opening = reader.opens([line, next], 0);
    // A sentence can end in "machines:", but only YAML goes on with an indent or a key.
    const isSentence = opening?.form === 'YAML' && indentOf(next) === 0 && !/^[\w-]{1,40}:/.test(next);
    return opening !== undefined && opening.isWeak !== true && !isSentence;
  });
}

/** The first word or brace at which a reader sees a status open, or -1. */
function firstOpening(text: string): number {
  const lines = text.split('\n');
  let offset = 0;
  for (const [at, line] of lines.entries()) {
    for (const { index } of line.matchAll(/(?<![\w-])[a-z]|\{/gi)) {
      if (opensStatus(line.slice(index, index + LINE_START), lines[at + 1] ?? '')) return offset + index;
    }
    offset += line.length + 1;
  }
  return -1;
}

/**
 * The status in a message, if it holds one. Words before it are put on a line of their own, where the readers pass
 * over them.
 */
export function statusIn(text: string): string | undefined {
  const starts = [firstOpening(text), text.search(UNIT_ROW)].filter((at) => at >= 0);
  if (starts.length === 0) return undefined;
  const start = Math.min(...starts);
  const [lead, status] = [text.slice(0, start).replaceAll('```', '\n'), text.slice(start)];
  const before = lead.slice(lead.lastIndexOf('\n') + 1).trimStart();
  // The space after a mention is no indent, and in YAML the first key stands as far in as the next.
  const indent = before === '' && status.startsWith('model:') ? NEXT_KEY.exec(status)?.[1] : undefined;
  if (indent !== undefined) return lead.slice(0, lead.lastIndexOf('\n') + 1) + indent + status;
  // A log's prefix stays, since the readers know it by every line having it.
  const isPrefix = status.includes(`\n${before.slice(0, 4)}`) && before.length >= 4;
  return /\p{L}/u.test(before) && !isPrefix ? `${lead}\n${status}` : lead + status;
}
