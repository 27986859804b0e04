import { describeCheck } from '../support/check-table';
import { container, event, snapshot, solo, unscheduledPod } from '../support/snapshots';
import { blocked, webPaste, webWith } from '../support/troubles';

const NO_CPU = '0/3 nodes are available: 3 Insufficient cpu.';
const refusedFor = (minutes) =>
  snapshot([solo('web/0', blocked(NO_CPU, minutes))], { pods: [unscheduledPod('web-0', NO_CPU, minutes)] });

describeCheck('unschedulable', {
  fires: [
    [
      'a pod that no node takes',
      refusedFor(20),
      {
        severity: 'critical',
        cause:
          'No node has the resources that the pod requests. The scheduler says “0/3 nodes are available: 3 Insufficient cpu.”',
        commands: ['kubectl describe nodes', 'kubectl -n prod describe pod web-0'],
      },
    ],
    [
      'applications that are refused for one reason as one finding',
      snapshot(
        [solo('a/0', blocked(NO_CPU)), solo('b/0', blocked('0/3 nodes are available: 2 Insufficient memory.'))],
        { type: 'caas' },
      ),
      { summary: 'a and b: 2 pods cannot be scheduled', units: ['a/0', 'b/0'] },
    ],
    [
      "any other reason in the scheduler's words",
      webPaste(blocked('no nodes available to schedule pods')),
      { cause: 'The scheduler says “no nodes available to schedule pods”.' },
    ],
    [
      'no reason, and no quotation, where the scheduler gave none',
      snapshot([solo('web/0')], { pods: [unscheduledPod('web-0', undefined, 20)] }),
      { cause: 'It has no node, and the input does not say why.', certainty: 'unknown' },
    ],
  ],
  silent: [
    ['a pod that has waited a minute', refusedFor(1)],
    [
      'a warning about a pod that was then scheduled',
      webWith(container('server'), {}, { events: [event('web-0', 'FailedScheduling', NO_CPU)] }),
    ],
    ["a machine charm's message about its own nodes", snapshot([solo('slurm/0', blocked('0/3 nodes are available'))])],
  ],
});
