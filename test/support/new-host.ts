import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { model, startSimulation } from '../../src/sandbox/simulation/index';
import { startFakeSlack } from '../../src/sandbox/slack/index';
import { freePort } from './free-port';
import { run } from './program';
import { scratchFolder } from './scratch';
import { jujuClient } from './setup';
import { OPS } from './slack';
import { startSocketMode } from './socket-mode';
import { atTerminal } from './terminal';

const LAPSED = 'cannot get discharge from "https://10.0.0.1:17070/auth": cannot submit form: EOF';

/** An administrator's `juju`, on a controller that has no user for the proxy yet. The refusals are Juju 3.6's. */
export async function administratorOf(controller) {
  const models = controller.models.splice(0);
  const own = { name: 'controller', uuid: 'own', type: 'iaas' };
  const login = { hasLapsed: false };
  const access = new Map();
  const calls = [];
  controller.user = 'nobody';
  const refuse = (message) => ({ status: 400, text: `ERROR ${message}\n` });

  const verbs = {
    models: () => ({
      text: JSON.stringify({
        models: [...models, own].map(({ name, uuid, type }) => ({
          name: `admin/${name}`,
          'model-uuid': uuid,
          'model-type': type,
        })),
      }),
    }),
    users: () => ({ text: JSON.stringify(['admin', controller.user].map((name) => ({ 'user-name': name }))) }),
    'add-user': ([user]) => (user === controller.user ? refuse('user already exists') : void (controller.user = user)),
    'change-user-password'([user], input) {
      const [password, again] = input.split('\n');
      if (user !== controller.user || password !== again) return refuse('Passwords do not match');
      controller.password = password;
    },
    grant([user, level, name]) {
      const found = [...models, own].find((each) => `admin/${each.name}` === name);
      if (!found || user !== controller.user) return refuse(`model ${name} not found`);
      if ([level, 'write'].includes(access.get(name))) return refuse(`user already has "${level}" access or greater`);
      if (!access.has(name) && found !== own) controller.models.push(found);
      access.set(name, level);
    },
  };
  const server = createServer(async (request, response) => {
    const { words, input } = await json(request);
    const [verb, , name, ...rest] = words;
    calls.push(words.join(' '));
    const answer = () => (login.hasLapsed ? refuse(LAPSED) : verbs[verb](rest, input));
    const { status = 200, text } = (name === controller.name ? answer() : refuse('no controller')) ?? {};
    response.writeHead(status).end(text);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());

  const bin = scratchFolder();
  const program = join(import.meta.dirname, 'juju-administrator.js');
  writeFileSync(join(bin, 'juju'), `#!/bin/sh\nexec '${process.execPath}' '${program}' "$@"\n`, { mode: 0o755 });
  // No test may reach this host's own systemd.
  for (const name of ['systemctl', 'loginctl']) {
    writeFileSync(join(bin, name), `#!/bin/sh\necho ${name} "$@" >> "$HOME/ran"\n`, { mode: 0o755 });
  }
  const known = { [controller.name]: { 'api-endpoints': controller.addresses, 'ca-cert': controller.ca } };
  const env = {
    PATH: bin,
    ADMINISTRATOR: `http://127.0.0.1:${server.address().port}`,
    JUJU_DATA: jujuClient({ 'controllers.yaml': { controllers: known } }),
  };
  const changes = () => calls.filter((call) => !/^(models|users) /.test(call));
  return { env, login, models, access, changes };
}

export const UPKEEP = [
  'Let the proxy read',
  'Install the timer',
  'Heartbeat',
  'Alertmanager',
  'Watch',
  'Post a digest',
];

/** An empty home directory, a logged-in `juju`, and a Slack workspace. */
export async function newHost(
  models = ['shop', 'stg-blog'].map((name) => model(name, { type: 'iaas', applications: { web: {} } })),
) {
  const simulation = await startSimulation({ controllers: [{ name: 'prod', version: '3.6.28', models }] });
  const slack = await startFakeSlack();
  const socketMode = await startSocketMode(slack);
  onTestFinished(() => Promise.all([socketMode.close(), simulation.close(), slack.close()]).then(() => undefined));
  const [controller] = simulation.controllers;
  const juju = await administratorOf(controller);
  const home = scratchFolder();
  const folder = join(home, 'juju-check-setup');
  const env = { ...juju.env, HOME: home };
  const usual = ['--slack-api', socketMode.apiUrl, '--proxy-port', String(await freePort())];

  async function answerSlack(terminal) {
    await terminal.answer('Under Install App', `${slack.botToken}\r`);
    await terminal.answer('Under Basic Information', `${socketMode.appToken}\r`);
    await terminal.answer('Paste the link', `https://example.slack.com/archives/${OPS}\r`);
  }

  async function declineUpkeep(terminal) {
    for (const question of UPKEEP) await terminal.answer(question, '\r');
  }

  return {
    declineUpkeep,
    ...{ simulation, controller, slack, socketMode, juju, home, folder, env, answerSlack },
    read: (path) => readFileSync(join(folder, path), 'utf8'),
    write: (path, text) => writeFileSync(join(folder, path), text),
    init: (...words) => atTerminal(['init', ...usual, ...words], { home, env }),
    atTerminal: (...words) => atTerminal(words, { home, env }),
    run: (...words) => run(words, { env, cwd: home }),
  };
}

/** A host on which `init --serve` has been answered to its end. */
export async function readyHost() {
  const host = await newHost();
  const terminal = host.init('--serve');
  await terminal.answer('Go ahead?', 'y\r');
  await host.answerSlack(terminal);
  await host.declineUpkeep(terminal);
  if ((await terminal.code) !== 0) throw new Error(terminal.screen());
  return { ...host, screen: terminal.screen() };
}
