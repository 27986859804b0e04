// The calls that change a model, each with the reading of its reply.
import * as z from 'zod';
import { unitTag } from '../snapshot/units';
import type { ActionParameters } from '../snapshot/fix-commands';
import type { WriteResult } from '../writes/senders';
import { LostReply, refusal, unreadable } from './failures';
import { errorSchema } from './replies';
import type { Facade, Session } from './session';
import type { ControllerConfig } from './controller-config';

export interface WriteCall {
  readonly request: string;
  /** The facade and the parameters, which can depend on what the controller offers. */
  address(session: Session): readonly [Facade, object];
  /** Finds the error that a bulk method reports inside a successful reply, and the id of what was made. */
  readonly reply: z.ZodType<{ error?: z.infer<typeof errorSchema> | null; reference?: string }>;
}

/** Sends the call once. It rejects only if Juju surely changed nothing. */
export async function send(config: ControllerConfig, session: Session, call: WriteCall): Promise<WriteResult> {
  const [facade, params] = call.address(session);
  try {
    const reply = call.reply.safeParse(await session.call(facade, call.request, params));
    if (!reply.success) return { outcome: 'unknown', reason: unreadable(config, call.request).failure.problem };
    const { error, reference } = reply.data;
    if (error) throw refusal(config, call.request, error.message, error.code);
    return reference === undefined ? { outcome: 'done' } : { outcome: 'done', reference };
  } catch (error) {
    if (error instanceof LostReply) return { outcome: 'unknown', reason: error.failure.problem };
    throw error;
  }
}

const result = z.object({ error: errorSchema.nullish() });
const oneResult = z.object({ results: z.tuple([result]) }).transform(({ results }) => results[0]);

/** Each endpoint is `APPLICATION:ENDPOINT`. */
export function addRelationCall(endpoints: readonly [string, string]): WriteCall {
  return {
    request: 'AddRelation',
    address: () => ['Application', { endpoints }],
    reply: z.object({ endpoints: z.record(z.string(), z.unknown()) }).transform(() => ({})),
  };
}

/** `retry` is always sent, because Juju skips the hook when it is absent. */
export function resolveUnitCall(unit: string, retry: boolean): WriteCall {
  return {
    request: 'ResolveUnitErrors',
    address: () => ['Application', { tags: { entities: [{ tag: unitTag(unit) }] }, retry }],
    reply: oneResult,
  };
}

/** The call moved from Client to MachineManager 7, in Juju 2.9.33. Its results then list only failures. */
export function retryProvisioningCall(machine: string): WriteCall {
  const tag = `machine-${machine}`;
  return {
    request: 'RetryProvisioning',
    address: (session) =>
      session.offers('MachineManager', 7)
        ? ['MachineManager', { machines: [tag], all: false }]
        : ['Client', { entities: [{ tag }] }],
    reply: z.object({ results: z.array(result).nullable() }).transform(({ results }) => results?.[0] ?? {}),
  };
}

/** Action 6 gives the tag as `result`. */
const enqueued = result
  .extend({ action: z.object({ tag: z.string() }).nullish(), result: z.string().optional() })
  .transform(({ error, action, result: tag }) => ({ error, reference: (action?.tag ?? tag)?.replace(/^action-/, '') }))
  .refine(({ error, reference }) => Boolean(error ?? reference));

/** The receiver is always a unit: `APPLICATION/leader` could be another than the one that was confirmed. */
export function enqueueActionCall(unit: string, name: string, parameters: ActionParameters): WriteCall {
  return {
    request: 'EnqueueOperation',
    address: () => ['Action', { actions: [{ receiver: unitTag(unit), name, parameters }] }],
    reply: z.object({ actions: z.tuple([enqueued]) }).transform(({ actions }) => actions[0]),
  };
}

export function cancelActionCall(id: string): WriteCall {
  return { request: 'Cancel', address: () => ['Action', { entities: [{ tag: `action-${id}` }] }], reply: oneResult };
}
