// A kubeconfig's login program, run as kubectl runs it. The library's own way starts one for each request, and hides its prompts.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { isatty } from 'node:tty';
import type { User } from '@kubernetes/client-node';
import * as z from 'zod';
import { eitherSignal } from '../ports/runtime';
import { MINUTE, SECOND } from '../text/time';

/** It may wait for a person to type a code into a browser. */
const TIMEOUT_MS = 5 * MINUTE;

/** So that a check of many models does not start a failing program for each. */
const FAILURE_KEPT_MS = 30 * SECOND;

/** A credential with less than this left could end during a request. */
const MARGIN_MS = 10 * SECOND;

const programSchema = z.object({
  apiVersion: z.string().optional(),
  command: z.string(),
  args: z.array(z.string()).nullish(),
  env: z.array(z.object({ name: z.string(), value: z.string() })).nullish(),
  interactiveMode: z.string().optional(),
});

const credentialSchema = z.object({
  status: z.object({
    token: z.string().optional(),
    clientCertificateData: z.string().optional(),
    clientKeyData: z.string().optional(),
    expirationTimestamp: z.string().nullish(),
  }),
});

export type Program = z.infer<typeof programSchema>;

export function programOf(user: User | null): Program | undefined {
  return programSchema.safeParse(user?.exec).data;
}

const base64 = (pem: string | undefined): string | undefined => pem && Buffer.from(pem).toString('base64');

/** One run serves every request until its credential ends. */
export class Login {
  readonly #stop = new AbortController();
  #credential: Promise<Omit<User, 'name'>> | undefined;
  #until = Infinity;

  constructor(private readonly program: Program) {}

  credential(): Promise<Omit<User, 'name'>> {
    if (this.#credential && Date.now() < this.#until) return this.#credential;
    this.#until = Infinity;
    return (this.#credential = this.#run().catch((error: unknown) => {
      this.#until = Date.now() + FAILURE_KEPT_MS;
      throw error;
    }));
  }

  /** After the cluster has refused the credential. */
  forget(): void {
    this.#until = Math.min(this.#until, Date.now() + FAILURE_KEPT_MS);
  }

  close(): void {
    this.#stop.abort();
  }

  async #run(): Promise<Omit<User, 'name'>> {
    const { apiVersion, command, args, env, interactiveMode } = this.program;
    const interactive = interactiveMode !== 'Never' && isatty(0);
    const child = spawn(command, args ?? [], {
      env: {
        ...process.env,
        ...Object.fromEntries((env ?? []).map(({ name, value }) => [name, value])),
        KUBERNETES_EXEC_INFO: JSON.stringify({ kind: 'ExecCredential', apiVersion, spec: { interactive } }),
      },
      stdio: [interactive ? 'inherit' : 'ignore', 'pipe', 'inherit'],
      signal: eitherSignal(this.#stop.signal, AbortSignal.timeout(TIMEOUT_MS)),
    });
    const [output] = await Promise.all([text(child.stdout), once(child, 'close')]);
    if (child.exitCode !== 0) throw new Error('The login program failed.');
    const { status } = credentialSchema.parse(JSON.parse(output));
    if (status.expirationTimestamp) this.#until = Date.parse(status.expirationTimestamp) - MARGIN_MS;
    return {
      token: status.token,
      certData: base64(status.clientCertificateData),
      keyData: base64(status.clientKeyData),
    };
  }
}
