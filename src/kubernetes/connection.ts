import { once, setMaxListeners } from 'node:events';
import {
  AuthorizationV1Api,
  CoreV1Api,
  createConfiguration,
  HttpMethod,
  KubeConfig,
  ServerConfiguration,
  wrapHttpLibrary,
  type RequestContext,
} from '@kubernetes/client-node';
import type { HopError } from '../ports/hop-error';
import { eitherSignal } from '../ports/runtime';
import { clusterError, explain } from './failures';
import { defaultKubeconfig, loadKubeconfig } from './kubeconfig';
import { Login, programOf } from './login-program';
import { StatusError, Transport } from './transport';

interface TokenAccess {
  readonly server: string;
  /** In PEM. */
  readonly ca?: string;
  readonly token: () => Promise<string>;
}

interface KubeconfigAccess {
  /** A path. Without it, the file that kubectl would use. */
  readonly kubeconfig?: string;
  readonly context?: string;
}

export type ClusterOptions = { readonly name: string; readonly timeoutMs?: number } & (TokenAccess | KubeconfigAccess);

interface Apis {
  readonly core: CoreV1Api;
  readonly authorization: AuthorizationV1Api;
  /** For lists, where the library's typed calls spend most of their time building objects that zod then reads again. */
  readonly getJson: (path: string, query: Record<string, string>) => Promise<unknown>;
  /** A server-side apply. The library's own would drop any field that it does not know. */
  readonly applyJson: (path: string, object: object) => Promise<unknown>;
}

/** Sends a request, or several. `action` ends the sentence "The cluster was asked to …". It rejects with a `HopError`. */
export type Ask = <T>(action: string, request: (apis: Apis) => Promise<T>, onSent?: () => void) => Promise<T>;

const DEFAULT_TIMEOUT_MS = 10_000;

async function tokenConfig({ server, ca, token }: TokenAccess): Promise<KubeConfig> {
  const config = new KubeConfig();
  const caData = ca === undefined ? undefined : Buffer.from(ca).toString('base64');
  const user = { name: 'user', token: (await token()).trim() };
  config.loadFromClusterAndUser({ name: 'cluster', server, caData, skipTLSVerify: false }, user);
  return config;
}

function unusable(name: string, why: string): HopError {
  return clusterError({
    fault: 'unauthorized',
    problem: `Cluster ${name} cannot be used: ${why}.`,
    next: 'Check that kubectl works with the same kubeconfig and context.',
  });
}

function fileConfig(name: string, { kubeconfig, context }: KubeconfigAccess): KubeConfig {
  let config: KubeConfig | undefined;
  const file = kubeconfig ?? 'the default kubeconfig';
  try {
    config = kubeconfig === undefined ? defaultKubeconfig() : loadKubeconfig(kubeconfig);
  } catch {
    // The parser's message quotes the file, keys and all.
    throw unusable(name, `${file} is missing, unreadable or not a kubeconfig`);
  }
  if (!config) throw unusable(name, 'there is no default kubeconfig');
  if (context !== undefined) config.setCurrentContext(context);
  if (!config.getCurrentCluster()) throw unusable(name, `${file} has no context ${context ?? 'selected'}`);
  return config;
}

async function untilAborted<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  signal.throwIfAborted();
  return Promise.race([work(), once(signal, 'abort').then(() => Promise.reject(new Error('Aborted')))]);
}

/** One cluster's API: its credentials, its connections, and a deadline on everything that is asked of it. */
export class Connection {
  private readonly transport = new Transport();
  private file?: { readonly config: KubeConfig; readonly login?: Login };

  constructor(private readonly options: ClusterOptions) {}

  /** Runs `work` under one deadline. Requests that it leaves in flight are aborted. */
  async session<T>(caller: AbortSignal | undefined, work: (ask: Ask) => Promise<T>): Promise<T> {
    const { name, timeoutMs = DEFAULT_TIMEOUT_MS } = this.options;
    // A login can wait for a person, so it comes before the deadline. Its failure is told by the first request.
    if (!('server' in this.options))
      await untilAborted(caller ?? new AbortController().signal, () => this.config()).catch(() => undefined);
    const over = new AbortController();
    const signal = eitherSignal(caller, over.signal);
    setMaxListeners(0, signal);
    const timer = setTimeout(() => {
      over.abort();
    }, timeoutMs);
    const ask: Ask = async (action, request, onSent) => {
      try {
        // Fetching a token cannot be aborted, only left behind.
        return await untilAborted(signal, async () => request(await this.apis(signal, onSent)));
      } catch (error) {
        if (error instanceof StatusError && error.status === 401) this.file?.login?.forget();
        if (!signal.aborted) throw explain(name, action, error);
        const within = caller?.aborted ? 'in the time that was left' : `within ${timeoutMs / 1000} s`;
        const next = 'Try again; if it lasts, check the API server and the network on the way to it.';
        throw clusterError({ fault: 'timeout', problem: `Cluster ${name} did not answer ${within}.`, next });
      }
    };
    try {
      return await work(ask);
    } finally {
      clearTimeout(timer);
      over.abort();
    }
  }

  close(): void {
    this.transport.close();
    this.file?.login?.close();
  }

  private async config(): Promise<KubeConfig> {
    if ('server' in this.options) return tokenConfig(this.options);
    const { name } = this.options;
    if (!this.file) {
      const config = fileConfig(name, this.options);
      const program = programOf(config.getCurrentUser());
      this.file = { config, login: program && new Login(program) };
    }
    const { config, login } = this.file;
    const cluster = config.getCurrentCluster();
    if (!login || !cluster) return config;
    const credential = await login.credential().catch(() => {
      throw unusable(name, 'its login program could not be started, or gave no credentials');
    });
    const loggedIn = new KubeConfig();
    loggedIn.loadFromClusterAndUser(cluster, { name: 'user', ...credential });
    return loggedIn;
  }

  private async apis(signal: AbortSignal, onSent?: () => void): Promise<Apis> {
    const config = await this.config();
    const authenticate = (request: RequestContext): Promise<void> =>
      config.applySecurityAuthentication(request).catch(() => {
        throw unusable(this.options.name, 'its address is not https, or its credentials could not be loaded');
      });
    const configuration = createConfiguration({
      baseServer: new ServerConfiguration(config.getCurrentCluster()?.server.replace(/\/$/, '') ?? '', {}),
      authMethods: { default: { getName: () => 'kubeconfig', applySecurityAuthentication: authenticate } },
      httpApi: wrapHttpLibrary({ send: (request) => this.transport.send(request, { signal, onSent }) }),
    });
    const send = async (
      method: HttpMethod,
      path: string,
      query: Record<string, string>,
      object?: object,
    ): Promise<unknown> => {
      const request = configuration.baseServer.makeRequestContext(path, method);
      request.setHeaderParam('Accept', 'application/json');
      for (const [name, value] of Object.entries(query)) request.setQueryParam(name, value);
      if (object) {
        request.setHeaderParam('Content-Type', 'application/apply-patch+yaml');
        request.setBody(JSON.stringify(object));
      }
      await authenticate(request);
      const { body } = await this.transport.send(request, { signal, onSent });
      return JSON.parse(await body.text());
    };
    return {
      core: new CoreV1Api(configuration),
      authorization: new AuthorizationV1Api(configuration),
      getJson: (path, query) => send(HttpMethod.GET, path, query),
      applyJson: (path, object) => send(HttpMethod.PATCH, path, { fieldManager: 'juju-check', force: 'true' }, object),
    };
  }
}
