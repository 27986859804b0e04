import { sortedNames } from '../snapshot/collections';
import { fullName, type ModelName } from '../snapshot/model';

export const subjectKinds = [
  'model',
  'controller',
  'machine',
  'node',
  'application',
  'unit',
  'relation',
  'pod',
] as const;

/** What a finding is about. A `pod` is one that belongs to no application. The model and its controller have no name. */
export interface Subject {
  readonly kind: (typeof subjectKinds)[number];
  readonly name: string;
}

export function subjectsNamed(kind: Subject['kind'], names: readonly string[]): Subject[] {
  return names.map((name) => ({ kind, name }));
}

export const THE_MODEL: Subject = { kind: 'model', name: '' };

/** `application:db`. Units come and go, so they are left out. */
export function lastingKeys(subjects: readonly Subject[]): string[] {
  return sortedNames(subjects.map(({ kind, name }) => (kind === 'unit' ? undefined : `${kind}:${name}`)));
}

/** `hook-failed-1f0c9a7be2d4`: short enough for a label, a button or a stored key, however many subjects there are. */
export function identityOf(model: ModelName, check: string, subjects: readonly Subject[]): string {
  // Loading it slows start-up, and a healthy model has no finding.
  const { createHash } = process.getBuiltinModule('node:crypto');
  const digest = createHash('sha256').update([fullName(model), ...lastingKeys(subjects)].join('\n'));
  return `${check}-${digest.digest('hex').slice(0, 12)}`;
}
