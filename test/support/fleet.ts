import { model } from '../../src/sandbox/simulation';

/** A machine model with `web`, whose first unit is healthy unless told otherwise, and a second that always is. */
export const site = (name: string, unit = {}) =>
  model(name, { type: 'iaas', applications: { web: { units: [unit, {}] } } });

export const failing = { failedHook: 'install' };
export const blocked = { workload: ['blocked', 'Set the licence key'] };

/** Options for `startBot`: each argument is a controller's name and then its models. */
export const fleet = (...controllers) => ({
  simulation: { controllers: controllers.map(([name, ...models]) => ({ name, version: '3.6.28', models })) },
});
