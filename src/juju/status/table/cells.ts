import type { Header } from './headers';

interface Word {
  readonly text: string;
  readonly start: number;
}

/** Walks a row from the left. Pastes lose their alignment, so a cell is known by its shape and not by its place. */
export class Cells {
  /** Found only as far as they are asked for, since most of a row is its message. */
  private readonly words: Word[] = [];
  private scanned = 0;
  private taken = 0;
  private end = Infinity;

  constructor(readonly line: string) {}

  /** The next word, or the one that many after it. */
  peek(ahead = 0): string {
    return this.find(ahead)?.text ?? '';
  }

  /** Takes the next word, if it has this shape. */
  take(shape?: RegExp): string | undefined {
    const word = this.find(0);
    if (!word || shape?.test(word.text) === false) return undefined;
    this.taken++;
    return word.text;
  }

  /** Whether the next word starts right under this word of the header. */
  isUnder(header: Header | undefined, column: string): boolean {
    const start = header?.columns.get(column);
    return start !== undefined && this.find(0)?.start === start;
  }

  /** If the next word shows that the row lines up with its header, keeps `take` out of the Message column. */
  alignAt(header: Header | undefined, column: string): boolean {
    const start = header?.columns.get('message');
    if (!header || start === undefined || !this.isUnder(header, column)) return false;
    if (header.gaps.length < 2 || header.gaps.some((gap) => (this.line[gap] ?? ' ') !== ' ')) return false;
    this.end = start;
    return true;
  }

  rest(): string {
    const last = this.words[this.taken - 1];
    return this.line.slice(last ? last.start + last.text.length : 0).trim();
  }

  /** For a cell that may run on under the Message column. */
  release(): void {
    this.end = Infinity;
  }

  rewind(): this {
    this.taken = 0;
    this.release();
    return this;
  }

  private find(ahead: number): Word | undefined {
    const { line, words } = this;
    while (words.length <= this.taken + ahead && this.scanned < line.length) {
      const start = this.scanned;
      const space = line.indexOf(' ', start);
      const stop = space < 0 ? line.length : space;
      if (stop > start) words.push({ text: line.slice(start, stop), start });
      this.scanned = stop + 1;
    }
    const word = words[this.taken + ahead];
    return word && word.start < this.end ? word : undefined;
  }
}
