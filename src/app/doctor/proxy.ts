import type { Probe } from '../../operations/doctor';
import { HopError } from '../../ports/hop-error';
import type { Call } from '../../ports/models';
import { diagnoseProxy } from '../../proxy/client';
import type { Diagnostics } from '../../proxy/contract';
import type { ProxyAddress } from '../../proxy/connection';
import { DAY } from '../../text/time';
import { count, duration, listOf } from '../../text/wording';
import { goesTo, operations } from '../../writes/write';
import { rbacProbes } from './clusters';
import { failed, fromFailure, passed, untested, warning } from './probe';

export const CERTIFICATE_WARNING_DAYS = 30;

type Answer = Diagnostics | HopError;

interface Context {
  readonly call: Call;
  readonly now: number;
  /** Whether any access rule lets someone fix. */
  readonly hasFixers: boolean;
}

function readProbe(name: string, answer: Answer): Probe {
  const hop = `Proxy ${name}`;
  if (answer instanceof HopError) return fromFailure(hop, answer.failure);
  if (answer.token === 'read') return passed(hop, 'Its certificate is trusted, and it accepts the read token.');
  return failed(hop, 'The secret at readToken is a write token.', "Store one of the proxy's tokens.read there.");
}

function writeProbe(name: string, answer: Answer | undefined, hasFixers: boolean): Probe {
  const hop = `Proxy ${name}, fixes`;
  if (answer === undefined) return passed(hop, 'Off: the bot has no write token for it.');
  if (answer instanceof HopError) return fromFailure(hop, answer.failure);
  if (answer.token !== 'write') {
    return failed(hop, 'The secret at writeToken is a read token.', "Store one of the proxy's tokens.write there.");
  }
  if (answer.writes.length > 0 && !answer.remembersWrites) {
    const next =
      'Add StateDirectory=juju-check-proxy to its systemd unit, or set `stateDirectory` in its configuration.';
    return warning(hop, 'A restart makes it forget its writes, so it could send one twice.', next);
  }
  if (answer.writes.length > 0) return passed(hop, `It accepts the write token, and allows ${listOf(answer.writes)}.`);
  if (!hasFixers) return passed(hop, 'Off: it accepts the write token, and allows no operation.');
  const next = "Run juju-check allow and restart the proxy, or remove this proxy's writeToken.";
  return warning(hop, 'The access rules name people who may fix, but the proxy allows no operation.', next);
}

function certificateProbe(name: string, { certificateExpiresAt }: Diagnostics, now: number): Probe {
  const hop = `Proxy ${name}, certificate`;
  const left = Date.parse(certificateExpiresAt) - now;
  const day = certificateExpiresAt.slice(0, 10);
  if (left > CERTIFICATE_WARNING_DAYS * DAY) return passed(hop, `Valid until ${day}.`);
  const next = 'Renew it, as "Renewing the certificate" in docs/troubleshooting.md says.';
  return warning(hop, `It expires in ${duration(left)}, on ${day}.`, next);
}

function controllerProbe({ name, version, models, failure }: Diagnostics['controllers'][number]): Probe {
  const hop = `Controller ${name}`;
  if (failure) return fromFailure(hop, failure);
  if (!models) return untested(hop, 'the proxy did not count its models.');
  if (models.shown === 0) {
    const next = `Give the proxy's Juju user access: juju grant -c ${name} USER read MODEL`;
    return failed(hop, "It shows the proxy's Juju user no models.", next);
  }
  const shows = `Juju ${version ?? 'of unknown version'} shows ${count(models.shown, 'model')}`;
  if (models.served > 0) return passed(hop, `${shows}, and the proxy serves ${models.served}.`);
  return warning(hop, `${shows}, but the proxy serves none.`, "Widen `models` in the proxy's configuration.");
}

function probesBehindProxy({ controllers, clusters, writes }: Diagnostics): Probe[] {
  const restarts = operations.some((operation) => goesTo(operation) === 'cluster' && writes.includes(operation));
  return [
    ...controllers.map(controllerProbe),
    ...clusters.flatMap(({ name, permissions = [], failure }) => {
      const hop = `Cluster ${name}, from the proxy`;
      return failure ? [fromFailure(hop, failure)] : rbacProbes(hop, permissions, { restarts });
    }),
  ];
}

/** Two tokens that never reached the proxy have one fault between them. */
function isSameOutage(read: Answer, write: Answer | undefined): boolean {
  if (!(read instanceof HopError && write instanceof HopError)) return false;
  return read.message === write.message && read.failure.fault !== 'unauthorized';
}

/** The write token only asks for diagnostics, which changes nothing. */
export async function probeProxy(proxy: ProxyAddress, { call, now, hasFixers }: Context): Promise<Probe[]> {
  const { name } = proxy;
  const [read, write] = await Promise.all([
    HopError.caught(diagnoseProxy(proxy, call, 'read')),
    proxy.writeToken && HopError.caught(diagnoseProxy(proxy, call, 'write')),
  ]);
  const tokens = [readProbe(name, read), ...(isSameOutage(read, write) ? [] : [writeProbe(name, write, hasFixers)])];
  const answer = read instanceof HopError ? write : read;
  if (answer === undefined || answer instanceof HopError) {
    return [...tokens, untested(`Behind proxy ${name}`, "its controllers, its clusters and its certificate's expiry.")];
  }
  return [...tokens, certificateProbe(name, answer, now), ...probesBehindProxy(answer)];
}
