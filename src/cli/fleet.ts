import type { Fleet } from './live-fleet';
import { readRules, type RuleOptions } from './rules';

export interface FleetOptions extends RuleOptions {
  readonly config?: string;
  readonly from?: readonly string[];
}

async function fleetOf({ config, from, rules }: FleetOptions): Promise<Fleet> {
  if (from) return (await import('./saved-fleet')).savedFleet(from, (await readRules(rules)).keep);
  return config ? (await import('./proxied-fleet')).proxiedFleet(config) : (await import('./own-fleet')).ownFleet();
}

export async function withFleet<T>(options: FleetOptions, work: (fleet: Fleet) => Promise<T>): Promise<T> {
  const fleet = await fleetOf(options);
  try {
    const { checks } = await readRules(options.rules, fleet.rules);
    return await work({ ...fleet, sources: { ...fleet.sources, userChecks: checks } });
  } finally {
    fleet.close();
  }
}
