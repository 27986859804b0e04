import { connectSources } from '../app/sources';
import { defaultThresholds } from '../checks/thresholds';
import { botConfigSchema } from '../config/bot';
import { loadConfig } from '../config/load';
import { localSecrets } from '../local/secrets';
import { systemClock } from '../ports/runtime';
import { matchesController } from '../snapshot/model-pattern';
import { newCall, type Fleet } from './fleet';

export function proxiedFleet(path: string): Fleet {
  const config = loadConfig(path, botConfigSchema);
  const { models, cluster, close } = connectSources(config, localSecrets);
  return {
    sources: { models, cluster, clock: systemClock, thresholds: { ...defaultThresholds, ...config.thresholds } },
    async list(pattern) {
      const catalogue = await models.list(newCall('interactive'));
      const failures = catalogue.failures.filter(
        ({ controller }) => controller === undefined || matchesController([pattern], controller),
      );
      return { ...catalogue, failures };
    },
    currentController: () => Promise.resolve(undefined),
    currentModel: () => Promise.resolve(undefined),
    close,
  };
}
