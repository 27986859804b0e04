import type { Snapshot } from './snapshot';
import type { Actions, Charm, Status } from './status';

export function charmUrlsOf({ applications }: Status): string[] {
  return [...new Set(applications.flatMap(({ charmUrl }) => charmUrl ?? []))];
}

/** Charms as a snapshot holds them, leaving out an application whose charm could not be read. */
export function charmsByApplication({ applications }: Status, byUrl: ReadonlyMap<string, Charm>): Map<string, Charm> {
  return new Map(
    applications.flatMap(({ name, charmUrl }) => {
      const charm = byUrl.get(charmUrl ?? '');
      return charm ? [[name, charm] as const] : [];
    }),
  );
}

/** Absent where neither the charm nor its actions were read. */
export function actionsOf({ charms, actions }: Snapshot, application: string): Actions | undefined {
  const charm = charms?.get(application);
  const named = charm?.actions?.map((name): [string, Actions[string]] => [name, charm.parameters?.[name] ?? []]);
  return named ? Object.fromEntries(named) : actions?.get(application);
}

export function actionNamesOf(snapshot: Snapshot, application: string): string[] | undefined {
  const actions = actionsOf(snapshot, application);
  return actions && Object.keys(actions);
}
