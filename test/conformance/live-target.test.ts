import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { liveTarget } from '../live/target';

const named = (values) =>
  liveTarget({
    JUJU_DATA: fileURLToPath(new URL('../fixtures/juju-client', import.meta.url)),
    ...Object.fromEntries(Object.entries(values).map(([key, value]) => [`JUJU_CHECK_LIVE_${key}`, value])),
  });
const enough = { ADDRESSES: '127.0.0.1:1, 127.0.0.1:2', USER: 'me', PASSWORD: 'hunter2' };

it.each([
  [{}, 'Not set: JUJU_CHECK_LIVE_CONTROLLER, JUJU_CHECK_LIVE_USER, JUJU_CHECK_LIVE_PASSWORD.'],
  [{ ...enough, READER: 'you' }, 'Not set: JUJU_CHECK_LIVE_READER_PASSWORD.'],
  [{ CLIENT_ID: 'id' }, 'Not set: JUJU_CHECK_LIVE_CONTROLLER, JUJU_CHECK_LIVE_CLIENT_SECRET.'],
])('the live suite, given %j, says what to set', (values, message) => {
  expect(() => named(values)).toThrow(message);
});

it('the live suite has no model to change unless one is named', () => {
  expect(named(enough)).toMatchObject({ options: { addresses: ['127.0.0.1:1', '127.0.0.1:2'] }, scratch: [] });
  expect(named({ ...enough, SCRATCH: 'me/a,me/b' }).scratch).toEqual(['me/a', 'me/b']);
});

it("the live suite takes a controller's addresses and authority from the juju client, but not its account", () => {
  expect(named({ CONTROLLER: 'microk8s', USER: 'me', PASSWORD: 'hunter2' }).options).toEqual({
    name: 'microk8s',
    addresses: ['192.0.2.20:17070'],
    ca: expect.stringContaining('BEGIN CERTIFICATE'),
    user: 'me',
    password: 'hunter2',
  });
});
