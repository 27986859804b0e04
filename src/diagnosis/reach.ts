import type { Snapshot } from '../snapshot/snapshot';

/** Read at every look at a Kubernetes model. */
const collected = ['pods', 'events'] as const;

/** Read only when a finding asks for them. */
const lookedUp = ['log', 'nodes', 'services', 'claims', 'charms', 'relationData'] as const;

/** The sources beside Juju's status that a snapshot holds. */
export function sourcesRead({ namespace, log, nodes, charms, relationData }: Snapshot): string[] {
  const held = { ...namespace, log, nodes, charms, relationData };
  return [...collected, ...lookedUp].filter((source) => held[source] !== undefined);
}

/** The sources that a look had, or could have had: a look-up that nothing asked for is not a blind spot. */
export function sourcesInReach({ namespace, unread }: Snapshot): string[] {
  return [
    ...collected.filter((source) => namespace?.[source] !== undefined),
    ...lookedUp.filter((source) => unread?.[source] === undefined),
  ];
}
