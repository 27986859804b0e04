import { expect, it } from 'vitest';
import { cloudWatchLog, cloudWatchMetrics } from '../../src/aws/cloudwatch';

function written(act) {
  let text = '';
  act((line) => (text += line));
  expect(text).toMatch(/^[^\n]+\n$/);
  return JSON.parse(text);
}

it('logs an error on one line, without the request that it carries', () => {
  const err = Object.assign(new TypeError('one\ntwo'), { config: { authorization: 'Bearer xoxb-1' } });
  expect(written((write) => cloudWatchLog(write).warn({ requestId: 'r', err }, 'Failed'))).toEqual({
    level: 'warn',
    requestId: 'r',
    err: { type: 'TypeError', message: 'one\ntwo', stack: err.stack },
    msg: 'Failed',
  });
});

it('writes a metric in the embedded format', () => {
  const record = (write) => cloudWatchMetrics('prod', { now: () => 7 }, write).record('Latency', 12, 'Milliseconds');
  const Metrics = [{ Name: 'Latency', Unit: 'Milliseconds' }];
  expect(written(record)).toEqual({
    _aws: { Timestamp: 7, CloudWatchMetrics: [{ Namespace: 'juju-check', Dimensions: [['Stage']], Metrics }] },
    Stage: 'prod',
    Latency: 12,
  });
});
