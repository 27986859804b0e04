import { standInJuju } from './program';

/** `juju status --format=json` for a machine model with one unit. */
export function oneUnit(workload = 'active', message = '', agent = { current: 'idle' }) {
  const state = { current: workload, message, since: new Date().toISOString() };
  return {
    model: { name: 'any', type: 'iaas', version: '3.6.4' },
    machines: { 0: { 'juju-status': { current: 'started' } } },
    applications: {
      db: {
        charm: 'db',
        'application-status': state,
        units: { 'db/0': { 'workload-status': state, 'juju-status': agent, leader: true, machine: '0' } },
      },
    },
  };
}

export const listing = (...names) => ({
  models: names.map((name) => ({ name, 'model-uuid': `uuid-${name}`, 'model-type': 'iaas' })),
});

/** A client with two controllers, on which every model is healthy unless `answers` says otherwise. */
export function clientFleet(answers = {}) {
  const usual = {
    '^controllers --format=json$': {
      controllers: { east: { 'current-model': 'admin/shop' }, west: { 'current-model': 'admin/mail' } },
      'current-controller': 'east',
    },
    '^models -c east ': listing('admin/shop', 'admin/test', 'dev/test'),
    '^models -c west ': listing('admin/shop', 'admin/mail'),
    '^status -m \\S+ --format=json': oneUnit(),
    '^debug-log ': '',
  };
  return standInJuju({ ...answers, ...usual, ...answers });
}
