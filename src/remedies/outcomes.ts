import type { Finding } from '../diagnosis/finding';
import type { Button, RemedyRequest } from '../diagnosis/remedy-request';
import { applicationNamed } from '../snapshot/applications';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import { MAX_STEPS } from '../snapshot/fix-commands';
import { kindOfWrite, objectionTo, type Write } from '../writes/write';
import type { Precheck, Proposal, Signs, Step, Verification } from './plan';

/** A stored plan names no more units than this. */
export const MAX_PLAN_UNITS = 1000;

export const none = (reason: string): Proposal => ({ kind: 'none', reason });
export const wait = (reason: string, signs?: Signs): Precheck => ({ kind: 'wait', reason, signs });
export const moved = (reason: string): Precheck => ({ kind: 'moved', reason });
export const unknown = (seen: string): Verification => ({ kind: 'unknown', seen });

export const NO_SUCH_STEP = moved('The plan has no such step.');

export function stepOf(snapshot: Snapshot, write: Write): Step {
  return { command: kindOfWrite(write).command(write, snapshot), write };
}

/** The proxy would refuse what this holds back. */
export function precheckByPrecondition(write: Write, snapshot: Snapshot): Precheck {
  const objection = objectionTo(write, snapshot);
  return objection === undefined ? { kind: 'go' } : moved(objection);
}

/** The button by which a finding offers this remedy, if it does. */
export function buttonOf({ advice }: Finding, { remedy, application }: RemedyRequest): Button | undefined {
  return advice.find(({ button }) => button?.request.remedy === remedy && button.request.application === application)
    ?.button;
}

export function absent(application: string): string {
  return `${application} is no longer in the model, or Juju could not read it.`;
}

export function podsUnread({ clusterFailure }: Snapshot): string {
  return clusterFailure ?? "The model's pods could not be read.";
}

/** Juju lists an application that it failed to read with no charm and no units, which must not pass for healed. */
export function readApplication(snapshot: Snapshot, name: string): Application | undefined {
  const application = applicationNamed(snapshot, name);
  return snapshot.status.unitsOmitted || !application?.charm ? undefined : application;
}

/** For a remedy whose units may leave: the last unit of a dying application takes the application with it. */
export function goneOrUnread(snapshot: Snapshot, name: string): Verification {
  return applicationNamed(snapshot, name)
    ? unknown(absent(name))
    : { kind: 'fixed', seen: `${name} has left the model.` };
}

/** For a plan's target, when there was more to do than one plan may hold. */
export function leftOver(wanted: number): string {
  if (wanted <= MAX_STEPS) return '';
  return `. A plan makes at most ${MAX_STEPS} changes, so ${wanted - MAX_STEPS} more will need another`;
}
