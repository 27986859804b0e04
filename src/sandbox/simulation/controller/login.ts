import type { ControllerState, SimModel } from '../state';
import type { World } from '../world';
import { JujuError } from './juju-error';

export interface Account {
  readonly user: string;
  password: string;
  readonly access: 'read' | 'write';
}

/** What one socket is connected to. */
export interface SocketTarget {
  readonly world: World;
  readonly controller: ControllerState;
  readonly accounts: readonly Account[];
  readonly port: number;
  /** Absent on a controller socket. */
  readonly modelUuid?: string;
}

export function modelBehind({ controller, modelUuid }: SocketTarget): SimModel | undefined {
  return controller.models.find(({ uuid }) => uuid === modelUuid);
}

export const BAD_LOGIN = 'invalid entity name or password';

function accountFor({ accounts }: SocketTarget, tag: string, password: string): Account | undefined {
  return accounts.find((each) => `user-${each.user}` === tag && each.password === password);
}

/** The account in a header of basic authentication. */
export function accountInHeader(socketTarget: SocketTarget, authorization = ''): Account | undefined {
  const [tag = '', ...password] = Buffer.from(authorization.replace(/^Basic /, ''), 'base64')
    .toString()
    .split(':');
  return accountFor(socketTarget, tag, password.join(':'));
}

export function authenticate(socketTarget: SocketTarget, tag: string, password: string): Account {
  if (socketTarget.modelUuid !== undefined && !modelBehind(socketTarget)) {
    throw new JujuError(`unknown model: "${socketTarget.modelUuid}"`, 'model not found');
  }
  const account = accountFor(socketTarget, tag, password);
  if (!account) throw new JujuError(BAD_LOGIN, 'unauthorized access');
  return account;
}
