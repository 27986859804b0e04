import type { People } from './settings';

/** Ends a request with a sentence for the asker alone and, where it helps, whom to ask. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    message: string,
    readonly ask?: People,
  ) {
    super(message);
  }
}
