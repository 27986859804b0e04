import { HopError, type HopFailure } from '../ports/hop-error';
import { networkFault } from '../ports/network-fault';
import { maskSecrets } from '../text/mask';
import type { ControllerConfig } from './controller-config';

type Fault = HopFailure['fault'];

const MAX_TEXT_LENGTH = 300;

const advice: Record<Fault, string> = {
  unreachable: 'Check that the controller is running and that the proxy can reach its addresses.',
  timeout: "Try again in a minute. If it lasts, check the controller's load and the network to it.",
  tls: "Compare the controller's `ca` in the proxy's configuration with `juju show-controller`.",
  unauthorized: "Check the controller's credentials in the proxy's configuration, and that the model still exists.",
  forbidden: "Give the proxy's Juju user access with `juju grant`: read to look, write to fix.",
  'not-found': 'Check that it still exists.',
  busy: 'Try again in a few minutes.',
  'too-large': "Raise `limits.replyMegabytes` in the proxy's configuration, or use `juju` directly.",
  'bad-reply': "Check that the addresses in the proxy's configuration are those of a Juju controller.",
  refused: "See the controller's log for more.",
};

const faultOfCode = new Map<string, Fault>([
  ['unauthorized access', 'unauthorized'],
  ['no credentials provided', 'unauthorized'],
  ['forbidden', 'forbidden'],
  ['not found', 'not-found'],
  ['model not found', 'not-found'],
  ['upgrade in progress', 'busy'],
  ['model migration in progress', 'busy'],
  ['try again', 'busy'],
  ['excessive contention', 'busy'],
]);

/** For refusals whose own words, in the code or the text, do not say what to do. The first that fits is used. */
const adviceByText = [
  ['operation is blocked', 'See `juju disabled-commands` for who blocked it, and why.'],
  ['is dying, but not yet removed', 'Wait until the old relation has left `juju status --relations`.'],
  ['already exists', 'It already exists, so check the model again.'],
  ['already resolved', "An earlier request still waits for the unit's agent: check that the agent is running."],
  ['getting caas client', "Check that the controller can reach the model's cluster, and the model's credential."],
] as const;

/** `what` continues "Controller NAME …". */
export function controllerFailure(
  config: Pick<ControllerConfig, 'name'>,
  fault: Fault,
  what: string,
  next = advice[fault],
): HopError {
  return new HopError({ hop: 'controller', fault, problem: `Controller ${config.name} ${what}.`, next });
}

/** The request was sent and no reply could be read, so the controller may have acted on it. */
export class LostReply extends HopError {
  constructor({ failure }: HopError) {
    super(failure);
  }
}

export function timedOut(config: ControllerConfig, what: string, milliseconds: number): HopError {
  return controllerFailure(config, 'timeout', `did not answer ${what} within ${milliseconds / 1000} s`);
}

export function unreadable(config: ControllerConfig, request: string): HopError {
  return controllerFailure(config, 'bad-reply', `answered ${request} with something that is not Juju's reply`);
}

export function dialFailure(config: ControllerConfig, address: string, error: Error): HopError {
  const status = /^Unexpected server response: (\d+)/.exec(error.message)?.[1];
  if (status === undefined) {
    const { fault, detail } = networkFault(error);
    const what = fault === 'tls' ? 'has a certificate that is not trusted' : 'could not be reached';
    return controllerFailure(config, fault, `${what} at ${address}: ${detail}`);
  }
  const fault = status === '404' ? 'not-found' : status === '503' ? 'busy' : 'bad-reply';
  const { failure } = controllerFailure(config, fault, `answered with HTTP ${status} at ${address}`);
  return new HopError({ ...failure, code: status });
}

/** A socket that was open has ended, with or without an error. */
export function dropped(config: ControllerConfig, error?: Error): HopError {
  const code = error && 'code' in error ? String(error.code) : '';
  if (code === 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH') {
    return controllerFailure(config, 'too-large', `sent a reply of more than ${config.limits.replyBytes} bytes`);
  }
  if (code.startsWith('WS_ERR')) return unreadable(config, 'a call');
  return controllerFailure(config, 'unreachable', 'dropped the connection before it answered');
}

/** Juju's own "no", with its code. */
export function refusal(config: ControllerConfig, request: string, message: string, code?: string): HopError {
  const secret = 'password' in config ? config.password : config.clientSecret;
  const text = maskSecrets(secret ? message.replaceAll(secret, '[masked]') : message).slice(0, MAX_TEXT_LENGTH);
  const known = faultOfCode.get(code ?? '') ?? 'refused';
  const fault = known === 'unauthorized' && message.includes('permission denied') ? 'forbidden' : known;
  const failure = { hop: 'controller', fault, ...(code && { code }) } as const;
  if (code === 'redirection required') {
    return new HopError({
      ...failure,
      problem: `Controller ${config.name} says that the model has moved to another controller.`,
      next: "Add that controller to the proxy's configuration: the proxy follows no redirect.",
    });
  }
  const [, next] = adviceByText.find(([words]) => `${code ?? ''} ${text}`.includes(words)) ?? [];
  return new HopError({
    ...failure,
    problem: `Controller ${config.name} refused ${request}: ${text}.`,
    next: next ?? advice[fault],
  });
}
