import type { ControllerState, SimModel } from '../state';
import type { World } from '../world';
import { JujuError } from './juju-error';

export interface Account {
  readonly user: string;
  password: string;
  readonly access: 'read' | 'write';
}

/** What one socket is connected to. */
export interface Door {
  readonly world: World;
  readonly controller: ControllerState;
  readonly accounts: readonly Account[];
  readonly port: number;
  /** Absent on a controller socket. */
  readonly modelUuid?: string;
}

export function modelBehind({ controller, modelUuid }: Door): SimModel | undefined {
  return controller.models.find(({ uuid }) => uuid === modelUuid);
}

export const BAD_LOGIN = 'invalid entity name or password';

function accountFor({ accounts }: Door, tag: string, password: string): Account | undefined {
  return accounts.find((each) => `user-${each.user}` === tag && each.password === password);
}

/** The account in a header of basic authentication. */
export function accountInHeader(door: Door, authorization = ''): Account | undefined {
  const [tag = '', ...password] = Buffer.from(authorization.replace(/^Basic /, ''), 'base64')
    .toString()
    .split(':');
  return accountFor(door, tag, password.join(':'));
}

export function authenticate(door: Door, tag: string, password: string): Account {
  if (door.modelUuid !== undefined && !modelBehind(door)) {
    throw new JujuError(`unknown model: "${door.modelUuid}"`, 'model not found');
  }
  const account = accountFor(door, tag, password);
  if (!account) throw new JujuError(BAD_LOGIN, 'unauthorized access');
  return account;
}
