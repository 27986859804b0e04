// On Juju 4 each node of a controller keeps only the logs and the history that were sent to it.
import { setTimeout } from 'node:timers/promises';
import { HopError } from '../ports/hop-error';
import { listOf } from '../text/wording';
import { dialler, type Dial } from './dial';
import type { ControllerConfig } from './controller-config';

/** How long the others get once one node has answered. An address that cannot be reached would hold up every read. */
const STRAGGLER_MS = 2000;

/** One of a controller's addresses, or whichever of them answers. */
export interface ControllerNode {
  readonly config: ControllerConfig;
  readonly dial: Dial;
}

/** What several nodes gave, as one list. */
export interface Merged<Item> {
  /** Oldest first, with no repeats. */
  readonly items: Item[];
  /** A sentence that names the nodes that did not answer. */
  readonly gap?: string;
}

export function nodesOf(whole: ControllerConfig): ControllerNode[] {
  return whole.addresses
    .map((address) => ({ ...whole, addresses: [address] }))
    .map((config) => ({ config, dial: dialler(config) }));
}

/** Two addresses may be of one node. An item that one node gives twice is no repeat. */
function withoutOverlap<Item>(lists: readonly Item[][]): Item[] {
  const seen = new Set<string>();
  return lists.flatMap((items) => {
    const fresh = items.filter((item) => !seen.has(JSON.stringify(item)));
    for (const item of fresh) seen.add(JSON.stringify(item));
    return fresh;
  });
}

/** Reads at every node at once. It rejects only if none answers. */
export async function readAtEach<Item>(
  nodes: readonly ControllerNode[],
  read: (node: ControllerNode) => Promise<Item[]>,
  timeOf: (item: Item) => string | undefined,
): Promise<Merged<Item>> {
  const reads = nodes.map(read);
  await Promise.any(reads).catch(() => reads[0]);
  const late = setTimeout(STRAGGLER_MS, undefined, { ref: false });
  const answers = await Promise.all(reads.map((each) => Promise.race([HopError.caught(each), late])));
  const silent = nodes.filter((_, index) => !Array.isArray(answers[index])).flatMap(({ config }) => config.addresses);
  const at = (item: Item): number => Date.parse(timeOf(item) ?? '') || 0;
  return {
    items: withoutOverlap(answers.filter((answer) => Array.isArray(answer))).sort((a, b) => at(a) - at(b)),
    gap:
      silent.length === 0
        ? undefined
        : `Controller ${nodes[0]?.config.name ?? ''} did not answer at ${listOf(silent)}, so what that node alone holds is missing.`,
  };
}
