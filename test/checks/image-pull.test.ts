import { expect } from 'vitest';
import { describeCheck } from '../support/check-table';
import { ago, container, event, pod, snapshot, waitingContainer } from '../support/snapshots';
import { inError, webPaste, webWith } from '../support/troubles';

const backingOff = waitingContainer('server', 'ImagePullBackOff', { image: 'example/web:9' });

describeCheck('image-pull', {
  fires: [
    [
      "a pod in back-off, with the registry's answer from its events",
      webWith(
        backingOff,
        {},
        { events: [event('web-0', 'Failed', 'Failed to pull image "example/web:9": manifest unknown')] },
      ),
      {
        severity: 'critical',
        summary: 'web: 1 pod cannot pull example/web:9',
        cause:
          'The registry has no such image or tag. Kubernetes says “ImagePullBackOff: Failed to pull image "example/web:9": manifest unknown”.',
        units: ['web/0'],
        commands: ['kubectl -n prod describe pod web-0', 'juju resources -m prod web'],
      },
    ],
    [
      "the image of Juju's init container",
      webWith(waitingContainer('server', 'PodInitializing'), {
        initContainers: [waitingContainer('charm-init', 'ErrImagePull')],
      }),
      { units: ['web/0'] },
    ],
    ['a pod that Juju has not tied to its unit yet', webWith(backingOff, { unit: undefined }), { units: ['web/0'] }],
    [
      'a refusal in a paste',
      webPaste(inError('OCI image pull error: rpc error: 401 Unauthorized')),
      { cause: expect.stringContaining('pull secret') },
    ],
    [
      'a back-off in a paste',
      webPaste(inError('unknown container reason "ImagePullBackOff": Back-off pulling image "x"')),
      { units: ['web/0'], effects: [] },
    ],
  ],
  silent: [
    ['a pull that is under way', webWith(waitingContainer('server', 'ContainerCreating'))],
    ['the first failure of a new pod', webWith(backingOff, { createdAt: ago(0.5) })],
    ['a pod that is being deleted', webWith(backingOff, { deletedAt: ago(0) })],
    [
      'an old event of a pod that runs',
      webWith(container('server'), {}, { events: [event('web-0', 'Failed', 'Failed to pull image')] }),
    ],
    [
      'the pod of an application that a filter left out',
      snapshot([], { pods: [pod('web-0', { containers: [backingOff] })] }),
    ],
  ],
});
