// The messages that Juju itself writes into a status. A charm's are read in `knowledge/messages.ts`.
import type { State } from './status';

/** Patterns read no more of a message than this, which bounds their cost on hostile text. */
const MOST_READ = 600;

export function textOf({ message }: Pick<State, 'message'>): string {
  return message.slice(0, MOST_READ).toLowerCase();
}

export function saysHookFailed({ message }: Pick<State, 'message'>): boolean {
  return message.startsWith('hook failed');
}

/** A workload in `error` with any other text has a pod fault, which resolving cannot mend. */
export function hookFailedIn(state: State): string | undefined {
  if (state.value !== 'error' || !saysHookFailed(state)) return undefined;
  return /^hook failed: \W?(\w[\w.-]{0,200})/.exec(state.message)?.[1] ?? 'unknown';
}

/** The application at the far end of the relation whose hook has failed. */
export function farApplicationIn({ message }: State): string | undefined {
  return /" for ([a-z][a-z\d-]{0,200}):/.exec(message)?.[1];
}

export function hookRunningIn({ value, message }: State): string | undefined {
  return value === 'executing' ? /^running (\w[\w.-]{0,200}) hook/.exec(message)?.[1] : undefined;
}

/** What an agent runs other than a hook: an action or, with none named, a command from `juju exec`. */
export function taskRunningIn({ message }: State): { readonly action?: string } | undefined {
  if (!/^running (?:action|commands)\b/.test(message)) return undefined;
  return { action: /^running action (?!juju-(?:exec|run)$)(\S+)/.exec(message)?.[1] };
}

export function saysSettingUp(state: State): boolean {
  return /^(?:installing (?:agent|charm software)|agent initiali[sz]ing|waiting for machine)/.test(textOf(state));
}

export function saysStoppedByCloud({ message }: State): boolean {
  return message === 'unit stopped by the cloud';
}

/** Why Juju cannot get at a consumed offer, as the offer's status or the controller's log has it. */
export function offerAccessFailureIn(message: string): 'refused' | 'unreachable' | undefined {
  if (/\bdischarge|\bmacaroon|permission denied/i.test(message)) return 'refused';
  return /cannot connect|unable to connect|external controller/i.test(message) ? 'unreachable' : undefined;
}

export interface ModelMessage {
  readonly isSuspended: boolean;
  readonly isUpgrading: boolean;
  /** Its last message stays after the migration has ended. */
  readonly migration?: { readonly isAborted: boolean; readonly hasFailed: boolean };
  readonly destruction?: { readonly attempts: number };
}

/** A table gives a model's message without its status, in the Notes column. */
export function readModelMessage(state: State | undefined): ModelMessage {
  const text = state ? textOf(state) : '';
  const isDestroying = state?.value === 'destroying' || /\bdestroy|\btearing down/.test(text);
  return {
    isSuspended: state?.value === 'suspended' || text.includes('credential is not valid'),
    isUpgrading: state?.value === 'busy' && text.includes('upgrad'),
    migration: text.startsWith('migrating')
      ? { isAborted: text.includes('aborted'), hasFailed: /\b(?:failed|error|abort\w{0,3})\b/.test(text) }
      : undefined,
    destruction: isDestroying ? { attempts: Number(/\battempt (\d{1,9})/.exec(text)?.[1] ?? 0) } : undefined,
  };
}
