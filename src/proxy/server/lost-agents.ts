import type { Clock } from '../../ports/runtime';
import type { Model } from '../../snapshot/model';
import type { Status } from '../../snapshot/status';
import { MINUTE } from '../../text/time';

/** A little over the time between a watch's rounds. In a longer gap, the agent may have come back unseen. */
const LONGEST_GAP_MS = 6 * MINUTE;

interface Sighting {
  readonly first: number;
  /** When the agent last set its status. If that moves, the agent has been back. */
  readonly since?: string;
}

/** How long the proxy has seen each agent on Kubernetes lost. Juju does not say: `lost` keeps the last status's time. */
export class LostAgents {
  readonly #models = new Map<string, { readonly at: number; readonly units: ReadonlyMap<string, Sighting> }>();

  constructor(private readonly clock: Clock) {}

  /** Takes in a status that has just been read. */
  note({ uuid, type }: Model, { applications }: Status): void {
    if (type !== 'caas') return;
    const now = this.clock.now();
    const last = this.#models.get(uuid);
    const earlier = last && now - last.at <= LONGEST_GAP_MS ? last.units : undefined;
    const units = new Map<string, Sighting>();
    for (const { name, agent } of applications.flatMap((application) => application.units)) {
      if (agent.value !== 'lost') continue;
      const seen = earlier?.get(name);
      units.set(name, seen && seen.since === agent.since ? seen : { first: now, since: agent.since });
    }
    if (units.size > 0) this.#models.set(uuid, { at: now, units });
    else this.#models.delete(uuid);
  }

  /** In milliseconds, up to the last status. Nothing for an agent that was not lost in it. */
  lostFor({ uuid }: Model, unit: string): number | undefined {
    const last = this.#models.get(uuid);
    const sighting = last?.units.get(unit);
    return last && sighting && last.at - sighting.first;
  }
}
