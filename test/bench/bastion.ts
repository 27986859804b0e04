import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { stringify } from 'yaml';
import { issueCertificate } from '../../src/local/certificate';

export const program = join(import.meta.dirname, '../../dist/juju-check.js');

/** Runs the built `juju-check proxy`, and waits until it has tried each controller. */
export async function startBastion({ folder, atEnd }, controllers) {
  const { ca, cert, key } = await issueCertificate(['127.0.0.1']);
  const token = randomBytes(32).toString('hex');
  const env = {};
  const secret = (value) => {
    const name = `SECRET_${Object.keys(env).length}`;
    env[name] = value;
    return `env:${name}`;
  };
  const config = {
    listen: { port: 0 },
    tls: { cert: secret(cert), key: secret(key) },
    tokens: { read: [secret(token)] },
    controllers: controllers.map((each) => ({ ...each, password: secret(each.password) })),
  };
  const path = join(folder, 'proxy.yaml');
  writeFileSync(path, stringify(config));
  const child = spawn(process.execPath, [program, 'proxy', '--config', path], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  atEnd(() => child.kill('SIGKILL'));

  const log = [];
  const lines = createInterface(child.stdout).on('line', (line) => log.push(JSON.parse(line)));
  while (!log.some(({ msg }) => msg === 'controller'))
    await once(lines, 'line', { signal: AbortSignal.timeout(60_000) });
  return { url: log.find(({ msg }) => msg === 'listening').url, ca, token, log };
}
