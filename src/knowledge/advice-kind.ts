import { perObject } from '../snapshot/collections';
import type { AdviceTemplate } from './rule-schema';

/** What a step does, where other code has a reason to tell. */
export interface AdviceKind {
  readonly kind?: 'read-log' | 'read-container-log' | 'read-history' | 'relate' | 'retry-hook' | 'run-action';
  /** For `run-action`, the charm's actions that it runs. */
  readonly actions?: readonly string[];
}

const kindsByVerb = [
  ['relate', 'relate'],
  ['integrate', 'relate'],
  ['resolved', 'retry-hook'],
  ['debug-log', 'read-log'],
  ['show-status-log', 'read-history'],
] as const;

/** A rule's step takes its kind from its commands, so that its author cannot make the two disagree. */
export const kindOfTemplate = perObject(({ commands }: AdviceTemplate): AdviceKind => {
  const actions = commands.flatMap((command) => /^juju run -m \S+ \S+ (\S+)/.exec(command)?.[1] ?? []);
  if (actions.length > 0) return { kind: 'run-action', actions };
  if (commands.some((command) => /^kubectl -n \S+ logs /.test(command))) return { kind: 'read-container-log' };
  const [, kind] = kindsByVerb.find(([verb]) => commands.some((command) => command.startsWith(`juju ${verb} `))) ?? [];
  return kind ? { kind } : {};
});
