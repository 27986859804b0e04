import * as z from 'zod';
import { parseCleanJson } from '../../input/json';
import { parseShape } from '../../input/shape';
import { jujuCommand } from '../../juju/cli-command';
import { Controller } from '../../juju/controller';
import { localSecrets } from '../../local/secrets';
import { HopError } from '../../ports/hop-error';
import type { Model } from '../../snapshot/model';
import { shellLine } from '../../text/shell';
import { count } from '../../text/wording';
import { offerChanges, type SetupChange } from '../site/setup-change';
import { askSecret, askText, askUntil, say } from '../site/dialogue';
import { savePrivately, type SiteFiles } from '../site/files';
import { accountName, clientModels, grantAccess, servedBy, type ProxyController } from '../site/juju-access';
import { placeholders } from './layout';

type LocalUser = Extract<ProxyController, { user: string }>;
type ServiceAccount = Extract<ProxyController, { clientId: string }>;

const usersSchema = z.array(z.object({ 'user-name': z.string() }));

/** Logs in as the proxy will, and lists what that shows. */
async function readableBy(entry: ProxyController, given?: string): Promise<Model[]> {
  const secret = given ?? (await localSecrets.get('user' in entry ? entry.password : entry.clientSecret));
  const controller = new Controller(
    'user' in entry ? { ...entry, password: secret } : { ...entry, clientSecret: secret },
  );
  try {
    return await controller.listModels();
  } finally {
    controller.close();
  }
}

const isRefusal = ({ failure }: HopError): boolean => failure.fault === 'unauthorized' || failure.hop === 'secrets';

/** What would let the proxy in, after a login that failed. */
async function userChanges({ name, user, password }: LocalUser, login: HopError): Promise<SetupChange[]> {
  const juju = jujuCommand();
  const words = (verb: string): string[] => [verb, '-c', name, user];
  // Not show-user, which says "permission denied" of a user who does not exist.
  const users = parseCleanJson(await juju(['users', '-c', name, '--all', '--format=json']));
  const isNew = !parseShape(usersSchema, users, 'the output of juju users').some((each) => each['user-name'] === user);
  if (!isNew && !isRefusal(login)) return [];
  return [
    {
      title: isNew
        ? `Make the user ${user} on controller ${name}`
        : `Replace the password of ${user} on controller ${name}. Whatever else logs in as that user will be shut out`,
      lines: [
        ...(isNew ? [shellLine('juju', ...words('add-user'))] : []),
        `${shellLine('juju', ...words('change-user-password'))}  # given ${password} on standard input`,
      ],
      async apply() {
        const secret = await localSecrets.get(password);
        if (isNew) await juju(words('add-user'));
        // The command asks twice, and clients before 2.9 have no --no-prompt.
        await juju(words('change-user-password'), undefined, `${secret}\n${secret}\n`);
      },
    },
  ];
}

/** Only JAAS's identity provider can make a service account, so this asks for one. */
async function askServiceAccount(
  { proxy }: SiteFiles,
  entry: ServiceAccount,
  index: number,
): Promise<ServiceAccount | undefined> {
  const clientId =
    entry.clientId === placeholders.serviceAccount
      ? await askText(`The client id of a service account on ${entry.name} (Enter skips)`)
      : entry.clientId;
  if (clientId === '') return undefined;
  const secret = await askUntil(askSecret, `The secret of ${clientId}`, async (answer) => {
    const login = await HopError.caught(readableBy({ ...entry, clientId }, answer));
    if (login instanceof HopError) say.problem(login.failure.problem);
    return !(login instanceof HopError && isRefusal(login));
  });
  if (secret === undefined) return undefined;
  savePrivately(proxy.beside(entry.clientSecret), secret);
  proxy.set(['controllers', index, 'clientId'], clientId);
  return { ...entry, clientId };
}

/** `untested`: all is granted, but this host cannot reach the controller as the proxy will. */
type Outcome = 'done' | 'failed' | 'untested';

async function letProxyIn(
  site: SiteFiles,
  written: ProxyController,
  index: number,
  models: readonly Model[],
): Promise<Outcome> {
  let entry: ProxyController | undefined = written;
  let login = await HopError.caught(readableBy(entry));
  if (login instanceof HopError && isRefusal(login) && 'clientId' in entry && entry.clientSecret.startsWith('file:')) {
    entry = await askServiceAccount(site, entry, index);
    if (!entry) return 'failed';
    login = await HopError.caught(readableBy(entry));
  }
  const readable = new Set(login instanceof HopError ? [] : login.map(({ uuid }) => uuid));
  const unread = models.filter(({ uuid }) => !readable.has(uuid));
  const changes = [
    ...(login instanceof HopError && 'user' in entry ? await userChanges(entry, login) : []),
    ...grantAccess(entry, 'read', unread),
  ];
  if (!(await offerChanges(changes))) return 'failed';
  if (changes.length > 0) login = await HopError.caught(readableBy(entry));
  if (!(login instanceof HopError)) {
    say.done(`Controller ${entry.name}: ${accountName(entry)} can read ${count(login.length, 'model')}.`);
    return 'done';
  }
  say.problem(
    login.failure.problem,
    isRefusal(login) ? login.failure.next : "The proxy's host must reach that address.",
  );
  return isRefusal(login) ? 'failed' : 'untested';
}

/** Gives the models that the proxy is to serve, and what became of each controller. */
export async function askJuju(site: SiteFiles): Promise<{ models: Model[]; outcomes: Map<string, Outcome> }> {
  const served = servedBy(site.proxy);
  const all: Model[] = [];
  const outcomes = new Map<string, Outcome>();
  for (const [index, entry] of served.controllers.entries()) {
    const setUp = async (): Promise<Outcome> => {
      const models = await clientModels(entry.name, served.models);
      all.push(...models);
      return letProxyIn(site, entry, index, models);
    };
    const result = await HopError.caught(setUp());
    if (result instanceof HopError)
      say.problem(result.failure.problem, `This needs an administrator of ${entry.name}.`);
    outcomes.set(entry.name, result instanceof HopError ? 'failed' : result);
  }
  return { models: all, outcomes };
}
