// `juju-check grant`, which a timer runs as an administrator: Juju hides a new model from the proxy until it is granted.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { loadConfig } from '../config/load';
import { HopError } from '../ports/hop-error';
import { fullName } from '../snapshot/model';
import { shellLine } from '../text/shell';
import { DAY } from '../text/time';
import { paths } from './init/layout';
import { exitCodes } from './options';
import { announce } from './site/announce';
import { savePrivately, siteFiles } from './site/files';
import { clientModels, grantAccess, servedBy, type ProxyController } from './site/juju-access';
import { inert, print, printProgress } from './terminal';

const memorySchema = z.object({
  /** UUIDs. A model is granted once, so that access which someone takes away stays away. */
  granted: z.array(z.string()),
  /** By controller, when people were last told that it fails. */
  toldAt: z.record(z.string(), z.number()),
});

type Memory = z.infer<typeof memorySchema>;

function memoryIn(folder: string): Memory {
  const path = join(folder, paths.grantMemory);
  return existsSync(path) ? loadConfig(path, memorySchema) : { granted: [], toldAt: {} };
}

/** Gives the first failure. A model that refuses does not cost the others. */
async function grantNew(
  controller: ProxyController,
  patterns: readonly string[],
  granted: Set<string>,
): Promise<HopError | undefined> {
  const models = await HopError.caught(clientModels(controller.name, patterns));
  if (models instanceof HopError) return models;
  let failure: HopError | undefined;
  for (const model of models.filter(({ uuid }) => !granted.has(uuid))) {
    const [change] = grantAccess(controller, 'read', [model]);
    const error = await HopError.caught(Promise.resolve(change?.apply()));
    if (error) failure ??= error;
    else {
      granted.add(model.uuid);
      print(inert(`The proxy can read ${fullName(model)}.`));
    }
  }
  return failure;
}

function complaintOf({ name }: ProxyController, { failure }: HopError): string {
  const login = shellLine('juju', 'login', '-c', name);
  const why =
    failure.fault === 'unauthorized'
      ? `The administrator's login has lapsed: run ${login} where juju-check grant runs.`
      : failure.problem;
  return `New models on ${name} are not being granted to the proxy, so none of them is watched. ${why}`;
}

export async function runGrant(folder: string): Promise<number> {
  const site = siteFiles(folder);
  const { controllers, models } = servedBy(site.proxy);
  const before = memoryIn(folder);
  const granted = new Set(before.granted);
  const toldAt: Memory['toldAt'] = {};
  let code = exitCodes.passed;
  for (const controller of controllers) {
    const error = await grantNew(controller, models, granted);
    if (!error) continue;
    code = exitCodes.failed;
    const complaint = complaintOf(controller, error);
    printProgress(complaint);
    const last = before.toldAt[controller.name] ?? 0;
    // A watch says for itself that a controller is down.
    const isDue = Date.now() - last > DAY && !['unreachable', 'timeout'].includes(error.failure.fault);
    toldAt[controller.name] = isDue && (await announce(site, complaint)) ? Date.now() : last;
  }
  savePrivately(join(folder, paths.grantMemory), JSON.stringify({ granted: [...granted], toldAt }));
  return code;
}
