import { stringify } from 'yaml';
import { fixManifestGroups, type FixGrant } from '../../kubernetes/fix-roles';
import { rbacManifests } from '../../kubernetes/rbac';
import { shellLine } from '../../text/shell';
import type { ClientController } from './juju-client';
import { JUJU_USER, passwordPath, paths } from './layout';

function userLines(controller: ClientController): string[] {
  const juju = (verb: string, ...words: string[]): string =>
    shellLine('juju', verb, '-c', controller.name, JUJU_USER, ...words);
  const title = `# Controller ${shellLine(controller.name)}`;
  if (controller.jaas) return [`${title} is JAAS: make a service account there, and grant it read on each model.`];
  const names = controller.models.map(({ name }) => name);
  const password = passwordPath(controller);
  return [
    title,
    // The command asks twice, and clients before 2.9 have no --no-prompt.
    `${juju('add-user')} &&\n  ${shellLine('cat', password, password)} | ${juju('change-user-password')}`,
    ...(names.length > 0 ? names.map((name) => juju('grant', 'read', name)) : [`# ${juju('grant', 'read', 'MODEL')}`]),
    '# Only where the bot may fix:',
    ...(names.length > 0 ? names : ['MODEL']).map((name) => `# ${juju('grant', 'write', name)}`),
  ];
}

export function jujuUserScript(controllers: readonly ClientController[]): string {
  return `#!/bin/sh
# Makes the proxy's Juju user, and lets it read each model. Run it as an administrator of the controllers.
# A user that exists keeps its password. Ignore the "juju register" line that Juju prints.
# The models are those that your client last saw. "juju-check grant" grants those that are made later.
cd "$(dirname "$0")" || exit

${controllers.map((controller) => userLines(controller).join('\n')).join('\n\n')}
`;
}

function documents(manifests: readonly object[]): string {
  return manifests.map((manifest) => `---\n${stringify(manifest, { aliasDuplicateObjects: false })}`).join('');
}

function secretCommand(account: string, key: string, file: string): string {
  return `kubectl -n juju-check get secret ${account} -o 'jsonpath={.data.${key}}' | base64 -d > proxy/${file}`;
}

export function rbacForLooking(): string {
  return `# Lets the account juju-check-look read what its ClusterRole lists, in the whole cluster. In this folder:
#   kubectl apply -f ${paths.rbacLook}
#   ${secretCommand('juju-check-look', 'token', 'cluster.token')}
#   ${secretCommand('juju-check-look', 'ca\\.crt', 'cluster-ca.pem')}
${documents(rbacManifests({ access: 'look' }))}`;
}

/** By file name. kubectl applies the rest of a file past a kind that the cluster lacks, so a policy shares none with its role. */
export function rbacForFixing(grant: FixGrant): Record<string, string> {
  const { account, placeholders } = fixManifestGroups(grant);
  const both = `#   kubectl apply -f ${paths.placeholderPolicy} && kubectl apply -f ${paths.rbacPlaceholders}\n`;
  const files = {
    [paths.rbacFix]: `# For ${grant.operations.join(', ')}, and after ${paths.rbacLook}. Lets the account juju-check-fix look, and also
# change pods in the namespace of each RoleBinding. Keep just those of the models that the bot may fix. In this folder:
#   kubectl apply -f ${paths.rbacFix}
#   ${secretCommand('juju-check-fix', 'token', 'cluster.token')}
${placeholders ? `# Then for create-placeholders, on Kubernetes 1.30 or later:\n${both}` : ''}${documents(account)}`,
  };
  if (!placeholders) return files;
  return {
    ...files,
    [paths.placeholderPolicy]: `# Lets juju-check-fix create no pod but a placeholder. It needs Kubernetes 1.30.
${documents(placeholders.policy)}`,
    [paths.rbacPlaceholders]: `# Lets juju-check-fix create pods. Without its policy that is ANY pod, and so every Secret in these namespaces.
# Apply it only if the policy was accepted, which takes Kubernetes 1.30:
${both}${documents(placeholders.role)}`,
  };
}

/** Restarting operators in every Kubernetes model: a start for someone who allows fixes by hand. */
export function exampleGrant(controllers: readonly ClientController[]): FixGrant {
  const models = controllers.flatMap((controller) => controller.models).filter(({ kubernetes }) => kubernetes);
  const namespaces = [...new Set(models.map(({ name }) => name.slice(name.lastIndexOf('/') + 1)))];
  return { operations: ['restart-operator'], namespaces: namespaces.length > 0 ? namespaces : ['MODEL'] };
}
