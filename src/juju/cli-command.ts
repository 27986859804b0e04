import { execFile, type ExecFileException } from 'node:child_process';
import { delimiter } from 'node:path';
import { MAX_INPUT_BYTES } from '../input/text';
import { HopError, type HopFailure } from '../ports/hop-error';
import { maskSecrets } from '../text/mask';

export const JUJU_TIMEOUT_MS = 120_000;

/** Runs `juju` with these arguments and gives its standard output. It rejects with a `HopError`. */
export type JujuCommand = (
  words: readonly string[],
  signal?: AbortSignal,
  input?: string,
  /** Gets what a command that succeeded had to complain of. */
  warn?: (warning: string) => void,
) => Promise<string>;

const SNAP_PROGRAMS = '/snap/bin';

/** AppArmor stopped one snap from inheriting another's sockets, which is what Node's pipes are, until snapd of May 2026. */
const SILENCED_BY_SNAP = {
  hop: 'controller',
  fault: 'bad-reply',
  problem: 'The juju client printed nothing, as a snap does when it is started by Node from another snap.',
  next: 'Update snapd (sudo snap refresh snapd), or install Node another way.',
} as const;

const faults: readonly (readonly [RegExp, HopFailure['fault']])[] = [
  [/permission denied/i, 'forbidden'],
  [/password|not logged in|juju login|unauthorized|cannot get discharge/i, 'unauthorized'],
  [/not found|has been removed/i, 'not-found'],
  [/connect|dial|no such host|timeout/i, 'unreachable'],
];

function complaintOf(stderr: string): string {
  const lines = stderr.split('\n').filter((line) => line.trim() !== '');
  const first = lines.findIndex((line) => line.startsWith('ERROR '));
  const said = maskSecrets(
    lines
      .slice(first < 0 ? -1 : first)
      .slice(0, 3)
      .join(' '),
  ).replace(/^ERROR /, '');
  return said.slice(0, 400).replace(/\.$/, '') || 'it printed no reason';
}

function failureOf(command: string, error: ExecFileException, stderr: string): Omit<HopFailure, 'hop'> {
  if (error.code === 'ENOENT') {
    const next = 'Install it, give --config to go through a proxy, or check a saved status with juju-check file.';
    return { fault: 'unreachable', problem: 'There is no juju client on PATH.', next };
  }
  const next = 'Run that command to see more.';
  if (error.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') {
    return { fault: 'too-large', problem: `"${command}" printed over ${MAX_INPUT_BYTES / 2 ** 20} MB.`, next };
  }
  if (error.killed === true || error.code === 'ABORT_ERR') {
    return { fault: 'timeout', problem: `"${command}" did not end in time.`, next: 'Check that the controller is up.' };
  }
  const complaint = typeof error.code === 'string' ? `it could not be started (${error.code})` : complaintOf(stderr);
  const [, fault = 'refused'] = faults.find(([pattern]) => pattern.test(complaint)) ?? [];
  return { fault, problem: `"${command}" failed: ${complaint}.`, next };
}

/** The user's own client, with no shell between. A confined snap cannot see our files, so nothing goes through one. */
export function jujuCommand(environment = process.env, timeout = JUJU_TIMEOUT_MS): JujuCommand {
  const env = {
    ...environment,
    // Cron and CI runners leave snaps off PATH.
    PATH: [environment.PATH, SNAP_PROGRAMS].filter(Boolean).join(delimiter),
    // Every command names its target, and the client refuses one that disagrees with these.
    JUJU_MODEL: undefined,
    JUJU_CONTROLLER: undefined,
  };
  return (words, signal, input, warn) =>
    new Promise((resolve, reject) => {
      const options = { env, signal, timeout, maxBuffer: MAX_INPUT_BYTES, killSignal: 'SIGKILL' as const };
      const child = execFile('juju', words, options, (error, stdout, stderr) => {
        const hadToSpeak = error ? typeof error.code === 'number' : words.includes('--format=json');
        if (hadToSpeak && stdout + stderr === '' && process.execPath.startsWith('/snap/'))
          reject(new HopError(SILENCED_BY_SNAP));
        else if (error)
          reject(new HopError({ hop: 'controller', ...failureOf(['juju', ...words].join(' '), error, stderr) }));
        else {
          if (stderr.trim() !== '') warn?.(complaintOf(stderr));
          resolve(stdout);
        }
      });
      // A client that asks for a password then fails at once. One that has already ended tells why by its exit.
      child.stdin?.on('error', () => undefined).end(input);
    });
}
