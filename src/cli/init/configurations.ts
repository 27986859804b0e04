import { isIPv6 } from 'node:net';
import { basename } from 'node:path';
import * as z from 'zod';
import { botConfigSchema } from '../../config/bot';
import { proxyConfigSchema } from '../../config/proxy';
import type { ClientController } from './juju-client';
import { JUJU_USER, parameters, passwordPath, paths, placeholders, type Choices } from './layout';

/** JSON is YAML, and keeps any name a string. */
const literal = (value: unknown): string => JSON.stringify(value);

const beside = (path: string): string => `file:${basename(path)}`;

function jsonSchema(title: string, schema: z.ZodType): string {
  return `${JSON.stringify({ title, ...z.toJSONSchema(schema, { io: 'input', target: 'draft-7' }) }, null, 2)}\n`;
}

export const botJsonSchema = (): string => jsonSchema('The configuration of the juju-check bot', botConfigSchema);
export const proxyJsonSchema = (): string => jsonSchema('The configuration of the juju-check proxy', proxyConfigSchema);

export function proxyUrl({ host, port }: Choices): string {
  return `https://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

export function botConfiguration(choices: Choices): string {
  const { serve, slackApi, workspace = placeholders.workspace, channel = placeholders.channel } = choices;
  const secret = (name: keyof typeof parameters): string => (serve ? `file:${paths[name]}` : `ssm:${parameters[name]}`);
  return `# yaml-language-server: $schema=${paths.botSchema}
# The bot's configuration. docs/configuration.md has every key.

slack:
  workspace: ${workspace} # In a browser, Slack's address is app.slack.com/client/WORKSPACE/CHANNEL.
  botToken: ${secret('botToken')}
  ${serve ? `appToken: file:${paths.appToken}` : `signingSecret: ${secret('signingSecret')}`}
${slackApi === undefined ? '' : `  apiUrl: ${literal(slackApi)}\n`}
proxies:
  - name: bastion
    url: ${proxyUrl(choices)} # The proxy's certificate must name this host.
    ca: ${paths.ca}
    readToken: ${secret('readToken')}
    writeToken: ${secret('writeToken')}

# So that you learn when the bot has fallen silent. See docs/alerts.md.
# heartbeat: { url: '${secret('heartbeat')}' }
# alertmanager: { urls: ['https://HOST:9093'], watchdog: true }

# watches:
#   - { channel: ${channel}, models: ['*'] }
# digests:
#   - { channel: ${channel}, days: weekdays, at: '09:00', timeZone: Europe/London }

# Where several rules match a model, the strictest wins.
access:
  - models: ['*']
    look: { channels: [${channel}] }
    # Nobody may fix a model until a rule names them. "juju-check allow" does that, and all else that a fix needs.
    # fix: { users: [U0123ABCD], groups: [S0123ABCD] }
    # approval: true # A second person must approve each fix.
    # logs: true # Log lines may reach Slack.
`;
}

function controllerLines(controller: ClientController): string[] {
  const { name, addresses, ca, jaas, forwarded } = controller;
  const password = literal(beside(passwordPath(controller)));
  const certificate = (ca ?? '')
    .trim()
    .split('\n')
    .map((line) => line.trim());
  return [
    `- name: ${literal(name)}`,
    ...(forwarded ? ['  # Your client uses a port-forward. Give an address that the bastion can reach.'] : []),
    addresses.length > 0
      ? `  addresses: ${literal(addresses)}`
      : "  addresses: ['HOST:PORT'] # Copy api-endpoints, and ca-cert as ca, from juju show-controller.",
    ...(jaas
      ? [`  clientId: ${placeholders.serviceAccount}`, `  clientSecret: ${password} # Save its secret in this file.`]
      : [`  user: ${JUJU_USER}`, `  password: ${password}`]),
    ...(ca === undefined ? [] : ['  ca: |', ...certificate.map((line) => `    ${line}`)]),
  ];
}

function clusterLines(server: string | undefined): string[] {
  const lines = [
    'clusters:',
    '  - name: kubernetes',
    `    server: ${literal(server ?? 'https://HOST:6443')}`,
    '    ca: cluster-ca.pem',
    '    token: file:cluster.token',
  ];
  return server === undefined ? lines.map((line) => `# ${line}`) : lines;
}

function listenHost(host: string): string {
  if (host === 'localhost') return '127.0.0.1';
  if (host === '127.0.0.1' || host === '::1') return host;
  return isIPv6(host) ? '::' : '0.0.0.0';
}

export function proxyConfiguration({ host, port, controllers, cluster }: Choices): string {
  return `# yaml-language-server: $schema=${basename(paths.proxySchema)}
# The proxy's configuration. docs/proxy.md has every key.

listen: { host: ${literal(listenHost(host))}, port: ${port} }
tls: { cert: '${beside(paths.cert)}', key: '${beside(paths.key)}' }
tokens:
  read: ['${beside(paths.readToken)}']
  write: ['${beside(paths.writeToken)}']

# The models that are served, of those that the Juju user may read.
models: ['*']

# Nothing can be changed until an operation is listed with its models. "juju-check allow" lists it, and gives the rights.
# writes:
#   retry-hook: ['stg-*']

# For the pods of Kubernetes models. ${paths.rbacLook} says how to make the two files.
${clusterLines(cluster).join('\n')}

controllers:
  ${controllers.flatMap(controllerLines).join('\n  ')}
`;
}
