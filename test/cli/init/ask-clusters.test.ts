import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { askClusters } from '../../../src/cli/init/ask-clusters';
import { scratchFolder } from '../../support/scratch';

it.each([
  ['tls-server-name', 'api.example'],
  ['proxy-url', 'http://127.0.0.1:1'],
])('says that a cluster with %s needs a kubeconfig, before it changes anything', async (setting, value) => {
  const path = join(scratchFolder(), 'config');
  const clusters = [{ name: 'far', cluster: { server: 'https://127.0.0.1:1', [setting]: value } }];
  const contexts = [{ name: 'far', context: { cluster: 'far', user: 'me' } }];
  writeFileSync(path, JSON.stringify({ clusters, contexts, users: [{ name: 'me', user: { token: 'x' } }] }));
  vi.stubEnv('KUBECONFIG', path);
  const written = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    written.mockRestore();
  });

  expect(await askClusters({ proxy: { written: (schema) => schema.parse({}) } }, ['far'])).toEqual([
    'Kubernetes (far)',
  ]);

  expect(written.mock.calls.join()).toContain(`Context far sets ${setting}`);
});
