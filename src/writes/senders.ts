import type { ActionParameters } from '../snapshot/fix-commands';

export type WriteResult =
  /** `reference` is the far end's name for what the write made, such as an action's id. */
  | { readonly outcome: 'done'; readonly reference?: string }
  /** The model is not as the write expects, and nothing was sent. */
  | { readonly outcome: 'moved'; readonly reason: string }
  /** Something said no or could not be reached. Nothing changed, unless `partly` says that some of a batch went through. */
  | {
      readonly outcome: 'refused';
      readonly reason: string;
      readonly partly?: boolean;
      readonly retryAfterSeconds?: number;
    }
  /** It may or may not have taken effect, so it must not be sent again. */
  | { readonly outcome: 'unknown'; readonly reason: string };

/** An action that the proxy enqueued. Its text is masked. */
export interface ActionRun {
  readonly id: string;
  /** `pending`, `running` and `aborting` go on. Of the rest, only `completed` is success. */
  readonly status: string;
  /** Why it failed, in the charm's words. */
  readonly message: string;
  /** A line for each key of its results. */
  readonly output: readonly string[];
}

/** For where logs may not go: what an action says can hold as much as a log. */
export function withoutText({ id, status }: ActionRun): ActionRun {
  return { id, status, message: '', output: [] };
}

/** Every call by which the proxy changes one model. Each is sent at most once. */
export interface Senders {
  resolveUnit(unit: string, how: { readonly retry: boolean }): Promise<WriteResult>;
  /** Each endpoint is `APPLICATION:ENDPOINT`. */
  addRelation(endpoints: readonly [string, string]): Promise<WriteResult>;
  retryProvisioning(machine: string): Promise<WriteResult>;
  enqueueAction(unit: string, action: string, parameters: ActionParameters): Promise<WriteResult>;
  /** Leaves alone an action that has started. */
  cancelPendingAction(id: string): Promise<WriteResult>;
  deleteOperatorPod(application: string, uid: string): Promise<WriteResult>;
  /** Deletes a sidecar unit's pod only if the cluster shows that it would come back as it was. */
  deleteUnitPod(unit: string, uid: string): Promise<WriteResult>;
  createPlaceholders(names: readonly string[]): Promise<WriteResult>;
  /** Passes over a name that no placeholder has. */
  deletePlaceholders(names: readonly string[]): Promise<WriteResult>;
}
