import { isAtLeast } from '../../../snapshot/version';

type Range = readonly [lowest: number, highest: number];

export type SocketKind = 'controller' | 'model';

/** Newest first. A controller has the first row that its version has reached. */
const generations: readonly { from: string; ranges: Record<string, Range> }[] = [
  { from: '4.0', ranges: { Client: [8, 8], Application: [19, 22], ModelManager: [10, 11], Charms: [7, 7] } },
  { from: '3.0', ranges: { Client: [6, 8], Application: [15, 22], ModelManager: [9, 10], Charms: [5, 7] } },
  { from: '2.9.35', ranges: { Client: [1, 6], Application: [1, 15], ModelManager: [2, 9], Charms: [2, 5] } },
  { from: '2.9', ranges: { Client: [1, 3], Application: [1, 13], ModelManager: [2, 9], Charms: [2, 4] } },
  { from: '0', ranges: { Client: [1, 2], Application: [1, 11], ModelManager: [2, 8], Charms: [2, 2] } },
];

/** The facades that only plans use, which moved in other releases. */
const planGenerations: typeof generations = [
  { from: '4.0', ranges: { Action: [7, 7], MachineManager: [11, 11], ModelConfig: [3, 4] } },
  { from: '3.0', ranges: { Action: [7, 7], MachineManager: [9, 10], ModelConfig: [3, 3] } },
  { from: '2.9.33', ranges: { Action: [2, 7], MachineManager: [2, 9], ModelConfig: [1, 3] } },
  { from: '2.9.32', ranges: { Action: [2, 7], MachineManager: [2, 6], ModelConfig: [1, 2] } },
  { from: '0', ranges: { Action: [2, 6], MachineManager: [2, 6], ModelConfig: [1, 2] } },
];

export function facadeVersions(version: string): Map<string, number[]> {
  const rangesIn = (table: typeof generations): Record<string, Range> | undefined =>
    table.find(({ from }) => isAtLeast(version, from))?.ranges;
  const ranges = {
    ...rangesIn(generations),
    ...rangesIn(planGenerations),
    Pinger: [1, 1] as const,
    Block: [2, 2] as const,
    ...between(version, '3.0', undefined, { Secrets: [1, 2] as const }),
  };
  return new Map(
    Object.entries(ranges).map(([name, [lowest, highest]]) => [
      name,
      Array.from({ length: highest - lowest + 1 }, (_, index) => lowest + index),
    ]),
  );
}

export function servesOn(facade: string, socket: SocketKind): boolean {
  return facade === 'Pinger' || (facade === 'ModelManager') === (socket === 'controller');
}

/** The keys that a controller sends only from one version, and perhaps only before another. */
export function between<T extends object>(
  version: string,
  from: string,
  before: string | undefined,
  keys: T,
): Partial<T> {
  return isAtLeast(version, from) && !(before !== undefined && isAtLeast(version, before)) ? keys : {};
}

const major = (version: string): number => Number.parseInt(version, 10);

/** Whether a controller serves this call to a client that gave this version at login. */
export function suitsClient(version: string, client: string, call: string): boolean {
  const harmless = ['Client.FullStatus', 'Pinger.Ping', 'ModelManager.ListModels'].includes(call);
  const within = (from: string, before: string): boolean => isAtLeast(version, from) && !isAtLeast(version, before);
  if (within('2.8.7', '2.9.47')) return major(client) <= 2 || (major(client) === 3 && harmless);
  if (within('3.1', '3.1.8') || within('3.2', '3.3.1')) return major(client) === 3 || harmless;
  return true;
}
