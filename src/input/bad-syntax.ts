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
