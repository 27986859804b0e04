import type * as z from 'zod';
import type { Call } from '../../ports/models';
import { withoutSourceText } from '../../snapshot/evidence';
import { fullName, type Model } from '../../snapshot/model';
import { matchesModel } from '../../snapshot/model-pattern';
import { sources } from '../../snapshot/sources';
import { withoutText, type WriteResult } from '../../writes/senders';
import { routes, type Diagnostics, type ModelReference } from '../contract';
import type { Clusters } from './clusters';
import type { Fleet } from './fleet';
import type { Context, Http } from './http';
import { refuse } from './refusals';
import type { PlanStep, Writes } from './writes';

interface Parts {
  readonly fleet: Fleet;
  readonly clusters: Clusters;
  readonly writes: Writes;
  /** Patterns of the models whose logs are served. */
  readonly logs: readonly string[];
  diagnose(call: Call): Promise<Omit<Diagnostics, 'token'>>;
}

type Asked = Pick<Call, 'lane' | 'fresh'>;

function callOf({ lane, fresh }: Asked, { requestId, signal }: Context): Call {
  return { requestId, lane, fresh, signal };
}

/** Joins each route of the contract to the part that answers it. */
export function addRoutes(http: Http, parts: Parts): void {
  const { fleet, clusters, writes, logs } = parts;

  /** Every route about a model goes through here, and so through the allow-list. */
  function onModel<Body extends Asked & { model: ModelReference }, Reply>(
    handle: (model: Model, call: Call, body: Body, context: Context) => Promise<Reply>,
  ): (body: Body, context: Context) => Promise<Reply> {
    return async (body, context) => {
      context.note({ uuid: body.model.uuid, lane: body.lane });
      const model = await fleet.find(body.model);
      context.note({ model: fullName(model) });
      return handle(model, callOf(body, context), body, context);
    };
  }

  /** The audit line says what was asked and by whom, even where the model is not found. */
  function onStep(
    handle: (step: PlanStep, call: Call, context: Context) => Promise<WriteResult>,
  ): (body: z.output<typeof routes.write.request>, context: Context) => Promise<WriteResult> {
    return async (body, context) => {
      const { write, by } = body;
      context.note({ write, ...by });
      const result = await onModel((model, call) => handle({ model, plan: by.plan, write }, call, context))(
        body,
        context,
      );
      context.note(result);
      return result;
    };
  }

  function requireLogs(model: Model): void {
    if (matchesModel(logs, model)) return;
    const next = "To allow it, add the model to `logs` in the proxy's configuration.";
    throw refuse('forbidden', `does not serve the logs of ${fullName(model)}`, next);
  }

  http.serve(routes.models, (body, context) => fleet.list(callOf(body, context)));
  http.serve(
    routes.model,
    onModel((model) => Promise.resolve(model)),
  );
  http.serve(
    routes.status,
    onModel((model, call) => fleet.status(model, call)),
  );
  http.serve(
    routes.namespace,
    onModel((model, call) => clusters.namespace(model, call)),
  );
  http.serve(
    routes.charms,
    onModel(async (model, call, { urls }) => ({ charms: [...(await fleet.charms(model, urls, call))] })),
  );
  http.serve(
    routes.statusHistory,
    onModel((model, call, { unit }) => fleet.statusHistory(model, unit, call)),
  );
  http.serve(
    routes.evidence,
    onModel(async (model, call, { source, targets }, context) => {
      context.note({ source });
      if (sources[source].isLog) requireLogs(model);
      const evidence = await fleet.evidence(model, source, targets, call);
      return matchesModel(logs, model) ? evidence : withoutSourceText(evidence);
    }),
  );
  http.serve(
    routes.unitLog,
    onModel(async (model, call, { unit }) => {
      requireLogs(model);
      return { lines: await fleet.unitLog(model, unit, call) };
    }),
  );
  http.serve(
    routes.logRecords,
    onModel((model, call, { units }) => {
      requireLogs(model);
      return fleet.logRecords(model, units, call);
    }),
  );
  http.serve(
    routes.underlying,
    onModel((model, call, { kind }) => clusters.underlying(model, kind, call)),
  );
  http.serve(
    routes.containerLog,
    onModel(async (model, call, { pod, container, previous }) => {
      requireLogs(model);
      return { lines: await clusters.containerLog(model, { pod, container, previous }, call) };
    }),
  );
  http.serve(
    routes.hookRetries,
    onModel(async (model, call) => ({
      retriesHooks: await fleet.run(model, call, (controller) => controller.retriesHooks(model)),
    })),
  );
  http.serve(
    routes.action,
    onModel(async (model, call, { plan }) => {
      const run = await writes.actionOf(model, plan, call);
      return matchesModel(logs, model) ? run : withoutText(run);
    }),
  );
  http.serve(
    routes.write,
    onStep((step, call, context) =>
      writes.write(step, call, () => {
        context.audit('write sending');
      }),
    ),
  );
  http.serve(
    routes.cleanUp,
    onStep((step, call) => writes.cleanUp(step, call)),
  );
  http.serve(routes.diagnostics, async (body, context) => ({
    token: context.caller.role,
    ...(await parts.diagnose(callOf(body, context))),
  }));
}
