import { HopError } from '../../ports/hop-error';
import { askYes, say } from './dialogue';

/** Something that init or allow does to a controller, a cluster or a file, and shows first. */
export interface SetupChange {
  readonly title: string;
  /** The commands, objects or settings. They hold no secret. */
  readonly lines: readonly string[];
  /** Can be run again after a failure. It rejects with a `HopError`. */
  apply(): Promise<void> | void;
}

export function showChanges(changes: readonly SetupChange[]): void {
  for (const { title, lines } of changes) say.step(title, ...lines.map((line) => `  ${line}`));
}

/** Stops at the first that fails, and gives whether all were made. */
export async function applyChanges(changes: readonly SetupChange[]): Promise<boolean> {
  for (const change of changes) {
    const error = await HopError.caught(Promise.resolve(change.apply()));
    if (!error) continue;
    say.problem(`Not done: ${change.title}`, error.failure.problem);
    return false;
  }
  return true;
}

/** Shows the changes, and makes them after a yes. Gives whether all were made. */
export async function offerChanges(changes: readonly SetupChange[]): Promise<boolean> {
  if (changes.length === 0) return true;
  showChanges(changes);
  return (await askYes('Go ahead?')) && applyChanges(changes);
}
