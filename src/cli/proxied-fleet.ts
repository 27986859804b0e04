import { thresholdsOf } from '../app/settings';
import { connectSources } from '../app/sources';
import { botConfigSchema } from '../config/bot';
import { loadConfig } from '../config/load';
import { localSecrets } from '../local/secrets';
import { failuresFor } from '../operations/surveys/failures';
import { systemClock } from '../ports/runtime';
import { newCall, type Fleet } from './live-fleet';

export function proxiedFleet(path: string): Fleet {
  const config = loadConfig(path, botConfigSchema);
  const { models, cluster, close } = connectSources(config, localSecrets);
  return {
    rules: config.rules,
    access: config.access,
    sources: { models, cluster, mayQuoteLog: () => true, clock: systemClock, thresholds: thresholdsOf(config) },
    async list(pattern) {
      const catalogue = await models.list(newCall('interactive'));
      return { ...catalogue, failures: failuresFor([pattern], catalogue) };
    },
    currentController: () => Promise.resolve(undefined),
    currentModel: () => Promise.resolve(undefined),
    close,
  };
}
