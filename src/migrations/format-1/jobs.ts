import * as z from 'zod/mini';

const oldJobSchema = z.looseObject({ type: z.enum(['read-model', 'watch-model']), model: z.optional(z.unknown()) });

/** A queued job in today's shape, or nothing if it has no work left. */
export function currentJob(job: unknown): unknown {
  const old = oldJobSchema.safeParse(job).data;
  if (!old) return job;
  // The schedule's next run starts a round, which reads every watched model.
  if (old.type === 'watch-model') return undefined;
  return { ...old, type: 'read-models', models: [old.model] };
}
