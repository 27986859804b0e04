import { describeCheck, saying } from '../support/check-table';
import { ago, application, container, pod, snapshot, solo, unit, waitingContainer } from '../support/snapshots';
import { crashing, exited, inError, webPaste, webWith } from '../support/troubles';

const backOff = (name) => `crash loop backoff: back-off 5m0s restarting failed container=${name} pod=web-0_prod(1f0d)`;
const restarted = (minutes, lastState) =>
  container('server', { restarts: 10, state: { kind: 'running', startedAt: ago(minutes) }, lastState });

describeCheck('crash-loop', {
  fires: [
    [
      'a container in back-off',
      webWith(crashing()),
      {
        severity: 'critical',
        summary: 'web: container server keeps crashing in 1 pod',
        units: ['web/0'],
        commands: ['kubectl -n prod logs web-0 -c server --previous'],
        lookups: [{ kind: 'container-log', pod: 'web-0', container: 'server', previous: true }],
      },
    ],
    [
      'three applications on one node as one incident',
      snapshot(
        ['a/0', 'b/0', 'c/0'].map((name) => solo(name)),
        { pods: ['a-0', 'b-0', 'c-0'].map((name) => pod(name, { node: 'n1', containers: [crashing()] })) },
      ),
      { applications: ['a', 'b', 'c'], cause: saying(/on the node n1.*Usual causes/), certainty: 'unknown' },
    ],
    [
      'one that has just crashed, from its current log',
      webWith(crashing('server', { state: exited('Error', 1, 0) })),
      { lookups: [{ previous: false }] },
    ],
    [
      'one that is ready for a moment between crashes',
      webWith(restarted(0.1, exited('Error', 1, 5))),
      { units: ['web/0'] },
    ],
    [
      "a charm's own init container",
      webWith(waitingContainer('server', 'PodInitializing'), { initContainers: [crashing('migrate')] }),
      { lookups: [{ container: 'migrate' }] },
    ],
    [
      'one pod of two as a warning',
      snapshot([application('web', [unit('web/0'), unit('web/1')])], {
        pods: [pod('web-0'), pod('web-1', { containers: [crashing()] })],
      }),
      { severity: 'warning', units: ['web/1'] },
    ],
    [
      "the model's operator",
      snapshot([], {
        pods: [pod('modeloperator-x', { role: 'other', application: undefined, containers: [crashing()] })],
      }),
      { severity: 'warning', applications: [] },
    ],
    [
      'a paste, taking the pod from its message',
      webPaste(inError(backOff('server'))),
      { commands: ['kubectl -n prod logs web-0 -c server --previous'] },
    ],
    [
      'a paste that names no pod',
      webPaste(inError('container error: ')),
      { commands: ['kubectl -n prod describe pods'], lookups: [] },
    ],
  ],
  silent: [
    ['old restarts with exit 137 on a ready pod', webWith(restarted(240, exited('Error', 137, 240)))],
    ['a restart that came with a reboot of the node', webWith(restarted(0.5, exited('Unknown', 255, 1)))],
    ['pods that were listed hours after the status', webWith(restarted(-240, exited('Error', 137, -240)))],
    ['the first crash of a new pod', webWith(crashing('server', { restarts: 1 }), { createdAt: ago(0.5) })],
    [
      "Juju's init container",
      webWith(waitingContainer('server', 'PodInitializing'), { initContainers: [crashing('charm-init')] }),
    ],
    ["Juju's init container in a paste", webPaste(inError(backOff('charm-init')))],
    [
      'a message that a ready pod has outlived',
      snapshot([solo('web/0', inError(backOff('server')))], { pods: [pod('web-0')] }),
    ],
  ],
});
