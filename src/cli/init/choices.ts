import { X509Certificate } from 'node:crypto';
import { existsSync } from 'node:fs';
import { isIP } from 'node:net';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { parseDocument } from 'yaml';
import * as z from 'zod';
import { botConfigSchema } from '../../config/bot';
import { httpsUrl } from '../../config/fields';
import { parseShape } from '../../input/shape';
import { decodeText } from '../../input/text';
import { InputError } from '../../ports/input-error';
import { readInput } from '../read-input';
import { jujuDataFolder, readJujuClient, type ClientController } from './juju-client';
import { paths, type Choices } from './layout';

export interface InitFlags {
  readonly serve?: boolean;
  readonly proxyHost?: string;
  readonly proxyPort?: string;
  readonly workspace?: string;
  readonly channel?: string;
  readonly slackApi?: string;
  readonly context?: readonly string[];
  /** Whether it may ask questions. */
  readonly input?: boolean;
  readonly cluster?: string;
  readonly controller?: readonly string[];
}

const DEFAULT_PORT = 8443;

const hostSchema = z
  .string()
  .toLowerCase()
  .refine(
    (host) => isIP(host) !== 0 || (/^[a-z0-9][a-z0-9.-]{0,252}$/.test(host) && URL.canParse(`https://${host}`)),
    'expected a host name or an IP address, with no scheme or port',
  );

const PORT = 'expected a port from 1 to 65535';
const portSchema = z.coerce.number(PORT).int(PORT).min(1, PORT).max(65_535, PORT);

export function flag<Value>(name: string, given: unknown, schema: z.ZodType<Value>): Value | undefined {
  const result = schema.optional().safeParse(given);
  if (result.success) return result.data;
  throw new InputError(`${name}: ${result.error.issues[0]?.message ?? 'invalid'}.`);
}

const keptBot = z.object({
  slack: z.object({ appToken: z.unknown().optional() }),
  proxies: z.array(z.object({ url: httpsUrl })),
});
const keptProxy = z.object({
  listen: z.object({ port: z.number().optional() }).optional(),
  controllers: z.array(z.object({ name: z.string(), clientId: z.unknown().optional() })),
});
const keptManifest = z.object({ settings: z.object({ socket_mode_enabled: z.boolean().optional() }) });

/** Not `loadConfig`: placeholders may remain, and the files that it names may be the missing ones. */
async function readKept<Value>(path: string, schema: z.ZodType<Value>): Promise<Value | undefined> {
  if (!existsSync(path)) return undefined;
  return readInput(path, (bytes) => {
    const document = parseDocument(decodeText(bytes));
    const [error] = document.errors;
    if (error) throw new InputError(`Line ${error.linePos?.[0].line ?? 1} is not valid YAML.`);
    return parseShape(schema, document.toJS(), 'it');
  });
}

export async function keptCertificate(folder: string): Promise<X509Certificate | undefined> {
  const path = join(folder, paths.cert);
  return existsSync(path) ? readInput(path, (bytes) => new X509Certificate(bytes)) : undefined;
}

function firstHostOf(certificate: X509Certificate | undefined): string | undefined {
  return /^(?:DNS|IP Address):([^,]+)/.exec(certificate?.subjectAltName ?? '')?.[1]?.toLowerCase();
}

function agreed<Value extends string | number | boolean>(name: string, given?: Value, kept?: Value): Value | undefined {
  if (given === undefined || kept === undefined || given === kept) return kept ?? given;
  const earlier = typeof kept === 'boolean' ? 'AWS' : String(kept);
  throw new InputError(`${name} does not fit the files there, which are for ${earlier}. Use another directory.`);
}

function placeholder(name: string): ClientController {
  return { name, addresses: [], jaas: false, forwarded: false, models: [] };
}

/** What the files of an earlier run say comes first, so that the missing ones are made to fit them. */
export async function choicesFor(folder: string, flags: InitFlags, environment: NodeJS.ProcessEnv): Promise<Choices> {
  const bot = await readKept(join(folder, paths.bot), keptBot);
  const proxy = await readKept(join(folder, paths.proxy), keptProxy);
  const manifest = await readKept(join(folder, paths.manifest), keptManifest);
  const [url] = (bot?.proxies ?? []).map((each) => new URL(each.url));
  const kept = {
    serve: bot ? bot.slack.appToken !== undefined : manifest?.settings.socket_mode_enabled,
    host: url?.hostname.replace(/[[\]]/g, '') ?? firstHostOf(await keptCertificate(folder)),
    port: url ? Number(url.port || 443) : proxy?.listen?.port,
  };

  const serve = agreed('--serve', flags.serve, kept.serve) ?? false;
  const host = agreed('--proxy-host', flag('--proxy-host', flags.proxyHost, hostSchema), kept.host);
  const known = readJujuClient(jujuDataFolder(environment), proxy ? [] : flags.controller);
  const controllers = proxy?.controllers.map(({ name, clientId }) => ({
    ...(known.find((each) => each.name === name) ?? placeholder(name)),
    jaas: clientId !== undefined,
  }));
  const { digests } = botConfigSchema.shape;
  const slack = botConfigSchema.shape.slack.unwrap();
  return {
    serve,
    host: host ?? (serve ? '127.0.0.1' : hostname().toLowerCase()),
    port: agreed('--proxy-port', flag('--proxy-port', flags.proxyPort, portSchema), kept.port) ?? DEFAULT_PORT,
    workspace: flag('--workspace', flags.workspace, slack.shape.workspace),
    channel: flag('--channel', flags.channel, digests.unwrap().element.shape.channel),
    slackApi: flag('--slack-api', flags.slackApi, slack.shape.apiUrl.unwrap()),
    cluster: flag('--cluster', flags.cluster, httpsUrl),
    controllers: controllers ?? (known.length > 0 ? known : [placeholder('CONTROLLER')]),
  };
}
