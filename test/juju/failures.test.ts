import { expect, it } from 'vitest';
import { refusal } from '../../src/juju/failures';

it.each([
  ['cannot add relation "a:x b:y": relation a:x b:y', 'already exists', 'It already exists'],
  ['cannot add relation "a:x b:y": relation a:x b:y is dying, but not yet removed', 'already exists', 'Wait until'],
  ['cannot set resolved mode for unit "a/0": already resolved', '', "waits for the unit's agent"],
  [
    'getting caas client: unable to determine legacy status for namespace "m": ServiceUnavailable',
    '',
    "model's cluster",
  ],
  ['change freeze', 'operation is blocked', 'juju disabled-commands'],
  ['something else', '', "controller's log"],
])('says what to do when Juju answers %j', (message, code, advice) => {
  expect(refusal({ name: 'main', password: 'hunter2' }, 'a call', message, code).failure.next).toContain(advice);
});
