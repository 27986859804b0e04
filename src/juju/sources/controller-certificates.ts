// The certificate that a controller presents, and its authority's.
import * as z from 'zod';
import { certificatesIn } from './certificates';
import { json, type SourceReader } from './reader';

const outputSchema = z.object({ controllers: z.record(z.string(), z.object({ 'ca-cert': z.string().optional() })) });

export const controllerCertificates: SourceReader = {
  byApi: ({ model, run }) =>
    run(async (controller) => ({ controllerCertificates: await controller.certificates(model) })),

  // The client keeps the authority's certificate, and does not show the one that it is presented with.
  async byClient({ model, ask }) {
    const { controllers } = await ask(['controllers', '--format=json'], json(outputSchema));
    return { controllerCertificates: certificatesIn(controllers[model.controller]?.['ca-cert'] ?? '') };
  },
};
