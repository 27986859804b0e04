import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { settingsOf, thresholdsOf } from '../../src/app/settings';
import { botConfigSchema } from '../../src/config/bot';
import { loadConfig } from '../../src/config/load';
import { scratchFolder } from '../support/scratch';

const proxy = { name: 'bastion', url: 'https://bastion.example:8443', readToken: 'file:tokens/read' };
const minimal = { slack: { workspace: 'T0123', botToken: 'ssm:/bot' }, proxies: [proxy] };
const PEM = '-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n';

function load(content) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'ca.pem'), PEM);
  writeFileSync(join(folder, 'bot.yaml'), content);
  return { folder, config: loadConfig(join(folder, 'bot.yaml'), botConfigSchema) };
}

describe("the bot's configuration", () => {
  it('finds files beside itself and fills in defaults', () => {
    const thresholds = { staleUnitMinutes: 3 };
    const { folder, config } = load(stringify({ ...minimal, thresholds, proxies: [{ ...proxy, ca: 'ca.pem' }] }));
    expect(config.proxies).toMatchObject([{ ca: PEM, readToken: `file:${join(folder, 'tokens/read')}` }]);
    expect(config.access).toEqual([]);
    expect(thresholdsOf(config)).toMatchObject({ staleUnitMinutes: 3, stuckInitWarningMinutes: 2 });
  });

  it('takes every form of a model pattern', () => {
    const models = ['*', 'east:*', 'zürich:ana+ops@example.com/prod-*', '0d6a3f52-8c1e-4b7a-9f20-5e6d7c8b9a01'];
    expect(load(stringify({ ...minimal, access: [{ models }] })).config.access).toEqual([{ models }]);
  });

  it.each([
    ['a BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['non-breaking spaces', (text) => text.replaceAll(' ', '\u00A0')],
    ['a code fence', (text) => `\`\`\`yaml\n${text}\`\`\`\n`],
    ['lone CRs', (text) => text.replaceAll('\n', '\r')],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('reads %s', (_, encode) => {
    expect(load(encode(stringify(minimal))).config.slack.workspace).toBe('T0123');
  });

  it.each([
    [{ proxies: [{ ...proxy, url: 'http://bastion' }] }, 'proxies[0].url: expected an https:// URL'],
    [{ proxies: [proxy, proxy] }, 'proxies[1].name: an earlier entry has the same'],
    [{ proxies: [{ ...proxy, ca: 'none.pem' }] }, 'Cannot read proxies[0].ca'],
    [{ slack: { workspace: 'T0123' } }, 'slack.botToken: missing'],
    ...['‘prod-*’', '“east:prod”', 'prod\u2011*', 'prod-*\u200b', 'prod-?', '{prod}'].map((pattern) => [
      { access: [{ models: ['*', pattern], approval: true }] },
      /access\[0\]\.models\[1\]: .*curly quote/,
    ]),
    [{ access: [{ models: ['prod-*,live-*'], approval: true }] }, 'access[0].models[0]: expected one pattern'],
    [{ access: [{ models: ['*'], fixx: {} }] }, 'access[0].fixx: unknown key'],
    [{ access: [{ models: ['*'], fix: { users: ['@ana'] } }] }, 'access[0].fix.users[0]: expected the id of a person'],
    [{ digests: [{ channel: 'C1', at: '09:00', timeZone: 'Mars/Base' }] }, 'digests[0].timeZone'],
    [{ ignore: [{ models: ['*'], check: 'hook-failed' }] }, 'ignore[0].reason: missing'],
    [{ watches: [{ channel: 'C1', mention: { severity: 'info' } }] }, 'watches[0].mention.severity'],
    [{ alertmanager: { urls: ['https://me:secret@am.example'] } }, 'alertmanager.urls[0]: expected no credentials'],
    [{ alertmanager: { urls: ['am:9093'] } }, 'alertmanager.urls[0]: expected an http'],
  ])('names the key at fault in %j', (changes, message) => {
    expect(() => settingsOf(load(stringify({ ...minimal, ...changes })).config)).toThrow(message);
  });

  it.each([
    stringify({ ...minimal, slack: { workspace: 'T0123', botToken: 'xoxb-hunter2' } }),
    'slack:\n  botToken: xoxb-hunter2: [\n',
  ])('does not repeat a secret that was pasted into it (%#)', (text) => {
    expect(() => load(text)).toThrow(/^Cannot use (?![^]*hunter2)/);
  });

  it('says that a file is empty', () => {
    expect(() => load('# to do\n')).toThrow('bot.yaml: it is empty');
  });

  it('refuses a file that refers to itself', () => {
    expect(() => load('access: &loop [*loop]\n')).toThrow('nested too deeply');
  });
});

it.each([
  ['nothing to speak through', {}, 'slack: missing, and there is no alertmanager or webhook'],
  ['a channel', { webhooks: [{ url: 'env:HOOK' }], watches: [{ channel: 'C0OPS' }] }, 'slack: missing, and watches'],
  [
    'a bare address',
    { webhooks: [{ url: 'https://chat.example/hooks/k3y' }] },
    /^(?!.*k3y).*url: expected a reference/,
  ],
])('refuses a configuration with no Slack and %s', (_, keys, message) => {
  expect(() => load(stringify({ proxies: [proxy], ...keys }))).toThrow(message);
});
