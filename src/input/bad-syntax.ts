import { InputError } from '../ports/input-error';

/** JSON or YAML that does not parse. `quote` is the part of the message that may repeat some of the input. */
export class BadSyntax extends InputError {
  constructor(
    readonly fault: string,
    quote = '',
  ) {
    super(`${fault}${quote}. Save the command's output again.`);
  }
}

/** For a document whose values may be secrets that the mask does not know: an error gives the line, and no text. */
export function withoutQuoting(parse: () => unknown): unknown {
  try {
    return parse();
  } catch (error) {
    throw error instanceof BadSyntax ? new BadSyntax(error.fault) : error;
  }
}
