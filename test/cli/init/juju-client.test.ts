import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { jujuDataFolder, readJujuClient } from '../../../src/cli/init/juju-client';
import { JUJU_DATA, jujuClient } from '../../support/setup';

const controllers = readFileSync(join(JUJU_DATA, 'controllers.yaml'), 'utf8');

describe("the Juju client's files", () => {
  it.each([
    [{ JUJU_DATA: '/a', XDG_DATA_HOME: '/b' }, '/a'],
    [{ JUJU_DATA: '', XDG_DATA_HOME: '/b' }, '/b/juju'],
    [{}, join(homedir(), '.local/share/juju')],
  ])('are found, with %o, in %s', (environment, folder) => {
    expect(jujuDataFolder(environment)).toBe(folder);
  });

  it("give each controller and its models, but for the controller's own", () => {
    const ca = expect.stringContaining('-----BEGIN CERTIFICATE-----');
    expect(readJujuClient(JUJU_DATA)).toMatchObject([
      { name: 'jaas', addresses: ['jaas.example.com:443'], ca: undefined, jaas: true, models: [] },
      { name: 'microk8s', ca, forwarded: true, models: [{ name: 'admin/cos', kubernetes: true }] },
      { name: 'prod', addresses: ['192.0.2.5:17070', '[2001:db8::5]:17070'], ca, jaas: false, forwarded: false },
    ]);
  });

  it('give just the controllers that are asked for, and refuse an unknown one', () => {
    expect(readJujuClient(JUJU_DATA, ['prod'])).toMatchObject([{ name: 'prod' }]);
    expect(() => readJujuClient(JUJU_DATA, ['prd'])).toThrow('no controller prd. It has: jaas, microk8s, prod.');
  });

  it.each([{}, { 'controllers.yaml': '' }, { 'controllers.yaml': 'controllers: {}\n' }])('give none in %o', (files) => {
    expect(readJujuClient(jujuClient(files))).toEqual([]);
  });

  it.each([
    ['broken YAML', controllers.replace("17070']", "17070'"), /controllers.yaml: .* line \d+/],
    ['another file', 'clouds: {}', /controllers.yaml: controllers: missing/],
    ['a cut certificate', controllers.slice(0, controllers.lastIndexOf('-----END')), /prod.ca-cert: expected a cert/],
    ['a cut entry', controllers.slice(0, controllers.lastIndexOf('ca-cert')), /prod.ca-cert: missing/],
  ])('are refused for %s', (_, text, message) => {
    expect(() => readJujuClient(jujuClient({ 'controllers.yaml': text }))).toThrow(message);
  });
});
