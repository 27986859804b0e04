import type { ClientController } from './juju-client';

/** Where each file is in the set-up folder. All that the bastion needs is in `proxy`. */
export const paths = {
  bot: 'juju-check.yaml',
  botSchema: 'juju-check.schema.json',
  manifest: 'slack-manifest.yaml',
  botToken: 'slack-bot.token',
  appToken: 'slack-app.token',
  signingSecret: 'slack-signing.secret',
  heartbeat: 'heartbeat.secret',
  grantMemory: 'granted.json',
  botUnit: 'juju-check-bot.service',
  botInstaller: 'install.sh',
  jujuUser: 'juju-user.sh',
  rbacLook: 'rbac-look.yaml',
  rbacFix: 'rbac-fix.yaml',
  placeholderPolicy: 'placeholder-policy.yaml',
  rbacPlaceholders: 'rbac-placeholders.yaml',
  proxy: 'proxy/proxy.yaml',
  proxySchema: 'proxy/proxy.schema.json',
  unit: 'proxy/juju-check-proxy.service',
  installer: 'proxy/install.sh',
  ca: 'proxy/ca.pem',
  cert: 'proxy/proxy.crt',
  key: 'proxy/proxy.key',
  readToken: 'proxy/read.token',
  writeToken: 'proxy/write.token',
  clusterToken: 'proxy/cluster.token',
} as const;

/** On AWS, the parameter that takes each secret file. */
export const parameters = {
  botToken: '/juju-check/slack-bot-token',
  signingSecret: '/juju-check/slack-signing-secret',
  heartbeat: '/juju-check/heartbeat-url',
  readToken: '/juju-check/proxy-read-token',
  writeToken: '/juju-check/proxy-write-token',
} as const;

/** What init writes where it does not know. The loader refuses the first two, and names their keys. */
export const placeholders = {
  workspace: 'YOUR_WORKSPACE_ID',
  channel: 'YOUR_CHANNEL_ID',
  serviceAccount: 'YOUR_SERVICE_ACCOUNT',
} as const;

export const JUJU_USER = 'juju-check';

/** Each controller has its own, so that none learns a password that opens another. */
export function passwordPath({ name }: ClientController): string {
  return `proxy/${encodeURIComponent(name)}.password`;
}

/** What the files are written for. */
export interface Choices {
  /** Whether the bot runs as `juju-check serve`, not on AWS. */
  readonly serve: boolean;
  readonly host: string;
  readonly port: number;
  readonly workspace?: string;
  readonly channel?: string;
  readonly slackApi?: string;
  readonly cluster?: string;
  readonly controllers: readonly ClientController[];
}
