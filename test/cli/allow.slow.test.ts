import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { writeSetup } from '../../src/cli/init/index';
import { botConfigSchema } from '../../src/config/bot';
import { loadConfig } from '../../src/config/load';
import { proxyConfigSchema } from '../../src/config/proxy';
import { fixManifests } from '../../src/kubernetes/fix-roles';
import { model } from '../../src/sandbox/simulation/index';
import { goesTo, operations } from '../../src/writes/write';
import { newHost } from '../support/new-host';
import { refusal } from '../support/program';

async function site() {
  const types = { shop: 'iaas', 'stg-blog': 'iaas', 'stg-web': 'caas' };
  const host = await newHost(Object.entries(types).map(([name, type]) => model(name, { type, applications: {} })));
  await writeSetup(host.folder, { serve: true, workspace: 'T01', channel: 'C01' }, host.env);
  host.controller.user = 'juju-check';
  return {
    ...host,
    allow: (...words) => host.run('allow', ...words),
    state: () => [
      host.read('juju-check.yaml'),
      host.read('proxy/proxy.yaml'),
      host.read('rbac-fix.yaml'),
      host.juju.changes(),
    ],
    access: () => loadConfig(join(host.folder, 'juju-check.yaml'), botConfigSchema).access.slice(1),
    writes: () => loadConfig(join(host.folder, 'proxy/proxy.yaml'), proxyConfigSchema).writes,
  };
}

const RETRY = ['retry-hook', '--model', 'stg-*', '--fixer', 'U01'];

describe('juju-check allow', () => {
  it('shows every change, and makes none without a yes', async () => {
    const host = await site();
    const before = host.state();
    const { code, stdout } = await host.allow(...RETRY);
    expect(stdout).toMatch(/juju-check write admin\/stg-blog[^]*writes.retry-hook: \["stg-\*"\][^]*"U01"[^]*Add --yes/);
    const terminal = host.atTerminal('allow', ...RETRY);
    await terminal.answer('Go ahead?', '\r');
    expect([code, await terminal.code, host.state()]).toEqual([1, 1, before]);
  });

  it('gives the rights on those models alone, keeps the comments, and adds to what it allowed before', async () => {
    const host = await site();
    expect(await host.allow(...RETRY, '--yes')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('juju-check start'),
    });
    expect(
      await host.allow('retry-hook', 'skip-hook', '--model', 'stg-*', '--fixer', 'S01', '--approval', '--yes'),
    ).toMatchObject({ code: 0 });
    expect(
      await host.allow('retry-hook', 'run-action', '--action', 'resume-refresh', '--model', 'stg-blog', '--yes'),
    ).toMatchObject({ code: 0 });

    expect(Object.fromEntries(host.juju.access)).toEqual({ 'admin/stg-blog': 'write', 'admin/stg-web': 'write' });
    expect(host.writes()).toEqual({
      'retry-hook': ['stg-*', 'stg-blog'],
      'skip-hook': ['stg-*'],
      'run-action': ['stg-blog'],
    });
    expect(host.read('proxy/proxy.yaml')).toContain('actions: [resume-refresh]');
    expect(host.access()).toEqual([{ models: ['stg-*'], fix: { users: ['U01'], groups: ['S01'] }, approval: true }]);
    expect(host.read('juju-check.yaml')).toMatch(/^# yaml-language-server[^]*\n# digests:/);
  });

  it("with no kubeconfig, writes each cluster operation's roles to a file, and gives no right in Juju", async () => {
    const host = await site();
    const onClusters = operations.filter((operation) => goesTo(operation) === 'cluster');
    const { code, stdout } = await host.allow(...onClusters, '--model', 'stg-*', '--fixer', 'U01', '--yes');
    expect([code, host.juju.changes(), Object.keys(host.writes()).sort()]).toEqual([1, [], onClusters.toSorted()]);
    expect(stdout).toMatch(/For prod:admin\/stg-web, run the commands at the top of .*rbac-fix.yaml/);
    const files = ['rbac-fix.yaml', 'placeholder-policy.yaml', 'rbac-placeholders.yaml'].map((name) => host.read(name));
    expect(files.flatMap((text) => parseAllDocuments(text).map((each) => each.toJS()))).toEqual(
      fixManifests({ operations: onClusters, namespaces: ['stg-web'] }),
    );
    // Before Kubernetes 1.30, kubectl would pass over the policy and apply the rest of its file.
    expect(files.map((text) => /^ +- create$/m.test(text))).toEqual([false, false, true]);
    expect(files[0]).toContain('kubectl apply -f placeholder-policy.yaml && kubectl apply -f rbac-placeholders.yaml');
  });

  it('changes no setting when a grant is refused', async () => {
    const host = await site();
    host.controller.user = 'nobody';
    expect(await host.allow(...RETRY, '--yes')).toMatchObject({ code: 1, stdout: expect.stringContaining('Not done') });
    expect([host.writes(), host.access()]).toEqual([{}, []]);
  });

  it('refuses what it cannot do as asked, and changes nothing', async () => {
    const host = await site();
    await host.allow(...RETRY, '--yes');
    const before = host.state();
    for (const [words, message] of [
      [['reboot', '--model', '*'], /Name the operations to allow, of retry-hook/],
      [['run-action', '--model', 'stg-*'], /such as --action/],
      [['run-action', '--model', 'stg-*', '--action', 'juju-exec'], /--action: /],
      [['retry-hook'], /Name the models with --model/],
      [['retry-hook', '--model', 'prd-*'], /No model that the proxy serves fits prd-\*/],
      [['retry-hook', '--model', 'shop', '--fixer', '@ann'], /--fixer: expected the id of a person/],
      [['retry-hook', '--model', '*'], /Nobody may fix prod:admin\/shop/],
      [['retry-hook', '--model', '*', '--fixer', 'U02'], /rule for stg-\* already says who may fix/],
    ]) {
      expect(await host.allow(...words, '--yes')).toEqual(refusal(message));
    }
    expect(host.state()).toEqual(before);
  }, 400_000);
});
