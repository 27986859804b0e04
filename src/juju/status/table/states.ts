import { distance } from 'fastest-levenshtein';
import { excerpt } from '../../../input/text';
import { InputError } from '../../../ports/input-error';
import { saysHookFailed } from '../../../snapshot/juju-messages';
import type { State } from '../../../snapshot/status';
import type { Row } from './rows';
import { states } from './shapes';

/** Each state of a row, with the words that Juju has for it. */
function statesOf(row: Row): (readonly [State, readonly string[]])[] {
  switch (row.section) {
    case 'unit':
      return [
        [row.unit.workload, states.workload],
        [row.unit.agent, states.agent],
      ];
    case 'app':
      return [[row.application.status, states.workload]];
    case 'saas':
      return [[row.remote.status, states.workload]];
    case 'machine':
      return [[row.machine.agent, states.machine]];
    case 'storage':
      return [[row.storage.status, states.storage]];
    case 'relation':
      return row.relation.status ? [[row.relation.status, states.relation]] : [];
    case 'offer':
    case 'model':
      return [];
  }
}

function isMisspelt({ value, message }: State, words: readonly string[]): boolean {
  const isNear = (word: string): boolean =>
    word.includes(value) || value.includes(word) || distance(word, value.slice(0, 20)) <= 2;
  return saysHookFailed({ message }) || (value !== '' && words.some(isNear));
}

/**
 * Why a row's state cannot be trusted, if it cannot. A word that Juju may have added since is read all the same, but
 * one that is a known word gone wrong could hide an alarm, and throws an `InputError`.
 */
export function doubtAbout(row: Row, line: number): string | undefined {
  const unknown = statesOf(row).find(([{ value }, words]) => !words.includes(value));
  if (!unknown) return undefined;
  const [{ value }] = unknown;
  const doubt = `Line ${line} has ${value === '' ? 'no state' : `the state ${excerpt(value)}, which is none of Juju's`}.`;
  if (isMisspelt(...unknown)) throw new InputError(`${doubt} Paste it again, or use juju status --format=json.`);
  return doubt;
}
