import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { issueCertificate } from '../../src/local/certificate';
import { startProxy } from '../../src/proxy/server/index';
import { startSimulation } from '../../src/sandbox/simulation/index';
import { startFakeSlack } from '../../src/sandbox/slack/index';
import { OPERATOR, OPS, TEAM } from './slack';

const newToken = () => randomBytes(24).toString('hex');

/** Due at the first tick, whenever that is. */
export const dueDigest = { channel: OPS, at: '00:00', timeZone: 'UTC' };
export const DIGEST = /Details and fixes are in the thread/;

/** All that a bot in another process talks to: the fake Slack, and the real proxy before the simulated models. */
export async function startFarEnds() {
  const [slack, simulation, tls] = await Promise.all([
    startFakeSlack(),
    startSimulation({ healMs: 100 }),
    issueCertificate(['127.0.0.1']),
  ]);
  const { server, ca, readToken, writeToken } = simulation.cluster;
  const secrets = {
    'bot-token': slack.botToken,
    'signing-secret': slack.signingSecret,
    'proxy-read': newToken(),
    'proxy-write': newToken(),
    'cluster-read': readToken,
  };
  const proxyLog = [];
  const proxy = await startProxy({
    tls,
    tokens: { read: [secrets['proxy-read']], write: [secrets['proxy-write']] },
    controllers: simulation.controllers,
    clusters: [{ name: 'k8s', server, ca, token: async () => writeToken }],
    writes: { 'restart-operator': ['*'] },
    log: { write: (line) => proxyLog.push(JSON.parse(line)) },
  });

  /** `refer` turns the name of one of `secrets` into a reference. Gives the file's path. */
  function writeConfig(folder, refer, { slack: slackSettings, ...settings } = {}) {
    const tokens = { readToken: refer('proxy-read'), writeToken: refer('proxy-write') };
    const config = {
      slack: { workspace: TEAM, botToken: refer('bot-token'), apiUrl: slack.apiUrl, ...slackSettings },
      proxies: [{ name: 'bastion', url: proxy.url, ca: 'proxy-ca.pem', ...tokens }],
      clusters: [{ name: 'k8s', server, ca, token: refer('cluster-read') }],
      access: [{ models: ['*'], look: { channels: [OPS] }, fix: { users: [OPERATOR] } }],
      timing: { lookSeconds: 1 },
      ...settings,
    };
    writeFileSync(join(folder, 'proxy-ca.pem'), tls.ca);
    writeFileSync(join(folder, 'juju-check.yaml'), stringify(config));
    return join(folder, 'juju-check.yaml');
  }

  const close = () => Promise.all([proxy.close(), slack.close(), simulation.close()]);
  return { slack, simulation, secrets, proxyLog, writeConfig, close };
}
