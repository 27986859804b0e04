// What `kubectl get` prints with `-o json` or `-o yaml`.
import * as z from 'zod';
import { isRecord, parseShape } from '../../input/shape';
import { InputError } from '../../ports/input-error';
import type { Budget, Claim, ClusterEvent, ClusterNode, Pod, Service, Volume } from '../../snapshot/cluster';
import { serviceNamedIn } from '../../snapshot/events';
import { toEvent, toPod } from '../objects';
import { toBudget, toClaim, toNode, toService, toVolume } from '../underlying-objects';

/** An absent list is one that the output does not show. */
export interface Lists {
  readonly pods?: Pod[];
  readonly events?: ClusterEvent[];
  readonly services?: Service[];
  readonly claims?: Claim[];
  readonly nodes?: ClusterNode[];
  readonly budgets?: Budget[];
  readonly volumes?: Volume[];
}

export type ListName = keyof Lists;

const kinds: Record<ListName, string> = {
  pods: 'Pod',
  events: 'Event',
  services: 'Service',
  claims: 'PersistentVolumeClaim',
  nodes: 'Node',
  budgets: 'PodDisruptionBudget',
  volumes: 'PersistentVolume',
};

const itemsSchema = z.array(
  z.looseObject({
    // An item of an unknown kind is passed over, so a pod whose kind was altered would look deleted.
    kind: z
      .string()
      .regex(/^[A-Z]+[a-z][A-Za-z\d]*$/, 'Kubernetes has no such kind')
      .optional(),
    metadata: z.looseObject({ name: z.string().optional(), namespace: z.string().optional() }).nullish(),
  }),
);

type Item = z.infer<typeof itemsSchema>[number];

/** The API's own lists name their kind once, and kubectl's on every item. */
function itemsOf(document: unknown): { readonly items: unknown; readonly kind?: string } | undefined {
  if (Array.isArray(document)) return { items: document };
  if (!isRecord(document)) return undefined;
  const kind = typeof document.kind === 'string' ? document.kind : 'List';
  if (!kind.endsWith('List')) return { items: [document] };
  return 'items' in document ? { items: document.items ?? [], kind: kind.slice(0, -4) || undefined } : undefined;
}

/** The objects of one document, of any number of namespaces. */
export interface ListedObjects {
  /** Of every object but nodes and volumes. */
  readonly namespaced: readonly { readonly name?: string; readonly namespace?: string }[];
  shows(name: ListName): boolean;
  /** Converts those of the namespaces that are wanted. */
  within(isWanted: (namespace: string | undefined) => boolean): Lists;
}

/** Another namespace's event is of use where it blames a Service of ours. Its object is then named in full. */
function causedElsewhere(
  events: readonly Item[],
  isWanted: (namespace: string | undefined) => boolean,
): ClusterEvent[] {
  return events.flatMap((item) => {
    const namespace = item.metadata?.namespace;
    const blamed = typeof item.message === 'string' ? serviceNamedIn(item.message) : undefined;
    if (isWanted(namespace) || !blamed || !isWanted(blamed.namespace)) return [];
    const event = toEvent(item);
    return [{ ...event, object: { kind: event.object.kind, name: `${namespace ?? ''}/${event.object.name}` } }];
  });
}

/** Other kinds, as in `kubectl get all`, are passed over. A list that names no kind is taken for the `expected` one. */
export function listedIn(document: unknown, expected: ListName | undefined): ListedObjects {
  const found = itemsOf(document);
  const all = found ? parseShape(itemsSchema, found.items, 'the list', ['items']) : [];
  const listKind = found && (found.kind ?? (expected && kinds[expected]));
  const itemsNamed = (name: ListName): Item[] => all.filter(({ kind = listKind }) => kind === kinds[name]);
  const shows = (name: ListName): boolean => (all.length > 0 ? itemsNamed(name).length > 0 : listKind === kinds[name]);

  function within(isWanted: (namespace: string | undefined) => boolean): Lists {
    function list<T>(name: ListName, convert: (item: Item) => T): T[] | undefined {
      if (!shows(name)) return undefined;
      return itemsNamed(name)
        .filter(({ metadata }) => isWanted(metadata?.namespace))
        .map((item) => {
          try {
            return convert(item);
          } catch (error) {
            if (!(error instanceof InputError)) throw error;
            throw new InputError(`Item ${all.indexOf(item) + 1} of the list: ${error.message}`, { cause: error });
          }
        });
    }
    return {
      pods: list('pods', toPod),
      events: list('events', toEvent)?.concat(causedElsewhere(itemsNamed('events'), isWanted)),
      services: list('services', toService),
      claims: list('claims', toClaim),
      nodes: list('nodes', toNode),
      budgets: list('budgets', toBudget),
      volumes: list('volumes', toVolume),
    };
  }

  const namespaced = (['pods', 'events', 'services', 'claims', 'budgets'] as const).flatMap(itemsNamed);
  return { namespaced: namespaced.map(({ metadata }) => metadata ?? {}), shows, within };
}
