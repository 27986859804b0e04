import { isAlarm, type Finding } from '../diagnosis/finding';
import { failedRunOf } from '../snapshot/failed-hooks';
import { ageOf, type Snapshot } from '../snapshot/snapshot';
import type { Unit } from '../snapshot/status';
import { machineNamed, unitNamed } from '../snapshot/statuses';
import { timeBetween } from '../snapshot/times';
import { failedHook, runningHook } from '../snapshot/units';
import { SECOND } from '../text/time';
import type { Obstacles } from './wait-goal';

/** Juju first retries after five seconds. With no retry by now, retries are off or many have failed. */
const FIRST_RETRY_MS = 20 * SECOND;

/** The controller's clock may be behind ours, so its date for a failure is not enough. */
const LEAST_WATCHED_MS = 6 * SECOND;

/** The log and the status date one failure a moment apart. */
const SAME_FAILURE_MS = 3 * SECOND;

/** The checks whose alarms need a person. */
const LASTING = new Set(['credential-suspended', 'image-pull', 'offer-gone', 'relation-broken', 'storage-lost']);

function isLasting(snapshot: Snapshot, finding: Finding): boolean {
  const failedToProvision = (id: string): boolean =>
    machineNamed(snapshot, id)?.instance?.value === 'provisioning error';
  return isAlarm(finding) && (LASTING.has(finding.check) || finding.machines.some(failedToProvision));
}

interface Failure {
  readonly hook: string;
  readonly since?: string;
  readonly firstSeen?: string;
  wasRetried: boolean;
}

/** Watches one wait for a fault that waiting cannot mend. */
export class FailFast {
  readonly #failures = new Map<string, Failure>();

  /** Why to stop, if this look gives a reason. */
  reasonIn(snapshot: Snapshot, { findings, parts }: Obstacles): string | undefined {
    for (const [name, failure] of this.#failures) {
      const unit = unitNamed(snapshot, name);
      if (unit && failedHook(unit) === undefined && runningHook(unit) === failure.hook) failure.wasRetried = true;
      else if (!unit || failedHook(unit) !== failure.hook) this.#failures.delete(name);
    }
    const units = [
      ...findings.flatMap((finding) => [finding, ...finding.effects]).flatMap((each) => each.units),
      ...parts.flatMap(({ kind, name }) => (kind === 'unit' ? name : [])),
    ];
    const hooks = units
      .flatMap((name) => unitNamed(snapshot, name) ?? [])
      .flatMap((unit) => this.#hookReason(snapshot, unit) ?? []);
    const reason = hooks[0] ?? findings.find((finding) => isLasting(snapshot, finding))?.summary;
    return reason && `Waiting will not mend this: ${reason}`;
  }

  #hookReason(snapshot: Snapshot, unit: Unit): string | undefined {
    const [hook, { since }] = [failedHook(unit), unit.workload];
    if (hook === undefined) return undefined;
    const first = this.#failures.get(unit.name) ?? { hook, since, firstSeen: snapshot.now, wasRetried: false };
    this.#failures.set(unit.name, first);
    const failedBefore = timeBetween(failedRunOf(snapshot, unit)?.start, since) > SAME_FAILURE_MS;
    if (first.wasRetried || first.since !== since || failedBefore) return `${unit.name} failed its ${hook} hook again`;
    const watched = ageOf(snapshot, first.firstSeen) ?? 0;
    const isStuck = watched >= LEAST_WATCHED_MS && Math.max(watched, ageOf(snapshot, since) ?? 0) >= FIRST_RETRY_MS;
    return isStuck ? `${unit.name} failed its ${hook} hook, and no retry has mended it` : undefined;
  }
}
