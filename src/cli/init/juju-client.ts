// Reads controllers.yaml and models.yaml. accounts.yaml holds the person's own password, and is never opened.
import { X509Certificate } from 'node:crypto';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { loadConfig } from '../../config/load';
import { InputError } from '../../ports/input-error';

export interface ClientModel {
  /** `OWNER/NAME`. */
  readonly name: string;
  readonly kubernetes: boolean;
}

export interface ClientController {
  readonly name: string;
  readonly addresses: readonly string[];
  readonly ca?: string;
  /** JAAS has service accounts in place of local users. */
  readonly jaas: boolean;
  /** The client reaches it through a Kubernetes port-forward, which the proxy does not use. */
  readonly forwarded: boolean;
  /** As of the client's last `juju models`. */
  readonly models: readonly ClientModel[];
}

function isCertificate(pem: string): boolean {
  try {
    return new X509Certificate(pem).raw.length > 0;
  } catch {
    return false;
  }
}

const controllerSchema = z.object({
  'api-endpoints': z.array(z.string()).nullable(),
  'ca-cert': z
    .string()
    .refine((pem) => pem === '' || isCertificate(pem), 'expected a certificate in PEM')
    .nullable(),
  'oidc-login': z.boolean().nullish(),
  'proxy-config': z.unknown().optional(),
});

const modelsSchema = z.object({ models: z.record(z.string(), z.object({ type: z.string().nullish() })).nullish() });

function readByController<Entry>(path: string, entry: z.ZodType<Entry>): Map<string, Entry> {
  if (!existsSync(path)) return new Map();
  const schema = z.object({ controllers: z.record(z.string(), entry).nullable() }).nullable();
  return new Map(Object.entries(loadConfig(path, schema)?.controllers ?? {}));
}

export function jujuDataFolder({ JUJU_DATA, XDG_DATA_HOME }: NodeJS.ProcessEnv): string {
  return JUJU_DATA || join(XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'juju');
}

/** The named controllers or, with no names, all that the client knows. */
export function readJujuClient(folder: string, names: readonly string[] = []): ClientController[] {
  const path = join(folder, 'controllers.yaml');
  const controllers = readByController(path, controllerSchema);
  const unknown = names.find((name) => !controllers.has(name));
  if (unknown !== undefined) {
    throw new InputError(
      `${path} has no controller ${unknown}. It has: ${[...controllers.keys()].join(', ') || 'none'}.`,
    );
  }
  const models = readByController(join(folder, 'models.yaml'), modelsSchema.nullable());
  return [...controllers]
    .filter(([name]) => names.length === 0 || names.includes(name))
    .map(([name, details]) => ({
      name,
      addresses: details['api-endpoints'] ?? [],
      ca: details['ca-cert'] || undefined,
      jaas: details['oidc-login'] === true,
      forwarded: Boolean(details['proxy-config']),
      models: Object.entries(models.get(name)?.models ?? {})
        // The controller's own model has the logs of every other.
        .filter(([model]) => !/(^|\/)controller$/.test(model))
        .map(([model, { type }]) => ({ name: model, kubernetes: type === 'caas' })),
    }));
}
