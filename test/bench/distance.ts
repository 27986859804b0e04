import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { medians, timed } from './measure';

async function listen(server, atEnd) {
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return `127.0.0.1:${server.address().port}`;
}

/** Passes on what `from` sends, in order, each piece `oneWayMs` after it came or after `notBefore`. */
function delay(from, to, oneWayMs, notBefore) {
  let last = Promise.resolve();
  const later = (pass) => {
    const due = new Promise((resolve) => setTimeout(resolve, Math.max(notBefore - performance.now(), 0) + oneWayMs));
    last = Promise.all([last, due]).then(pass);
  };
  from.on('data', (chunk) => later(() => to.write(chunk)));
  from.on('error', () => undefined).on('close', () => later(() => to.end()));
}

/** Puts a loopback `HOST:PORT` one round trip away, for TCP's and TLS's handshakes too. Gives the address to use. */
export async function atDistance(address, roundTripMs, atEnd) {
  if (roundTripMs === 0) return address;
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: '127.0.0.1', port: Number(address.split(':')[1]), noDelay: true });
    delay(near, far, roundTripMs / 2, performance.now() + roundTripMs);
    delay(far, near, roundTripMs / 2, 0);
  });
  return listen(server, atEnd);
}

/** What one byte takes there and back, which is the distance and the error of the timers. */
export async function measureRoundTrip(roundTripMs, atEnd) {
  const echo = createServer((socket) => socket.on('error', () => undefined).pipe(socket));
  const address = await atDistance(await listen(echo, atEnd), roundTripMs, atEnd);
  const socket = connect({ host: '127.0.0.1', port: Number(address.split(':')[1]), noDelay: true });
  const [ms] = await medians(11, () => timed(() => Promise.all([once(socket, 'data'), socket.write('.')])));
  socket.destroy();
  return ms;
}
