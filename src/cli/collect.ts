import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import pLimit from 'p-limit';
import { pack } from 'tar-stream';
import { collectedText, type Collected } from '../app/saved/collected';
import { examine } from '../collect/examine';
import { offeringModelsOf } from '../collect/follow-offers';
import { HopError } from '../ports/hop-error';
import { InputError } from '../ports/input-error';
import { distinct } from '../snapshot/collections';
import { fullName, type Model } from '../snapshot/model';
import { count, listOf } from '../text/wording';
import { findModel, findModels, notListed } from './find-model';
import { withFleet, type FleetOptions } from './fleet';
import { newCall, type Fleet } from './live-fleet';
import { reasonOf } from './read-input';
import { inert, print } from './terminal';

const MODELS_AT_ONCE = 4;

const ARCHIVE = /\.(?:tar\.gz|tgz)$/;

export interface CollectOptions extends FleetOptions {
  readonly output: string;
}

interface Collection {
  /** By file name. */
  readonly files: ReadonlyMap<string, Collected>;
  readonly failures: readonly string[];
}

/** Juju allows no underscore in the name of a model or a user, so these do not clash. */
function fileNameOf({ snapshot: { model } }: Collected): string {
  return `${[model.controller, model.owner, model.name].join('_').replace(/[^\w.@+-]/g, '-')}.json`;
}

async function collectAll(fleet: Fleet, names: readonly string[]): Promise<Collection> {
  const failures: string[] = [];
  const models: Model[] = [];
  for (const name of names) {
    const found = name.includes('*') ? await findModels(fleet, name) : undefined;
    models.push(...(found?.models ?? [await findModel(fleet, name)]));
    failures.push(...(found?.failures ?? []).map((failure) => notListed(failure).reason));
  }
  const read = await pLimit(MODELS_AT_ONCE).map(
    distinct(models, ({ uuid }) => uuid),
    async (model): Promise<Collected[]> => {
      const own = await HopError.caught(examine(fleet.sources, model, newCall('interactive')));
      if (own instanceof HopError) {
        failures.push(`${fullName(model)}: ${own.message}`);
        return [];
      }
      const offering = await offeringModelsOf(fleet.sources, own, newCall('interactive'));
      return [{ snapshot: own.snapshot }, ...offering.map(({ snapshot }) => ({ snapshot, isEvidenceOnly: true }))];
    },
  );
  // A model that was asked for takes the place of the same one as evidence.
  const ordered = read.flat().sort((a, b) => Number(!a.isEvidenceOnly) - Number(!b.isEvidenceOnly));
  return { files: new Map(ordered.map((each) => [fileNameOf(each), each])), failures };
}

function refuseIfTaken(path: string): void {
  if (existsSync(path)) throw new InputError(`${path} exists already. Give another --output.`);
}

async function writeArchive(path: string, files: Collection['files']): Promise<void> {
  const tar = pack();
  const folder = basename(path).replace(ARCHIVE, '');
  for (const [name, collected] of files) tar.entry({ name: join(folder, name) }, collectedText(collected));
  tar.finalize();
  writeFileSync(path, gzipSync(await buffer(tar as AsyncIterable<Uint8Array>)), { flag: 'wx' });
}

function writeFolder(path: string, files: Collection['files']): void {
  mkdirSync(path, { recursive: true });
  for (const name of files.keys()) refuseIfTaken(join(path, name));
  for (const [name, collected] of files) writeFileSync(join(path, name), collectedText(collected), { flag: 'wx' });
}

export async function runCollect(names: readonly string[], options: CollectOptions): Promise<void> {
  const { output } = options;
  if (/\.(?:tar|zip|xz|bz2|zst|json)$/.test(output)) throw new InputError('--output takes a folder or a FILE.tar.gz.');
  if (ARCHIVE.test(output)) refuseIfTaken(output);
  const { files, failures } = await withFleet(options, (fleet) => collectAll(fleet, names));
  if (files.size > 0) {
    try {
      if (ARCHIVE.test(output)) await writeArchive(output, files);
      else writeFolder(output, files);
    } catch (error) {
      throw error instanceof InputError ? error : new InputError(`Cannot write ${output}: ${reasonOf(error)}`);
    }
    const saved = [...files.values()].map(({ snapshot }) => fullName(snapshot.model) ?? '');
    print(inert(`Saved ${count(files.size, 'model')} in ${output}: ${listOf(saved)}.`));
    print('Secrets are masked. Names, addresses and lines of the log are not, so read it before you share it.');
  }
  if (failures.length > 0) throw new InputError(`Not saved: ${failures.join(' ')}`);
}
