import { fitsSaved } from '../app/saved/choose';
import { defaultThresholds } from '../diagnosis/thresholds';
import { LOUD_LEVELS, type Keep } from '../juju/log/keeper';
import type { Cluster } from '../ports/cluster';
import { InputError } from '../ports/input-error';
import type { Models } from '../ports/models';
import { systemClock } from '../ports/runtime';
import { isKubernetes } from '../snapshot/applications';
import { fullName, type Model } from '../snapshot/model';
import { splitPattern } from '../snapshot/model-pattern';
import type { Snapshot } from '../snapshot/snapshot';
import { sources } from '../snapshot/sources';
import { readFiles } from './files';
import type { Fleet } from './live-fleet';
import { printProgress } from './terminal';

/** Files give no UUID, so a model's place among them stands for one. What they leave out of its name is as it was typed. */
function modelOf(snapshot: Snapshot, place: number, pattern: string): Model {
  const typed = splitPattern(pattern);
  const part = (key: keyof typeof typed): string => snapshot.model[key] ?? (typed[key].includes('*') ? '' : typed[key]);
  const type = isKubernetes(snapshot) ? 'caas' : 'iaas';
  return { uuid: String(place), controller: part('controller'), owner: part('owner'), name: part('name'), type };
}

const lacking = (source: keyof typeof sources, unit: string): string =>
  `The files hold no output of ${sources[source].savedBy ?? ''} for ${unit}.`;

/** A saved snapshot is whole, so only the questions read anything from these. */
function portsOf(saved: (model: Model) => Snapshot): { models: Omit<Models, 'list'>; cluster: Cluster } {
  return {
    models: {
      status: (model) => Promise.resolve(saved(model).status),
      evidence: () => Promise.resolve({}),
      unitLog: () => Promise.resolve([]),
      logRecords(model, units) {
        const records = saved(model).log?.records.filter(({ unit = '' }) => units.includes(unit)) ?? [];
        const gap = records.length === 0 ? lacking('log', units.join(', ')) : undefined;
        return Promise.resolve({ records: records.filter(({ level }) => LOUD_LEVELS.has(level)), gap });
      },
      statusHistory: (model, unit) =>
        Promise.resolve(saved(model).histories?.get(unit) ?? { states: [], gap: lacking('histories', unit) }),
    },
    cluster: {
      namespace: (model) => Promise.resolve(saved(model).namespace ?? {}),
      underlying: () => Promise.resolve({}),
      containerLog: () => Promise.resolve([]),
    },
  };
}

/** The models that saved files show, in place of live ones. */
export async function savedFleet(paths: readonly string[], keep?: Keep): Promise<Fleet> {
  const { snapshots, evidenceOnly, unread } = await readFiles(paths, {}, keep);
  for (const reason of unread) printProgress(`Not read: ${reason}`);
  const [only, second] = snapshots.filter((_, place) => !evidenceOnly.has(place));
  const saved = ({ uuid }: Model): Snapshot => {
    const snapshot = snapshots[Number(uuid)];
    if (!snapshot) throw new InputError('The files hold no such model.');
    return snapshot;
  };
  const list: Fleet['list'] = (pattern) => {
    const models = snapshots.map((each, place) => modelOf(each, place, fitsSaved(pattern, each) ? pattern : '*'));
    return Promise.resolve({ models, failures: [] });
  };
  const { models, cluster } = portsOf(saved);
  return {
    sources: {
      saved,
      models: { ...models, list: () => list('*') },
      cluster,
      mayQuoteLog: () => true,
      clock: systemClock,
      thresholds: defaultThresholds,
    },
    list,
    currentController: () => Promise.resolve(undefined),
    currentModel: () => Promise.resolve(only && !second ? (fullName(only.model) ?? '*') : undefined),
    close: () => undefined,
  };
}
