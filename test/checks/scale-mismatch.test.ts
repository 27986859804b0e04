import { expect } from 'vitest';
import { describeCheck } from '../support/check-table';
import { ago, application, container, event, operator, pod, snapshot, solo, state } from '../support/snapshots';
import { inHook, waiting, webWith } from '../support/troubles';

const seen = (minutes) => ({ workload: state('active', '', minutes), providerId: 'web-0' });
const web = (scale, ofUnit = {}, status = state('active', '', 600)) =>
  solo('web/0', { ...seen(600), ...ofUnit }, { scale, status });
const probeFails = container('server', { ready: false });
const quota = event('', 'FailedCreate', 'exceeded quota', { object: { kind: 'StatefulSet', name: 'web' } });

describeCheck('scale-mismatch', {
  fires: [
    [
      'healthy units with no pods behind them',
      snapshot([web(1)], { version: '2.8.0', pods: [operator('web')] }),
      { severity: 'critical', summary: 'web: no pods behind a scale of 1' },
    ],
    [
      'pods that Kubernetes refuses to create',
      snapshot([web(3)], { pods: [pod('web-0')], events: [quota] }),
      { severity: 'warning', cause: 'Kubernetes says “exceeded quota”' },
    ],
    [
      'no cause in a warning that is no refusal',
      snapshot([web(3)], { pods: [pod('web-0')], events: [{ ...quota, reason: 'RecreatingFailedPod' }] }),
      { certainty: 'unknown' },
    ],
    [
      'an active unit whose pod stays unready',
      webWith(probeFails),
      {
        severity: 'critical',
        summary: 'web: 0 of 1 pod ready',
        units: ['web/0'],
        cause: expect.stringContaining('readiness probe'),
      },
    ],
    [
      'units that stopped short of the scale',
      snapshot([web(3, {}, state('waiting', 'installing agent', 60))], { type: 'caas' }),
      { severity: 'warning', summary: 'web: 1 unit at a scale of 3' },
    ],
  ],
  silent: [
    ['a pod that is starting', webWith(probeFails, { createdAt: ago(2) })],
    [
      'a scale that was just raised',
      snapshot([web(3, {}, state('blocked', 'x', 600))], {
        pods: [pod('web-0'), pod('web-1', { createdAt: ago(0.2), containers: [probeFails] })],
      }),
    ],
    ['a unit that is leaving', snapshot([web(0, inHook('stop', 1))], { type: 'caas' })],
    ['a status that was filtered by unit', snapshot([web(3)], { type: 'caas' })],
    ['a list of pods that was filtered', snapshot([web(1), solo('db/0')], { pods: [pod('db-0')] })],
    [
      'a difference of unknown age',
      snapshot([solo('web/0', waiting('installing agent'), { scale: 3 })], { type: 'caas' }),
    ],
    [
      'a podspec charm that has no workload',
      snapshot([web(1, { providerId: undefined })], { pods: [operator('web')] }),
    ],
    ['an application that is scaled to zero', snapshot([application('web', [], { scale: 0 })], { pods: [] })],
  ],
});
