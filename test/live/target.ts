import { readFileSync } from 'node:fs';
import type { JujuUnderTest } from '../conformance/juju';

const PREFIX = 'JUJU_CHECK_LIVE_';

const USAGE = `Name the controller to test, as \`juju show-controller\` describes it:
  ${PREFIX}ADDRESSES=HOST:PORT  ${PREFIX}CA_FILE=ca.pem  ${PREFIX}USER=NAME  ${PREFIX}PASSWORD=…
It is only read, unless ${PREFIX}SCRATCH names models to change. See docs/compatibility.md.`;

/** The controller that the environment names. There is no default: nothing is dialled unless someone asked for it. */
export function liveTarget(environment = process.env): JujuUnderTest {
  const given = (name: string) => environment[PREFIX + name] || undefined;
  const list = (name: string) =>
    given(name)
      ?.split(/[\s,]+/)
      .filter(Boolean) ?? [];
  function need(...names: string[]) {
    const missing = names.filter((name) => !given(name)).map((name) => PREFIX + name);
    if (missing.length > 0) throw new Error(`Not set: ${missing.join(', ')}.\n${USAGE}`);
    return names.map(given);
  }
  function account(user: string, password: string) {
    const values = need(user, password);
    return { user: values[0], password: values[1] };
  }
  function serviceAccount() {
    const [, clientId, clientSecret] = need('ADDRESSES', 'CLIENT_ID', 'CLIENT_SECRET');
    return { clientId, clientSecret };
  }

  if (!given('CLIENT_ID')) need('ADDRESSES', 'USER', 'PASSWORD');
  const credentials = given('CLIENT_ID') ? serviceAccount() : account('USER', 'PASSWORD');
  const ca = given('CA_FILE') && readFileSync(given('CA_FILE'), 'utf8');
  return {
    options: { name: 'live', addresses: list('ADDRESSES'), ca, ...credentials },
    scratch: list('SCRATCH'),
    reader: given('READER') && account('READER', 'READER_PASSWORD'),
  };
}
