import * as z from 'zod';

/** A live model. Only the UUID is an identity: names repeat across owners and controllers. */
export const modelSchema = z.object({
  uuid: z.string(),
  controller: z.string(),
  owner: z.string(),
  name: z.string(),
  type: z.enum(['iaas', 'caas']),
});

export type Model = z.infer<typeof modelSchema>;

/** As much of a model's name as an input gives. */
export type ModelName = Partial<Pick<Model, 'controller' | 'owner' | 'name'>>;

/** `controller:owner/name`, leaving out what is unknown. */
export function fullName(model: Model): string;
export function fullName(model: ModelName): string | undefined;
export function fullName({ controller, owner, name }: ModelName): string | undefined {
  if (name === undefined) return undefined;
  return `${controller ? `${controller}:` : ''}${owner ? `${owner}/` : ''}${name}`;
}
