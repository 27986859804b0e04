import { destination, pino } from 'pino';
import * as z from 'zod';
import { InputError } from '../ports/input-error';
import { startSandbox } from '../sandbox/index';

const DEFAULT_PORT = 3000;
const MAX_PORT = 65_535;

/** An empty variable counts as unset. */
function variable(name: string): string | undefined {
  const value = process.env[name];
  return value === '' ? undefined : value;
}

function readPort(): number {
  const text = variable('PORT')?.trim();
  if (text === undefined) return DEFAULT_PORT;
  if (/^\d+$/.test(text) && Number(text) <= MAX_PORT) return Number(text);
  throw new InputError(`PORT must be a number from 0 to ${MAX_PORT}, not ${JSON.stringify(text)}.`);
}

function readApiUrl(): string | undefined {
  const url = z
    .url({ protocol: /^https?$/ })
    .optional()
    .safeParse(variable('SLACK_API_URL'));
  if (url.success) return url.data;
  throw new InputError('SLACK_API_URL must be an http or https URL, such as http://127.0.0.1:4000/api/.');
}

/** Runs until SIGTERM or SIGINT. */
export async function runSandbox(): Promise<void> {
  const apiUrl = readApiUrl();
  const sandbox = await startSandbox({
    port: readPort(),
    signingSecret: variable('SLACK_SIGNING_SECRET'),
    config: apiUrl === undefined ? {} : { slack: { apiUrl } },
    log: pino({ level: 'warn', base: undefined }, destination({ fd: process.stderr.fd, sync: true })),
  });
  // npm passes Ctrl-C on as well as the terminal, so the signal may come twice.
  const stopped = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  process.stdout.write(
    apiUrl === undefined
      ? `The sandbox is at ${sandbox.url} (Ctrl-C stops it). Open it and type: /juju-check model lma\n`
      : `The sandbox takes Slack's requests at ${sandbox.url}/slack/events and answers through SLACK_API_URL.\n`,
  );
  await stopped;
  await sandbox.close();
}
