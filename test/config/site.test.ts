import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { loadSite } from '../../src/config/site';
import { scratchFolder } from '../support/scratch';

const example = readFileSync(join(import.meta.dirname, '../../docs/examples/juju-check.yaml'), 'utf8');

function load(config, placement) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'juju-check.yaml'), config);
  if (placement) writeFileSync(join(folder, 'aws.yaml'), placement);
  return loadSite(join(folder, 'juju-check.yaml'));
}

it("keeps the signing secret apart from the worker's secrets", () => {
  expect(load(example)).toEqual({
    config: expect.anything(),
    signingSecret: 'ssm:/juju-check/slack-signing-secret',
    workerSecrets: ['slack-bot-token', 'proxy-read-token', 'proxy-write-token'].map(
      (name) => `ssm:/juju-check/${name}`,
    ),
  });
});

it.each([
  [
    'a secret in a file',
    'ssm:/juju-check/proxy-read-token',
    'file:token',
    'proxies[0].readToken: on AWS, expected ssm:',
  ],
  ['a wildcard', 'slack-bot-token', '*', 'slack.botToken: on AWS, expected ssm:'],
  ['no signing secret', /signingSecret.*/, '', 'slack.signingSecret: missing'],
])('refuses %s', (_, from, to, message) => {
  expect(() => load(example.replace(from, to))).toThrow(message);
});

it('names the key at fault in aws.yaml', () => {
  expect(() => load(example, 'vpc: { subnetIds: [subnet-1] }')).toThrow('aws.yaml: vpc.securityGroupIds: missing');
});

it('needs no signing secret without Slack, and gives the worker the addresses that it posts to', () => {
  const proxies = [{ name: 'bastion', url: 'https://bastion.example', readToken: 'ssm:/read' }];
  const config = { proxies, webhooks: [{ url: 'ssm:/hook' }], heartbeat: { url: 'ssm:/beat' } };
  expect(load(JSON.stringify(config))).toEqual({
    config: expect.anything(),
    workerSecrets: ['ssm:/read', 'ssm:/hook', 'ssm:/beat'],
  });
});
