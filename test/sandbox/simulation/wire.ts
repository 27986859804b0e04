import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { startSimulation } from '../../../src/sandbox/simulation';

export const versions = ['2.7.5', '2.8.0', '2.9.18', '2.9.60', '3.6.28', '4.0.15'];

/** A simulation whose time moves only when told to. `heal` lets every write so far have its whole effect. */
export async function simulate(controllers = undefined) {
  let now = Date.parse('2026-03-01T12:00:00Z');
  const clock = { now: () => now };
  const simulation = await startSimulation({ controllers, clock, healMs: 3000 });
  onTestFinished(simulation.close);
  return { simulation, clock, advance: (ms) => (now += ms), heal: () => (now += 3000) };
}

function dial({ addresses, ca }, path, headers = {}) {
  return new WebSocket(`wss://${addresses[0]}${path}`, { ca, servername: 'juju-apiserver', headers });
}

/** Raw frames to a controller, without the product's client. `call` takes the highest version that login offered. */
export async function openSocket(controller, model = undefined) {
  const socket = dial(controller, model ? `/model/${model.uuid}/api` : '/api');
  await once(socket, 'open');
  let id = 0;
  let facades = [];
  async function call(name, params = undefined, version = undefined) {
    const [type, request] = name.split('.');
    version ??= facades.find((facade) => facade.name === type)?.versions.at(-1) ?? 3;
    socket.send(JSON.stringify({ 'request-id': ++id, type, version, request, params }));
    return JSON.parse((await once(socket, 'message'))[0]);
  }
  async function login({ user, password } = controller, more = {}) {
    const reply = await call('Admin.Login', { 'auth-tag': `user-${user}`, credentials: password, ...more });
    facades = reply.response.facades ?? [];
    return reply;
  }
  return { socket, call, login };
}

export async function loggedIn(controller, model = undefined, account = controller) {
  const { call, login } = await openSocket(controller, model);
  await login(account);
  return call;
}

/** One controller with one model, and a logged-in socket to that model. */
export async function oneModel(version, model) {
  const { simulation, ...time } = await simulate([{ name: 'main', version, models: [model] }]);
  const controller = simulation.controller('main');
  const call = await loggedIn(controller, model);
  const status = async () => (await call('Client.FullStatus', { patterns: [] })).response;
  return { simulation, controller, model, call, status, ...time };
}

export async function readDebugLog(controller, model, query, { user, password } = controller) {
  const headers = { Authorization: `Basic ${btoa(`user-${user}:${password}`)}` };
  const socket = dial(controller, `/model/${model.uuid}/log?noTail=true&${query}`, headers);
  const messages = [];
  socket.on('message', (data) => messages.push(JSON.parse(data)));
  await once(socket, 'close');
  return messages;
}
