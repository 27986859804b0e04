import { lanes } from './aws';
import { modelOf } from './deployment';

const [CONTROLLERS, MODELS_EACH, LATENCY_MS] = [10, 100, 200];

/**
 * A controller is as slow to open a model's socket, to log in and to give a log as it is to give the status. The deep look
 * reads the log beside those three. One model in ten then has its unit's log read.
 */
const CALLS_A_MODEL = 3.1;

/** One model in ten has a failed hook. */
export const controllers = Array.from({ length: CONTROLLERS }, (_, controller) => ({
  name: `controller${controller}`,
  latencyMs: LATENCY_MS,
  models: Object.fromEntries(
    Array.from({ length: MODELS_EACH }, (_, model) => [
      `site${controller}-model${model}`,
      modelOf(4, 3, model % 10 === 9 ? { failedHook: 'install' } : {}),
    ]),
  ),
}));

const { batchSize, maximumConcurrency } = lanes.background;

/** What one look at every model would take if nothing but the controllers took any time. */
export const waitingMs = (CONTROLLERS * MODELS_EACH * CALLS_A_MODEL * LATENCY_MS) / (batchSize * maximumConcurrency);
