import { request } from 'node:https';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { KubernetesCluster } from '../../src/kubernetes/cluster';

export const call = { requestId: 'test', lane: 'interactive' } as const;

/** The real client of a cluster named `prod`, closed when the test ends. */
export function connectCluster({ server, ca }, token, options = {}) {
  const cluster = new KubernetesCluster({
    name: 'prod',
    server,
    ca,
    token: async () => token,
    timeoutMs: 90_000,
    ...options,
  });
  onTestFinished(() => cluster.close());
  return cluster;
}

/** Plain HTTPS to a Kubernetes API, real or simulated, without the client under test. */
export function kubernetesApi({ server, ca }, token) {
  return (method, path, body = undefined) =>
    new Promise<{ status; body }>((resolve, reject) => {
      const payload = body === undefined ? '' : JSON.stringify(body);
      const headers = {
        Authorization: `Bearer ${token}`,
        'Content-Type': method === 'PATCH' ? 'application/merge-patch+json' : 'application/json',
        'Content-Length': Buffer.byteLength(payload),
      };
      request(server + path, { method, ca, headers }, (response) => {
        const isJson = response.headers['content-type']?.startsWith('application/json');
        text(response).then(
          (raw) => resolve({ status: response.statusCode, body: isJson ? JSON.parse(raw) : raw }),
          reject,
        );
      })
        .on('error', reject)
        .end(payload);
    });
}
