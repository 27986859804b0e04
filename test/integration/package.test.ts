import { execFile, spawn } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { stringify } from 'yaml';
import { issueCertificate } from '../../src/local/certificate';
import { startSimulation } from '../../src/sandbox/simulation/index';
import { FORM, deliver, signRequest } from '../../src/sandbox/slack/delivery';
import { nodeOf } from '../support/node';
import { newToken } from '../support/proxy';
import { scratchFolder } from '../support/scratch';

const INSTALL_TIMEOUT = 900_000;
const root = join(import.meta.dirname, '../..');
const folder = scratchFolder(afterAll);
const checkout = join(folder, 'checkout');

// What `npm run` adds would let the installed program find the checkout's own tools and settings.
const PATH = process.env.PATH.split(':').filter((entry) => !entry.includes('node_modules/.bin'));
const outsideNpm = Object.entries(process.env).filter(([name]) => !/^npm_config_(local_|global_)?prefix$/.test(name));
// npm would pick dependencies that suit the Node which runs it, so the newer one installs.
const env = { ...Object.fromEntries(outsideNpm), PATH: [dirname(nodeOf(24)), ...PATH].join(':') };
const run = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd, env })).stdout;

/** A repository of the working tree as it is, committed or not, with nothing built. */
beforeAll(async () => {
  const files = await run(root, 'git', 'ls-files', '--cached', '--others', '--exclude-standard');
  for (const file of files.trim().split('\n')) {
    if (existsSync(join(root, file))) cpSync(join(root, file), join(checkout, file));
  }
  await run(checkout, 'git', 'init');
  await run(checkout, 'git', 'add', '.');
  await run(checkout, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Test');
});

async function packed() {
  symlinkSync(join(root, 'node_modules'), join(checkout, 'node_modules'));
  const output = await run(checkout, 'npm', 'pack', '--pack-destination', folder);
  return join(folder, output.trim().split('\n').at(-1));
}

// npm cannot install a package that needs building from git with --global: it passes the flag on to the build.
describe.each([
  ['npm pack', async () => ['--global', await packed()], 'bin', 'lib/node_modules'],
  ['a git URL', () => [`git+file://${checkout}`], 'node_modules/.bin', 'node_modules'],
])('installed from %s', (_, source, bin, modules) => {
  const prefix = scratchFolder(afterAll);
  const program = join(prefix, bin, 'juju-check');

  beforeAll(async () => {
    await run(prefix, 'npm', 'install', '--prefix', prefix, '--prefer-offline', '--no-audit', ...(await source()));
  }, INSTALL_TIMEOUT);

  it('holds the program and its manual, the schemas, and no other package', () => {
    const installed = join(prefix, modules, 'juju-check');
    expect(readdirSync(installed)).toEqual(expect.arrayContaining(['dist', 'docs', 'LICENSE']));
    expect(readdirSync(join(installed, 'schemas'))).toEqual(readdirSync(join(checkout, 'schemas')));
    expect(readFileSync(join(installed, 'dist/LICENSES.txt'), 'utf8')).toMatch(/^fastify \d.*\n\nMIT License/m);
    expect(readdirSync(join(prefix, modules)).filter((name) => !name.startsWith('.'))).toEqual(['juju-check']);
    const unwanted = ['src', 'test', 'node_modules'];
    expect(unwanted.filter((path) => existsSync(join(installed, path)))).toEqual([]);
  });

  describe.each([20, 24])('on Node %i', (major) => {
    const cwd = scratchFolder(afterAll);
    const onNode = { HOME: cwd, PATH: dirname(nodeOf(major)) };
    const outputOf = async (...args) => {
      const { stdout, stderr } = await promisify(execFile)(program, args, { cwd, env: onNode }).catch((error) => error);
      return stdout + stderr;
    };

    /** Starts the program, and gives the URL that it says it is at. */
    function serving(args, variables) {
      const child = spawn(program, args, { cwd, env: { ...onNode, ...variables } });
      onTestFinished(() => child.kill('SIGKILL'));
      let output = '';
      for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
      const url = () => /https?:\/\/127\.0\.0\.1:\d+/.exec(output)?.[0] ?? expect.fail(`No URL in: ${output}`);
      return vi.waitFor(url, { timeout: 90_000 });
    }

    it.each(['machines.txt', 'machines.yaml'])('checks %s', async (name) => {
      const args = ['file', join(root, 'test/fixtures/status', name), '--format', 'json'];
      const report = await outputOf(...args);
      expect(JSON.parse(report).counts.units).toBeGreaterThan(0);
    });

    it('serves the sandbox, its page and its bot', async () => {
      const url = await serving(['sandbox'], { PORT: '0', SLACK_SIGNING_SECRET: 'secret' });
      expect(await (await fetch(url)).text()).toContain('juju-check');
      const command = {
        command: '/juju-check',
        text: 'help',
        team_id: 'T0SANDBOX',
        user_id: 'U1',
        channel_id: 'C0OPS',
      };
      const request = signRequest('secret', FORM, new URLSearchParams(command).toString());
      expect(await deliver(`${url}/slack/events`, request)).toMatchObject({ status: 200 });
    });

    it('knows exceptions by the knowledge inside it', async () => {
      const log = readFileSync(join(root, 'test/fixtures/logs/debug-log.txt'), 'utf8');
      writeFileSync(
        join(cwd, 'log'),
        log.replaceAll(/psycopg2.OperationalError: .*/g, 'OSError: [Errno 28] No space left on device'),
      );
      const status = join(root, 'test/fixtures/kubectl/status.txt');
      expect(await outputOf('file', status, '--log', 'log')).toContain('A disk is full');
    });

    it('writes the files of a site, and can start them and allow a fix', async () => {
      await outputOf('init', '--serve');
      expect(readdirSync(join(cwd, 'juju-check-setup/proxy'))).toContain('proxy.crt');
      expect(await outputOf('start')).toContain('addresses[0]: expected HOST:PORT');
      expect(await outputOf('allow')).toContain('retry-hook');
    });

    it('runs the proxy', async () => {
      const { cert, key } = await issueCertificate(['127.0.0.1']);
      const simulation = await startSimulation();
      onTestFinished(() => simulation.close());
      const [{ name, addresses, ca, user, password }] = simulation.controllers;
      const config = {
        listen: { port: 0 },
        tls: { cert: 'env:CERT', key: 'env:KEY' },
        tokens: { read: ['env:TOKEN'] },
        controllers: [{ name, addresses, ca, user, password: 'env:PASSWORD' }],
      };
      writeFileSync(join(cwd, 'proxy.yaml'), stringify(config));
      await serving(['proxy', '--config', 'proxy.yaml'], {
        CERT: cert,
        KEY: key,
        TOKEN: newToken(),
        PASSWORD: password,
      });
      await vi.waitFor(() => expect(simulation.controllers[0].calls['Admin.Login']).toBeGreaterThan(0), {
        timeout: 60_000,
      });
    });
  });
});
