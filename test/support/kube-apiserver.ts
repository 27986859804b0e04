import { spawn, spawnSync } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';
import { issueCertificate } from '../../src/local/certificate';
import { freePort } from './free-port';
import { kubernetesApi } from './kubernetes-api';

function run(program, flags, cwd) {
  const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
  const child = spawn(program, args, { cwd, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  let output = '';
  child.stderr.on('data', (chunk) => (output = (output + chunk).slice(-2000)));
  return {
    account: () => `${program} said:\n${output}`,
    // Its data is thrown away, so there is nothing to shut down gracefully.
    stop: () => (child.kill('SIGKILL'), exited),
  };
}

/** A real kube-apiserver and etcd on loopback. With no kubelet, and at most the token controller, only the test changes what they hold. */
export async function startKubeApiserver({ serviceAccounts = false, fillsTokenSecrets = false, flags = {} } = {}) {
  const missing = ['etcd', 'kube-apiserver'].filter((program) => spawnSync(program, ['--version']).error);
  if (missing.length > 0) {
    throw new Error(
      `This test needs ${missing.join(' and ')} on PATH. Install them with ` +
        '"micromamba create -p DIR -c conda-forge kubernetes-server etcd", and add DIR/bin to PATH.',
    );
  }
  const directory = await mkdtemp(join(tmpdir(), 'juju-check-kubernetes-'));
  const { ca, cert, key } = await issueCertificate(['127.0.0.1']);
  const adminToken = randomUUID();
  const signingKey = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({
    type: 'sec1',
    format: 'pem',
  });
  const files = { cert, key, signingKey, tokens: `${adminToken},admin,1,"system:masters"\n` };
  await Promise.all(Object.entries(files).map(([name, content]) => writeFile(join(directory, name), content)));

  const [port, ...etcdPorts] = await Promise.all([freePort(), freePort(), freePort()]);
  const [clients, peers] = etcdPorts.map((each) => `http://127.0.0.1:${each}`);
  const etcdFlags = {
    'data-dir': 'etcd',
    'listen-client-urls': clients,
    'advertise-client-urls': clients,
    'listen-peer-urls': peers,
  };
  const apiFlags = {
    'etcd-servers': clients,
    'secure-port': port,
    'bind-address': '127.0.0.1',
    'advertise-address': '127.0.0.1',
    'endpoint-reconciler-type': 'none',
    'tls-cert-file': 'cert',
    'tls-private-key-file': 'key',
    'service-account-issuer': 'test',
    'service-account-key-file': 'signingKey',
    'service-account-signing-key-file': 'signingKey',
    'token-auth-file': 'tokens',
    'authorization-mode': 'RBAC',
    ...(!serviceAccounts && { 'disable-admission-plugins': 'ServiceAccount' }),
    'kubelet-preferred-address-types': 'InternalIP',
    ...flags,
  };
  const programs = [run('etcd', etcdFlags, directory), run('kube-apiserver', apiFlags, directory)];
  async function close() {
    await Promise.all(programs.map(({ stop }) => stop()));
    await rm(directory, { recursive: true, force: true });
  }

  const server = `https://127.0.0.1:${port}`;
  const api = kubernetesApi({ server, ca }, adminToken);
  /** Sends a request as the cluster's administrator, and throws unless it succeeds. */
  async function admin(method, path, body = undefined) {
    const reply = await api(method, path, body);
    if (reply.status >= 300) throw new Error(`${method} ${path}: ${JSON.stringify(reply.body)}`);
    return reply.body;
  }
  /** As kubectl would, and refusing any field that Kubernetes does not know. */
  async function apply(manifests) {
    for (const manifest of manifests) {
      const { apiVersion, kind, metadata } = manifest;
      const group = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
      const plural = `${kind.toLowerCase().replace(/y$/, 'ie')}s`;
      const path = `${group}${metadata.namespace ? `/namespaces/${metadata.namespace}` : ''}/${plural}`;
      await admin('POST', `${path}?fieldValidation=Strict`, manifest).catch((error) => {
        if (!error.message.includes('AlreadyExists')) throw error;
        return admin('PUT', `${path}/${metadata.name}?fieldValidation=Strict`, manifest);
      });
    }
  }
  try {
    await vi.waitFor(() => admin('GET', '/readyz'), { timeout: 100_000, interval: 250 });
  } catch (cause) {
    await close();
    throw new Error(`The API server did not get ready.\n${programs.map(({ account }) => account()).join('\n')}`, {
      cause,
    });
  }
  const kubeconfig = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'real', cluster: { server, 'certificate-authority-data': btoa(ca) } }],
    users: [{ name: 'admin', user: { token: adminToken } }],
    contexts: [{ name: 'real', context: { cluster: 'real', user: 'admin' } }],
    'current-context': 'real',
  };
  if (fillsTokenSecrets) {
    await writeFile(join(directory, 'kubeconfig'), JSON.stringify(kubeconfig));
    const flags = {
      kubeconfig: 'kubeconfig',
      controllers: 'serviceaccount-token',
      'service-account-private-key-file': 'signingKey',
      'leader-elect': false,
      'secure-port': 0,
    };
    programs.push(run('kube-controller-manager', flags, directory));
  }
  return { server, ca, kubeconfig, admin, apply, close };
}
