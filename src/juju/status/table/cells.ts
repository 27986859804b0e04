import type { Header } from './headers';

const word = /\S+/g;

/** Walks a row from the left. Pastes lose their alignment, so a cell is known by its shape and not by its place. */
export class Cells {
  private at = 0;
  private end = Infinity;

  constructor(private readonly line: string) {}

  private find(from: number): { text: string; start: number } | undefined {
    word.lastIndex = from;
    const match = word.exec(this.line);
    return match && match.index < this.end ? { text: match[0], start: match.index } : undefined;
  }

  /** The next word, or the one that many after it. */
  peek(ahead = 0): string {
    let found = this.find(this.at);
    for (let step = 0; found && step < ahead; step++) found = this.find(found.start + found.text.length);
    return found?.text ?? '';
  }

  /** Takes the next word, if it has this shape. */
  take(shape?: RegExp): string | undefined {
    const found = this.find(this.at);
    if (!found || shape?.test(found.text) === false) return undefined;
    this.at = found.start + found.text.length;
    return found.text;
  }

  /** Whether the next word starts right under this word of the header. */
  isUnder(header: Header | undefined, column: string): boolean {
    const start = header?.columns.get(column);
    return start !== undefined && this.find(this.at)?.start === start;
  }

  /** If the next word shows that the row lines up with its header, keeps `take` out of the Message column. */
  alignAt(header: Header | undefined, column: string): boolean {
    const start = header?.columns.get('message');
    if (start === undefined || !this.isUnder(header, column)) return false;
    if (this.line.slice(start - 2, start).trim() !== '') return false;
    this.end = start;
    return true;
  }

  rest(): string {
    return this.line.slice(this.at).trim();
  }
}
