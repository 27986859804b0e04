import * as z from 'zod';
import { isAtLeast } from '../snapshot/version';
import { Connection, type Request } from './connection';
import type { Dial } from './dial';
import { controllerFailure, unreadable } from './failures';
import type { ControllerConfig } from './controller-config';

/** The newest version of each facade, as of Juju 4.0. The requests sent here are the same in all earlier ones. */
const newestKnown = {
  Client: 8,
  Application: 22,
  ModelManager: 11,
  Charms: 7,
  Action: 7,
  MachineManager: 11,
  ModelConfig: 4,
  Block: 2,
  Secrets: 2,
};

export type Facade = keyof typeof newestKnown;

const loginSchema = z.object({
  'server-version': z.string().optional(),
  facades: z.array(z.object({ name: z.string(), versions: z.array(z.number()).nullable() })).nullish(),
  'user-info': z.object({ identity: z.string(), 'model-access': z.string().optional() }).nullish(),
  'discharge-required': z.unknown().optional(),
  'bakery-discharge-required': z.unknown().optional(),
});

type Login = z.infer<typeof loginSchema>;

/** A socket that is logged in, to the controller or to one model. */
export interface Session {
  readonly connection: Connection;
  readonly serverVersion: string | undefined;
  readonly userTag: string;
  readonly modelAccess: string | undefined;
  /** Whether the controller has this version of the facade, or a later one. */
  offers(facade: Facade, least: number): boolean;
  call(facade: Facade, request: string, params: object): Promise<unknown>;
}

/** A call that changes nothing, with the schema of its reply. */
export interface ReadCall<Answer> {
  readonly facade: Facade;
  readonly request: string;
  readonly params: object;
  readonly reply: z.ZodType<Answer>;
}

/** The name that Juju knows the account by, and its secret. */
function accountOf(config: ControllerConfig): { readonly id: string; readonly secret: string } {
  return 'user' in config
    ? { id: `user-${config.user}`, secret: config.password }
    : { id: config.clientId, secret: config.clientSecret };
}

/** For the controller's routes that are not its API: the log and charms' archives. */
export function basicAuthorization(config: ControllerConfig): string {
  const { id, secret } = accountOf(config);
  return `Basic ${Buffer.from(`${id}:${secret}`).toString('base64')}`;
}

function loginRequest(config: ControllerConfig, clientVersion: string | undefined): Request {
  const { id, secret } = accountOf(config);
  if ('user' in config) {
    const params = { 'auth-tag': id, credentials: secret, 'client-version': clientVersion };
    return { type: 'Admin', version: 3, request: 'Login', params };
  }
  const params = { 'client-id': id, 'client-secret': secret };
  return { type: 'Admin', version: 4, request: 'LoginWithClientCredentials', params };
}

/** Juju 3.0 to 3.3 refuses writes from a client that names no version, and 2.9 refuses all from one that is too new. */
function clientVersionFor({ 'server-version': version }: Login): string | undefined {
  return version !== undefined && isAtLeast(version, '3.0') && !isAtLeast(version, '3.4') ? version : undefined;
}

async function logIn(
  config: ControllerConfig,
  connection: Connection,
  clientVersion: string | undefined,
): Promise<Login> {
  const reply = loginSchema.safeParse(
    await connection.call(loginRequest(config, clientVersion), config.limits.connectMs),
  );
  if (!reply.success) throw unreadable(config, 'Login');
  if (reply.data['discharge-required'] || reply.data['bakery-discharge-required']) {
    throw controllerFailure(
      config,
      'unauthorized',
      'wants a login through a browser (a macaroon)',
      'Give the proxy a local Juju user with a password, made with `juju add-user`.',
    );
  }
  return reply.data;
}

function sessionOf(config: ControllerConfig, connection: Connection, login: Login): Session {
  const versionsOf = (facade: string): number[] => login.facades?.find(({ name }) => name === facade)?.versions ?? [];
  return {
    connection,
    serverVersion: login['server-version'],
    userTag: login['user-info']?.identity ?? accountOf(config).id,
    modelAccess: login['user-info']?.['model-access'],
    offers: (facade, least) => versionsOf(facade).some((version) => version >= least),
    async call(type, request, params) {
      const usable = versionsOf(type).filter((version) => version <= newestKnown[type]);
      if (usable.length > 0) return connection.call({ type, version: Math.max(...usable), request, params });
      // An upgrading controller offers few facades, and a new login may find more.
      connection.close();
      throw controllerFailure(
        config,
        'refused',
        `offers no version of the ${type} API that juju-check knows`,
        'If the controller is upgrading, try again afterwards. Otherwise upgrade juju-check.',
      );
    },
  };
}

/** Gives a function that opens a session at `/api` or `/model/UUID/api`. */
export function sessionOpener(config: ControllerConfig, dial: Dial): (path: string) => Promise<Session> {
  let remembered: string | undefined;

  async function open(path: string, clientVersion: string | undefined, mayRepeat: boolean): Promise<Session> {
    const connection = new Connection(config, await dial(path));
    const login = await logIn(config, connection, clientVersion).catch((error: unknown) => {
      connection.close();
      throw error;
    });
    remembered = 'user' in config ? clientVersionFor(login) : undefined;
    if (mayRepeat && remembered !== clientVersion) {
      connection.close();
      return open(path, remembered, false);
    }
    connection.keepAlive();
    return sessionOf(config, connection, login);
  }

  return (path) => open(path, remembered, true);
}
