/** No terminal or mail program wraps at less. */
const MIN_WIDTH = 40;
const MAX_PADDING = 500;

/** Words common in Juju's messages, to tell a break between words from one inside a word. */
const commonWords =
  `a active agent and are at available be blocked by cannot container error failed for from has hook idle
  in installing is juju lost machine missing no not of on peer please pod ready regular relation running see started subordinate
  the this to unit unsupported waiting with yes`.split(/\s+/);

/** Whether the first word of `next` would not have fitted on `line`. */
export function isFull(line: string, next: string, width: number): boolean {
  const [word = ''] = next.trimStart().split(' ', 1);
  return width >= MIN_WIDTH && line.length + 1 + word.length > width;
}

/** `inWords` says that a piece of the full width may end in the middle of a word. */
export function rejoin(pieces: readonly string[], width: number, inWords: boolean): string {
  const padded = pieces.map((piece, index) => {
    if (index === pieces.length - 1 || (inWords && piece.length === width) || piece.endsWith(' ')) return piece;
    // A terminal leaves out the spaces at the end of a line when it is copied.
    return inWords && pieces[index + 1]?.startsWith(' ') ? piece.padEnd(Math.min(width, MAX_PADDING)) : `${piece} `;
  });
  return padded.join('');
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().split(/[\s:,."']+/);
}

/**
 * A terminal breaks at its last column, even inside a word. Mail and editors break between words, which only by chance
 * is at the last column. Each break is a vote, and the words on either side of it settle a close one.
 */
export function breaksInWords(wrapped: readonly (readonly string[])[], width: number): boolean {
  const breaks = wrapped.flatMap((pieces) =>
    pieces.slice(1).map((next, index) => [pieces[index] ?? '', next] as const),
  );
  if (breaks.length === 0) return false;
  const whole = new Set([...commonWords, ...wrapped.flat().flatMap((piece) => wordsOf(piece).slice(1, -1))]);
  let votes = 0;
  for (const [piece, next] of breaks) {
    if (next.startsWith(' ') || (piece.length === width && piece.endsWith(' '))) return true;
    const [end = '', start = ''] = [wordsOf(piece).at(-1), wordsOf(next)[0]];
    if (piece.length !== width) votes -= isFull(piece, next, width) ? 1 : 0;
    else if (end !== '' && start !== '' && whole.has(end + start)) votes += 5;
    else votes += [end, start].some((word) => word.length > 1 && whole.has(word)) ? -1 : 1;
  }
  return votes > 0;
}
