import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { KubeConfig } from '@kubernetes/client-node';
import { distinct } from '../snapshot/collections';
import { programOf } from './login-program';

function firstOfEachName<Entry extends { readonly name: string }>(entries: readonly Entry[]): Entry[] {
  return distinct(entries, ({ name }) => name);
}

/** An entry that lacks a field is left out, so that it costs only the contexts that use it. */
export function loadKubeconfig(path: string): KubeConfig {
  const config = new KubeConfig();
  config.loadFromString(legacyHookDecode(readFileSync(path)), { onInvalidEntry: 'filter' });
  config.makePathsAbsolute(dirname(path));
  // As in kubectl, a login program's path is relative to the file, and a bare name is looked for on PATH.
  config.users = config.users.map((user) => {
    const program = programOf(user);
    return program?.command.includes('/')
      ? { ...user, exec: { ...program, command: resolve(dirname(path), program.command) } }
      : user;
  });
  return config;
}

/**
 * The kubeconfig that kubectl would use, if there is one. The library's own merge throws on a missing file or a
 * repeated name, where kubectl skips the first and takes the earlier of the second.
 * What this throws may quote a file, keys and all.
 */
export function defaultKubeconfig({ KUBECONFIG }: NodeJS.ProcessEnv = process.env): KubeConfig | undefined {
  const paths = KUBECONFIG ? KUBECONFIG.split(delimiter) : [join(homedir(), '.kube', 'config')];
  const files = paths.filter((path) => statSync(path, { throwIfNoEntry: false })?.size).map(loadKubeconfig);
  if (files.length === 0) return undefined;
  const merged = new KubeConfig();
  merged.loadFromOptions({
    clusters: firstOfEachName(files.flatMap(({ clusters }) => clusters)),
    users: firstOfEachName(files.flatMap(({ users }) => users)),
    contexts: firstOfEachName(files.flatMap(({ contexts }) => contexts)),
    currentContext: files.find(({ currentContext }) => currentContext)?.currentContext ?? '',
  });
  return merged;
}

/** The names of the contexts, the current one first. */
export function contextNames({ contexts, currentContext }: KubeConfig): string[] {
  const names = contexts.map(({ name }) => name);
  return [...names.filter((name) => name === currentContext), ...names.filter((name) => name !== currentContext)];
}
