import { readFileSync } from 'node:fs';
import { jujuDataFolder, readJujuClient } from '../../src/cli/init/juju-client';
import type { JujuUnderTest } from '../conformance/juju';

const PREFIX = 'JUJU_CHECK_LIVE_';

const USAGE = `Name a controller that your juju client knows, and an account on it:
  ${PREFIX}CONTROLLER=NAME ${PREFIX}USER=NAME ${PREFIX}PASSWORD=… npm run test:live
or give ${PREFIX}ADDRESSES and ${PREFIX}CA_FILE in place of its name.
It is only read, unless ${PREFIX}SCRATCH names models to change. See docs/compatibility.md.`;

/** The controller that the environment names. There is no default: nothing is dialled unless someone asked for it. */
export function liveTarget(environment = process.env): JujuUnderTest {
  const given = (name: string) => environment[PREFIX + name] || undefined;
  const list = (name: string) => given(name)?.match(/[^\s,]+/g) ?? [];
  const account = given('CLIENT_ID')
    ? { clientId: 'CLIENT_ID', clientSecret: 'CLIENT_SECRET' }
    : { user: 'USER', password: 'PASSWORD' };
  const reader = given('READER') && { user: 'READER', password: 'READER_PASSWORD' };
  const valuesOf = (names) => Object.fromEntries(Object.keys(names).map((key) => [key, given(names[key])]));

  const needed = [given('ADDRESSES') ? [] : 'CONTROLLER', Object.values(account), Object.values(reader ?? {})].flat();
  const missing = needed.filter((name) => !given(name)).map((name) => PREFIX + name);
  if (missing.length > 0) throw new Error(`Not set: ${missing.join(', ')}.\n${USAGE}`);

  const { addresses, ca } = given('ADDRESSES')
    ? { addresses: list('ADDRESSES'), ca: given('CA_FILE') && readFileSync(given('CA_FILE'), 'utf8') }
    : readJujuClient(jujuDataFolder(environment), [given('CONTROLLER')])[0];
  return {
    options: { name: given('CONTROLLER') ?? 'live', addresses, ca, ...valuesOf(account) },
    scratch: list('SCRATCH'),
    reader: reader && valuesOf(reader),
  };
}
