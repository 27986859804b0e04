// The certificate that a controller presents, and its authority's.
import { certificatesIn } from './certificates';
import type { SourceReader } from './reader';

export const controllerCertificates: SourceReader = {
  byApi: ({ model, run }) =>
    run(async (controller) => ({ controllerCertificates: await controller.certificates(model) })),

  // The client keeps the authority's certificate, and does not show the one that it is presented with.
  byClient: ({ ca = '' }) => Promise.resolve({ controllerCertificates: certificatesIn(ca) }),
};
