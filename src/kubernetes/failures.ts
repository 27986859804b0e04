import * as z from 'zod';
import { TooLargeError } from '../http/exchange';
import { HopError, type HopFailure } from '../ports/hop-error';
import { maskSecrets } from '../text/mask';
import { StatusError } from './transport';

type Account = Omit<HopFailure, 'hop'>;

const MAX_REASON_CHARACTERS = 300;

const statusSchema = z.object({ kind: z.literal('Status'), message: z.string() });
const systemErrorSchema = z.object({ code: z.string() });

/** It keeps no cause, since that may quote a reply or a kubeconfig, and a log would print it. */
export function clusterError(account: Account): HopError {
  return new HopError({ hop: 'cluster', ...account });
}

/** Kubernetes's own explanation. Any other body, such as a load balancer's page, is left out. */
function reasonOf({ body }: StatusError): string {
  try {
    const { message } = statusSchema.parse(JSON.parse(body));
    return `: ${maskSecrets(message).slice(0, MAX_REASON_CHARACTERS).replace(/\.$/, '')}`;
  } catch {
    return '';
  }
}

function badReply(cluster: string, action: string): Account {
  return {
    fault: 'bad-reply',
    problem: `${cluster} sent something that is not a Kubernetes reply when asked to ${action}.`,
    next: 'Check that its address is that of the Kubernetes API server.',
  };
}

function fromStatus(cluster: string, action: string, error: StatusError): Account {
  const code = String(error.status);
  if (error.status === 401) {
    const next = 'Check that its token is current and belongs to this cluster.';
    return { fault: 'unauthorized', code, problem: `${cluster} did not accept our credentials.`, next };
  }
  if (error.status === 403) {
    // A quota, Pod Security or an admission policy also says 403, and no grant would help.
    const reason = reasonOf(error);
    if (/is forbidden: (?!User )|denied the request/.test(reason)) {
      const next = "Ask the cluster's administrator.";
      return { fault: 'refused', code, problem: `${cluster} would not ${action}${reason}.`, next };
    }
    const next = "Grant that to juju-check's service account on the cluster.";
    return { fault: 'forbidden', code, problem: `${cluster} does not allow us to ${action}.`, next };
  }
  if (error.status === 429) {
    const seconds = Number(error.retryAfter);
    const wait = seconds > 0 && Number.isFinite(seconds) ? { retryAfterSeconds: Math.ceil(seconds) } : {};
    const next = 'Try again in a moment.';
    return { fault: 'busy', code, problem: `${cluster} is limiting requests.`, next, ...wait };
  }
  const reason = reasonOf(error);
  if (error.status === 410 && reason !== '') {
    const problem = `${cluster} kept losing its place when asked to ${action}.`;
    return { fault: 'busy', code, problem, next: 'Try again in a moment.' };
  }
  if (error.status >= 500) {
    const next = "Try again; if it lasts, check the cluster's control plane.";
    return { fault: 'busy', code, problem: `${cluster} failed to ${action} (HTTP ${code})${reason}.`, next };
  }
  if (reason === '') return { ...badReply(cluster, action), code };
  const next = 'Check the model again, since it may have changed.';
  return { fault: 'refused', code, problem: `${cluster} would not ${action}${reason}.`, next };
}

function fromSocket(cluster: string, action: string, code: string): Account {
  if (code.startsWith('HPE_')) return { ...badReply(cluster, action), code };
  if (code === 'ERR_INVALID_CHAR') {
    const problem = `${cluster} has a token with a line break or another character that cannot be sent.`;
    return { fault: 'unauthorized', problem, next: 'Store the token again, alone on one line.' };
  }
  if (code === 'CERT_HAS_EXPIRED') {
    const next = "Renew the API server's certificate.";
    return { fault: 'tls', code, problem: `${cluster} has an expired certificate.`, next };
  }
  if (/CERT|TLS|SSL|EPROTO|SIGNATURE|ISSUER/.test(code)) {
    const next = 'Check its address and the CA certificate configured for it.';
    return { fault: 'tls', code, problem: `${cluster} did not give a TLS connection we can trust (${code}).`, next };
  }
  if (code === 'ECONNRESET' || code === 'EPIPE') {
    const next = 'Try again; if it lasts, check the API server and the network on the way to it.';
    return { fault: 'unreachable', code, problem: `${cluster} dropped the connection.`, next };
  }
  const next = 'Check its address, and that its API server is up and can be reached from here.';
  return { fault: 'unreachable', code, problem: `${cluster} could not be reached (${code}).`, next };
}

/** Says what went wrong while the cluster `name` was asked to do `action`, such as `list pods in lma`. */
export function explain(name: string, action: string, error: unknown): HopError {
  if (error instanceof HopError) return error;
  const cluster = `Cluster ${name}`;
  if (error instanceof StatusError) return clusterError(fromStatus(cluster, action, error));
  if (error instanceof TooLargeError) {
    return clusterError({
      fault: 'too-large',
      problem: `${cluster} sent ${error.message} when asked to ${action}.`,
      next: 'Look at the namespace with kubectl, and clear out what has piled up.',
    });
  }
  const code = systemErrorSchema.safeParse(error).data?.code;
  return clusterError(code === undefined ? badReply(cluster, action) : fromSocket(cluster, action, code));
}

/** `undefined` where Kubernetes itself says that the object does not exist. Another server's 404 proves nothing. */
export async function unlessMissing<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof StatusError && error.status === 404 && reasonOf(error) !== '') return undefined;
    throw error;
  }
}
